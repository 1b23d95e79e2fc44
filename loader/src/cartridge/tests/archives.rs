//! Old ZIPs, and what is not read.

use super::{fails, patched, raw_zip};
use crate::Payload;
use crate::cartridge::{Cartridge, Choices, Date, Settings, pack_file};

/// 15 June 1993, 12:00.
pub const NOON: u32 = 0x1ACF_6000;

pub fn open(name: &str, bytes: &[u8]) -> crate::cartridge::Result<Cartridge> {
    Cartridge::from_payload(&Payload::new(name, bytes.to_vec()).unwrap())
}

#[test]
fn shrink_reduce_and_implode_are_read() {
    for zip in [
        &include_bytes!("../../../tests/fixtures/shrunk.zip")[..],
        include_bytes!("../../../tests/fixtures/imploded.zip"),
    ] {
        let game = open("old.zip", zip).unwrap();
        let bytes = game.read(&game.entries()[0]).unwrap();
        assert_eq!(bytes[..5], [0xB8, 7, 0x4C, 0xCD, 0x21]);
        fails(
            patched(zip.to_vec(), 16, &[0; 4]).unwrap().identity(),
            "damaged",
        );
    }
    // With 256 empty sets of followers, of six bits each, Reduce leaves plain text as it is.
    let mut zip = super::raw_zip_of(&["A.COM"], &[&[0; 192][..], b"plain"].concat());
    let record = zip.windows(4).position(|w| w == b"PK\x01\x02").unwrap();
    zip[record + 16..][..4].copy_from_slice(&crc32fast::hash(b"plain").to_le_bytes());
    zip[record + 24] = 5;
    for method in 2..=5 {
        let game = patched(zip.clone(), 10, &[method]).unwrap();
        assert_eq!(game.read(&game.entries()[0]).unwrap(), b"plain");
    }
}

#[test]
fn dates_outlast_repacking() {
    let game = patched(raw_zip(&["A.COM"]), 12, &NOON.to_le_bytes()).unwrap();
    let choices = Choices {
        cycles: "500".parse().ok(),
        ..Choices::default()
    };
    let again = Cartridge::from_payload(&game.pack(&choices).unwrap().payload).unwrap();
    let dates = Vec::from_iter(again.entries().iter().map(|e| e.date().map(Date::parts)));
    assert_eq!(dates, [Some((1993, 6, 15, 12, 0, 0)), None]);
}

#[test]
fn other_archives_are_named() {
    let iso = [&[0; 0x8001][..], b"CD001"].concat();
    for (bytes, kind) in [
        (&b"\x60\xEA\x2B\x00"[..], "ARJ"),
        (b"\x21\x5A-lh5-", "LZH"),
        (b"Rar!\x1A\x07\x00", "RAR"),
        (b"7z\xBC\xAF\x27\x1C", "7z"),
        (&iso, "CD image"),
    ] {
        fails(open("game.bin", bytes), kind);
        let inside = Cartridge::from_files("x", [("game.bin".into(), bytes.into())]);
        fails(inside.unwrap().start(None), kind);
        assert!(open("game.com", bytes).is_ok());
    }
}

#[test]
fn a_file_that_will_not_run_is_embedded_with_a_warning() {
    let exe = |pages: u8, stub: &str| {
        let header = [b'M', b'Z', 0, 0, pages, 0, 0, 0, 2];
        [&header[..], &[0; 23], stub.as_bytes()].concat()
    };
    for (name, bytes, words) in [
        ("a.exe", Vec::new(), "empty"),
        ("a.exe", exe(9, ""), "cut short"),
        ("a.exe", exe(1, "")[..9].into(), "cut short"),
        (
            "a.exe",
            exe(1, "This program cannot be run in DOS mode."),
            "Windows",
        ),
        ("a.rar", b"Rar!\x1A".into(), "RAR"),
        ("a.exe", exe(1, ""), ""),
        ("a.txt", Vec::new(), ""),
    ] {
        let packed = pack_file(
            Payload::new(name, bytes.clone()).unwrap(),
            &Settings::default(),
        )
        .unwrap();
        let said = String::from_iter(packed.warnings.iter().map(ToString::to_string));
        assert!(
            said.contains(words) && said.is_empty() == words.is_empty(),
            "{said}"
        );
        assert_eq!(packed.payload.bytes(), bytes);
    }
}
