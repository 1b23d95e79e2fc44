//! Seeded property tests of the frame search. A failure prints its seed.

use fastrand::Rng;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use pokets_loader::{Format, Payload, extract, read};

use super::{embed, pixels};
use crate::properties::{any_cover, any_payload, for_seeds};
use crate::support::picture;

fn any_copy(random: &mut Rng) -> (Payload, RgbImage) {
    let payload = any_payload(random);
    let cover = any_cover(random);
    let cover = RgbImage::from_raw(
        cover.width(),
        cover.height(),
        cover.to_rgb().as_flattened().to_vec(),
    );
    let format = random
        .choice([Format::Gif, Format::Png, Format::Jpeg])
        .unwrap();
    let mut copy = pixels(&embed(&payload, &cover.unwrap(), format).bytes);
    for _ in 0..random.u8(..4) {
        copy = imageops::rotate90(&copy);
    }
    if random.bool() {
        imageops::flip_horizontal_in_place(&mut copy);
    }
    (payload, copy)
}

fn any_colour(random: &mut Rng) -> Rgb<u8> {
    let any = [(); 3].map(|()| random.u8(..));
    Rgb(random
        .choice([[0; 3], [255; 3], [27, 28, 38], [204, 156, 58], any])
        .unwrap())
}

/// Paints one part in `parts` of the copy, in any shape, and as often as not over the frame.
fn paint(random: &mut Rng, copy: &mut RgbImage, parts: u32) {
    let (width, height) = copy.dimensions();
    let some = random.u32(width.div_ceil(parts)..=width);
    let wide = random.choice([width.div_ceil(parts), some, width]).unwrap();
    let high = width * height / parts / wide;
    let [x, y] = [width - wide, height - high].map(|room| {
        let any = random.u32(..=room);
        random.choice([0, any, room]).unwrap().into()
    });
    imageops::replace(
        copy,
        &RgbImage::from_pixel(wide, high, any_colour(random)),
        x,
        y,
    );
}

#[test]
fn any_turn_scale_page_and_blot_is_read() {
    for_seeds(16, |random| {
        let (payload, mut copy) = any_copy(random);
        paint(random, &mut copy, 20);
        let percent = random.u32(50..=130);
        let filter = random.choice([
            FilterType::Triangle,
            FilterType::CatmullRom,
            FilterType::Lanczos3,
        ]);
        let [width, height] =
            [copy.width(), copy.height()].map(|side| (side * percent).div_ceil(100));
        let [left, top] = [(); 2].map(|()| random.u32(..90));
        let mut page = RgbImage::from_pixel(width + 90, height + 90, any_colour(random));
        let scaled = imageops::resize(&copy, width, height, filter.unwrap());
        imageops::replace(&mut page, &scaled, left.into(), top.into());

        let reading = read(&picture(&page)).unwrap();
        assert_eq!(reading.payload.unwrap(), payload);
        let art = reading.manifest.art.unwrap();
        assert!(art.x > left && art.x + art.width < left + width, "{art:?}");
        assert!(art.y > top && art.y + art.height < top + height, "{art:?}");
    });
}

#[test]
fn a_wreck_gives_the_right_file_or_a_failed_check() {
    let (mut read, mut refused) = (0, 0);
    for_seeds(8, |random| {
        let (payload, mut copy) = any_copy(random);
        for _ in 0..4 {
            paint(random, &mut copy, 3);
            let [width, height] = [copy.width(), copy.height()].map(|side| random.u32(1..=side));
            match extract(&picture(
                &imageops::crop_imm(&copy, 0, 0, width, height).to_image(),
            )) {
                Ok(found) => {
                    assert_eq!(found, payload);
                    read += 1;
                }
                Err(error) => {
                    assert!(error.is_failed_check(), "{error}");
                    refused += 1;
                }
            }
        }
    });
    assert!(read > 0 && refused > 0, "{read} and {refused}");
}
