//! Disks that are dimmed, trimmed, stretched or tilted, and what is said of small ones.

use image::{ImageFormat, imageops};
use pokets_loader::{Error, Format, Harm, Picture, extract};

use super::{disks, payload, pixels};
use crate::sturdy::worn::{page, relit, scaled, tilted, trimmed};
use crate::support::{encoded, picture};

#[test]
fn a_disk_with_room_to_spare_bears_what_a_sturdy_picture_does() {
    let game = payload(8000);
    let disk = pixels(&disks(&game).size(640).file(Format::Jpeg).unwrap());
    for (name, copy) in [
        ("two sides", trimmed(&disk, [16, 0, 16, 0])),
        ("dimmed", relit(&disk, 0.0, 127.5)),
        ("washed out", relit(&disk, 127.5, 255.0)),
        ("inverted", relit(&disk, 255.0, 0.0)),
        ("stretched", scaled(&disk, 1.5, 1.0)),
        ("tilted", tilted(&disk, 3.0, 0.0)),
    ] {
        let found = extract(&picture(&copy)).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(found == game);
    }
}

#[test]
fn a_thumbnail_of_a_disk_is_told_the_width_that_it_may_need() {
    for size in [1280, 800] {
        let made = disks(&payload(50_000)).size(size).file(Format::Jpeg);
        let made = made.unwrap();
        let (disk, least) = (pixels(&made), made.bears.unwrap().least_width);
        let small = |width: u32| imageops::thumbnail(&disk, width, width);
        let turned = page(&[&[&imageops::rotate90(&small(size / 4))]], 100);
        for (copy, width) in [(small(200), 200), (small(240), 240), (turned, size / 4)] {
            match extract(&Picture::decode(&encoded(copy, ImageFormat::Jpeg)).unwrap()) {
                Err(Error::PastSaving(
                    Harm::DiskShrunk {
                        width: seen,
                        needed,
                        ..
                    }
                    | Harm::Shrunk {
                        width: seen,
                        needed,
                        ..
                    },
                )) => {
                    // If its header can be read, the width is exact.
                    let is_true = needed == least || (size..size + size / 8).contains(&needed);
                    assert!(
                        seen.abs_diff(width) < 5 && is_true,
                        "{size}: {seen}, {needed}"
                    );
                }
                other => panic!("{size}, {width} wide: {other:?}"),
            }
        }
    }
}

#[test]
fn a_thumbnail_with_smeared_colours_is_not_taken_for_a_sturdy_picture() {
    let made = disks(&payload(40_000)).size(640).file(Format::Jpeg);
    let disk = pixels(&made.unwrap());
    for width in (200..240).step_by(5) {
        let small = imageops::resize(&disk, width, width, imageops::Lanczos3);
        let mut file = Vec::new();
        // Below quality 90 it halves the colours' resolution, as chats do.
        let (encoder, side) = (jpeg_encoder::Encoder::new(&mut file, 85), width as u16);
        let rgb = jpeg_encoder::ColorType::Rgb;
        encoder.encode(&small, side, side, rgb).unwrap();
        match extract(&Picture::decode(&file).unwrap()) {
            Err(Error::PastSaving(
                Harm::DiskShrunk { needed, .. } | Harm::Shrunk { needed, .. },
            )) => assert!((640..720).contains(&needed), "{width}: {needed}"),
            other => panic!("{width}: {other:?}"),
        }
    }
}

#[test]
fn a_tilted_disk_that_is_lost_is_not_taken_for_an_ordinary_picture() {
    let disk = pixels(&disks(&payload(39_000)).size(640).file(Format::Png).unwrap());
    let copy = tilted(&imageops::blur(&disk, 0.9), 12.0, 0.0);
    let error = extract(&picture(&copy)).unwrap_err();
    assert!(matches!(error, Error::PastSaving(Harm::Worn)), "{error}");
}
