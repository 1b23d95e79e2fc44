//! Disks open from wherever they lie, with every command.

use std::io::Write;

use image::{ImageFormat, RgbImage, imageops};
use pokets_loader::cartridge::Cartridge;
use pokets_loader::{Choice, Crc32, Embed, Format, Layout, Payload, Pile, Reason};
use serde_json::json;

use super::sets::{LENGTH, SET, SMALL, with_set};
use super::{payload, pixels};
use crate::run::programs::{exit_with, with_dosbox};
use crate::sturdy::worn::{page, scaled, tilted};
use crate::support::{Scratch, encoded, exe, noise, scene};

fn zip_of(scratch: &Scratch, names: &[&str]) -> Vec<u8> {
    let files = names
        .iter()
        .map(|&name| (format!("{name}.jpg"), scratch.read(name)));
    Cartridge::from_files("disks", files)
        .unwrap()
        .to_zip()
        .unwrap()
}

/// Three of the set's four disks in `folder`, in `disks.zip` and in `shot.bmp`.
fn with_bundles() -> Scratch {
    let scratch = with_set();
    let shown = Vec::from_iter(SET[1..].iter().map(pixels));
    scratch
        .write("GAME", payload(LENGTH).bytes())
        .write("folder/a.jpg", scratch.read("a"))
        .write("folder/more/c", scratch.read("c"))
        .write("folder/rest.zip", zip_of(&scratch, &["d"]))
        .write("folder/notes.txt", "Enjoy!")
        .write("disks.zip", zip_of(&scratch, &["d", "a", "b"]))
        .write(
            "shot.bmp",
            encoded(page(&[&Vec::from_iter(&shown)], 10), ImageFormat::Bmp),
        );
    scratch
}

#[test]
fn a_folder_a_zip_and_a_screenshot_open_wherever_the_disks_do() {
    let (scratch, game) = (with_bundles(), payload(LENGTH));
    for bundle in ["folder", "disks.zip", "shot.bmp"] {
        let pokets = |line: &str| scratch.pokets(&line.replace('@', bundle));
        pokets("extract @ -o -").exits(0).prints(game.bytes());
        pokets("verify @").exits(0).says("the set of");
        pokets(&format!("verify @ --crc32 {}", game.crc32())).exits(0);
        pokets("verify @ --same-as GAME").exits(0);
        pokets("verify GAME --same-as @").exits(0);
        pokets("inspect @")
            .exits(0)
            .says(&format!("{} OK", game.crc32()))
            .says("Disks here");
    }
    scratch
        .pokets_reading("disks.zip", "extract - -o -")
        .exits(0)
        .prints(game.bytes());
    let piped = scratch.pokets_reading("disks.zip", "verify - --same-as GAME");
    piped.exits(0).says("the set of");
    let of_the_zip = Crc32::of(&scratch.read("disks.zip"));
    scratch
        .pokets(&format!("verify disks.zip --crc32 {of_the_zip}"))
        .exits(0)
        .says("file CRC32");
    scratch
        .pokets("verify GAME --same-as folder/more")
        .exits(1)
        .says("2 more disks");
    scratch
        .write("empty/notes.txt", "")
        .pokets("extract empty")
        .exits(2)
        .says("no picture in it");
}

#[cfg(unix)]
#[test]
fn the_rules_for_a_games_files_do_not_bind_disks() {
    let Some(scratch) = with_dosbox() else { return };
    scratch.write("GAME.EXE", [exit_with(42), noise(1, LENGTH / 2)].concat());
    let embed = format!("embed GAME.EXE {SMALL} -o g.jpg");
    scratch.pokets(&embed).exits(0);
    let [one, two] = ["g-1.jpg", "g-2.jpg"].map(|name| scratch.read(name));
    let zip = |names: [&str; 2]| {
        let mut zip = rawzip::ZipArchiveWriter::new(Vec::new());
        for (name, bytes) in names.into_iter().zip([&one, &two]) {
            let (mut entry, config) = zip
                .new_file(rawzip::path::EntryPath::verbatim(name.as_bytes()))
                .start()
                .unwrap();
            let mut file = config.wrap(&mut entry);
            file.write_all(bytes).unwrap();
            let (_, descriptor) = file.finish().unwrap();
            entry.finish(descriptor).unwrap();
        }
        zip.finish().unwrap()
    };
    scratch
        .write("odd/Screenshot 10:58.jpg", &one)
        .write("odd/aux.txt", "")
        .write("times.zip", zip(["10:58.jpg", "10:59.jpg"]))
        .write("zipped/twins.zip", zip(["image.jpg", "IMAGE.JPG"]));
    std::os::unix::fs::symlink("../g-2.jpg", scratch.path("odd/link.jpg")).unwrap();
    for album in ["odd", "times.zip", "zipped"] {
        scratch.pokets(&format!("run --headless {album}")).exits(42);
        let verify = format!("verify GAME.EXE --same-as {album}");
        scratch.pokets(&verify).exits(0);
    }
    for line in [
        "verify GAME.EXE --same-as",
        "run GAME.EXE --headless --saves-from",
    ] {
        let ran = scratch.pokets(&format!("{line} g-1.jpg"));
        ran.says("1 more disk").says("a folder or a ZIP");
    }
}

#[test]
fn a_game_runs_from_a_folder_or_a_zip_of_its_disks() {
    let Some(scratch) = with_dosbox() else { return };
    scratch
        .write("disks/notes.txt", "")
        .write("GAME.EXE", [exit_with(42), noise(1, LENGTH / 2)].concat());
    scratch
        .pokets(&format!("embed GAME.EXE {SMALL} -o disks/g.jpg"))
        .exits(0);
    let zip = Cartridge::from_folder(&scratch.path("disks"))
        .unwrap()
        .to_zip()
        .unwrap();
    scratch
        .write("disks.zip", zip)
        .write("OTHER.EXE", exit_with(1));
    for source in ["disks", "disks.zip"] {
        scratch
            .pokets(&format!("run {source} --headless"))
            .exits(42);
    }
    scratch
        .pokets("run disks OTHER.EXE --headless")
        .exits(2)
        .says("different files");
}

#[test]
fn a_whole_set_beside_another_game_is_a_choice() {
    let (scratch, other) = (with_set(), Payload::new("OTHER.COM", vec![0xC3]).unwrap());
    let classic = |game| {
        Embed::new(game)
            .layout(Layout::Classic)
            .file(Format::Gif)
            .unwrap()
            .bytes
    };
    let same = payload(LENGTH);
    scratch
        .write("other.gif", classic(&other))
        .write("same.gif", classic(&same));
    let extract = |line: &str| scratch.pokets(&format!("extract {line} -o -"));
    extract("a b c other.gif")
        .exits(2)
        .prints("")
        .says("GAME.EXE")
        .says("OTHER.COM");
    extract(&format!("a b c other.gif --crc32 {}", other.crc32()))
        .exits(0)
        .prints([0xC3]);
    extract("a same.gif b c").exits(0).prints(same.bytes());
}

#[test]
fn a_picture_made_for_debug_is_found_among_others() {
    let program = exe(&noise(3, 900));
    let scratch = crate::legacy::old_picture(&program, 10);
    scratch
        .write("a", &SET[0].bytes)
        .write("photo", encoded(scene(90, 60), ImageFormat::Png));
    let ran = scratch.pokets(&format!(
        "extract a photo OLD.GIF -o - --crc32 {}",
        Crc32::of(&program)
    ));
    ran.exits(0).prints(program);
}

#[test]
fn a_tilted_disk_beside_level_ones_is_read() {
    // Turning blurs a picture, and a full disk bears that only if it is shown larger.
    let turned = tilted(&scaled(&pixels(&SET[2]), 1.5, 1.5), 12.0, 0.0);
    let mut shot = RgbImage::from_pixel(650 + turned.width(), 1400, [200; 3].into());
    imageops::replace(&mut shot, &pixels(&SET[0]), 5, 5);
    imageops::replace(&mut shot, &pixels(&SET[1]), 5, 655);
    imageops::replace(&mut shot, &turned, 650, 0);
    let scratch = Scratch::new();
    let ran = scratch
        .write("shot", encoded(shot, ImageFormat::Bmp))
        .pokets("extract shot -o -");
    ran.exits(0).prints(payload(LENGTH).bytes());
}

#[test]
fn too_few_disks_fail_verify_and_one_alone_is_only_a_disk() {
    let (scratch, crc32) = (with_set(), payload(LENGTH).crc32());
    let verify = |line: &str| scratch.pokets(&format!("verify {line}"));
    verify("b d")
        .exits(1)
        .says("b: OK, disk 2 of 4")
        .says("d: OK, disk 4 of 4")
        .says("1 more disk is needed");
    for line in ["b", "b b", "--quiet b", "--json b"] {
        verify(line)
            .exits(0)
            .says("only this disk was checked, and not the game");
    }
    verify(&format!("b --crc32 {crc32}"))
        .exits(1)
        .says("2 more disks are needed");
    verify("b --crc32 1").exits(1);
    verify("a b d --crc32 1").exits(1).says("mismatch");
    let checks = verify("--json a b d").exits(0).json();
    assert_eq!(
        [0, 1, 2, 3].map(|n| &checks[n]["kind"]),
        ["disk", "disk", "disk", "set"]
    );
    assert_eq!(checks[3]["crc32"], json!(crc32.to_string()));

    let single = Embed::new(&payload(9))
        .layout(Layout::Classic)
        .file(Format::Gif)
        .unwrap();
    scratch.write("other.gif", single.bytes);
    verify("other.gif b")
        .exits(1)
        .says("2 more disks are needed");
    scratch
        .pokets("inspect b d")
        .exits(1)
        .says("1 more disk is needed");
}

#[test]
fn a_ruined_disk_beside_a_good_one_fails_verify() {
    let (good, mut ruined) = (pixels(&SET[0]), pixels(&SET[1]));
    imageops::replace(&mut ruined, &scene(560, 560), 40, 40);
    let scratch = Scratch::new();
    scratch.write(
        "shot",
        encoded(page(&[&[&good, &ruined]], 20), ImageFormat::Bmp),
    );
    scratch
        .pokets("verify shot")
        .exits(1)
        .says("shot: OK, disk 1 of 4")
        .says("shot: FAILED")
        .says("worn away");
    scratch.pokets("inspect shot").exits(1);
    let zip = zip_of(&scratch, &["shot"]);
    let verify = format!("verify shot.zip --crc32 {}", Crc32::of(&zip));
    scratch
        .write("shot.zip", zip)
        .pokets(&verify)
        .exits(1)
        .says("worn away");
}

#[test]
fn a_pile_takes_files_one_after_another_and_its_disks_outlast_it() {
    let mut first = Pile::default();
    let mut add = |bytes: &[u8]| {
        let finding = &first.add_file("image.jpg", 0, bytes, &|_| {})[0];
        (
            finding.set.as_ref().map_err(Reason::is_ordinary).copied(),
            finding.is_repeat,
        )
    };
    assert_eq!(add(&SET[3].bytes), (Ok(0), false));
    assert_eq!(add(b"no picture"), (Err(true), false));
    assert_eq!(add(&SET[3].bytes), (Ok(0), true));
    assert_eq!(add(&SET[0].bytes), (Ok(0), false));

    let mut second = Pile::default();
    for disk in first.sets()[0].to_keep() {
        assert_eq!(second.restore(&disk), Some(0));
        assert_eq!(second.restore(&disk[1..]), None);
    }
    assert_eq!(second.choose(), Choice::Nothing);
    second.add_file("image.jpg", 0, &SET[1].bytes[..], &|_| {});
    assert_eq!(second.choose(), Choice::One(0));
    assert_eq!(second.sets()[0].payload().unwrap(), payload(LENGTH));
}
