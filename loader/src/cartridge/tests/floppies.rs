//! Floppy images: their files, their damage, and what else lies on them.

use super::archives::{NOON, open};
use super::fails;
use super::is_packed_from;
use crate::Payload;
use crate::cartridge::{Cartridge, Choices, Date, Settings, pack_file};

const FAT: usize = 512;
const ROOT: usize = 3 * 512;
/// Where cluster 2, the folder `GAME`, starts. Each cluster is one sector.
const DATA: usize = 7 * 512;

fn slot(name: &[u8], attributes: u8, cluster: u16, size: u32) -> Vec<u8> {
    let (date, cluster) = (NOON.to_le_bytes(), cluster.to_le_bytes());
    let size = size.to_le_bytes();
    [name, &[attributes], &[0; 10], &date, &cluster, &size].concat()
}

fn put(image: &mut [u8], at: usize, bytes: &[u8]) {
    image[at..][..bytes.len()].copy_from_slice(bytes);
}

/// A 160 KiB disk of DOS 1, with `GAME/A.COM` of 600 bytes in its clusters 3 and 4.
pub fn floppy() -> Vec<u8> {
    let mut image = vec![0; 160 << 10];
    for fat in [FAT, 2 * FAT] {
        put(&mut image, fat, b"\xFE\xFF\xFF\xFF\x4F\x00\xFF\x0F");
    }
    put(&mut image, ROOT, &slot(b"MY LABEL   ", 8, 0, 0));
    put(&mut image, ROOT + 32, &slot(b"GAME       ", 16, 2, 0));
    put(&mut image, DATA, &slot(b"..         ", 16, 0, 0));
    put(&mut image, DATA + 32, &slot(b"A       COM", 0, 3, 600));
    put(&mut image, DATA + 512, &[0xC3; 600]);
    image
}

#[test]
fn a_floppy_image_is_read_as_its_files() {
    let mut later = floppy();
    later[..512].fill(0x90);
    later[11..24].copy_from_slice(&[0, 2, 1, 1, 0, 2, 64, 0, 0x40, 1, 0xFE, 1, 0]);
    for image in [&floppy()[..], &later, &later[..10 * 512]] {
        let game = open("disk.img", image).unwrap();
        let [file] = game.entries() else { panic!() };
        assert_eq!(
            (file.path(), file.date()),
            ("GAME/A.COM", Date::from_bits(NOON))
        );
        assert_eq!(game.read(file).unwrap(), [0xC3; 600]);
    }
    for length in 2 * 512 + 1..DATA + 512 + 600 {
        fails(open("disk.img", &later[..length]), "cut short");
    }
}

#[test]
fn a_disk_with_no_parameters_is_read_by_its_size_and_media_byte() {
    for (size, media, root, data) in [
        (720, 0xF9, 7, 14),
        (1200, 0xF9, 15, 29),
        (1440, 0xF0, 19, 33),
    ] {
        let mut image = vec![0; size << 10];
        put(&mut image, FAT, &[media, 0xFF, 0xFF, 0xFF, 0x0F]);
        put(&mut image, root * 512, &slot(b"A       COM", 0, 2, 2));
        put(&mut image, data * 512, b"ok");
        let game = open("disk.img", &image).unwrap();
        assert_eq!(game.read(&game.entries()[0]).unwrap(), b"ok");
    }
}

#[test]
fn a_floppy_whose_chains_lead_astray_is_refused() {
    for (at, bytes, why) in [
        (FAT + 3, &b"\x02\x40"[..], "loops"),
        (FAT + 6, b"\x03\x00", "loops"),
        (FAT + 6, b"\x00\x00", "broken chain"),
        (DATA + 32 + 26, b"\x01", "broken chain"),
        (DATA + 32 + 29, b"\x01", "does not match"),
        (DATA + 32, b"\xE5", "belong to no file"),
        (DATA, b"IN", "broken chain"),
        (DATA, b"\0", "garbled"),
    ] {
        let mut image = floppy();
        put(&mut image, at, bytes);
        fails(open("disk.img", &image), why);
        let payload = Payload::new("disk.img", image.clone()).unwrap();
        fails(pack_file(payload, &Settings::default()), "damaged");
        let files = [("A.COM".to_owned(), vec![1]), ("D.IMA".to_owned(), image)];
        let inside = Cartridge::from_files("g", files).and_then(|it| it.pack(&Choices::default()));
        fails(inside, "damaged");
    }
}

/// A name, or a length within the last cluster, is all that can change and leave a sound disk.
#[test]
fn damage_that_shows_in_the_structure_is_refused() {
    let mut random = fastrand::Rng::with_seed(24);
    let places = [FAT..FAT + 12, ROOT..ROOT + 96, DATA..DATA + 96];
    let (mut refused, mut read) = (0, 0);
    for _ in 0..3000 {
        let (mut image, mut harm) = (floppy(), Vec::new());
        for _ in 0..random.usize(1..=2) {
            let place = places[random.usize(..3)].clone();
            let at = random.usize(place);
            image[at] = [0, 0xE5, 0xFF, random.u8(..8), random.u8(..)][random.usize(..5)];
            harm.push((at, image[at]));
        }
        let Ok(game) = open("disk.img", &image) else {
            refused += 1;
            continue;
        };
        read += 1;
        let mut files = game.entries().iter().filter(|entry| entry.size() > 0);
        let (Some(file), None) = (files.next(), files.next()) else {
            panic!("{harm:?}");
        };
        assert_eq!(file.path().matches('/').count(), 1, "{harm:?}");
        assert!((513..=1024).contains(&file.size()), "{harm:?}");
        let expected = &floppy()[DATA + 512..][..file.size() as usize];
        assert_eq!(game.read(file).unwrap(), expected, "{harm:?}");
    }
    assert!(refused > 500 && read > 500, "{refused} {read}");
}

#[test]
fn only_a_floppys_files_travel() {
    let mut image = floppy();
    // A deleted file; the end of a cluster; a free cluster; an old FAT; what a Mac adds to every disk.
    put(&mut image, ROOT + 64, &slot(b"\xE5SECRET TXT", 0, 9, 6));
    put(&mut image, DATA + 512 + 600, b"SECRET");
    put(&mut image, DATA + 7 * 512, b"SECRET");
    put(&mut image, 2 * FAT + 100, b"SECRET");
    put(&mut image, ROOT + 96, b"\x41.\0_\0A\0\0\0\xFF\xFF\x0F");
    put(&mut image, ROOT + 128, &slot(b"_A~1       ", 0, 5, 6));
    put(&mut image, FAT + 7, b"\xFF\xFF");
    put(&mut image, DATA + 3 * 512, b"SECRET");
    let mut clean = floppy();
    for at in [64, 96, 128] {
        clean[ROOT + at] = 0xE5;
    }

    let original = Payload::new("disk.img", image.clone()).unwrap();
    let packed = pack_file(original.clone(), &Settings::default()).unwrap();
    assert!(packed.payload.bytes() == clean);
    assert_eq!(packed.left_out, ["._A"]);
    assert!(packed.warnings[1].to_string().contains("same files"));
    assert!(is_packed_from(&packed.payload, &original));
    let again = pack_file(packed.payload, &Settings::default()).unwrap();
    assert!(again.payload.bytes() == clean && again.warnings.is_empty());

    let files = [("A.COM".to_owned(), vec![1]), ("D.IMG".to_owned(), image)];
    let folder = Cartridge::from_files("g", files).unwrap();
    let zip = Payload::new("g.zip", folder.to_zip().unwrap()).unwrap();
    let from_zip = pack_file(zip.clone(), &Settings::default());
    for packed in [folder.pack(&Choices::default()), from_zip].map(Result::unwrap) {
        let game = Cartridge::from_payload(&packed.payload).unwrap();
        assert!(game.read(&game.entries()[1]).unwrap() == clean);
        assert_eq!(packed.left_out, ["D.IMG/._A"]);
        assert!(is_packed_from(&packed.payload, &zip));
    }
}
