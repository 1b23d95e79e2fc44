//! Files whose colours are intact, whatever else is odd about them.

use image::{DynamicImage, ExtendedColorType, ImageEncoder, ImageFormat, RgbImage, codecs};
use pokets_loader::{Crc32, Embed, Format, Layout, Payload, Picture, extract};

use crate::support::{Scratch, encoded, noise, picture, scene};

/// EXIF data that says to turn the picture a quarter clockwise.
const QUARTER_TURN: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

fn payload() -> Payload {
    Payload::new("A.BIN", noise(1, 300)).unwrap()
}

fn pictures() -> [Picture; 2] {
    let cover = picture(&scene(64, 48));
    [Layout::Hidden, Layout::Classic].map(|layout| {
        Embed::new(&payload())
            .cover(&cover)
            .layout(layout)
            .picture()
            .unwrap()
    })
}

fn colours(picture: &Picture) -> DynamicImage {
    RgbImage::from_raw(picture.width(), picture.height(), picture.to_rgb().concat())
        .unwrap()
        .into()
}

#[track_caller]
fn holds_the_payload(what: &str, file: &[u8]) -> Picture {
    let picture = Picture::decode(file).unwrap_or_else(|error| panic!("{what}: {error}"));
    assert_eq!(extract(&picture).ok(), Some(payload()), "{what}");
    picture
}

fn with_metadata(mut encoder: impl ImageEncoder, image: &DynamicImage, exif: &[u8], icc: &[u8]) {
    if icc.is_empty() {
        encoder.set_exif_metadata(exif.into()).unwrap();
    } else {
        encoder.set_icc_profile(icc.into()).unwrap();
    }
    encoder
        .write_image(
            image.as_bytes(),
            image.width(),
            image.height(),
            ExtendedColorType::Rgb8,
        )
        .unwrap();
}

fn png_and_webp(image: &DynamicImage, exif: &[u8], icc: &[u8]) -> [Vec<u8>; 2] {
    let (mut png, mut webp) = (Vec::new(), Vec::new());
    with_metadata(codecs::png::PngEncoder::new(&mut png), image, exif, icc);
    with_metadata(
        codecs::webp::WebPEncoder::new_lossless(&mut webp),
        image,
        exif,
        icc,
    );
    [png, webp]
}

#[test]
fn transparency_matters_only_to_a_cover() {
    for original in pictures() {
        for format in [
            ImageFormat::Png,
            ImageFormat::WebP,
            ImageFormat::Bmp,
            ImageFormat::Pnm,
        ] {
            let mut image = colours(&original).into_rgba8();
            image
                .pixels_mut()
                .zip((0..=255).cycle())
                .for_each(|(pixel, alpha)| pixel[3] = alpha);
            let picture = holds_the_payload(&format!("{format:?}"), &encoded(image, format));
            assert_eq!(picture.to_rgb()[0], [255; 3]);
        }
    }
}

#[test]
fn a_bmp_whose_alpha_is_all_zero_is_opaque() {
    let [original, _] = pictures();
    let mut image = colours(&original).into_rgba8();
    image.pixels_mut().for_each(|pixel| pixel[3] = 0);
    assert!(
        holds_the_payload("BMP", &encoded(image, ImageFormat::Bmp)).to_rgb() == original.to_rgb()
    );
}

#[test]
fn an_orientation_hides_nothing_whether_stale_or_true() {
    for original in pictures() {
        for image in [colours(&original), colours(&original).rotate270()] {
            for file in png_and_webp(&image, QUARTER_TURN, b"") {
                assert!(colours(&holds_the_payload("turned", &file)) == image.rotate90());
            }
        }
    }
}

#[test]
fn a_colour_profile_matters_only_to_a_cover() {
    let adobe = moxcms::ColorProfile::new_adobe_rgb().encode().unwrap();
    for file in png_and_webp(&colours(&pictures()[0]), b"", &adobe) {
        holds_the_payload("Adobe RGB", &file);
    }
    // Adobe RGB's numbers for sRGB's pure red and green, and a grey.
    let swatches = RgbImage::from_raw(3, 1, vec![219, 0, 0, 144, 255, 60, 127, 127, 127])
        .unwrap()
        .into();
    for (icc, expected) in [
        (&adobe[..], [255, 0, 0, 0, 255, 0, 128, 128, 128]),
        (b"broken", [219, 0, 0, 144, 255, 60, 127, 127, 127]),
    ] {
        for file in png_and_webp(&swatches, b"", icc) {
            let shown = Picture::decode(&file).unwrap().to_rgb().concat();
            assert!(
                shown
                    .iter()
                    .zip(expected)
                    .all(|(&shown, expected)| shown.abs_diff(expected) <= 2),
                "{shown:?}"
            );
        }
    }
}

#[test]
fn flaws_that_browsers_forgive_cost_no_payload() {
    let [original, _] = pictures();
    let spliced = |file: &[u8], at: usize, bytes: &[u8]| [&file[..at], bytes, &file[at..]].concat();
    let patched = |file: &[u8], at: usize, bytes: &[u8]| {
        [&file[..at], bytes, &file[at + bytes.len()..]].concat()
    };
    let short = |file: &[u8], by: usize| file[..file.len() - by].to_vec();

    let gif = original.encode(Format::Gif).unwrap();
    let blocks = 13 + 3 * 256;
    let image = blocks + gif[blocks..].iter().position(|&byte| byte == b',').unwrap();
    let png = original.encode(Format::Png).unwrap();
    let end = png.len() - 12;
    let bmp = original.encode(Format::Bmp).unwrap();
    let webp = encoded(colours(&original), ImageFormat::WebP);
    for (what, file) in [
        (
            "GIF: a zero before the first block",
            spliced(&gif, blocks, b"\0"),
        ),
        (
            "GIF: stray bytes before the image",
            spliced(&gif, image, b"\0\x07\xFF"),
        ),
        (
            "GIF: a stray byte before the trailer",
            spliced(&gif, gif.len() - 1, b"\x05"),
        ),
        (
            "GIF: a long control block",
            spliced(&gif, blocks, b"!\xF9\x05\0\0\0\0\0\0"),
        ),
        ("GIF: an empty extension", spliced(&gif, blocks, b"!\xFE\0")),
        ("GIF: no trailer", short(&gif, 1)),
        ("GIF: no end to the image", short(&gif, 2)),
        ("GIF: no screen size", patched(&gif, 6, &[0; 4])),
        (
            "GIF: more after the end",
            spliced(&gif, gif.len(), b"<html>"),
        ),
        ("PNG: the header's checksum", patched(&png, 29, &[0; 4])),
        (
            "PNG: the pixels' two checksums",
            patched(&png, end - 8, &[0; 8]),
        ),
        (
            "PNG: a bad text chunk",
            spliced(&png, 33, b"\0\0\0\x01tEXt\0\0\0\0\0"),
        ),
        (
            "PNG: a bad colour profile",
            spliced(&png, 33, b"\0\0\0\x04iCCPa\0\0\0\0\0\0\0"),
        ),
        (
            "PNG: a bad gamma chunk",
            spliced(&png, 33, b"\0\0\0\x01gAMA\0\0\0\0\0"),
        ),
        ("PNG: no end chunk", short(&png, 12)),
        ("PNG: no last checksum", short(&png, 16)),
        (
            "PNG: more after the end",
            spliced(&png, png.len(), b"<html>"),
        ),
        ("BMP: the file's length", patched(&bmp, 2, &[0; 4])),
        ("BMP: the pixels' length", patched(&bmp, 34, &[0xFF; 4])),
        ("BMP: the number of colours", patched(&bmp, 46, &[0xFF; 4])),
        (
            "WebP: more after the end",
            spliced(&webp, webp.len(), b"<html>"),
        ),
    ] {
        holds_the_payload(what, &file);
    }
}

#[test]
fn no_complaint_is_a_debug_dump() {
    let image = colours(&pictures()[0]);
    let formats = [
        ImageFormat::Png,
        ImageFormat::WebP,
        ImageFormat::Bmp,
        ImageFormat::Pnm,
        ImageFormat::Jpeg,
    ];
    let files = formats.map(|format| encoded(image.clone(), format));
    let mut random = fastrand::Rng::with_seed(1);
    for original in files
        .into_iter()
        .chain([Format::Gif, Format::Png].map(|format| pictures()[0].encode(format).unwrap()))
    {
        let mut complaints = 0;
        for _ in 0..300 {
            let mut file = original.clone();
            let reach = [60, 900, file.len()][random.usize(..3)].min(file.len());
            file[random.usize(..reach)] = random.u8(..);
            if let Err(error) = Picture::decode(&file) {
                complaints += 1;
                let message = error.to_string();
                let is_rust = |word: &str| {
                    word.contains(['{', '[', '_']) || word.trim_start_matches('(').contains('(')
                };
                assert!(
                    !message.split(' ').any(is_rust) && !message.contains('\n'),
                    "{message}"
                );
            }
        }
        assert!(complaints > 0);
    }
}

#[test]
fn a_cover_that_is_cut_short_gets_a_message() {
    let scratch = Scratch::new();
    scratch.write("A.BIN", payload().bytes());
    for format in [
        ImageFormat::Jpeg,
        ImageFormat::Png,
        ImageFormat::WebP,
        ImageFormat::Bmp,
        ImageFormat::Pnm,
    ] {
        let file = encoded(scene(200, 200), format);
        let embed = |file: &[u8]| {
            scratch
                .write("cover", file)
                .pokets("embed A.BIN --cover cover -f -o a.gif")
        };
        assert!(embed(&file).exits(0).output.stderr.is_empty());
        // Only a JPEG's decoder makes up the rest, so that the cover can still be used.
        let status = if format == ImageFormat::Jpeg { 0 } else { 2 };
        embed(&file[..file.len() / 2])
            .exits(status)
            .says("cut short");
    }
}

#[test]
fn the_reported_files_give_their_payload() {
    for name in [
        "alpha-zero.bmp",
        "bad-crc.png",
        "clear-corner.png",
        "stray-zero.gif",
    ] {
        let picture =
            Picture::decode(&std::fs::read(format!("tests/fixtures/flawed/{name}")).unwrap())
                .unwrap();
        assert_eq!(
            extract(&picture).unwrap().crc32(),
            Crc32(0x6151_D8BC),
            "{name}"
        );
    }
}
