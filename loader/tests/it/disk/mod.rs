//! The disk layout.

mod chats;
mod copies;
mod gathering;
mod properties;
mod sets;
mod worn;

use image::{ImageFormat, RgbImage, imageops};
use pokets_loader::cartridge::{Cartridge, Choices};
use pokets_loader::{Crc32, Embed, Embedded, Error, Format, Layout, Payload, Picture, extract};

use crate::support::{Scratch, encoded, exe, noise, picture, program, scene};

const FULL: usize = 180 << 10;
/// The whole KiB that each density but the fullest holds.
const LIMITS: [usize; 4] = [18, 49, 79, 129];

/// A file that does not compress.
fn payload(length: usize) -> Payload {
    Payload::new("GAME.EXE", noise(length as u64, length)).unwrap()
}

fn disks(payload: &Payload) -> Embed<'_> {
    Embed::new(payload).layout(Layout::Disk)
}

fn pixels(made: &Embedded) -> RgbImage {
    let colours = Picture::decode(&made.bytes).unwrap().to_rgb().concat();
    RgbImage::from_raw(made.width, made.height, colours).unwrap()
}

#[test]
fn a_full_disk_is_a_jpeg_of_under_a_megabyte_even_with_noise_for_a_cover() {
    let cover = RgbImage::from_raw(640, 400, noise(1, 3 * 640 * 400)).unwrap();
    let (game, cover) = (payload(FULL), picture(&cover));
    let made = disks(&game).cover(&cover).file(Format::Jpeg).unwrap();
    assert_eq!((made.width, made.height), (1280, 1280));
    assert!(made.bytes.len() < 1 << 20, "{}", made.bytes.len());
    assert!(extract(&Picture::decode(&made.bytes).unwrap()).unwrap() == game);
    // The room came from the cover, and not from the texture.
    let plain = disks(&game).file(Format::Jpeg).unwrap();
    let above_label = ..3 * 1280 * 700;
    assert!(pixels(&made).as_raw()[above_label] == pixels(&plain).as_raw()[above_label]);
}

#[test]
fn two_versions_with_one_checksum_do_not_join() {
    let scratch = Scratch::new();
    let [old, new] = [1, 2].map(|version| {
        // Each of its three parts ends in its own CRC32, so any mixture has the same checksum too.
        let parts = [0, 1, 2].map(|part| noise(3 * version + part, 30_000));
        let parts = parts.map(|part| [&part[..], &Crc32::of(&part).0.to_le_bytes()].concat());
        let game = Payload::new("GAME.EXE", parts.concat()).unwrap();
        let set = disks(&game).size(640).spare(0).files(Format::Jpeg).unwrap();
        for (disk, number) in set.iter().zip(1..) {
            scratch.write(&format!("v{version}-{number}"), &disk.bytes);
        }
        game
    });
    assert_eq!(old.crc32(), new.crc32());
    let extract = |names| scratch.pokets(&format!("extract {names} -o -"));
    extract("v1-1 v1-2 v2-3")
        .exits(1)
        .prints("")
        .says("another set");
    extract("v1-1 v2-1 v2-2 v2-3").exits(0).prints(new.bytes());

    // Nor is one replaced together with the other.
    scratch.write("g-1.jpg", scratch.read("v1-1"));
    scratch.write("g-3.jpg", scratch.read("v2-3"));
    scratch.write("small", noise(9, 1000));
    let ran = scratch.pokets("embed small --layout disk --size 640 -o g.jpg --force");
    ran.exits(0).says("replaces: g-1.jpg\n");
    assert!(scratch.read("g-3.jpg") == scratch.read("v2-3"));
}

#[test]
fn older_disks_that_contradict_each_other_are_refused() {
    // Version 1 gave these two versions of a game the same marks.
    let [first, second, third] = [
        &include_bytes!("../../fixtures/flawed/mixed-old-1.jpg")[..],
        include_bytes!("../../fixtures/flawed/mixed-new-1.jpg"),
        include_bytes!("../../fixtures/flawed/mixed-new-2.jpg"),
    ];
    let scratch = Scratch::new();
    scratch
        .write("old-1", first)
        .write("new-1", second)
        .write("new-2", third);
    let extract = |names| scratch.pokets(&format!("extract {names} -o -"));
    extract("new-1 new-2 new-1").exits(0);
    extract("old-1 new-1")
        .exits(1)
        .says("1 more disk is needed");
    for names in ["old-1 new-1 new-2", "new-2 new-1 old-1"] {
        extract(names)
            .exits(1)
            .prints("")
            .says("parts of different files");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_set_is_the_same_on_one_core() {
    if program(&["taskset"], &["--version"]).is_none() {
        return;
    }
    // Long enough to be compressed in pieces.
    let rows = noise(1, 50_000);
    let file = Vec::from_iter(rows.chunks(100).map(|row| row.repeat(22))).concat();
    let scratch = Scratch::new();
    scratch.write("GAME", file);
    let embed = "\"$POKETS\" embed GAME --size 640 -o";
    scratch
        .shell(&format!(
            "core=$(taskset -cp $$ | grep -o '[0-9]*$'); taskset -c $core {embed} one.jpg; {embed} all.jpg; \
             for n in 1 2 3; do cmp all-$n.jpg one-$n.jpg; done"
        ))
        .exits(0);
}

#[test]
fn the_cover_is_on_the_label_untouched() {
    let (game, cover) = (payload(100), scene(640, 400));
    let made = disks(&game)
        .cover(&picture(&cover))
        .file(Format::Png)
        .unwrap();
    let label = made.manifest.art.unwrap();
    let shown = imageops::crop_imm(&pixels(&made), label.x + 14, label.y + 64, 640, 400).to_image();
    assert!(shown == cover);
}

#[test]
fn a_size_is_kept_to_or_refused() {
    let game = payload(100);
    for (size, side) in [(1080, 1080), (647, 640)] {
        let made = disks(&game).size(size).picture().unwrap();
        assert_eq!((made.width(), made.height()), (side, side));
    }
    for size in [0, 639, 1281] {
        assert!(matches!(
            disks(&game).size(size).picture(),
            Err(Error::DiskSize(_))
        ));
    }
}

#[test]
fn a_game_is_compressed_as_one_stream_and_comes_back_with_the_same_files() {
    // A ZIP would store the level five times.
    let level = noise(3, 20_000);
    let files = (0..5).map(|n| (format!("LEVEL{n}.MAP"), level.clone()));
    let files = Vec::from_iter(
        [("GAME.EXE".into(), exe(b"\xCD\x20"))]
            .into_iter()
            .chain(files),
    );
    let game = Cartridge::from_files("game", files.clone()).unwrap();
    let zip = game.pack(&Choices::default()).unwrap().payload;
    let made = disks(&zip).size(640).file(Format::Png).unwrap();
    assert!(made.manifest.stored < 21_000, "{}", made.manifest.stored);

    let back = extract(&Picture::decode(&made.bytes).unwrap()).unwrap();
    assert!(made.repacked.as_ref() == Some(&back));
    let game = Cartridge::from_payload(&back).unwrap();
    let entries = game.entries().iter();
    assert!(
        entries
            .map(|entry| (entry.path().to_owned(), game.read(entry).unwrap()))
            .eq(files)
    );
    let again = disks(&back).size(640).file(Format::Png).unwrap();
    assert!(again.repacked.is_none());

    let scratch = Scratch::new();
    scratch
        .write("game.zip", zip.bytes())
        .write("back.zip", back.bytes());
    let ran = scratch.pokets("embed game.zip --layout disk --size 640 -o game.png");
    ran.exits(0).says("The ZIP was repacked").says("same files");
    if program(&["unzip"], &["-v"]).is_some() {
        scratch
            .shell("unzip -q game.zip -d a; unzip -q back.zip -d b; diff -r a b")
            .exits(0);
    }
}

#[test]
fn a_zip_that_is_no_game_comes_back_byte_for_byte() {
    let files = [("notes.txt".to_owned(), b"Nothing runs here. ".repeat(99))];
    let zip = Cartridge::from_files("notes", files)
        .unwrap()
        .to_zip()
        .unwrap();
    let zip = Payload::new("notes.zip", zip).unwrap();
    assert_eq!(
        extract(&disks(&zip).size(640).picture().unwrap()).unwrap(),
        zip
    );
}

#[test]
fn the_link_scans_after_a_chat() {
    if program(&["zbarimg"], &["--version"]).is_none() {
        return;
    }
    let (game, scratch) = (payload(100), Scratch::new());
    let longest = format!("https://example.org/{}", "play/".repeat(16));
    for (link, size) in [("https://example.org/play", 1280), (&longest, 1080)] {
        let made = disks(&game)
            .link(link)
            .size(size)
            .file(Format::Jpeg)
            .unwrap();
        scratch.write("copy.jpg", encoded(pixels(&made), ImageFormat::Jpeg));
        let ran =
            scratch.shell("zbarimg --quiet --raw -Sdisable -Sqrcode.enable copy.jpg 2>/dev/null");
        ran.exits(0).prints(format!("{link}\n"));
    }
}

#[test]
fn options_for_disks_are_refused_or_explained_where_they_do_nothing() {
    let scratch = Scratch::new();
    scratch.write("A.TXT", "a");
    scratch
        .pokets("embed A.TXT --size 1080 -o a.gif")
        .exits(2)
        .says("--layout disk");
    scratch
        .pokets("embed A.TXT --layout disk --size 2000 -o a.gif")
        .exits(2)
        .says("640..=1280");
    scratch
        .pokets("embed A.TXT --layout disk --spare 31 -o a.gif")
        .exits(2);
    let ran = scratch.pokets("embed A.TXT --layout disk --size 640 --spare 2 -o a.jpg --json");
    let said: serde_json::Value =
        serde_json::from_slice(&ran.exits(0).says("no spare was made").output.stdout).unwrap();
    assert_eq!(said["pictures"], serde_json::json!(["a.jpg"]));
    assert_eq!(scratch.files(), ["A.TXT", "a.jpg"]);
}
