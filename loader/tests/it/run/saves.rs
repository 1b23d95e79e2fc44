//! Whose saves a game gets, on the disk.

use std::fs;

use super::programs::*;
use crate::support::{Ran, Scratch};

pub fn play(scratch: &Scratch, line: &str) -> Ran {
    scratch.pokets(&format!("run --headless {line}"))
}

/// A version whose errorlevel counts the runs that its saves know of.
fn write_game(scratch: &Scratch, folder: &str, version: &str) {
    scratch
        .write(
            &format!("{folder}/GAME.COM"),
            [count("RUNS"), version.into()].concat(),
        )
        .write(&format!("{folder}/SOUND.DRV"), "the same for all")
        .write(&format!("{folder}/RUNS"), "");
}

#[test]
fn a_new_version_gets_a_copy_and_another_game_nothing() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    for (folder, version) in [
        ("keen-1.0", "1"),
        ("keen-1.1", "2"),
        ("dave", "3"),
        ("copy", "2"),
        ("keen-1.2/keen", "4"),
    ] {
        write_game(scratch, folder, version);
    }
    assert_eq!(play(scratch, "keen-1.0").exits(1).text(), "");
    let (first, second) = (saves(scratch, "keen-1.0"), saves(scratch, "keen-1.1"));
    // Asking where the saves are has neither taken the copy nor counted as playing.
    play(scratch, "keen-1.0").exits(2);
    let ran = play(scratch, "keen-1.1").exits(3);
    ran.says(r#"a copy of the saves of "keen""#)
        .says(&format!("To start afresh, delete {}", second.display()));
    assert!(first.join("RUNS").exists() && !first.join("SOUND.DRV").exists());
    assert_eq!(play(scratch, "dave").exits(1).text(), "");
    assert_eq!(play(scratch, "copy").exits(4).text(), "");

    saves(scratch, "keen-1.0");
    scratch.write("keen-1.2/README", "beside the game's folder");
    play(scratch, "keen-1.2").exits(5);
    play(scratch, "keen-1.0").exits(3);
    fs::remove_dir_all(second).unwrap();
    play(scratch, "keen-1.1").exits(1);
}

#[test]
fn saves_are_copied_from_any_game_on_request_and_none_is_lost() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    write_game(scratch, "old", "1");
    write_game(scratch, "new", "2");
    play(scratch, "new --saves-from old")
        .exits(2)
        .says("has not been played");
    fs::write(saves(scratch, "old").join("RUNS"), "12345").unwrap();
    play(scratch, "old").exits(6);
    play(scratch, "new").exits(1);
    play(scratch, "new --saves-from old")
        .exits(7)
        .says("is kept as");
    let kept = saves(scratch, "new").with_file_name("replaced/RUNS");
    assert_eq!(fs::read(&kept).unwrap().len(), 1);

    // The same line again, from the shell's history.
    play(scratch, "new --saves-from old").exits(7);
    assert_eq!(fs::read(kept).unwrap().len(), 1);
    let kept = saves(scratch, "new").with_file_name("replaced-2/RUNS");
    assert_eq!(fs::read(kept).unwrap().len(), 7);
    play(scratch, "old").exits(7);
}

#[test]
fn the_drive_that_lone_programs_share_is_not_said_to_be_copied() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    write_game(scratch, "game", "1");
    play(scratch, "game").exits(1);
    play(scratch, "game/GAME.COM").exits(1);
    for line in [
        "game --saves-from game/GAME.COM",
        "game/GAME.COM --saves-from game",
    ] {
        let ran = play(scratch, line).says("drive-c").says("by hand");
        assert!(!ran.text().contains("no saves"));
    }
}

/// Each game of the fixture prints its `SAVE.DAT`, to which aa12019 had it write its own name.
#[test]
fn every_save_of_the_first_release_is_found() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    let fixture = std::env::current_dir()
        .unwrap()
        .join("tests/fixtures/saves-v1/.");
    let mut copy = scratch.command("cp");
    crate::support::run(copy.arg("-R").arg(fixture).arg(".")).exits(0);
    for game in [
        "rockets-1.0",
        "rockets-1.1",
        "copy",
        "dungeon",
        "SINGLE.COM",
    ] {
        play(scratch, game).prints(game);
    }
    // A new version of one that has not been played since.
    scratch.write("named/NEWS.TXT", "");
    play(scratch, "named").prints("named");
}
