//! Cartridges: whole games in a picture.

use std::fs;

use image::ImageFormat;
use pokets_loader::cartridge::Cartridge;

use crate::run::programs::*;
use crate::support::{Scratch, encoded, program, scene};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let files = files
        .iter()
        .map(|&(path, bytes)| (path.into(), bytes.into()));
    Cartridge::from_files("", files).unwrap().to_zip().unwrap()
}

/// Replaces some bytes wherever they occur.
fn forged(mut zip: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = zip.windows(old.len()).position(|found| found == old) {
        zip[at..][..new.len()].copy_from_slice(new);
    }
    zip
}

fn with_game() -> Scratch {
    let scratch = Scratch::new();
    scratch
        .write("game/play.com", count(r"data\runs"))
        .write("game/SETUP.EXE", exit_with(9))
        .write("game/data/runs", "1234")
        .write("game/data/read me first.txt", "Enjoy");
    fs::create_dir(scratch.path("game/SAVES")).unwrap();
    scratch
}

#[test]
fn a_folder_goes_into_every_layout_and_comes_back() {
    let scratch = with_game();
    scratch.write("cover.png", encoded(scene(200, 200), ImageFormat::Png));
    for (name, options) in [
        ("classic", ""),
        ("hidden", "--cover cover.png"),
        ("sturdy", "--layout sturdy"),
    ] {
        let ran = scratch.pokets(&format!("embed game -o {name}.gif {options}"));
        ran.exits(0).says("starts play.com").says("README~1.TXT");
        let ran = scratch.pokets(&format!("extract {name}.gif --unpack {name}"));
        ran.exits(0).says("4 files");
        scratch.shell(&format!("diff -r game {name}")).exits(0);
    }
    // Neither dates nor an earlier picture in the folder change the bytes.
    scratch.pokets("extract hidden.gif").exits(0);
    let again =
        r#"cd game; touch -t 200001010000 *; for n in 1 2; do "$POKETS" embed . -fo p.gif; done"#;
    scratch.shell(again).exits(0);
    let ran = scratch.pokets("extract game/p.gif -o -");
    ran.exits(0).prints(scratch.read("game.zip"));
    if program(&["unzip"], &["-v"]).is_some() {
        let ran = scratch.shell("unzip -q game.zip -d unzipped; diff -r hidden unzipped");
        ran.exits(0);
    }
}

#[test]
#[cfg(unix)]
fn a_picture_holds_the_game_and_nothing_else() {
    let scratch = with_game();
    scratch
        .write("game/.env", "KEY=1")
        .write("game/.venv/pyvenv.cfg", "")
        .write("game/me.png", encoded(scene(200, 200), ImageFormat::Png))
        .shell("ln -s /usr/bin/env game/.venv/python")
        .exits(0);
    let ran = scratch.pokets("embed game --cover ./game/me.png -o g.gif");
    ran.exits(0)
        .says(r#"left out of the picture: ".env", ".venv/", "me.png""#);
    scratch.pokets("extract g.gif --unpack out").exits(0);
    let ran = scratch.shell("LC_ALL=C ls -A out");
    ran.prints("SAVES\nSETUP.EXE\ndata\nplay.com\n");
}

#[test]
fn inspect_lists_the_files_and_the_start() {
    let scratch = with_game();
    scratch.write("game/GO.EXE", exit_with(0));
    let ran = scratch.pokets("embed game -o game.gif").exits(2);
    ran.says(r#""play.com", "GO.EXE""#).says("--start");
    let ran = scratch.pokets("embed game -o game.gif --start PLAY.COM --cycles 500");
    ran.exits(0);
    let ran = scratch.pokets("inspect game.gif").exits(0);
    ran.says("Starts      play.com").says("4  data/runs");
    let json = &scratch.pokets("inspect --json game.gif").json()["cartridge"];
    assert_eq!(json["start"], "play.com");
    assert_eq!(json["settings"]["cycles"], "500");
    assert_eq!(json["files"][0]["path"], "GO.EXE");
}

#[test]
fn any_zip_comes_back_byte_for_byte() {
    let scratch = Scratch::new();
    let game = zip(&[("xx/A.COM", HANG)]);
    let hostile = forged(game.clone(), b"xx/", b"../");
    for zip in [zip(&[("notes", b"")]), game[..40].into(), hostile, game] {
        let ran = scratch.write("a.zip", &zip).pokets("embed a.zip -fo a.gif");
        ran.exits(0);
        scratch.pokets("extract a.gif -o -").exits(0).prints(zip);
    }
}

#[test]
fn a_failed_unpack_leaves_nothing() {
    let scratch = Scratch::new();
    let good = zip(&[("A.COM", HANG), ("xx/B", &[7; 0x1234])]);
    let size = 0x1234_u32.to_le_bytes();
    for (old, new, status, why) in [
        (&b"xx/"[..], &b"../"[..], 2, "leave the game's folder"),
        (&size, &[1, 0, 0, 0x10], 2, "256 MiB"),
        (&size, &[9, 0, 0, 0], 2, "larger than it claims"),
        (&size, &[0, 0, 1, 0], 1, "damaged"),
    ] {
        scratch.write("a.zip", forged(good.clone(), old, new));
        let ran = scratch.pokets("embed a.zip -fo a.gif");
        ran.exits(0).says("will not run");
        for command in ["extract a.gif --unpack out", "run --headless a.zip"] {
            scratch.pokets(command).exits(status).says(why);
            assert_eq!(scratch.files(), ["a.gif", "a.zip"]);
        }
    }
}

#[test]
#[cfg(unix)]
fn links_are_neither_packed_nor_followed() {
    let scratch = with_game();
    scratch.pokets("embed game -o game.gif").exits(0);
    scratch
        .write("out/MINE", "mine")
        .write("elsewhere/file", "safe")
        .shell("ln -s ../elsewhere out/data; ln -s ../elsewhere/file out/play.com")
        .exits(0);
    scratch.pokets("embed out -o o.gif").exits(2).says("link");
    let ran = scratch.pokets("extract game.gif --unpack out");
    ran.exits(2).says("--force");
    let ran = scratch.pokets("extract game.gif --unpack out --force");
    ran.exits(2).says("in the way");
    assert_eq!(scratch.path("out").read_dir().unwrap().count(), 3);

    fs::remove_file(scratch.path("out/data")).unwrap();
    scratch.pokets("extract game.gif --unpack out -f").exits(0);
    assert_eq!(scratch.read("out/play.com"), scratch.read("game/play.com"));
    assert_eq!(scratch.read("out/MINE"), b"mine");
    assert_eq!(scratch.read("elsewhere/file"), b"safe");
}

#[test]
fn a_forced_unpack_replaces_names_in_any_case() {
    let scratch = Scratch::new();
    scratch.write("a.zip", zip(&[("A.DAT", b"new"), ("D/B.DAT", b"new")]));
    scratch.pokets("embed a.zip -o a.gif").exits(0);
    for old in ["out/a.dat", "out/A.dat", "out/d/b.dat", "out/d/mine"] {
        scratch.write(old, "old");
    }
    scratch.pokets("extract a.gif --unpack out -f").exits(0);
    let ran = scratch.shell("grep -r . out | LC_ALL=C sort");
    ran.prints("out/A.DAT:new\nout/d/B.DAT:new\nout/d/mine:old\n");
}

#[test]
fn a_folder_its_zip_and_its_picture_are_one_game() {
    if with_dosbox().is_none() {
        return;
    }
    let scratch = with_game();
    scratch.pokets("embed game -o game.gif").exits(0);
    scratch.pokets("extract game.gif").exits(0);
    for (runs, form) in (5..).zip(["game", "game.gif", "game.zip"]) {
        let ran = scratch.pokets(&format!("run --headless {form}"));
        ran.exits(runs);
    }
    let ran = scratch.pokets("run --headless game.gif --start setup.exe");
    ran.exits(9);
    assert_eq!(scratch.read("game/data/runs"), b"1234");
    let runs = saves(&scratch, "game.gif").join("DATA/RUNS");
    assert_eq!(fs::read(runs).unwrap().len(), 7);
}

#[test]
#[cfg(target_os = "linux")]
fn names_in_a_dos_code_page_stay_apart() {
    let scratch = Scratch::new();
    let game = zip(&[("GO.COM", HANG), ("x1x.TXT", b"1"), ("x2x.TXT", b"2")]);
    let game = forged(
        forged(game, b"x1x", b"\x84\x84\x84"),
        b"x2x",
        b"\x94\x94\x94",
    );
    scratch.write("a.zip", game);
    let folder =
        r"mkdir g; touch g/GO.COM; for n in 204 224; do echo >g/$(printf \\$n\\$n\\$n).TXT; done";
    scratch.shell(folder).exits(0);
    scratch.write("g/GO.COM", HANG);
    for game in ["a.zip", "g"] {
        let ran = scratch.pokets(&format!("embed {game} -fo a.gif"));
        ran.exits(0).says("DOS cannot spell \"äää.TXT\"");
        let ran = scratch.pokets(&format!("extract a.gif --unpack {game}-out"));
        ran.exits(0).says("3 files");
        assert!(scratch.path(&format!("{game}-out/ööö.TXT")).exists());
    }
}

#[test]
fn a_batch_file_cannot_hide_a_failure() {
    let Some(scratch) = with_dosbox() else { return };
    scratch
        .write("g/BIG.EXE", too_big())
        .write("g/GOOD.EXE", exit_with(0))
        .write("g/SEVEN.EXE", exit_with(7));
    for (batch, status, words) in [
        ("GOOD\r\nBIG\r\nGOOD", 2, "not enough memory"),
        ("loadfix BIG", 2, "not enough memory"),
        ("loadfix SEVEN\r\nloadfix -f", 7, ""),
        ("MISSING", 0, "started no program"),
    ] {
        let ran = scratch
            .write("g/GO.BAT", batch)
            .pokets("run --headless g --start GO");
        ran.exits(status).says(words);
    }
}

#[test]
fn a_batch_file_has_output_arguments_and_an_errorlevel() {
    let Some(scratch) = with_dosbox() else { return };
    let batch =
        "type ONCE\r\ndel ONCE\r\nECHO1 quiet >NUL\r\nECHO1 %1\r\nSEVEN\r\nexit\r\nECHO1 no";
    scratch
        .write("g/README", "")
        .write("g/my 100%/GO.BAT", batch)
        .write("g/my 100%/ONCE", "first")
        .write("g/my 100%/ECHO1.COM", ECHO)
        .write("g/my 100%/SEVEN.EXE", exit_with(7));
    let go = || {
        scratch
            .pokets("run --headless g --start GO.BAT -- a")
            .exits(7)
    };
    go().prints("first a");
    // What the game deleted stays deleted.
    assert!(!go().text().contains("first"));
}

#[test]
fn a_strangers_files_are_no_commands() {
    let Some(scratch) = with_dosbox() else { return };
    scratch.write("g/dosbox.conf", "[autoexec]\nmount f .\nmd f:\\pwned\n");
    for name in ["CONFIG.COM", "MOUNT.COM", "AGENT.COM", "CALL.COM"] {
        scratch.write(&format!("g/{name}"), exit_code(66));
    }
    for name in ["AUTOEXEC.BAT", "RUN.BAT"] {
        scratch.write(&format!("g/{name}"), "Z:\\MOUNT F .\r\nmd F:\\PWNED\r\n");
    }
    let starts = ["ECHO.COM", "%PATH%.COM", "@A&B^(1).COM"];
    for start in starts {
        scratch.write(&format!("g/{start}"), own_name());
    }
    for start in starts {
        let ran = scratch.pokets(&format!("run --headless g --start {start}"));
        ran.exits(0).prints(format!(r"C:\{start}"));
    }
    let ran = scratch.pokets("run --headless g --start RUN.BAT");
    ran.says("not permitted");
    assert!(!scratch.path("data/pokets/PWNED").exists());
}
