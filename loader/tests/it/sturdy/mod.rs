//! The sturdy layout: what it writes, and what it says.

mod advice;
mod copies;
mod making;
mod properties;
pub mod worn;

use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};
use pokets_loader::{Embed, Embedded, Error, Format, Layout, Payload, Picture, extract};

use crate::support::{Scratch, corpus, encoded, noise, picture, psnr, scene};

/// The length for which the size of a picture and what it survives are promised.
const LENGTH: usize = 10_240;

fn payload(length: usize) -> Payload {
    Payload::new("GAME.EXE", noise(9, length)).unwrap()
}

fn embed(payload: &Payload, cover: &RgbImage, format: Format) -> Embedded {
    let cover = picture(cover);
    let embed = Embed::new(payload).cover(&cover).layout(Layout::Sturdy);
    embed.file(format).unwrap()
}

fn pixels(file: &[u8]) -> RgbImage {
    let picture = Picture::decode(file).unwrap();
    let samples = picture.to_rgb().as_flattened().to_vec();
    RgbImage::from_raw(picture.width(), picture.height(), samples).unwrap()
}

/// A drawing of sand under a sky: soft shades of few hues, and a little noise.
fn dunes() -> RgbImage {
    let mut random = fastrand::Rng::with_seed(7);
    RgbImage::from_fn(600, 400, |x, y| {
        let depth = (y + (x + y / 100 * 170).abs_diff(400) / 5) % 100;
        let sand = 30 + 2 * depth + random.u32(..8);
        let colour = match y {
            ..90 => [120 + y / 2, 150 + y / 2, 220],
            _ => [sand, sand * 3 / 4, sand / 2],
        };
        Rgb(colour.map(|level| level as u8))
    })
}

/// A drawing of a text-mode screen: pure colours on black, with hard edges.
fn text_screen() -> RgbImage {
    RgbImage::from_fn(640, 400, |x, y| {
        let (column, row) = (x / 8, y / 16);
        let mut cell = fastrand::Rng::with_seed((column + 80 * row).into());
        let letter = column % 27 < 14 && row % 2 == 1 && x % 8 < 6 && y % 16 < 12;
        let inked = letter && cell.u32(..) >> (x % 8 / 2 + 3 * (y % 16 / 2)) & 1 == 1;
        let block = (44..52).contains(&column) && row > 15;
        let ink = if inked || block {
            1 + (row + column / 14) % 7
        } else {
            0
        };
        Rgb([4, 2, 1].map(|bit| if ink & bit == 0 { 0 } else { 255 }))
    })
}

#[test]
fn every_format_and_command_serves() {
    let scratch = Scratch::new();
    scratch
        .write("GAME.EXE", noise(9, 900))
        .write("cover", encoded(scene(300, 200), ImageFormat::Png));
    for name in ["a.gif", "a.bmp", "a.png", "a.jpg"] {
        let line = format!("embed GAME.EXE --cover cover --layout sturdy --title Игра -o {name}");
        assert!(
            scratch
                .pokets(&line)
                .exits(0)
                .says("sturdy layout")
                .output
                .stderr
                .is_empty()
        );
        scratch
            .pokets(&format!("extract {name} -o -"))
            .exits(0)
            .prints(noise(9, 900));
    }
    scratch.pokets("verify a.jpg").exits(0);
    scratch
        .pokets("inspect a.gif")
        .exits(0)
        .says("sturdy, version 1\n")
        .says(" 0% used up");
    let facts = scratch.pokets("inspect --json a.jpg").exits(0).json();
    assert_eq!(facts["name"], "GAME.EXE");
    assert_eq!(
        facts["art"],
        serde_json::json!({"x": 24, "y": 24, "width": 688, "height": 456})
    );

    scratch
        .pokets("embed GAME.EXE --layout sturdy -o banner.gif")
        .exits(0);
    scratch
        .pokets("embed GAME.EXE --cover cover --layout hidden -o b.jpg")
        .exits(2)
        .says("leave out --layout");
    scratch
        .pokets("embed GAME.EXE --cover cover --title A -o b.png")
        .exits(0)
        .says("title is not shown");
}

#[test]
fn photographs_keep_31_decibels_in_1_6_megapixels() {
    let Some(covers) = corpus("covers") else {
        return;
    };
    for name in ["astronaut.png", "coffee.png"] {
        let cover = pixels(&std::fs::read(covers.join(name)).unwrap());
        let made = embed(&payload(LENGTH), &cover, Format::Gif);
        assert!(made.width * made.height <= 1_600_000 && made.warnings.is_empty());
        let art = made.manifest.art.unwrap();
        let shown = imageops::crop_imm(&pixels(&made.bytes), art.x, art.y, art.width, art.height)
            .to_image();
        let scaled = imageops::resize(&cover, art.width, art.height, FilterType::Lanczos3);
        let quality = psnr(&picture(&scaled), &picture(&shown));
        assert!(quality > 31.0, "{name}: {quality} dB");
    }
}

#[test]
fn the_art_has_the_shape_of_any_cover() {
    for (width, height) in [(1, 1), (90, 160), (400, 100), (30, 600)] {
        let made = embed(&payload(10), &scene(width, height), Format::Bmp);
        let art = made.manifest.art.unwrap();
        let ratio = f64::from(art.width * height) / f64::from(art.height * width);
        assert!(
            (ratio - 1.0).abs() < 0.02,
            "{width}x{height} became {art:?}"
        );
    }
}

#[test]
fn a_cover_that_is_a_sturdy_picture_never_gives_its_own_file() {
    let inner = pixels(&embed(&payload(20), &scene(40, 30), Format::Bmp).bytes);
    let outer = payload(4000);
    let mut copy = pixels(&embed(&outer, &inner, Format::Png).bytes);
    assert_eq!(extract(&picture(&copy)).unwrap(), outer);

    // The inner one is short enough to outlast this.
    let cloth = scene(copy.width() - 200, copy.height() * 3 / 4);
    imageops::replace(&mut copy, &cloth, 100, 100);
    assert!(matches!(
        extract(&picture(&copy)),
        Err(Error::PastSaving(_))
    ));
}

#[test]
fn patterns_are_not_taken_for_a_frame() {
    let patterns: [fn(u32, u32) -> bool; 4] = [
        |x, y| (x / 8 + y / 8) % 2 == 0,
        |x, y| x % 16 < 8 && y % 16 < 8,
        |x, y| x % 16 < 8 || y % 16 < 8,
        |x, y| x % 6 < 3 && y % 6 < 3,
    ];
    for pattern in patterns {
        let gold = |x, y| {
            Rgb(if pattern(x, y) {
                [204, 156, 58]
            } else {
                [27, 28, 38]
            })
        };
        let cover = RgbImage::from_fn(640, 480, gold);
        assert!(matches!(
            extract(&picture(&cover)),
            Err(Error::NothingFound(_))
        ));
        // This reads it back too.
        assert_eq!(
            embed(&payload(500), &cover, Format::Gif).manifest.length,
            500
        );
    }
}
