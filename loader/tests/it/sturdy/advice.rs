//! What the command says of a copy that it cannot read.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbImage};
use pokets_loader::{Error, Format, Harm, Picture, extract};

use super::worn::{ORIGINALS, scaled, trimmed};
use super::{LENGTH, dunes, embed, payload, pixels, text_screen};
use crate::support::{Scratch, encoded, scene};

pub fn jpeg(copy: &RgbImage, quality: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, quality);
    encoder.encode_image(copy).unwrap();
    file
}

fn bmp(copy: RgbImage) -> Vec<u8> {
    encoded(copy, ImageFormat::Bmp)
}

/// Checks the status, what was seen and what to do.
#[track_caller]
fn is_told(file: &[u8], status: i32, seen: &str, remedy: &str) {
    let scratch = Scratch::new();
    let ran = scratch.write("copy", file).pokets("extract copy -o -");
    let text = ran.exits(status).prints("").says(seen).says(remedy).text();
    assert!(!text.contains("not a screenshot"), "{text}");
}

#[test]
fn a_copy_past_saving_says_what_was_seen() {
    let whole = &ORIGINALS[0];
    let (width, height) = whole.dimensions();
    let mut painted = whole.clone();
    imageops::replace(&mut painted, &scene(width - 120, height - 160), 60, 60);
    let whole_picture = "shows the whole picture";
    for (file, seen, remedy) in [
        (
            bmp(imageops::thumbnail(whole, 250, 250 * height / width)),
            "found the frame, but this copy is 250 pixels wide and needs about 400",
            "too small",
        ),
        (
            bmp(trimmed(whole, [0, 0, width / 3 * 2, 0])),
            "% of the picture in it is cut off",
            whole_picture,
        ),
        (
            bmp(trimmed(whole, [30, height - 160, 30, 0])),
            "cut off",
            whole_picture,
        ),
        (bmp(painted), "is worn away", "less compressed"),
        (
            jpeg(whole, 8),
            "probably by heavy compression",
            "less compressed",
        ),
    ] {
        is_told(&file, 1, seen, remedy);
    }
}

#[test]
fn a_thumbnail_on_a_plain_page_is_too_small_too() {
    let whole = &ORIGINALS[0];
    let small = imageops::thumbnail(whole, 150, 150 * whole.height() / whole.width());
    let mut page = RgbImage::from_pixel(400, 300, [250; 3].into());
    imageops::replace(&mut page, &small, 31, 50);
    for file in [jpeg(&page, 90), bmp(page)] {
        is_told(&file, 1, "this copy is 150 pixels wide", "too small");
    }
}

#[test]
fn a_thumbnail_is_told_the_width_that_it_needs() {
    for (length, cover) in [(100, text_screen()), (LENGTH, dunes())] {
        let whole = pixels(&embed(&payload(length), &cover, Format::Png).bytes);
        for (width, filter) in [
            (200, FilterType::Lanczos3),
            (200, FilterType::Triangle),
            (240, FilterType::CatmullRom),
        ] {
            let small = imageops::resize(
                &whole,
                width,
                width * whole.height() / whole.width(),
                filter,
            );
            for file in [jpeg(&small, 75), bmp(small)] {
                match extract(&Picture::decode(&file).unwrap()) {
                    Err(Error::PastSaving(Harm::Shrunk {
                        width: seen,
                        needed,
                        ..
                    })) => {
                        assert_eq!(seen, width);
                        assert!(
                            needed.abs_diff(whole.width() / 2) < whole.width() / 20,
                            "{needed}"
                        );
                    }
                    // So short a file is repeated all over its picture.
                    Ok(found) if length == 100 => assert_eq!(found, payload(length)),
                    other => panic!("{length} bytes, {width} wide, {filter:?}: {other:?}"),
                }
            }
        }
    }
}

#[test]
fn a_download_that_stopped_is_called_cut_short() {
    let whole = &ORIGINALS[0];
    let gif = embed(&payload(10), &dunes(), Format::Gif).bytes;
    let others = [
        ImageFormat::Png,
        ImageFormat::Bmp,
        ImageFormat::WebP,
        ImageFormat::Pnm,
    ];
    let others = others.map(|format| (encoded(scaled(whole, 0.2, 0.2), format), 2));
    // A JPEG's decoder shows what there is, so its check fails. The others cannot be decoded.
    let jpegs = [whole, &scene(300, 200)].map(|copy| (jpeg(copy, 90), 1));
    for (file, status) in others.into_iter().chain(jpegs).chain([(gif, 2)]) {
        let start = &file[..file.len() / 3];
        is_told(
            start,
            status,
            "the file is cut short",
            "Download the picture again",
        );
    }
}

#[test]
fn formats_that_are_not_read_are_named() {
    let files: [(&[u8], &str); 6] = [
        (b"\0\0\0\x1CftypAVIF", "not a GIF"),
        (b"\0\0\0\x1Cftypavif\0\0\0\0avifmif1miaf", "AVIF"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (b"II*\0\x08\0\0\0", "TIFF"),
        (b"MM\0*\0\0\0\x08", "TIFF"),
        (b"\0\0\0\x0CJXL \r\n\x87\n", "JPEG XL"),
    ];
    let scratch = Scratch::new();
    for (file, name) in files {
        is_told(file, 2, name, "PNG");
        assert!(
            Picture::decode(file)
                .unwrap_err()
                .to_string()
                .contains(name)
        );
    }
    scratch.write("copy", files[1].0).write("GAME.COM", [0xC3]);
    for line in [
        "inspect",
        "verify",
        "run --headless",
        "embed GAME.COM -o a.gif --cover",
    ] {
        let ran = scratch.pokets(&format!("{line} copy"));
        ran.exits(2).says("AVIF").says("Convert it to PNG");
    }
}

#[test]
fn when_nothing_is_seen_that_is_said_first_and_alone() {
    let frameless = trimmed(&ORIGINALS[0], [30, 30, 30, 90]);
    for file in [jpeg(&frameless, 90), bmp(frameless), bmp(scene(200, 150))] {
        let first_line = "copy: no game was found in this picture\n";
        is_told(&file, 1, first_line, "a screenshot that shows all of it");
    }
}
