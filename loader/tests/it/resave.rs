//! The classic and hidden layouts after a trip through real converters.

use image::ImageFormat;

use crate::support::{Scratch, encoded, noise, program, run, scene};

/// Runs each shell line on `in.gif` and `in.bmp`, and checks what is in the `out` that it writes.
fn check(lossless: &[String], lossy: &[String]) {
    check_with(lossless, lossy, |scratch, lines| {
        for (n, line) in lines.iter().enumerate() {
            scratch.shell(&format!("{line}; mv out out{n}")).exits(0);
        }
    });
}

/// The same, where `run_all` leaves what line `n` writes in `out{n}`.
fn check_with(lossless: &[String], lossy: &[String], run_all: impl Fn(&Scratch, &[String])) {
    let scratch = Scratch::new();
    let flat = image::RgbImage::from_fn(160, 100, |x, y| {
        image::Rgb([(x / 40 * 85) as u8, (y / 50 * 170) as u8, 0])
    });
    // An odd width, for the sake of row padding.
    scratch
        .write("photo", encoded(scene(157, 101), ImageFormat::Png))
        .write("flat", encoded(flat, ImageFormat::Png));
    for (length, options) in [
        (3000, "--cover photo"),
        (3000, "--cover photo --layout classic"),
        (600, "--cover flat"),
        (20, ""),
    ] {
        let payload = noise(1, length);
        scratch.write("payload", &payload);
        for name in ["in.gif", "in.bmp"] {
            scratch
                .pokets(&format!("embed payload {options} --force -o {name}"))
                .exits(0);
        }
        let lines = [lossless, lossy].concat();
        run_all(&scratch, &lines);
        for (n, line) in lines.iter().enumerate() {
            println!("embed {options}; {line}");
            let ran = scratch.pokets(&format!("extract out{n} -o -"));
            if n < lossless.len() || ran.output.status.success() {
                ran.exits(0).prints(&payload);
            } else {
                let causes = ["lossy", "fewer colours", "resized"];
                let text = ran.exits(1).prints("").text();
                assert!(causes.iter().any(|cause| text.contains(cause)), "{text}");
            }
        }
    }
}

fn lines<const N: usize>(lines: [&str; N]) -> [String; N] {
    lines.map(String::from)
}

/// Other programs go by the name of `convert` too, so it comes last.
pub fn magick() -> Option<&'static str> {
    program(&["magick", "convert-im6", "convert"], &["-list", "format"])
}

#[test]
fn imagemagick() {
    let Some(magick) = magick() else { return };
    let convert = |arguments| format!("{magick} {arguments}");
    let lossless = [
        "in.gif gif:out",
        "in.bmp gif:out",
        "in.gif gif87:out",
        "in.gif -interlace GIF gif:out",
        "in.gif -colors 256 gif:out",
        "in.gif bmp:out",
        "in.gif -compress RLE bmp3:out",
        "in.gif -compress none bmp3:out",
        "in.gif bmp2:out",
        "in.gif -type TrueColor bmp3:out",
        "in.gif -type TrueColor bmp2:out",
        "in.gif -type TrueColorAlpha bmp:out",
        "in.gif png:out",
        "in.gif png8:out",
        "in.gif -interlace PNG png24:out",
        "in.gif png32:out",
        "in.gif png48:out",
        "in.gif png64:out",
        "in.gif -define webp:lossless=true webp:out",
        &format!("in.gif png24:between; {magick} between gif:out"),
        &format!("in.gif png48:between; {magick} between gif:out"),
    ];
    let lossy = [
        "in.gif -quality 100 jpg:out",
        "in.gif -colors 64 gif:out",
        "in.gif -resize 90% png:out",
        "in.gif -crop 150x90+0+0 +repage gif:out",
        "in.gif -flop gif:out",
        "in.gif -gamma 1.1 png:out",
        "in.gif -colorspace Gray png:out",
        "in.gif -define bmp:subtype=RGB565 bmp:out",
    ];
    check(&lossless.map(convert), &lossy.map(convert));
}

#[test]
fn pillow() {
    let Some(python) = program(&["python3", "/usr/bin/python3"], &["-c", "import PIL"]) else {
        return;
    };
    // One Python runs them all, since starting it takes longer than any of them.
    let script = "import os, sys; from PIL import Image
for n, line in enumerate(sys.argv[1:]): i = Image.open('in.gif'); exec(line); os.replace('out', f'out{n}')";
    let lossless = [
        "i.save('out', 'GIF')",
        "i.save('out', 'GIF', optimize=True, interlace=False)",
        "i.remap_palette([n * 77 % 256 for n in range(256)]).save('out', 'GIF')",
        "Image.open('in.bmp').save('out', 'GIF')",
        "i.save('out', 'BMP')",
        "i.save('out', 'PNG', optimize=True)",
        "i.convert('RGB').save('out', 'BMP')",
        "i.convert('RGBA').save('out', 'BMP')",
        "i.convert('RGBA').save('out', 'PNG')",
        "i.convert('RGB').save('out', 'WEBP', lossless=True)",
        "i.convert('RGB').save('out', 'GIF')",
    ];
    let lossy = [
        "i.convert('RGB').save('out', 'JPEG')",
        "i.convert('RGB').convert('P').save('out', 'GIF')",
        "i.convert('RGBA').save('out', 'GIF')",
    ];
    check_with(&lines(lossless), &lines(lossy), |scratch, lines| {
        run(scratch.command(python).args(["-c", script]).args(lines)).exits(0);
    });
}

#[test]
fn gifsicle() {
    if program(&["gifsicle"], &["--version"]).is_some() {
        let gifsicle = |options| format!("gifsicle {options} in.gif -o out");
        let lossless = [
            "",
            "-O3",
            "--interlace",
            "--careful -O2",
            "--colors 256",
            "--comment hello --loopcount --delay 10",
        ];
        check(
            &lossless.map(gifsicle),
            &["--lossy=80", "--colors 32", "--rotate-90"].map(gifsicle),
        );
    }
}

#[test]
fn netpbm() {
    if program(&["giftopnm"], &["--version"]).is_some() {
        let through = |filter| format!("giftopnm in.gif | {filter} >out");
        let lossless = [
            "cat",
            "pamtogif",
            "pamtogif -interlace -sort",
            "pamtogif -nolzw",
            "ppmtobmp",
            "ppmtobmp -os2",
            "ppmtobmp -bpp 24",
            "pnmtopng",
            "pamdepth 65535 | pnmtopng -force",
        ];
        check(
            &lossless.map(through),
            &["pamdepth 15 | pnmtopng"].map(through),
        );
        check(&lines(["bmptopnm in.bmp | pamtogif >out"]), &[]);
    }
}

#[test]
fn libwebp() {
    if program(&["gif2webp"], &["-version"]).is_some() {
        check(
            &lines(["gif2webp in.gif -o out"]),
            &lines(["gif2webp -lossy in.gif -o out"]),
        );
    }
}

/// None of the converters writes the top row first.
#[test]
fn top_down_bmp() {
    let scratch = Scratch::new();
    let payload = noise(2, 1000);
    scratch
        .write("payload", &payload)
        .write("cover", encoded(scene(100, 60), ImageFormat::Png));
    for layout in ["hidden", "classic"] {
        scratch
            .pokets(&format!(
                "embed payload --cover cover --layout {layout} -f -o in.bmp"
            ))
            .exits(0);
        let file = scratch.read("in.bmp");
        let (header, pixels) = file.split_at(1078);
        let mut flipped: Vec<u8> = header
            .iter()
            .chain(pixels.rchunks(100).flatten())
            .copied()
            .collect();
        flipped[22..26].copy_from_slice(&(-(pixels.len() as i32 / 100)).to_le_bytes());
        scratch
            .write("out", flipped)
            .pokets("extract out -o -")
            .exits(0)
            .prints(&payload);
    }
}
