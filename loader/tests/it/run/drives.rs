//! A game gets the drives and the commands that it came with.

use std::fs;

use super::programs::*;
use super::saves::play;
use crate::support::Scratch;

fn with_fixtures() -> Option<Scratch> {
    let scratch = with_dosbox()?;
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/drives");
    for file in fs::read_dir(fixtures).unwrap().map(Result::unwrap) {
        scratch.write(
            file.file_name().to_str().unwrap(),
            fs::read(file.path()).unwrap(),
        );
    }
    Some(scratch)
}

/// Each of these programs fails if its drive, its driver or its folder is missing.
#[test]
fn bundles_and_floppies_run_as_their_own_files_say() {
    let Some(scratch) = &with_fixtures() else {
        return;
    };
    for (game, words) in [
        ("drive-a.dosz", ""),
        ("drive-d.dosz", ""),
        ("mount-in-bat.zip", ""),
        ("driver.dosz", ""),
        ("loadfix.dosz", ""),
        ("shop.zip", "/T"),
        ("yml.dosz", "episode 2"),
        ("autoboot.dosz", "found"),
        ("label.img", ""),
        ("two-floppies.zip", ""),
        ("install-a.img", "installer"),
        ("install-a.img", "this is WALK"),
        ("sands.zip --start INSTALL", "now type SANDS"),
        ("sands.zip", "ADLIB"),
    ] {
        let said = play(scratch, game).exits(0).says(words).text();
        assert!(
            !said.contains("warning") && !said.contains("not permitted"),
            "{said}"
        );
    }
    for game in ["drive-d.dosz", "label.img --cycles max"] {
        scratch.pokets(&format!("embed {game} -fo g.gif")).exits(0);
        play(scratch, "g.gif").exits(0);
    }
    scratch.pokets("verify g.gif --same-as label.img").exits(0);
}

#[test]
fn what_is_written_to_any_drive_is_kept_and_nothing_outside_is_mounted() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    let script = "[autoexec]\nmount c hd\nmount y saves\nmount e ..\nmount f /\ny:\n\
        if exist e:\\OUTSIDE goto leak\nif exist f:\\etc\\passwd goto leak\nc:\\count\nexit\n:leak\nc:\\leak";
    scratch
        .write("OUTSIDE", "")
        .write("g/dosbox.conf", script)
        .write("g/hd/COUNT.COM", count("RUNS"))
        .write("g/hd/LEAK.COM", exit_code(66))
        .write("g/saves/README", "")
        .write("g/TOOL.COM", own_name());
    play(scratch, "g")
        .exits(1)
        .says(r#"".." is not mounted, as it lies outside"#);
    scratch.pokets("embed g -o g.gif").exits(0).says("outside");
    play(scratch, "g.gif").exits(2).says("outside");
    assert!(saves(scratch, "g").join("SAVES/RUNS").exists());
    play(scratch, "g --start leak").exits(66);
    play(scratch, "g --start tool").prints(r"W:\TOOL.COM");
}

#[test]
fn the_image_of_a_cd_is_mounted() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    let record = |sector: u32, size: u32, flags: u8, name: &[u8]| {
        let both = |number: u32| [number.to_le_bytes(), number.to_be_bytes()].concat();
        let (start, end) = (
            [33 + name.len() as u8, 0],
            [flags, 0, 0, 1, 0, 0, 1, name.len() as u8],
        );
        [&start[..], &both(sector), &both(size), &[0; 7], &end, name].concat()
    };
    let mut iso = vec![0; 20 * 2048];
    for (at, bytes) in [
        (16 * 2048, b"\x01CD001\x01".to_vec()),
        (16 * 2048 + 156, record(18, 2048, 2, b"\0")),
        (
            18 * 2048,
            [record(18, 2048, 2, b"\0"), record(19, 5, 0, b"SEVEN.COM;1")].concat(),
        ),
        (19 * 2048, exit_code(7).into()),
    ] {
        iso[at..][..bytes.len()].copy_from_slice(&bytes);
    }
    let cue = "FILE \"My Game.bin\" BINARY\n  TRACK 01 MODE1/2048\n    INDEX 01 00:00:00\n";
    scratch
        .write("g/cd/My Game.bin", iso)
        .write("g/cd/game.cue", cue);
    for image in ["cd/game.cue", r#""C:\CD\MYGAME~1.BIN""#] {
        scratch.write(
            "g/dosbox.conf",
            format!("[autoexec]\nmount c .\nimgmount d {image} -t iso\nd:\nseven"),
        );
        play(scratch, "g").exits(7);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_installer_is_given_the_next_floppy() {
    let Some(scratch) = &with_fixtures() else {
        return;
    };
    if crate::support::program(&["script"], &["--version"]).is_none() {
        return;
    }
    scratch.pokets("embed two-floppies.zip -o g.gif").exits(0);
    scratch.pokets("extract g.gif --unpack g").exits(0);
    play(scratch, "g/RACE2.IMG g/RACE1.IMG")
        .exits(0)
        .says("Floppy 1 of 2");

    let install = "@echo off\r\nif not exist a:race.com exit\r\necho.>ASKED\r\n\
        :wait\r\nif not exist a:tracks.dat goto wait\r\nif exist a:race.com exit\r\nseven";
    scratch
        .write("g/INSTALL.BAT", install)
        .write("g/SEVEN.COM", exit_code(7));
    let typist =
        "for n in $(seq 600); do [ -e data/pokets/games/*/files/ASKED ] || sleep 0.1; done; echo";
    let line = r#"script -qec '"$POKETS" run g --headless --start install' /dev/null"#;
    scratch
        .shell(&format!("({typist}) | {line}"))
        .exits(7)
        .says("Floppy 2 of 2");
}

#[test]
#[cfg(target_os = "linux")]
fn the_folder_of_a_lone_program_is_offered_and_never_taken_unasked() {
    use super::saves::at_a_terminal;
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    if crate::support::program(&["script"], &["--version"]).is_none() {
        return;
    }
    scratch
        .write("k/K.COM", count("RUNS"))
        .write("k/RUNS", "12345");
    at_a_terminal(scratch, r"y\n", "run k/K.COM --headless").exits(6);
    at_a_terminal(scratch, r"n\n", "run k/K.COM --headless").exits(1);
    at_a_terminal(scratch, r"y\n", "embed k/K.COM -o yes.gif").says("starts K.COM");
    let ran = scratch.pokets("embed k/K.COM -o no.gif").exits(0);
    ran.says("pokets embed k --start K.COM -o no.gif");
    scratch.pokets("extract no.gif -o -").prints(count("RUNS"));
    scratch
        .write("art/K.COM", count("RUNS"))
        .write("art/TITLE.BMP", "BM");
    play(scratch, "art/K.COM").says("pokets run art --start K.COM");
    let ran = scratch.pokets("verify no.gif --same-as art");
    ran.exits(1).says(r#""TITLE.BMP" is missing"#);
}
