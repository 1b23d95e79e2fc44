//! Seeded property tests of disks. A failure prints its seed.

use fastrand::Rng;
use image::{Rgb, RgbImage, imageops};
use pokets_loader::{Format, Payload, Pile, extract, read};

use super::{disks, pixels};
use crate::properties::{any_cover, for_seeds};
use crate::support::{noise, picture};

fn any_set(random: &mut Rng, most: usize) -> (Payload, Vec<RgbImage>) {
    let length = random.usize(..most) >> random.choice([0, 0, 1, 3, 20]).unwrap();
    let game = Payload::new("GAME.EXE", noise(random.u64(..), length)).unwrap();
    let cover = any_cover(random);
    let formats = [Format::Gif, Format::Bmp, Format::Png, Format::Jpeg];
    let embed = disks(&game)
        .cover(&cover)
        .size(random.u32(640..760))
        .spare(random.usize(..3));
    let set = embed.files(random.choice(formats).unwrap()).unwrap();
    (game, set.iter().map(pixels).collect())
}

/// Turned, mirrored and laid on a page.
fn any_pose(random: &mut Rng, disk: &RgbImage) -> RgbImage {
    let mut copy = disk.clone();
    for _ in 0..random.u8(..4) {
        copy = imageops::rotate90(&copy);
    }
    if random.bool() {
        imageops::flip_horizontal_in_place(&mut copy);
    }
    let paper = Rgb([(); 3].map(|()| random.u8(..)));
    let mut page = RgbImage::from_pixel(copy.width() + 40, copy.height() + 40, paper);
    imageops::replace(&mut page, &copy, random.i64(0..40), random.i64(0..40));
    page
}

#[test]
fn any_needed_disks_in_any_order_and_pose_give_the_file() {
    let mut sets = 0;
    for_seeds(10, |random| {
        let (game, mut set) = any_set(random, 130_000);
        sets += usize::from(set.len() > 1);
        random.shuffle(&mut set);
        let mut pile = Pile::default();
        for (before, disk) in set.iter().enumerate() {
            let reading = read(&picture(&any_pose(random, disk))).unwrap();
            let needed = usize::from(reading.manifest.disk.unwrap().needed);
            assert_eq!(pile.add(reading).unwrap(), 0);
            let set = &pile.sets()[0];
            assert_eq!(set.missing(), needed.saturating_sub(before + 1));
            assert!(set.payload().ok() == (set.missing() == 0).then(|| game.clone()));
        }
    });
    assert!((2..9).contains(&sets), "{sets}");
}

#[test]
fn a_wreck_gives_the_right_file_or_a_failed_check() {
    let (mut opened, mut refused) = (0, 0);
    for_seeds(6, |random| {
        let (game, set) = any_set(random, 35_000);
        let (mut copy, other) = (
            any_pose(random, &set[0]),
            any_set(random, 35_000).1.remove(0),
        );
        for _ in 0..4 {
            // Another disk's texture is the most misleading thing that could cover it.
            let side = random.u32(40..330);
            let patch = imageops::crop_imm(&other, 40, 40, side, side).to_image();
            imageops::replace(&mut copy, &patch, random.i64(0..400), random.i64(0..200));
            match extract(&picture(&copy)) {
                Ok(found) => {
                    assert!(found == game);
                    opened += 1;
                }
                Err(error) => {
                    assert!(error.is_failed_check(), "{error}");
                    refused += 1;
                }
            }
        }
    });
    assert!(opened > 0 && refused > 0, "{opened} and {refused}");
}
