//! Sturdy pictures after a trip through real programs.

use std::sync::LazyLock;

use image::imageops;
use pokets_loader::{Embedded, Format, Picture, extract, read};

use super::{LENGTH, dunes, embed, payload, pixels, text_screen};
use crate::resave::magick;
use crate::support::{Scratch, corpus, picture, program, scene};

/// A cover's name, and the picture made of it.
type Original = (&'static str, Embedded);

static DRAWINGS: LazyLock<[Original; 2]> = LazyLock::new(|| {
    [("dunes", dunes()), ("text screen", text_screen())]
        .map(|(name, cover)| (name, embed(&payload(LENGTH), &cover, Format::Gif)))
});

/// Runs each shell line on `in.gif`, and checks that the `out` which it writes holds the payload.
fn survive(originals: &[Original], lines: &[String]) {
    let scratch = Scratch::new();
    let mut lost = Vec::new();
    for (cover, original) in originals {
        scratch.write("in.gif", &original.bytes);
        for line in lines {
            scratch.shell(&format!("rm -f out; {line}")).exits(0);
            match read(&Picture::decode(&scratch.read("out")).unwrap()) {
                Ok(reading) => {
                    assert!(reading.payload.unwrap() == payload(LENGTH));
                    println!(
                        "{}% of the {cover}: {line}",
                        reading.manifest.correction_used.unwrap()
                    );
                }
                Err(error) => lost.push(format!("{cover}: {line}: {error}")),
            }
        }
    }
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
fn imagemagick() {
    survive(&*DRAWINGS, &by_imagemagick());
}

#[test]
fn pillow() {
    survive(&*DRAWINGS, &by_pillow());
}

#[test]
fn gifsicle() {
    survive(&*DRAWINGS, &by_gifsicle());
}

#[test]
fn libwebp() {
    survive(&*DRAWINGS, &by_libwebp());
}

/// Both drawings are on one page, since starting the browser takes longer than all the rest.
#[test]
fn chromium() {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let Some(chromium) = program(&names, &["--version"]) else {
        return;
    };
    let scratch = Scratch::new();
    let [(_, left), (_, right)] = &*DRAWINGS;
    scratch
        .write("0.gif", &left.bytes)
        .write("1.gif", &right.bytes);
    for (paper, ink, width, density) in [
        ("white", "black", 850, 1.0),
        ("#1b1c26", "gold", 931, 1.25),
        ("grey", "white", 850, 2.0),
    ] {
        let columns = [0, 1].map(|n| format!(
            "<div style=float:left;width:1100px><h1>A game</h1><p style='border:8px dotted'>Save it.\
             <p><img src={n}.gif width={width} style=margin-left:33.3px> Beside it.</div>"
        ));
        let body = format!("<body style=background:{paper};color:{ink};width:2200px>");
        let line = format!(
            "{chromium} --headless $([ $(id -u) = 0 ] && echo --no-sandbox) --disable-gpu \
             --disable-background-networking --disable-component-update --user-data-dir=profile \
             --host-resolver-rules='MAP * ~NOTFOUND' --window-size=2220,950 \
             --force-device-scale-factor={density} --screenshot=out.png page.html"
        );
        scratch
            .write("page.html", body + &columns.concat())
            .shell(&line)
            .exits(0);
        let page = pixels(&scratch.read("out.png"));
        let half = page.width() / 2;
        for left in [0, half] {
            let column = imageops::crop_imm(&page, left, 0, half, page.height()).to_image();
            assert!(extract(&picture(&column)).unwrap() == payload(LENGTH));
        }
    }
}

#[test]
fn a_photograph_survives_the_converters() {
    let Some(file) = corpus("covers/coffee.png") else {
        return;
    };
    let cover = pixels(&std::fs::read(file).unwrap());
    let lines = [by_imagemagick(), by_pillow(), by_gifsicle(), by_libwebp()];
    let original = embed(&payload(LENGTH), &cover, Format::Gif);
    survive(&[("photograph", original)], &lines.concat());
}

/// The limit that the manual states: 64 colours are too few for many hues, unless they are dithered.
#[test]
fn a_cover_of_many_hues_does_not_bear_an_undithered_cut_to_64_colours() {
    if program(&["gifsicle"], &["--version"]).is_none() {
        return;
    }
    let original = embed(&payload(LENGTH), &scene(600, 400), Format::Gif);
    let scratch = Scratch::new();
    let extract = |options| {
        let line = format!("gifsicle {options} in.gif | \"$POKETS\" extract - -o -");
        scratch.write("in.gif", &original.bytes).shell(&line)
    };
    extract("--colors 64").exits(1).prints("").says("worn");
    extract("--colors 64 --dither")
        .exits(0)
        .prints(payload(LENGTH).bytes());
}

fn by_imagemagick() -> Vec<String> {
    let Some(magick) = magick() else {
        return Vec::new();
    };
    let jpeg = |quality| format!("-sampling-factor 4:2:0 -quality {quality} jpg:-");
    let lines = [
        jpeg(50),
        format!(
            "{} | {magick} - {} | {magick} - {}",
            jpeg(80),
            jpeg(85),
            jpeg(75)
        ),
        "-resize 50% ppm:-".into(),
        "-filter Triangle -resize 200% ppm:-".into(),
        format!("-resize 80% {}", jpeg(85)),
        "-remap netscape: ppm:-".into(),
        "-colors 64 ppm:-".into(),
        "-colorspace Gray pgm:-".into(),
        "-gamma 0.9 -rotate 90 ppm:-".into(),
        "-gamma 1.1 -flop ppm:-".into(),
        format!(
            "-bordercolor black -border 13x27 -background white -splice 0x61 {}",
            jpeg(85)
        ),
        "-fill red -draw 'rectangle 0,0 9999,52' ppm:-".into(),
        "-gravity East -chop 5%x0 ppm:-".into(),
    ];
    lines
        .map(|line| format!("{magick} in.gif {line} >out"))
        .into()
}

fn by_pillow() -> Vec<String> {
    let Some(python) = program(&["python3", "/usr/bin/python3"], &["-c", "import PIL"]) else {
        return Vec::new();
    };
    let changes = [
        "resize((i.width // 2, i.height // 2), Image.BILINEAR)",
        "resize((i.width * 3 // 4, i.height * 3 // 4), Image.NEAREST)",
        "convert('P')",
        "quantize(64)",
    ];
    changes.map(|change| {
        format!("{python} -c \"from PIL import Image; i = Image.open('in.gif').convert('RGB'); i.{change}.save('out', 'BMP')\"")
    }).into()
}

fn by_gifsicle() -> Vec<String> {
    let Some(gifsicle) = program(&["gifsicle"], &["--version"]) else {
        return Vec::new();
    };
    ["--lossy", "--colors 64", "--use-colormap web --dither"]
        .map(|options| format!("{gifsicle} {options} in.gif -o out"))
        .into()
}

fn by_libwebp() -> Vec<String> {
    let found = program(&["cwebp"], &["-version"]).and(program(&["giftopnm"], &["--version"]));
    Vec::from_iter(found.map(|_| "giftopnm in.gif >in.ppm; cwebp -q 80 in.ppm -o out".into()))
}
