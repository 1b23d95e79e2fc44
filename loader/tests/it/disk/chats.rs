//! Disks that are forwarded from chat to chat, as the real encoders save them.

use pokets_loader::{Embedded, Format, Picture, Pile, read};

use super::{FULL, LIMITS, disks, payload};
use crate::resave::magick;
use crate::support::{Scratch, picture, program, scene};
use Save::{Jpeg, MozJpeg, WebP};

/// An encoder and its quality. Colour is always 4:2:0.
#[derive(Clone, Copy, Debug)]
enum Save {
    Jpeg(u8),
    MozJpeg(u8),
    WebP(u8),
}

type Chat = (&'static str, &'static [Save]);

const ANDROID: Chat = ("Telegram on Android", &[Jpeg(80), Jpeg(87)]);
const IOS: Chat = ("Telegram on iOS", &[Jpeg(72), Jpeg(87)]);
const SIGNAL: Chat = ("Signal", &[Jpeg(70)]);
const WHATSAPP: Chat = ("WhatsApp", &[MozJpeg(80)]);
const BLUESKY: Chat = ("Bluesky", &[WebP(80)]);
const SITE: Chat = ("MozJPEG 75", &[MozJpeg(75)]);
const CHATS: [Chat; 9] = [
    ANDROID,
    IOS,
    ("Telegram on a desktop", &[Jpeg(87)]),
    SIGNAL,
    WHATSAPP,
    ("Delta Chat", &[Jpeg(75)]),
    ("Element X", &[Jpeg(78)]),
    BLUESKY,
    SITE,
];
const FORUM: &[Chat] = &[("MozJPEG 70", &[MozJpeg(70)])];
/// The trips that use up the most.
const HARDEST: [&[Chat]; 6] = [
    &[ANDROID, SITE],
    &[WHATSAPP, SITE],
    &[BLUESKY, SITE],
    &[ANDROID, IOS],
    &[ANDROID, SIGNAL],
    FORUM,
];
/// The most of its correction that a disk may use on a trip, in per cent.
const MOST_USED: u8 = 95;
/// What fills a disk of 640 pixels.
const SMALL_FULL: usize = 40_850;

/// MozJPEG comes in `sharp`, which is among the web page's packages.
const SHARP: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../tools/web/node_modules/sharp"
);
const MOZJPEG: &str = "const [, sharp, from, quality, to] = process.argv;
    require(sharp)(from).jpeg({ quality: Number(quality), mozjpeg: true }).toFile(to);";

/// Sends each disk on each trip, and prints the most that any of them used.
fn forward(title: &str, set: &[Embedded], trips: &[&[Chat]]) {
    let Some(magick) = magick() else { return };
    if program(&["cwebp"], &["-version"]).is_none()
        || program(&["node"], &["-e", "require(process.argv[1])", SHARP]).is_none()
    {
        return;
    }
    let scratch = Scratch::new();
    let save = |from: String, save: &Save| {
        let to = format!("{from}-{save:?}").replace(['(', ')'], "");
        let ran = match save {
            // Trips that start alike share their first copies.
            _ if scratch.path(&to).exists() => return to,
            Jpeg(quality) => scratch.shell(&format!(
                "{magick} {from} -sampling-factor 4:2:0 -quality {quality} jpg:{to}"
            )),
            WebP(quality) => scratch.shell(&format!(
                "{magick} {from} plain.ppm; cwebp -quiet -q {quality} plain.ppm -o {to}"
            )),
            MozJpeg(quality) => crate::support::run(scratch.command("node").args([
                "-e",
                MOZJPEG,
                SHARP,
                &from,
                &quality.to_string(),
                &to,
            ])),
        };
        ran.exits(0);
        to
    };
    let mut failed = Vec::new();
    for trip in trips {
        let used = set.iter().enumerate().map(|(n, disk)| {
            scratch.write(&format!("disk{n}"), &disk.bytes);
            let saves = trip.iter().flat_map(|(_, saves)| *saves);
            let copy = scratch.read(&saves.fold(format!("disk{n}"), save));
            let reading = read(&Picture::decode(&copy).unwrap()).ok()?;
            assert_eq!(reading.manifest.crc32, disk.manifest.crc32);
            let used = reading.manifest.correction_used;
            Pile::default().add(reading).unwrap();
            used
        });
        let used = Vec::from_iter(used);
        let names = Vec::from_iter(trip.iter().map(|&(name, _)| name)).join(", then ");
        let shown = used
            .iter()
            .map(|used| used.map_or("lost".into(), |used| format!("{used}%")));
        let line = format!("{title}: {names}: {}", Vec::from_iter(shown).join(" "));
        println!("{line}");
        if used
            .iter()
            .any(|used| used.is_none_or(|used| used > MOST_USED))
        {
            failed.push(line);
        }
    }
    assert!(failed.is_empty(), "{failed:#?}");
}

/// Disks that each hold `length` bytes. Neighbours in a set differ in colour, and there are six colours.
fn set(count: usize, length: usize, size: u32, format: Format) -> Vec<Embedded> {
    let (game, cover) = (payload(count * length), picture(&scene(320, 200)));
    let embed = disks(&game).cover(&cover).size(size).spare(0);
    let set = embed.files(format).unwrap();
    assert_eq!(set.len(), count);
    set
}

#[test]
fn a_full_jpeg_survives_the_hardest_pairs_of_chats() {
    forward("JPEG", &set(1, FULL, 1280, Format::Jpeg), &HARDEST);
}

#[test]
fn a_small_full_gif_survives_them_too() {
    forward("GIF", &set(1, SMALL_FULL, 640, Format::Gif), &HARDEST);
}

#[test]
#[ignore = "it takes a minute, and is behind the figures"]
fn every_pair() {
    let pairs = CHATS.map(|first| CHATS.map(|second| [first, second]));
    let trips = pairs.as_flattened().iter().map(|pair| &pair[..]);
    let trips = Vec::from_iter(trips.chain([FORUM]));
    forward("JPEG", &set(1, FULL, 1280, Format::Jpeg), &trips);
}

#[test]
#[ignore = "it takes minutes, and is behind the figures"]
fn every_colour() {
    for (size, length) in [(1280, FULL), (640, SMALL_FULL)] {
        for format in [Format::Jpeg, Format::Png, Format::Gif] {
            let title = format!("{format} of {size} pixels");
            forward(&title, &set(6, length, size, format), &HARDEST);
        }
    }
}

#[test]
#[ignore = "it takes a minute, and is behind the figures"]
fn every_density() {
    for limit in LIMITS {
        let formats = [Format::Jpeg, Format::Gif];
        let both = formats.map(|format| set(1, limit << 10, 1280, format).remove(0));
        forward(&format!("{limit} KiB as JPEG and GIF"), &both, &HARDEST);
    }
}
