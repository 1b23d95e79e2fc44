//! Pictures from any release must open in every later one. Never regenerate the fixtures.

use pokets_loader::{
    Crc32, Embed, Format, Layout, Payload, Picture, Pile, extract, manifest, read,
};

fn check(file: &[u8], layout: Layout, name: Option<&str>, bytes: &[u8]) {
    let picture = Picture::decode(file).unwrap();
    let (manifest, payload) = (manifest(&picture).unwrap(), extract(&picture).unwrap());
    assert_eq!((manifest.layout, manifest.version), (layout, 1));
    assert_eq!((payload.name(), payload.bytes()), (name, bytes));
}

#[test]
fn version_1_pictures_open() {
    let every_byte: Vec<u8> = (0..=255).collect();
    check(
        include_bytes!("../fixtures/classic-v1.gif"),
        Layout::Classic,
        None,
        &every_byte,
    );
    check(
        include_bytes!("../fixtures/hidden-v1.gif"),
        Layout::Hidden,
        Some("BYTES.BIN"),
        &every_byte,
    );
    let text = b"Hello from version 1.\n".repeat(50);
    check(
        include_bytes!("../fixtures/hidden-v1-sparse-deflated.gif"),
        Layout::Hidden,
        Some("hello.txt"),
        &text,
    );
}

#[test]
fn a_classic_picture_with_a_name_opens() {
    let file = include_bytes!("../fixtures/classic-v1-named.gif");
    check(
        file,
        Layout::Classic,
        Some("hello.txt"),
        &b"Hello from version 1.\n".repeat(50),
    );
}

#[test]
fn sturdy_version_1_pictures_open() {
    let text = b"Hello from version 1.\n".repeat(50);
    check(
        include_bytes!("../fixtures/sturdy-v1.gif"),
        Layout::Sturdy,
        Some("hello.txt"),
        &text,
    );
    // Two words long, turned, shrunk to 70% and saved at quality 70.
    let squares: Vec<u8> = (0..1500u32).map(|n| (n * n / 7) as u8).collect();
    check(
        include_bytes!("../fixtures/sturdy-v1-copy.jpg"),
        Layout::Sturdy,
        Some("SQUARES"),
        &squares,
    );
}

/// Bytes that do not compress, and that no library's new release can change.
fn scrambled(length: usize) -> Vec<u8> {
    let checksums = (0..length as u32).map(|n| Crc32::of(&n.wrapping_pow(3).to_le_bytes()));
    checksums.map(|checksum| checksum.0 as u8).collect()
}

/// They are copies at JPEG quality 70, so that they take less room.
#[test]
fn version_1_disks_open_at_every_density() {
    // This one is compressed, and was shrunk from 1280 pixels.
    let text = b"Hello from version 1.\n".repeat(50);
    check(
        include_bytes!("../fixtures/disk-v1-0.jpg"),
        Layout::Disk,
        Some("hello.txt"),
        &text,
    );
    for (file, length) in [
        (&include_bytes!("../fixtures/disk-v1-1.jpg")[..], 10_000),
        (include_bytes!("../fixtures/disk-v1-2.jpg"), 17_000),
        (include_bytes!("../fixtures/disk-v1-4.jpg"), 36_000),
    ] {
        check(file, Layout::Disk, Some("NOISE"), &scrambled(length));
    }
    // Density 3: the second disk of a set, and its spare.
    let mut pile = Pile::default();
    for file in [
        &include_bytes!("../fixtures/disk-v1-3-second.jpg")[..],
        include_bytes!("../fixtures/disk-v1-3-spare.jpg"),
    ] {
        pile.add(read(&Picture::decode(file).unwrap()).unwrap())
            .unwrap();
    }
    assert!(pile.sets()[0].payload().unwrap().bytes() == scrambled(50_000));
}

/// The second disk of a full set and its spare, at JPEG quality 70. The other densities are version 1's.
#[test]
fn version_2_disks_open() {
    let mut pile = Pile::default();
    for file in [
        &include_bytes!("../fixtures/disk-v2-4-second.jpg")[..],
        include_bytes!("../fixtures/disk-v2-4-spare.jpg"),
    ] {
        let reading = read(&Picture::decode(file).unwrap()).unwrap();
        assert_eq!(reading.manifest.version, 2);
        pile.add(reading).unwrap();
    }
    assert!(pile.sets()[0].payload().unwrap().bytes() == scrambled(80_000));
}

/// The writer may improve, and these numbers change with it, but never from machine to machine.
#[test]
fn the_same_inputs_give_the_same_bytes() {
    let shades = (0..2000u32)
        .map(|pixel| [pixel % 50 * 5, pixel / 8, pixel * pixel % 40].map(|shade| shade as u8));
    let cover = Picture::from_rgb(50, 40, shades.collect()).unwrap();
    let payload =
        Payload::new("SQUARES", (0..1500u32).map(|n| (n * n / 7) as u8).collect()).unwrap();
    let checksum = |layout, format| {
        let embed = Embed::new(&payload).cover(&cover).layout(layout).size(640);
        Crc32::of(&embed.file(format).unwrap().bytes).to_string()
    };
    let checksums = [
        (
            Layout::Classic,
            &[Format::Gif, Format::Bmp, Format::Png][..],
        ),
        (Layout::Hidden, &[Format::Gif, Format::Png]),
        (Layout::Sturdy, &[Format::Gif, Format::Png, Format::Jpeg]),
        (Layout::Disk, &[Format::Gif, Format::Png, Format::Jpeg]),
    ]
    .map(|(layout, formats)| {
        Vec::from_iter(formats.iter().map(|&format| checksum(layout, format))).join(" ")
    });
    assert_eq!(
        checksums,
        [
            "DB1C35D4 916B6723 9B387E7D",
            "7B938CF0 7C03E6A2",
            "827BD8F2 F77B086E 11988524",
            "D39793F3 32E5B9EF 5EE5683D"
        ]
    );
}
