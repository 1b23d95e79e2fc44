//! Games as they really come: installers, bundles, and games that care where and when they are.

use pokets_loader::{Crc32, cartridge::Cartridge};

use super::programs::*;
use super::saves::{at_a_terminal, play};
use crate::support::{POKETS, Scratch, run};

#[test]
fn an_installer_runs_once_and_then_the_game() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    let install = "md \\ROCKET\r\ncopy R.1 \\ROCKET\\ROCKET.COM\r\ncopy R.2 \\ROCKET\\SETUP.COM";
    scratch
        .write("g/POKETS.INI", "name = Rocket")
        .write("g/INSTALL.BAT", install)
        .write("g/R.1", exit_code(7))
        .write("g/R.2", exit_code(9));
    let ran = play(scratch, "g").exits(0).says("looks like an installer");
    assert!(!ran.text().contains("warning"));
    play(scratch, "g")
        .exits(7)
        .says(r"Starting C:\ROCKET\ROCKET.COM");
    play(scratch, "g --start setup").exits(9);
    play(scratch, "g --start rocket/rocket.com").exits(7);
    play(scratch, "g --start nothing")
        .exits(2)
        .says(r#""C:\ROCKET\SETUP.COM""#);

    // The next version is installed too, although it inherits the old one's programs.
    scratch.write("g/R.1", exit_code(8));
    play(scratch, "g").exits(0).says("installer");
    play(scratch, "g").exits(8);

    // One whose installer fails is never taken for installed.
    scratch.write("g/INSTALL.BAT", "rem");
    for _ in 0..2 {
        play(scratch, "g").exits(0).says("installer");
    }
}

#[test]
fn what_a_lone_program_has_made_can_be_started() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    scratch
        .write("INSTALL.COM", create("GAME.COM", &exit_code(7)))
        .write("TOOL.COM", create("MADE.COM", &exit_code(8)));
    play(scratch, "INSTALL.COM").exits(0);
    play(scratch, "INSTALL.COM").exits(7);
    assert!(saves(scratch, "INSTALL.COM").join("GAME.COM").exists());
    for _ in 0..2 {
        play(scratch, "TOOL.COM").exits(0);
    }
    play(scratch, "TOOL.COM --start made").exits(8);
}

#[test]
fn stored_arguments_go_to_the_usual_start_only() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    scratch.write("g/PLAY.COM", ECHO).write("g/SETUP.COM", ECHO);
    scratch
        .pokets("embed g -o g.gif --arguments -fast")
        .exits(0);
    play(scratch, "g.gif")
        .prints(" -fast")
        .says("Starting PLAY.COM");
    play(scratch, "g.gif -- -slow").prints(" -slow");
    let ran = play(scratch, "g.gif --start setup").exits(0);
    assert_eq!(ran.text().trim(), "");

    scratch.write("g/GO.BAT", "@setup 1");
    play(scratch, "g/GO.BAT").exits(0).prints(" 1");
    scratch.write("g/.jsdos/dosbox.conf", "[autoexec]\nmount c .\nc:\nplay 2");
    play(scratch, "g")
        .prints(" 2")
        .says("as .jsdos/dosbox.conf says");
}

#[test]
fn a_game_lies_where_it_must_and_its_saves_follow() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    scratch
        .write("g/CAVES/COUNT.COM", count("RUNS"))
        .write("g/CAVES/WHO.COM", own_name())
        .write("g/CAVES/GAME.CFG", r"data=\CAVES\DATA");
    play(scratch, "g --start who").prints(r"C:\CAVES\WHO.COM");
    play(scratch, "g --start who --folder a/b").prints(r"C:\A\B\WHO.COM");
    for (runs, flag) in (1..).zip(["--folder /", "", "--folder a/b", "--folder /", ""]) {
        play(scratch, &format!("g --start count {flag}")).exits(runs);
    }
    scratch
        .pokets("embed g -o g.gif --start who --folder games")
        .exits(0);
    play(scratch, "g.gif").prints(r"C:\GAMES\WHO.COM");
    play(scratch, "g --folder ..").exits(2).says("DOS names");
    play(scratch, "g/CAVES/WHO.COM --folder a")
        .exits(2)
        .says("one file");
}

#[test]
fn a_game_sees_its_archives_dates_in_any_time_zone() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    let date = pokets_loader::cartridge::Date::from_bits(0x1ACF_6000);
    let files = [("DATE.COM".to_owned(), print_date("DATE.COM"), date)];
    let game = pokets_loader::cartridge::Cartridge::from_dated_files("g", files).unwrap();
    scratch.write("g.zip", game.to_zip().unwrap());
    scratch.pokets("embed g.zip -o g.gif --cycles max").exits(0);
    for zone in ["EAST-11", "WEST8"] {
        let mut command = scratch.command(&*POKETS);
        run(command.args(["run", "--headless", "g.gif"]).env("TZ", zone))
            .prints([0, 0x60, 0xCF, 0x1A]);
    }
    scratch.pokets("extract g.gif --unpack out").exits(0);
    scratch
        .shell("date -r out/DATE.COM '+%F %R'")
        .prints("1993-06-15 12:00\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_asked_once_and_a_script_never() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    if crate::support::program(&["script"], &["--version"]).is_none() {
        return;
    }
    scratch
        .write("g/A.COM", exit_code(5))
        .write("g/B.COM", exit_code(6));
    let at_a_terminal = |keys, line| at_a_terminal(scratch, keys, line);
    play(scratch, "g")
        .exits(2)
        .says("not clear")
        .says("--start");
    at_a_terminal(r"7\n2\n", "run g --headless")
        .exits(6)
        .says("2  B.COM");
    play(scratch, "g").exits(6).says("as you chose before");
    at_a_terminal(r"\n", "run g --headless --choose").exits(5);
    play(scratch, "g --start b").exits(6);
    play(scratch, "g --choose")
        .exits(2)
        .says("needs a terminal");
    play(scratch, "g").exits(5);
    at_a_terminal(r"2\n", "embed g -o g.gif")
        .exits(0)
        .says("starts B.COM");
}

#[test]
fn what_is_no_picture_and_no_game_is_called_that() {
    let scratch = Scratch::new();
    scratch
        .write("empty.png", "")
        .write("page.png", "<!doctype html>")
        .write("a.tif", b"II*\0\x08\0\0\0")
        .write("b.tif", b"II*\0\x08\0\0\0");
    play(&scratch, "empty.png").exits(2).says("is empty");
    play(&scratch, "page.png").exits(2).says("not a picture");
    play(&scratch, "page.png empty.png")
        .exits(2)
        .says("in one folder");
    play(&scratch, "page.png gone.img")
        .exits(2)
        .says("gone.img");
    let ran = play(&scratch, "a.tif b.tif").exits(2).says("TIFF");
    assert!(!ran.text().contains("several at a time"));
}

#[test]
fn a_zip_that_fits_in_no_picture_has_a_checksum_and_a_folder_has_none() {
    let scratch = Scratch::new();
    let files = [("GO.COM".into(), exit_code(0).into())];
    let game = Cartridge::from_files("g", files).unwrap();
    // What follows a ZIP's first entry is found from its end, however far that is.
    let zip = [
        &b"PK\x03\x04"[..],
        &vec![0; 17 << 20],
        &game.to_zip().unwrap(),
    ]
    .concat();
    let crc32 = Crc32::of(&zip);
    scratch.write("g.zip", zip).write("g/GO.BAT", "echo");
    scratch
        .pokets(&format!("run --saves g.zip --crc32 {crc32}"))
        .exits(0);
    scratch
        .pokets("run --saves g.zip --crc32 1")
        .exits(1)
        .says("mismatch");
    play(&scratch, "g/GO.BAT --crc32 1")
        .exits(2)
        .says("has no checksum");
}

#[test]
fn an_archive_that_is_not_read_is_named_at_any_size() {
    let scratch = Scratch::new();
    let mut iso = vec![0; 17 << 20];
    iso[0x8001..][..5].copy_from_slice(b"CD001");
    scratch.write("game.bin", iso);
    for line in ["run game.bin", "embed game.bin -o game.gif"] {
        scratch
            .pokets(line)
            .exits(2)
            .says("a CD image")
            .says("7-Zip");
    }
}
