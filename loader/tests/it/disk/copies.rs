//! Disks after a trip through real programs.

use pokets_loader::{Embedded, Format, Payload, Picture, read};

use super::{FULL, LIMITS, disks, payload};
use crate::resave::magick;
use crate::support::{Scratch, picture, program, scene};

fn disk(game: &Payload, format: Format) -> Embedded {
    disks(game)
        .cover(&picture(&scene(320, 200)))
        .file(format)
        .unwrap()
}

fn jpeg(quality: u8) -> String {
    format!("-sampling-factor 4:2:0 -quality {quality} jpg:-")
}

/// Has ImageMagick apply each of `changes` to the disk, and checks that the copy holds the game.
fn survives(game: &Payload, made: &Embedded, changes: &[String]) {
    let Some(magick) = magick() else { return };
    let scratch = Scratch::new();
    scratch.write("in", &made.bytes);
    let mut lost = Vec::new();
    for change in changes {
        scratch
            .shell(&format!("M={magick}; $M in {change} >out"))
            .exits(0);
        match read(&Picture::decode(&scratch.read("out")).unwrap()) {
            Ok(reading) => {
                assert!(reading.payload.unwrap() == *game);
                println!("{}%: {change}", reading.manifest.correction_used.unwrap());
            }
            Err(error) => lost.push(format!("{change}: {error}")),
        }
    }
    assert!(lost.is_empty(), "{lost:#?}");
}

/// The copies that use up the most.
fn hardest() -> Vec<String> {
    let mut changes = vec![
        jpeg(70),
        format!("{} | $M - {}", jpeg(87), jpeg(75)),
        format!("-bordercolor white -border 13x27 {}", jpeg(80)),
    ];
    if program(&["cwebp"], &["-version"]).is_some() {
        changes.push("in.ppm; cwebp -quiet -q 80 in.ppm -o -".into());
    }
    changes
}

#[test]
fn a_full_jpeg_survives_chats() {
    let others = [
        format!("-interlace Plane -rotate 90 {}", jpeg(70)),
        "-flop -colorspace Gray pgm:-".into(),
        "-rotate 180 -colors 256 ppm:-".into(),
        "-filter Triangle -resize 120% ppm:-".into(),
    ];
    let game = payload(FULL);
    survives(
        &game,
        &disk(&game, Format::Jpeg),
        &[hardest(), others.into()].concat(),
    );
}

#[test]
fn a_full_gif_survives_chats() {
    let game = payload(FULL - 1);
    survives(&game, &disk(&game, Format::Gif), &hardest());
}

#[test]
fn a_disk_of_48_kib_survives_resizing() {
    let changes = [
        format!("-resize 1200 {}", jpeg(80)),
        format!("-filter Triangle -resize 1080 {}", jpeg(80)),
        "-filter Triangle -resize 137% ppm:-".into(),
        "-sample 200% ppm:-".into(),
    ];
    let game = payload(48 << 10);
    survives(&game, &disk(&game, Format::Gif), &changes);
}

#[test]
fn each_density_bears_what_its_maker_is_told() {
    let mut qualities = Vec::new();
    for length in LIMITS {
        let game = payload(length << 10);
        let made = disk(&game, Format::Jpeg);
        let bears = made.bears.unwrap();
        qualities.extend(bears.least_quality);
        let shrunk = format!("-resize {} {}", bears.least_width, jpeg(80));
        survives(&game, &made, &[jpeg(bears.least_quality.unwrap()), shrunk]);
    }
    assert_eq!(qualities, [20, 30, 40, 65]);
}

#[test]
fn a_small_gif_bears_what_its_maker_is_told_and_is_offered_one_harm_at_a_time() {
    let game = payload(11_000);
    let made = disks(&game).size(640).file(Format::Gif).unwrap();
    assert_eq!(
        made.bears.unwrap().to_string(),
        "It survives two chats in a row that keep 640 pixels, or else one JPEG of quality 30. \
         In place of either, it may be shrunk to 480 pixels and saved once at quality 80."
    );
    let shrunk = format!("-filter Triangle -resize 480 {}", jpeg(80));
    survives(&game, &made, &[jpeg(30), shrunk]);
}

#[test]
fn a_copy_that_is_too_small_too_worn_or_too_bright_is_told_so() {
    let Some(magick) = magick() else { return };
    let scratch = Scratch::new();
    scratch.write("in.jpg", disk(&payload(FULL), Format::Jpeg).bytes);
    for (change, words) in [
        (
            format!("-resize 1000 {}", jpeg(90)),
            "1000 pixels wide and needs about 1280",
        ),
        (jpeg(35), "worn away"),
        ("-evaluate multiply 1.6 ppm:-".into(), "overexposed"),
    ] {
        let line = format!("{magick} in.jpg {change} | \"$POKETS\" extract - -o -");
        scratch.shell(&line).exits(1).prints("").says(words);
    }
}
