//! Covers as people have them, and how they look afterwards.

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use pokets_loader::{Embed, Format, Layout, Payload, Picture, manifest};

use crate::support::{Scratch, encoded, noise, picture, psnr, scene};

fn hide(length: usize, cover: &Picture) -> Picture {
    Embed::new(&Payload::new("", noise(5, length)).unwrap())
        .cover(cover)
        .picture()
        .unwrap()
}

#[test]
fn every_format_and_colour_type_serves() {
    let image = DynamicImage::from(scene(96, 64));
    let grey = DynamicImage::from(image.to_luma8());
    for (file, original) in [
        (encoded(image.clone(), ImageFormat::Jpeg), &image),
        (encoded(image.clone(), ImageFormat::Bmp), &image),
        (encoded(image.clone(), ImageFormat::WebP), &image),
        (encoded(image.clone(), ImageFormat::Pnm), &image),
        (encoded(image.to_rgba16(), ImageFormat::Png), &image),
        (encoded(grey.clone(), ImageFormat::Jpeg), &grey),
        (encoded(grey.to_luma16(), ImageFormat::Png), &grey),
        (encoded(grey.to_luma_alpha8(), ImageFormat::Png), &grey),
    ] {
        let quality = psnr(
            &picture(&original.to_rgb8()),
            &hide(500, &Picture::decode(&file).unwrap()),
        );
        assert!(quality > 32.0, "{quality} dB");
    }
}

#[test]
fn transparency_is_laid_on_white() {
    let image = RgbaImage::from_fn(3, 1, |x, _| Rgba([200, 0, 0, [0, 128, 255][x as usize]]));
    let cover = Picture::decode(&encoded(image, ImageFormat::Png)).unwrap();
    assert_eq!(*cover.to_rgb(), [[255; 3], [227, 127, 127], [200, 0, 0]]);
}

#[test]
fn a_jpeg_is_turned_by_its_exif_orientation() {
    let white_on_the_left =
        RgbImage::from_fn(64, 32, |x, _| Rgb([if x < 32 { 255 } else { 0 }; 3]));
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    let turn_right = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_right.to_vec()).unwrap();
    encoder.encode_image(&white_on_the_left).unwrap();

    let cover = Picture::decode(&file).unwrap();
    assert_eq!((cover.width(), cover.height()), (32, 64));
    assert!(cover.to_rgb()[31][0] > 250 && cover.to_rgb()[32 * 63][0] < 5);
}

#[test]
fn flat_colours_get_no_specks() {
    // A text-mode screen: blocks of 16 colours on black.
    let screen = RgbImage::from_fn(320, 200, |x, y| {
        let ink = if y % 50 < 8 { x / 20 } else { 0 };
        Rgb([4, 2, 1].map(|bit| u8::from(ink & bit != 0) * 170 + u8::from(ink >= 8) * 85))
    });
    for (length, furthest) in [(4000, 7), (15_000, 11), (31_000, 15)] {
        let hidden = hide(length, &picture(&screen));
        let worst = hidden
            .to_rgb()
            .as_flattened()
            .iter()
            .zip(&*screen)
            .map(|(a, b)| a.abs_diff(*b))
            .max();
        assert!(worst <= Some(furthest), "{worst:?} with {length} bytes");
    }
}

#[test]
fn gradients_get_no_specks() {
    let gradients: [fn(u8, u8) -> [u8; 3]; 5] = [
        |x, y| [x, y, 255 - x],
        |x, y| [x, y, x],
        |x, y| [x, 0, y],
        |x, _| [x; 3],
        |x, y| [x, x.abs_diff(y), y],
    ];
    for (n, gradient) in gradients.into_iter().enumerate() {
        let cover = RgbImage::from_fn(256, 256, |x, y| Rgb(gradient(x as u8, y as u8)));
        // The last is one bit a pixel.
        for length in [500, 4000, 8160] {
            let hidden = hide(length, &picture(&cover)).to_rgb().into_owned();
            let misses = hidden
                .as_flattened()
                .iter()
                .zip(&*cover)
                .map(|(a, b)| a.abs_diff(*b));
            let worst = misses.max().unwrap();
            assert!(
                worst <= 64,
                "gradient {n} is off by {worst} with {length} bytes"
            );
        }
    }
}

#[test]
fn the_classic_layout_says_when_it_cuts_a_cover() {
    let payload = Payload::new("", noise(8, 400)).unwrap();
    let warnings = |width, height| {
        let cover = picture(&scene(width, height));
        let embed = Embed::new(&payload).cover(&cover).layout(Layout::Classic);
        Vec::from_iter(
            embed
                .file(Format::Gif)
                .unwrap()
                .warnings
                .iter()
                .map(ToString::to_string),
        )
    };
    assert!(warnings(5, 600).is_empty());
    assert!(warnings(4, 65_500)[0].contains("from 4x65500 to 4x65432"));
    assert!(warnings(70_000, 2)[0].contains("from 70000x2 to 65532x2"));
}

#[test]
fn the_banner_shows_the_title() {
    let art = |name: &str, title: Option<&str>| {
        let payload = Payload::new(name, Vec::new()).unwrap();
        let embed = title.into_iter().fold(Embed::new(&payload), Embed::title);
        embed.picture().unwrap().to_rgb()[..320 * 190].to_vec()
    };
    assert!(art("DOOM.EXE", None) == art("A.COM", Some("DOOM")));
    // Letters that the font lacked would all look alike.
    assert!(art("A.COM", Some("Жук")) != art("A.COM", Some("Щит")));
    for title in [
        "",
        " ",
        "\n",
        "i",
        &"Ш ".repeat(500),
        &"\u{301}".repeat(9),
        "日本",
    ] {
        assert_eq!(art("A.COM", Some(title)).len(), 320 * 190);
    }
}

#[test]
fn the_least_depth_that_fits_is_used() {
    // 224 of the pixels are the header's.
    let cover = picture(&scene(32, 32));
    for (length, depth) in [
        (0, 1),
        (100, 1),
        (101, 2),
        (200, 2),
        (201, 3),
        (301, 4),
        (400, 4),
    ] {
        assert_eq!(
            manifest(&hide(length, &cover)).unwrap().depth,
            depth,
            "{length} bytes"
        );
    }
    assert_eq!(Layout::Hidden.capacity(&cover), 400);
    assert_eq!(
        [400, 401].map(|length| hide(length, &cover).width()),
        [32, 43]
    );
}

#[test]
fn compression_lets_a_long_file_fit() {
    let payload = Payload::new("", b"POKETS ".repeat(10_000)).unwrap();
    let hidden = Embed::new(&payload)
        .cover(&picture(&scene(32, 32)))
        .picture()
        .unwrap();
    assert_eq!(pokets_loader::extract(&hidden).unwrap(), payload);
}

#[test]
fn a_small_cover_is_enlarged_and_that_is_said() {
    let scratch = Scratch::new();
    scratch
        .write("a", noise(6, 5000))
        .write("small", encoded(scene(60, 40), ImageFormat::Png))
        .write("tiny", encoded(scene(12, 8), ImageFormat::Png))
        .write("enough", encoded(scene(124, 83), ImageFormat::Png));
    // Scripts may still have the flag.
    let ran = scratch.pokets("embed a --cover enough --enlarge -o a.gif");
    assert!(!ran.exits(0).says("124x83 GIF").text().contains("enlarged"));
    scratch
        .pokets("embed a --cover tiny --layout classic -o a.bmp")
        .exits(0)
        .says("enlarged from 12x8 to 70x46 pixels")
        .says("72x116 BMP");

    scratch
        .pokets("embed a --cover small -o b.gif")
        .exits(0)
        .says("enlarged from 60x40 to 175x116 pixels")
        .says("175x116 GIF");
    assert!(psnr(&scratch.picture("b.gif"), &picture(&scene(175, 116))) > 28.0);
    scratch
        .pokets("extract b.gif -o -")
        .exits(0)
        .prints(noise(6, 5000));
}

#[test]
fn a_large_photograph_is_shrunk_until_debug_can_load_it() {
    let scratch = Scratch::new();
    let photo = [&b"P5 4000 3000 255 "[..], &vec![90; 12_000_000]].concat();
    scratch
        .write("GAME.EXE", noise(6, 40_000))
        .write("photo", photo)
        .pokets("embed GAME.EXE --cover photo --layout classic")
        .exits(0)
        .says("shrunk from 4000x3000 to 684x513 pixels, so that DEBUG can load");
    assert!((380 << 10..=384 << 10).contains(&scratch.read("GAME.bmp").len()));
    scratch.pokets("inspect --debug-script GAME.bmp").exits(0);

    // The banner gives way too, without a word.
    let ran = scratch
        .write("LONG", noise(6, 370_000))
        .pokets("embed LONG -o a.gif");
    assert!(ran.exits(0).output.stderr.is_empty());
    scratch.pokets("inspect --debug-script a.gif").exits(0);
}

#[test]
fn classic_keeps_art_that_is_already_in_its_palette() {
    let art = RgbImage::from_fn(320, 72, |x, y| {
        Rgb([x % 8 * 36, y % 8 * 36, x / 8 % 4 * 84].map(|level| level as u8 + 2))
    });
    let payload = Payload::new("", noise(7, 3191)).unwrap();
    let classic = Embed::new(&payload)
        .cover(&picture(&art))
        .layout(Layout::Classic)
        .picture()
        .unwrap();
    assert_eq!((classic.width(), classic.height()), (320, 72 + 11));
    assert!(classic.to_rgb().as_flattened().starts_with(&art));
}
