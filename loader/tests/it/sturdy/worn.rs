//! Copies that are in plain view, but dimmed, trimmed, stretched, tilted or one of several.

use std::sync::LazyLock;

use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};
use pokets_loader::{Error, Format, Harm, Payload, Pile, extract, read, read_all};

use super::{dunes, embed, payload, pixels, text_screen};
use crate::properties::for_seeds;
use crate::support::{Scratch, encoded, noise, picture, program};

/// Just enough to fill the smallest picture, so that no bit is sent twice.
pub const FULL: usize = 2400;

pub static ORIGINALS: LazyLock<[RgbImage; 2]> = LazyLock::new(|| {
    [(dunes(), Format::Png), (text_screen(), Format::Gif)]
        .map(|(cover, format)| pixels(&embed(&payload(FULL), &cover, format).bytes))
});

/// Black and white become these levels.
pub fn relit(copy: &RgbImage, black: f64, white: f64) -> RgbImage {
    let mut copy = copy.clone();
    for level in copy.iter_mut() {
        *level = (black + f64::from(*level) * (white - black) / 255.0).round() as u8;
    }
    copy
}

pub fn scaled(copy: &RgbImage, across: f64, down: f64) -> RgbImage {
    let side = |pixels: u32, scale: f64| (f64::from(pixels) * scale).round() as u32;
    let (width, height) = (side(copy.width(), across), side(copy.height(), down));
    imageops::resize(copy, width, height, FilterType::CatmullRom)
}

/// Without so many pixels on the left, top, right and bottom.
pub fn trimmed(copy: &RgbImage, [left, top, right, bottom]: [u32; 4]) -> RgbImage {
    let (width, height) = (copy.width() - left - right, copy.height() - top - bottom);
    imageops::crop_imm(copy, left, top, width, height).to_image()
}

/// Turned on a grey page, and seen from the side: its right edge is farther by the share `recede`.
pub fn tilted(copy: &RgbImage, degrees: f32, recede: f32) -> RgbImage {
    let margin = if degrees.abs() > 5.0 { 220 } else { 90 };
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let [width, height] = [copy.width(), copy.height()].map(|side| side as f32);
    let size = [copy.width(), copy.height()].map(|side| side + 2 * margin);
    RgbImage::from_fn(size[0], size[1], |x, y| {
        let (x, y) = (
            x as f32 - size[0] as f32 / 2.0,
            y as f32 - size[1] as f32 / 2.0,
        );
        let depth = 1.0 - recede * x / width;
        let (x, y) = (
            (x * cosine + y * sine) / depth,
            (y * cosine - x * sine) / depth,
        );
        imageops::interpolate_bilinear(copy, x + width / 2.0, y + height / 2.0)
            .unwrap_or(Rgb([200; 3]))
    })
}

/// Rows of pictures on a white page, so many pixels apart.
pub fn page(rows: &[&[&RgbImage]], gap: u32) -> RgbImage {
    let all = || rows.iter().copied().flatten();
    let width = all().map(|copy| copy.width() + gap).max().unwrap();
    let height = all().map(|copy| copy.height() + gap).max().unwrap();
    let (columns, count) = (rows[0].len() as u32, rows.len() as u32);
    let mut page = RgbImage::from_pixel(width * columns, height * count, Rgb([255; 3]));
    for (y, row) in (0..).zip(rows) {
        for (x, copy) in (0..).zip(*row) {
            imageops::replace(&mut page, *copy, (x * width).into(), (y * height).into());
        }
    }
    page
}

type Change = fn(&RgbImage) -> RgbImage;

fn all_are_read(changes: &[(&str, Change)]) {
    let mut lost = Vec::new();
    for (original, cover) in ORIGINALS.iter().zip(["dunes", "text screen"]) {
        for (name, change) in changes {
            match extract(&picture(&change(original))) {
                Ok(found) => assert!(found == payload(FULL)),
                Err(error) => lost.push(format!("{cover}, {name}: {error}")),
            }
        }
    }
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
fn any_part_of_the_frame_will_do() {
    all_are_read(&[
        ("top and bottom", |copy| trimmed(copy, [16, 0, 16, 0])),
        ("left and right", |copy| trimmed(copy, [0, 30, 0, 80])),
        ("a wide strip gone", |copy| trimmed(copy, [50, 0, 24, 0])),
        ("the bottom alone", |copy| trimmed(copy, [20; 4])),
        ("through the contacts", |copy| {
            trimmed(copy, [10, 10, 10, 0])
        }),
        ("two sides, smaller", |copy| {
            scaled(&trimmed(copy, [24, 0, 24, 0]), 0.7, 0.7)
        }),
        ("two sides, tilted", |copy| {
            tilted(&trimmed(copy, [24, 0, 24, 0]), 2.0, 0.0)
        }),
    ]);
}

#[test]
fn any_brightness_will_do() {
    all_are_read(&[
        ("dimmed to a half", |copy| relit(copy, 0.0, 127.5)),
        ("dimmed a little", |copy| relit(copy, 0.0, 225.0)),
        ("washed out", |copy| relit(copy, 127.5, 255.0)),
        ("under a grey veil", |copy| relit(copy, 70.0, 190.0)),
        ("inverted", |copy| relit(copy, 255.0, 0.0)),
        ("inverted softly", |copy| relit(copy, 230.0, 25.0)),
    ]);
}

#[test]
fn a_stretch_of_a_half_is_read() {
    all_are_read(&[
        ("wider", |copy| scaled(copy, 1.5, 1.0)),
        ("taller", |copy| scaled(copy, 1.0, 1.5)),
        ("narrower", |copy| scaled(copy, 0.5, 1.0)),
        ("lower", |copy| scaled(copy, 1.0, 0.5)),
    ]);
}

#[test]
fn a_tilt_and_some_perspective_are_read() {
    all_are_read(&[
        ("a hair", |copy| tilted(copy, 0.06, 0.0)),
        ("3 degrees", |copy| tilted(copy, 3.0, 0.0)),
        ("-3 degrees", |copy| tilted(copy, -3.0, 0.0)),
        ("from the side", |copy| tilted(copy, 1.0, 0.3)),
        ("any angle", |copy| tilted(copy, -37.0, 0.0)),
    ]);
}

#[test]
fn harms_may_come_together() {
    for_seeds(6, |random| {
        let mut copy = ORIGINALS[random.usize(..2)].clone();
        if random.bool() {
            copy = imageops::rotate90(&copy);
        }
        let mut between = |low: f64, high: f64| low + random.f64() * (high - low);
        let copy = scaled(&copy, between(0.85, 1.25), between(0.85, 1.25));
        let copy = tilted(&copy, between(-3.0, 3.0) as f32, 0.0);
        let (dark, light) = (between(0.0, 60.0), between(190.0, 255.0));
        let (black, white) = random.choice([(dark, light), (light, dark)]).unwrap();
        let reading = read(&picture(&relit(&copy, black, white))).unwrap();
        assert!(reading.payload.unwrap() == payload(FULL));
        // The cover's place is given in the copy, not in the level view of it.
        let art = reading.manifest.art.unwrap();
        assert!(
            art.x > 80 && art.x + art.width < copy.width() - 80,
            "{art:?}"
        );
        assert!(art.width > copy.width() - 330, "{art:?}");
    });
}

/// A picture like the first of [`ORIGINALS`], of another file.
pub fn other(name: &str) -> (Payload, RgbImage) {
    let payload = Payload::new(name, noise(name.len() as u64, FULL)).unwrap();
    let made = embed(&payload, &dunes(), Format::Png);
    (payload, pixels(&made.bytes))
}

#[test]
fn each_picture_in_a_screenshot_is_read() {
    let [(a, first), (b, second), (c, third)] = ["A.COM", "BB.COM", "CCC.COM"].map(other);
    let found = |page: &RgbImage| {
        let readings = read_all(&picture(page)).into_iter();
        Vec::from_iter(readings.map(|reading| reading.and_then(|reading| reading.payload)))
    };
    // Without a gap, the contacts of one picture carry on those of the next.
    for gap in [0, 8, 21] {
        let all = found(&page(&[&[&first, &second], &[&third, &first]], gap));
        let all = Vec::from_iter(all.iter().map(|payload| payload.as_ref().unwrap()));
        assert!(all == [&a, &b, &c, &a], "{gap} apart");
    }

    let (small, dim) = (scaled(&second, 0.3, 0.3), relit(&third, 0.0, 140.0));
    let [Ok(one), Err(lost), Ok(three)] = &found(&page(&[&[&first, &small, &dim]], 30))[..] else {
        panic!("not two pictures and a thumbnail");
    };
    assert!([one, three] == [&a, &c]);
    assert!(matches!(lost, Error::PastSaving(Harm::Shrunk { .. })));

    // A phone's feed shows no sides.
    let [upper, lower] = [&first, &second].map(|copy| trimmed(copy, [24, 0, 24, 0]));
    let feed = found(&page(&[&[&upper], &[&lower]], 16));
    assert!(Vec::from_iter(feed.into_iter().map(Result::unwrap)) == [a, b]);
}

#[test]
fn of_different_games_in_a_screenshot_the_user_chooses() {
    let [(a, first), (b, second)] = ["A.COM", "BB.COM"].map(other);
    let shot = page(&[&[&first, &second, &scaled(&first, 0.3, 0.3)]], 16);
    let mut pile = Pile::expecting(Some(b.crc32()));
    pile.add_file(
        "shot",
        0,
        &encoded(shot.clone(), ImageFormat::Bmp)[..],
        &|_| {},
    );
    assert!(pile.sets()[pile.likeliest().unwrap()].payload().unwrap() == b);
    let scratch = Scratch::new();
    scratch.write("shot", encoded(shot, ImageFormat::Bmp));
    let [one, two] = [&a, &b].map(Payload::crc32);
    let list = format!("from the top left: A.COM (CRC32 {one}), BB.COM (CRC32 {two})");
    let ran = scratch.pokets("extract shot -o -").exits(2).prints("");
    ran.says(&list).says(&format!("--crc32 {one}"));
    scratch
        .pokets(&format!("extract shot -o - --crc32 {two}"))
        .exits(0)
        .prints(b.bytes())
        .says("it also shows A.COM")
        .says("skipped one of its pictures");

    // The thumbnail was seen and cannot be read.
    let checks = scratch.pokets("verify --json shot").exits(1).json();
    assert_eq!(
        Vec::from_iter(checks.as_array().unwrap().iter().map(|it| &it["status"])),
        [0, 0, 1]
    );
    scratch.write(
        "pair",
        encoded(page(&[&[&first, &second]], 16), ImageFormat::Bmp),
    );
    for (file, status) in [("shot", 1), ("pair", 0)] {
        scratch
            .pokets(&format!("verify {file} --crc32 {two}"))
            .exits(status);
    }
    let facts = scratch.pokets("inspect --json shot").exits(0).json();
    assert_eq!(facts["others"], serde_json::json!([two.to_string()]));

    if cfg!(target_os = "linux") && program(&["script"], &["--version"]).is_some() {
        let line = r#"echo 2 | script -qec '"$POKETS" extract shot' /dev/null"#;
        scratch.shell(line).exits(0).says("Which do you want?");
        assert!(scratch.read("BB.COM") == b.bytes());
    }
}
