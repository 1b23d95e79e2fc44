//! Sets of disks, through the command.

use std::fs;
use std::sync::LazyLock;

use image::{ImageFormat, RgbImage, imageops};
use pokets_loader::{Embedded, Error, Format, cartridge::Cartridge};
use serde_json::{Value, json};

use super::{disks, payload, pixels};
use crate::run::programs::{exit_with, with_dosbox};
use crate::support::{Scratch, encoded, noise, scene};

/// This takes three small disks, and one spare.
pub const LENGTH: usize = 100_000;
pub const SMALL: &str = "--layout disk --size 640";

pub static SET: LazyLock<Vec<Embedded>> = LazyLock::new(|| {
    disks(&payload(LENGTH))
        .size(640)
        .files(Format::Jpeg)
        .unwrap()
});

/// The disks are called `a` to `d`.
pub fn with_set() -> Scratch {
    let scratch = Scratch::new();
    assert_eq!(SET.len(), 4);
    for (name, disk) in ["a", "b", "c", "d"].iter().zip(&*SET) {
        scratch.write(name, &disk.bytes);
    }
    scratch
}

#[test]
fn any_one_disk_may_be_lost_and_the_rest_come_in_any_order() {
    let scratch = with_set();
    for names in ["d c b", "a d c d", "b b a d", "c a b", "d a b c"] {
        scratch
            .pokets(&format!("extract {names} -o -"))
            .exits(0)
            .prints(payload(LENGTH).bytes());
    }
}

#[test]
fn too_few_disks_say_which_are_here_and_how_many_more() {
    let scratch = with_set();
    scratch
        .pokets("extract d b d")
        .exits(1)
        .says("1 more disk is needed: disks 2 and 4 of 4 are here");
    scratch
        .pokets("extract c")
        .exits(1)
        .says("2 more disks are needed: disk 3 of 4 is here");
    scratch
        .pokets("run a b")
        .exits(1)
        .says("1 more disk is needed");
    assert_eq!(scratch.files(), ["a", "b", "c", "d"]);
}

#[test]
fn a_stranger_and_an_unreadable_picture_are_named_and_skipped() {
    let scratch = with_set();
    let strangers = disks(&payload(LENGTH / 2))
        .size(640)
        .files(Format::Jpeg)
        .unwrap();
    let single = disks(&payload(9)).size(640).file(Format::Jpeg).unwrap();
    scratch
        .write("x", &strangers[0].bytes)
        .write("y", &strangers[1].bytes)
        .write("single", single.bytes)
        .write("cut", &SET[1].bytes[..40_000])
        .write("photo", encoded(scene(90, 60), ImageFormat::Png));
    scratch
        .pokets("extract x cut a photo absent c d -o -")
        .exits(0)
        .prints(payload(LENGTH).bytes())
        .says("x: skipped: it belongs to another set")
        .says("cut: skipped")
        .says("photo: skipped")
        .says("absent: skipped");
    scratch
        .pokets("extract single a c")
        .exits(1)
        .says("single: skipped")
        .says("disks 1 and 3 of 4");
    scratch
        .pokets("extract photo cut")
        .exits(1)
        .says("none of the pictures");

    scratch
        .pokets("extract a b c x y")
        .exits(2)
        .says("different files");
    let wanted = payload(LENGTH / 2);
    let ran = scratch.pokets(&format!(
        "extract a b c x y -o - --crc32 {}",
        wanted.crc32()
    ));
    ran.exits(0).prints(wanted.bytes());
}

#[test]
fn disks_in_one_screenshot_are_joined() {
    let mut page = RgbImage::new(3 * 650, 660);
    for (disk, left) in SET[1..].iter().zip([1303, 5, 654]) {
        imageops::replace(&mut page, &pixels(disk), left, 9);
    }
    let scratch = Scratch::new();
    scratch.write("page.bmp", encoded(page, ImageFormat::Bmp));
    scratch
        .pokets("extract page.bmp -o -")
        .exits(0)
        .prints(payload(LENGTH).bytes());
}

#[test]
fn one_disk_can_be_inspected() {
    let (scratch, crc32) = (with_set(), payload(LENGTH).crc32());
    scratch
        .pokets("inspect d")
        .exits(0)
        .says("4 of 4")
        .says("GAME.EXE");
    let facts: Value =
        serde_json::from_slice(&scratch.pokets("inspect --json d").exits(0).output.stdout).unwrap();
    assert_eq!(
        facts["disk"],
        json!({ "number": 4, "count": 4, "needed": 3 })
    );
    assert_eq!(
        [&facts["ok"], &facts["length"], &facts["crc32"]],
        [&json!(true), &json!(LENGTH), &json!(crc32.to_string())]
    );
}

#[test]
fn a_set_is_written_whole_or_not_at_all() {
    let scratch = Scratch::new();
    scratch
        .write("GAME", noise(1, LENGTH / 2))
        .write("g-2.jpg", "mine");
    let embed = |options| scratch.pokets(&format!("embed GAME {SMALL} {options}"));
    embed("-o g.jpg")
        .exits(2)
        .says("g-2.jpg: the file already exists");
    fs::create_dir(scratch.path("g-3.jpg")).unwrap();
    embed("-o g.jpg --force").exits(2).says("g-3.jpg");
    assert_eq!(scratch.files(), ["GAME", "g-2.jpg", "g-3.jpg"]);
    assert_eq!(scratch.read("g-2.jpg"), b"mine");

    let said: Value = serde_json::from_slice(
        &embed("-o g.jpg --force --spare 0 --json")
            .exits(0)
            .output
            .stdout,
    )
    .unwrap();
    assert_eq!(said["pictures"], json!(["g-1.jpg", "g-2.jpg"]));
    scratch
        .pokets("extract g-2.jpg g-1.jpg -o -")
        .exits(0)
        .prints(scratch.read("GAME"));
}

#[test]
fn earlier_disks_are_not_packed_and_force_replaces_their_whole_set() {
    let scratch = Scratch::new();
    scratch
        .write("g/GAME.EXE", exit_with(0))
        .write("g/DATA", noise(1, LENGTH / 2));
    let embed = |options| scratch.pokets(&format!("embed g {SMALL} -o g/g.jpg {options}"));
    embed("").exits(0).says("disk 3 of 3");
    let first = scratch.read("g/g-1.jpg");
    embed("-f").exits(0).says("left out of the picture");
    assert!(scratch.read("g/g-1.jpg") == first);

    // A disk of another set, a photograph, and a copy that someone has put aside.
    scratch
        .write("g/g-4.jpg", &SET[3].bytes)
        .write("g/g-5.jpg", encoded(scene(90, 60), ImageFormat::Jpeg))
        .write("g/g-6.jpg", scratch.read("g/g-3.jpg"));
    embed("-f --spare 0")
        .exits(0)
        .says("replaces: g/g-3.jpg\n")
        .says("not of the new set: g/g-4.jpg.");
    scratch.write("g/DATA", "");
    embed("")
        .exits(0)
        .says("not of the new set: g/g-1.jpg, g/g-2.jpg, g/g-4.jpg.");
    embed("-f")
        .exits(0)
        .says("replaces: g/g-1.jpg, g/g-2.jpg\n");
    let is_there = |number| scratch.path(&format!("g/g-{number}.jpg")).exists();
    assert_eq!(Vec::from_iter((1..=6).filter(|&n| is_there(n))), [4, 5, 6]);
}

#[test]
fn disks_are_compared_with_what_they_were_made_from() {
    let scratch = with_set();
    let files = [("A.COM".to_owned(), vec![0xC3; 99])];
    let zip = Cartridge::from_files("g", files).unwrap().to_zip().unwrap();
    scratch
        .write("GAME", payload(LENGTH).bytes())
        .write("g.zip", zip);
    let same = |line| scratch.pokets(&format!("verify {line}"));
    same("a c d --same-as GAME").exits(0).says("d: OK");
    same("a c --same-as GAME").exits(1).says("1 more disk");
    same("a c d --same-as g.zip").exits(1).says("not the same");
    let embed = format!("embed g.zip {SMALL} -o g.jpg");
    scratch.pokets(&embed).exits(0).says("repacked");
    same("g.jpg --same-as g.zip").exits(0);
}

#[test]
fn more_than_32_disks_are_refused_with_the_size_and_a_way_out() {
    let scratch = Scratch::new();
    scratch.write("BIG", noise(1, 7_000_000));
    let ran = scratch.pokets("embed BIG --layout disk -o big.jpg");
    ran.exits(2)
        .says("more than 32 disks")
        .says("7000000 bytes")
        .says("hidden layout");
    assert_eq!(scratch.files(), ["BIG"]);

    let game = payload(LENGTH);
    let made = disks(&game).size(640).spare(30).files(Format::Jpeg);
    let error = made.unwrap_err();
    assert!(matches!(error, Error::TooManyDisks { .. }));
    assert!(error.remedy().unwrap().contains("fewer spares"));
    assert!(matches!(
        disks(&game).size(640).file(Format::Jpeg),
        Err(Error::NeedsASet { count: 4, .. })
    ));
}

#[test]
fn a_game_runs_from_its_disks() {
    let Some(scratch) = with_dosbox() else { return };
    scratch
        .write("game/GAME.EXE", exit_with(42))
        .write("game/DATA", noise(1, LENGTH / 2));
    let ran = scratch.pokets(&format!("embed game {SMALL} -o game.jpg"));
    assert!(
        !ran.exits(0)
            .says("any 2 of its disks")
            .text()
            .contains("repacked")
    );
    scratch
        .pokets("run game-3.jpg game-1.jpg --headless")
        .exits(42);
}
