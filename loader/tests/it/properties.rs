//! Seeded property tests. A failure prints its seed.

use fastrand::Rng;
use image::{ImageFormat, Rgb, RgbImage};
use pokets_loader::legacy::{PlainBmp, Script};
use pokets_loader::{Embed, Format, Layout, MzHeader, Payload, Picture, extract, sfv};

use crate::support::{encoded, noise, picture, scene};

pub fn for_seeds(count: u64, mut property: impl FnMut(&mut Rng)) {
    for seed in 0..count {
        println!("seed {seed}");
        property(&mut Rng::with_seed(seed));
    }
}

pub fn any_cover(random: &mut Rng) -> Picture {
    let (width, height) = (random.u32(1..70), random.u32(1..70));
    let inks: Vec<_> = (0..1 << random.u8(..10))
        .map(|_| Rgb([(); 3].map(|()| random.choice([0, 255, random.clone().u8(..)]).unwrap())))
        .collect();
    picture(&if random.bool() {
        scene(width, height)
    } else {
        RgbImage::from_fn(width, height, |_, _| inks[random.usize(..inks.len())])
    })
}

pub fn any_payload(random: &mut Rng) -> Payload {
    let (length, top) = (
        random.usize(..2500) >> random.u8(..6),
        random.choice([0, 3, 255]).unwrap(),
    );
    Payload::new("GAME.EXE", (0..length).map(|_| random.u8(..=top)).collect()).unwrap()
}

fn any_picture(random: &mut Rng, payload: &Payload) -> Picture {
    let layout = random.choice([Layout::Hidden, Layout::Classic]).unwrap();
    Embed::new(payload)
        .cover(&any_cover(random))
        .layout(layout)
        .picture()
        .unwrap()
}

fn any_format(random: &mut Rng) -> Format {
    random.choice([Format::Gif, Format::Bmp]).unwrap()
}

#[test]
fn what_goes_in_comes_out() {
    for_seeds(300, |random| {
        let payload = any_payload(random);
        let file = any_picture(random, &payload)
            .encode(any_format(random))
            .unwrap();
        assert_eq!(
            extract(&Picture::decode(&file).unwrap()).unwrap().bytes(),
            payload.bytes()
        );
    });
}

#[test]
fn any_cover_holds_its_full_capacity() {
    for_seeds(60, |random| {
        let cover = any_cover(random);
        let payload =
            Payload::new("", noise(random.u64(..), Layout::Hidden.capacity(&cover))).unwrap();
        if payload.bytes().is_empty() {
            // Only a cover too small for the header holds nothing.
            assert!(cover.width() * cover.height() < 240);
        } else {
            assert_eq!(
                extract(&Embed::new(&payload).cover(&cover).picture().unwrap()).unwrap(),
                payload
            );
        }
    });
}

#[test]
fn debug_reaches_any_classic_payload() {
    for_seeds(50, |random| {
        let payload = Payload::new("", noise(random.u64(..), random.usize(..150_000))).unwrap();
        let cover = any_cover(random);
        let bmp = PlainBmp::of(
            &Embed::new(&payload)
                .cover(&cover)
                .layout(Layout::Classic)
                .picture()
                .unwrap(),
        )
        .unwrap();
        let script = Script::parse(
            Script::classic(payload.bytes().len())
                .to_string()
                .as_bytes(),
        )
        .unwrap();
        assert_eq!(bmp.cut(bmp.span_of(&script)).unwrap(), payload);
    });
}

#[test]
fn a_damaged_file_gives_the_right_bytes_or_none() {
    let (mut read, mut refused) = (0, 0);
    for_seeds(100, |random| {
        let payload = any_payload(random);
        let picture = any_picture(random, &payload);
        let colours = RgbImage::from_raw(
            picture.width(),
            picture.height(),
            picture.to_rgb().as_flattened().to_vec(),
        )
        .unwrap();
        let others = [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::WebP];
        let files = [
            picture.encode(any_format(random)).unwrap(),
            encoded(colours, random.choice(others).unwrap()),
        ];
        for mut file in files.iter().cycle().take(30).cloned() {
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..file.len()) >> random.u8(..8);
                file[at] ^= 1 << random.u8(..8);
            }
            if random.u8(..5) == 0 {
                file.truncate(random.usize(..file.len()));
            }
            if let Ok(found) = Picture::decode(&file).and_then(|picture| extract(&picture)) {
                assert_eq!(found.bytes(), payload.bytes());
                read += 1;
            } else {
                refused += 1;
            }
        }
    });
    assert!(read > 200 && refused > 200, "{read} and {refused}");
}

fn any_text(random: &mut Rng, pieces: &[&str]) -> String {
    (0..random.usize(..12))
        .map(|_| *random.choice(pieces).unwrap())
        .collect()
}

#[test]
fn any_name_becomes_a_plain_file_name() {
    let long = "é".repeat(90);
    let pieces = [
        "/", "\\", ".", "..", " ", "C:", "nul", "COM1", "-", "\x1B", "\n", "\0", "\u{9B}",
        "\u{A0}", "a", &long,
    ];
    let mut kept = 0;
    for_seeds(3000, |random| {
        let payload = Payload::new(&any_text(random, &pieces), Vec::new()).unwrap();
        if let Some(name) = payload.name() {
            kept += 1;
            assert!(
                (1..=255).contains(&name.len())
                    && !name.starts_with(['.', '-'])
                    && !name.ends_with(['.', ' ']),
                "{name:?}"
            );
            assert!(
                !name.contains(['/', '\\', ':']) && !name.contains(char::is_control),
                "{name:?}"
            );
            assert!(
                !["nul", "COM1"].contains(&name.split('.').next().unwrap().trim_end()),
                "{name:?}"
            );
            assert_eq!(Payload::new(name, Vec::new()).unwrap().name(), Some(name));
        }
    });
    assert!(kept > 1500, "{kept}");
}

#[test]
fn parsers_accept_only_what_they_can_stand_by() {
    let pieces = [
        "R",
        "CX",
        "BX",
        "W",
        "Q",
        " ",
        "\r",
        "\n",
        "540",
        "9FAA",
        "é",
        ";",
        "\x1A",
        "a b 1234ABCD",
        "\"",
    ];
    let (mut scripts, mut entries, mut headers) = (0, 0, 0);
    for_seeds(3000, |random| {
        let text = any_text(random, &pieces);
        if let Ok(script) = Script::parse(text.as_bytes()) {
            scripts += 1;
            assert_eq!(
                Script::parse(script.to_string().as_bytes()).unwrap(),
                script
            );
        }
        for entry in sfv::parse(text.as_bytes()).iter().flatten() {
            entries += 1;
            assert!(!entry.path.contains(['\r', '\n']));
            // Some line is just this name and this checksum, at one end or the other.
            let names_it = |line: &str| {
                let (line, crc32) = (line.trim(), entry.crc32.to_string());
                let before = line.strip_suffix(&format!(" {crc32}"));
                let after = line.strip_prefix(&format!("{crc32}  "));
                before.into_iter().chain(after).map(str::trim).any(|name| {
                    let unquoted = name.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
                    unquoted.unwrap_or(name) == entry.path
                })
            };
            assert!(
                text.split(['\r', '\n', '\x1A']).any(names_it),
                "{text:?} gave {entry:?}"
            );
        }
        // Sizes that agree are mostly small ones.
        let rest = (0..random.usize(..60)).map(|_| random.u8(..) >> random.u8(4..8));
        let bytes = Vec::from_iter(b"MZ".iter().copied().chain(rest));
        if let Some(header) = MzHeader::parse(&bytes) {
            headers += 1;
            assert!(header.header_length <= header.length);
        }
    });
    let accepted = [scripts, entries, headers];
    assert!(accepted.iter().all(|&count| count > 10), "{accepted:?}");
}
