//! Sturdy pictures after a trip through real programs.

use std::sync::LazyLock;

use pokets_loader::{Embedded, Format, Picture, read};

use super::{LENGTH, embed, payload, pixels, screenshot};
use crate::resave::magick;
use crate::support::{Scratch, program, scene};

/// A photograph, if the corpus is there, and a screenshot.
static ORIGINALS: LazyLock<[Embedded; 2]> = LazyLock::new(|| {
    let coffee =
        std::env::var("POKETS_CORPUS").map(|corpus| std::fs::read(corpus + "/covers/coffee.png"));
    let photograph = match coffee {
        Ok(Ok(file)) => pixels(&file),
        _ => scene(600, 400),
    };
    [photograph, screenshot()].map(|cover| embed(&payload(LENGTH), &cover, Format::Gif))
});

/// Runs each shell line on `in.gif`, and checks that the `out` which it writes holds the payload.
fn survives(lines: &[String]) {
    let scratch = Scratch::new();
    let mut lost = Vec::new();
    for (original, cover) in ORIGINALS.iter().zip(["photograph", "screenshot"]) {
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
    let Some(magick) = magick() else { return };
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
    survives(&lines.map(|line| format!("{magick} in.gif {line} >out")));
}

#[test]
fn pillow() {
    let Some(python) = program(&["python3", "/usr/bin/python3"], &["-c", "import PIL"]) else {
        return;
    };
    let changes = [
        "resize((i.width // 2, i.height // 2), Image.BILINEAR)",
        "resize((i.width * 3 // 4, i.height * 3 // 4), Image.NEAREST)",
        "convert('P')",
        "quantize(64)",
    ];
    survives(&changes.map(|change| {
        format!("{python} -c \"from PIL import Image; i = Image.open('in.gif').convert('RGB'); i.{change}.save('out', 'BMP')\"")
    }));
}

#[test]
fn gifsicle() {
    if program(&["gifsicle"], &["--version"]).is_some() {
        let options = ["--lossy", "--colors 64", "--use-colormap web --dither"];
        survives(&options.map(|options| format!("gifsicle {options} in.gif -o out")));
    }
}

#[test]
fn libwebp() {
    if program(&["cwebp"], &["-version"])
        .and(program(&["giftopnm"], &["--version"]))
        .is_some()
    {
        survives(&["giftopnm in.gif >in.ppm; cwebp -q 80 in.ppm -o out".into()]);
    }
}

#[test]
fn chromium() {
    let Some(chromium) = program(
        &["chromium", "chromium-browser", "google-chrome"],
        &["--version"],
    ) else {
        return;
    };
    let pages = [
        ("white", "black", 850, 1.0),
        ("#1b1c26", "gold", 931, 1.25),
        ("grey", "white", 850, 2.0),
    ];
    survives(&pages.map(|(paper, ink, width, density)| {
        format!(
            "echo '<body style=\"background:{paper};color:{ink}\"><h1>A game</h1>\
             <p style=\"border:8px dotted\">Save it.<p><img src=in.gif width={width} style=margin-left:33.3px> Beside it.' >page.html
             {chromium} --headless $([ $(id -u) = 0 ] && echo --no-sandbox) --disable-gpu \
             --disable-background-networking --disable-component-update --user-data-dir=profile \
             --host-resolver-rules='MAP * ~NOTFOUND' --window-size=1100,950 \
             --force-device-scale-factor={density} --screenshot=out.png page.html
             mv out.png out"
        )
    }));
}
