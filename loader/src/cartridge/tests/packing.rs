//! What goes in a picture, and what does not.

use super::is_packed_from;
use super::{COM, game, raw_zip};
use crate::Payload;
use crate::cartridge::{Cartridge, Choices, Entry, Settings, pack_file, repack};

const FOLDER: [&str; 8] = [
    ".aws/config",
    ".aws/credentials",
    ".env",
    ".jsdos/.npmrc",
    ".jsdos/dosbox.conf",
    "A.COM",
    "SAVES/.gitkeep",
    "Thumbs.db",
];

fn paths(payload: &Payload) -> Vec<String> {
    let (mut stream, mut paths) = (payload.bytes(), Vec::new());
    // Like `funzip` and `jar`, this reads only the local headers, and needs their sizes.
    while let Some(mut file) = ::zip::read::read_zipfile_from_stream(&mut stream).unwrap() {
        std::io::copy(&mut file, &mut std::io::sink()).unwrap();
        paths.push(String::from_utf8_lossy(file.name_raw()).into_owned());
    }
    paths
}

fn stored(payload: &Payload) -> Payload {
    repack(payload).unwrap_or(payload.clone())
}

#[test]
fn names_with_a_dot_are_left_out_however_a_game_comes() {
    let readers = FOLDER.map(|path| (path.to_owned(), 1, || COM.as_bytes()));
    let dropped = Cartridge::from_readers("game", readers.into()).unwrap();
    let zip = Payload::new("game.zip", raw_zip(&FOLDER)).unwrap();
    for packed in [
        game(&FOLDER).unwrap().pack(&Choices::default()),
        dropped.pack(&Choices::default()),
        pack_file(zip, &Settings::default()),
    ] {
        let packed = packed.unwrap();
        let kept = paths(&stored(&packed.payload));
        assert_eq!(kept, [".jsdos/dosbox.conf", "A.COM", "SAVES/"]);
        let gone = [
            ".aws/",
            ".env",
            ".jsdos/.npmrc",
            "SAVES/.gitkeep",
            "Thumbs.db",
        ];
        assert_eq!(packed.left_out, gone);
        assert!(
            packed.warnings[0]
                .to_string()
                .contains(r#"".aws/", ".env""#)
        );
    }
}

#[test]
fn a_zip_loses_its_dot_files_only_if_it_is_a_game() {
    let pack = |paths| {
        let zip = Payload::new("x.zip", raw_zip(paths)).unwrap();
        (pack_file(zip.clone(), &Settings::default()).unwrap(), zip)
    };
    let (unclear, zip) = pack(&["A.COM", "B.COM", ".env"]);
    assert_eq!(paths(&stored(&unclear.payload)), ["A.COM", "B.COM"]);
    assert!(is_packed_from(&unclear.payload, &zip));
    assert!(!is_packed_from(&pack(&["A.COM"]).1, &zip));

    let (other, zip) = pack(&["notes.txt", ".env"]);
    assert_eq!((&other.payload, other.left_out.len()), (&zip, 0));
    assert!(other.warnings[0].to_string().contains(r#"with ".env""#));
    assert!(!is_packed_from(&pack(&["notes.txt"]).1, &zip));
}

#[test]
fn a_file_can_be_left_out_or_added() {
    let game = game(&["ART/cover.jpg", "DATA/1.MAP"]).unwrap();
    let game = game.without(|entry| entry.path().ends_with(".jpg"));
    let game = game.unwrap().with_file("A.COM", COM.into()).unwrap();
    let paths = Vec::from_iter(game.entries().iter().map(Entry::path));
    assert_eq!(paths, ["A.COM", "ART", "DATA/1.MAP"]);
    assert_eq!(game.left_out(), ["ART/cover.jpg"]);
}

#[test]
fn a_program_that_is_given_settings_gets_a_zip() {
    let mut settings = Settings::default();
    settings.set("name", "Moon").unwrap();
    let pack = |name| pack_file(Payload::new(name, COM.into()).unwrap(), &settings);
    let zip = pack("moon.com").unwrap().payload;
    assert_eq!(zip.name(), Some("MOON.zip"));
    assert_eq!(paths(&stored(&zip)), ["MOON.COM", "POKETS.INI"]);
    super::fails(pack("moon.txt"), "only with a DOS game");
}

#[test]
fn a_repacked_zip_keeps_its_names_bytes_and_its_comment() {
    let zip = include_bytes!("../../../tests/fixtures/cp866.zip");
    let zip = Payload::new("a.zip", zip.into()).unwrap();
    let mut settings = Settings::default();
    settings.set("cycles", "500").unwrap();
    for anew in [
        repack(&zip).unwrap(),
        pack_file(zip, &settings).unwrap().payload,
    ] {
        let names = memchr::memmem::find_iter(anew.bytes(), b"\x88\x83\x90\x80.DAT");
        assert_eq!(names.count(), 2);
        assert!(anew.bytes().ends_with(b"\x0B\0BBS comment"));
    }
}
