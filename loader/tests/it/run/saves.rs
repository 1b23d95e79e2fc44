//! Whose saves a game gets, on the disk.

use std::fs;

use super::programs::*;
use crate::support::{Ran, Scratch, run};

pub fn play(scratch: &Scratch, line: &str) -> Ran {
    scratch.pokets(&format!("run --headless {line}"))
}

/// Runs `pokets` with the words of `line`, and types `keys`.
#[cfg(target_os = "linux")]
pub fn at_a_terminal(scratch: &Scratch, keys: &str, line: &str) -> Ran {
    scratch.shell(&format!(
        r#"printf '{keys}' | script -qec '"$POKETS" {line}' /dev/null"#
    ))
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

fn write_named_game(scratch: &Scratch, folder: &str, version: &str) {
    write_game(scratch, folder, version);
    scratch.write(&format!("{folder}/POKETS.INI"), "name = Keen");
}

#[test]
fn saves_follow_a_named_game_from_version_to_version() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    write_named_game(scratch, "one", "1");
    write_named_game(scratch, "two", "2");
    write_game(scratch, "dave", "3");
    write_game(scratch, "copy", "2");
    write_game(scratch, "deep/keen", "4");
    scratch.write("deep/POKETS.INI", "name = KEEN");

    assert_eq!(play(scratch, "one").exits(1).text(), "");
    // Asking where the saves are neither takes the copy nor counts as playing.
    let first = saves(scratch, "one");
    assert_eq!(saves(scratch, "two"), first);
    play(scratch, "one").exits(2);
    fs::write(first.join("PAUSED"), "").unwrap();
    let ran = play(scratch, "two").exits(3);
    let second = saves(scratch, "two");
    ran.says(r#"a copy of the saves of "keen""#)
        .says(&format!("To start afresh, delete {}", second.display()));
    assert!(first.join("RUNS").exists() && !first.join("SOUND.DRV").exists());
    assert_eq!(play(scratch, "dave").exits(1).text(), "");
    assert_eq!(play(scratch, "copy").exits(4).text(), "");

    // Back again, without what the game has deleted meanwhile.
    fs::remove_file(second.join("PAUSED")).unwrap();
    play(scratch, "deep").exits(5);
    play(scratch, "one").exits(6);
    assert!(first.join("SOUND.DRV").exists() && !first.join("PAUSED").exists());
    fs::remove_dir_all(saves(scratch, "two")).unwrap();
    play(scratch, "two").exits(1);
}

#[test]
fn the_built_in_game_and_a_picture_made_with_a_name_pass_their_saves_on() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    for (runs, version) in [(1, "a"), (2, "b")] {
        scratch.write(
            &format!("{version}.com"),
            [count("RUNS"), version.into()].concat(),
        );
        scratch
            .pokets(&format!(
                "embed {version}.com --name Caves -o {version}.gif"
            ))
            .exits(0);
        play(scratch, &format!("{version}.gif")).exits(runs);
    }

    scratch.write("built-in.gif", include_bytes!("../../../assets/pokets.gif"));
    scratch.pokets("extract built-in.gif").exits(0);
    scratch.write(
        "NEXT.EXE",
        [scratch.read("POKETS.EXE"), b"next".into()].concat(),
    );
    play(scratch, "-- /?").exits(0);
    assert_eq!(saves(scratch, "NEXT.EXE"), saves(scratch, ""));
}

#[test]
#[cfg(unix)]
fn a_script_starts_a_lookalike_fresh_and_is_shown_the_command() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    write_game(scratch, "game", "1");
    play(scratch, "game").exits(1);
    play(scratch, "game").exits(2);
    // The old version is gone, so only its saves can be named.
    write_game(scratch, "game", "2");
    let said = play(scratch, "game -- /X")
        .exits(1)
        .says("saved RUNS")
        .text();
    assert_eq!(play(scratch, "game").exits(2).text(), "");
    let (_, command) = said.split_once("run: ").unwrap();
    assert!(command.contains("--saves-from") && command.ends_with(" -- /X\n"));
    scratch.shell(command).exits(3);
    play(scratch, "game").exits(4);
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_asked_once_whether_to_copy() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    if crate::support::program(&["script"], &["--version"]).is_none() {
        return;
    }
    let asks = |keys, game: &str, runs| {
        let ran = at_a_terminal(scratch, keys, &format!("run --headless {game}"));
        ran.exits(runs).text().matches("Copy those saves?").count()
    };
    for version in ["0", "1", "2", "3"] {
        write_game(scratch, &format!("keen-1.{version}"), version);
    }
    assert_eq!(asks("", "keen-1.0", 1), 0);
    assert_eq!(asks(r"\nY\n", "keen-1.1", 2), 2);
    assert_eq!(asks("", "keen-1.1", 3), 0);
    assert_eq!(asks(r"n\n", "keen-1.2", 1), 1);
    assert_eq!(asks("", "keen-1.2", 2), 0);
    // A script does not answer for the player.
    play(scratch, "keen-1.3").exits(1);
    assert_eq!(asks(r"y\n", "keen-1.3", 3), 1);
    play(scratch, "keen-1.0").exits(2);
}

#[test]
#[cfg(unix)]
fn a_run_in_which_dosbox_never_started_is_not_played() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    write_named_game(scratch, "one", "1");
    write_named_game(scratch, "two", "2");
    write_game(scratch, "other", "3");
    play(scratch, "one").exits(1);
    for game in ["two", "other"] {
        play(scratch, &format!("{game} --dosbox false")).exits(2);
    }
    play(scratch, "one --saves-from other")
        .exits(2)
        .says("has not been played");
    assert_eq!(play(scratch, "one").exits(2).text(), "");
    play(scratch, "two").exits(3);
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
fn a_lone_program_gives_and_takes_saves_like_any_game() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    write_game(scratch, "game", "1");
    play(scratch, "game").exits(1);
    play(scratch, "game/GAME.COM --saves-from game").exits(2);
    play(scratch, "game/GAME.COM").exits(3);
    play(scratch, "game --saves-from game/GAME.COM").exits(4);
}

/// What a release left in the data folder, and the games that it had run.
fn left_by(fixture: &str) -> Option<Scratch> {
    let scratch = with_dosbox()?;
    let fixtures = std::env::current_dir().unwrap().join("tests/fixtures");
    let mut copy = scratch.command("cp");
    run(copy
        .arg("-R")
        .arg(fixtures.join(fixture).join("."))
        .arg("."))
    .exits(0);
    Some(scratch)
}

/// 69cd5a3 kept only the drive that all programs shared.
#[test]
fn a_lone_program_starts_from_a_copy_of_the_shared_drive_once() {
    let Some(scratch) = &left_by("saves-v0") else {
        return;
    };
    scratch.shell("cp -R data/pokets/drive-c before").exits(0);
    scratch.write("A.COM", count("RUNS"));
    scratch.write("B.COM", [count("RUNS"), b"b".into()].concat());
    write_game(scratch, "game", "1");
    play(scratch, "A.COM").exits(4).says("used to share");
    assert!(!play(scratch, "A.COM").exits(5).text().contains("copy"));
    play(scratch, "B.COM").exits(4);
    play(scratch, "game").exits(1);

    let own = saves(scratch, "A.COM");
    let records = fs::read(own.join("DOS/TETRIS.REL")).unwrap();
    assert_eq!(records, scratch.read("before/DOS/TETRIS.REL"));
    fs::remove_dir_all(own).unwrap();
    play(scratch, "A.COM").exits(1);
    scratch.shell("diff -r before data/pokets/drive-c").exits(0);
}

/// Each game of the fixture prints its `SAVE.DAT`, to which aa12019 had it write its own name.
#[test]
fn every_save_of_the_first_release_is_found() {
    let Some(scratch) = &left_by("saves-v1") else {
        return;
    };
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

/// The same of 4aca7a2, whose records have notes.
#[test]
fn every_save_of_the_second_release_is_found() {
    let Some(scratch) = &left_by("saves-v2") else {
        return;
    };
    // It was played with a dot file beside its folder, which is no longer one of a game's files.
    scratch.write("dotted/.env", "secret");
    let games = "quest-2 quest-1 quest-2 SINGLE.COM INSTALL.COM chosen dotted";
    for game in games.split(' ') {
        play(scratch, game).prints(game);
    }
    play(scratch, "moved --folder a/b").prints("moved");
    play(scratch, "moved").prints("moved");
}

#[test]
fn a_write_that_dos_calls_successful_is_kept() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    let lines = "@echo off\r\nif exist RESCUED\\GAME\\SAVE FOUND\r\nif errorlevel 7 goto end\r\n\
                 md Y:\\GAME\r\necho 1>Y:\\GAME\\SAVE\r\nif exist D:\\NUL FOUND\r\n:end\r\n";
    scratch
        .write("g/GO.BAT", lines)
        .write("g/FOUND.COM", exit_code(7));
    play(scratch, "g --start GO")
        .exits(0)
        .says(r"now in C:\RESCUED");
    play(scratch, "g --start GO").exits(7);
}

#[test]
fn a_rescued_file_replaces_no_other_and_waits_for_room() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    scratch.write("g/GO.BAT", "@echo %1>Y:\\SAVE\r\n");
    for word in ["one", "two"] {
        play(scratch, &format!("g --start GO -- {word}")).exits(0);
    }
    let c = saves(scratch, "g");
    assert_eq!(fs::read(c.join("RESCUED/SAVE")).unwrap(), b"one\r\n");
    assert_eq!(fs::read(c.join("RESCUED.2/SAVE")).unwrap(), b"two\r\n");

    // A killed run of another game, whose C: cannot be made for now.
    scratch
        .write("data/pokets/run-killed/lock", "")
        .write("data/pokets/run-killed/ours", "blocked/files")
        .write("data/pokets/run-killed/scratch/SAVE", "three")
        .write("data/pokets/blocked", "");
    play(scratch, "g --start GO").exits(0);
    fs::remove_file(scratch.path("data/pokets/blocked")).unwrap();
    play(scratch, "g --start GO").exits(0);
    assert_eq!(
        scratch.read("data/pokets/blocked/files/RESCUED/SAVE"),
        b"three"
    );
    assert!(run_folders(scratch).is_empty());
}
