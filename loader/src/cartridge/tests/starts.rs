//! What starts, with what, and where the game lies.

use super::{fails, named};
use crate::cartridge::{Cartridge, Choices, Error, Settings};

/// Each file is `PATH:KiB` or `PATH=text`, with `;` for a line break.
fn game(name: &str, files: &str) -> Cartridge {
    let files = files.split(", ").map(|file| match file.split_once('=') {
        Some((path, text)) => (path.into(), text.replace(';', "\r\n").into()),
        None => {
            let (path, size) = file.split_once(':').unwrap_or((file, "1"));
            (
                path.into(),
                vec![0xC3; size.parse::<usize>().unwrap() << 10],
            )
        }
    });
    Cartridge::from_files(name, files).unwrap()
}

/// The start, or the list that the player is offered.
fn outcome(game: &Cartridge) -> String {
    match game.start(None) {
        Err(Error::NoStart { candidates }) => format!("ask {}", candidates.join(" ")),
        start => start.unwrap().path().to_owned(),
    }
}

#[test]
fn the_signs_of_a_start() {
    for (name, files, expected) in [
        ("moon-1.2", "MOON.COM:2, BIG.COM:60", "MOON.COM"),
        ("x", "moon/MOON.COM:2, moon/BIG.COM:60", "moon/MOON.COM"),
        ("Full Moon", "FM.COM:20, MUSIC.COM:30", "FM.COM"),
        ("x", "A.COM:5, B.COM:50", "B.COM"),
        ("x", r"1.BAT=D:\GAMES\A.COM, A.COM:50", "A.COM"),
        ("ab", "AB.COM:50, AB.EXE:50", "AB.COM"),
        ("x", "A.COM=runs b.exe, B.EXE:50", "ask A.COM B.EXE"),
        (
            "Grand Prix",
            "GP.COM:2, GPEGA.COM:60, GPCGA.COM:50",
            "GP.COM",
        ),
        (
            "moonbase",
            "MOON.BAT=moonbase vga, MOONBASE.COM:50",
            "MOON.BAT",
        ),
        ("x", "A.COM:50, OLD/A.COM:50", "A.COM"),
        (
            "x",
            "A.COM:20, B.COM:30, READ.ME=To play type;'a.com'.",
            "A.COM",
        ),
        ("x", "SETUP.BAT=moon /c, MOON.COM", "MOON.COM"),
        (
            "x",
            "MOON.COM:50, MOONG.BAT=ultramid;moon, ULTRAMID.COM",
            "MOON.COM",
        ),
        ("x", "A.COM:20, B.COM:30", "ask B.COM A.COM"),
        ("x", "A.COM=1, B.COM=123456789", "ask B.COM A.COM"),
        (
            "keen",
            "KEEN1.COM:50, KEEN2.COM:55",
            "ask KEEN2.COM KEEN1.COM",
        ),
        ("x", "A.COM:5, MAPEDIT.COM:50, AHELP.COM:50", "A.COM"),
        ("network", "NETWORK.COM:5, B.COM:5", "NETWORK.COM"),
        ("x", "SETTLERS.COM, SETUP.COM", "SETTLERS.COM"),
        ("x", "GO.BAT=@echo off;ENGINE /L, ENGINE.COM:50", "GO.BAT"),
        ("x", "A.BAT=cd bin;if exist x lh B, BIN/B.COM:50", "A.BAT"),
        (
            "x",
            "A.BAT=dos4gw b.com, B.COM:9, C.COM:9, DOS4GW.COM",
            "A.BAT",
        ),
        ("moon", "MOON.COM:9, CHEAT.BAT=moon /god", "MOON.COM"),
        ("x", "A.COM, FIX.BAT=del A.CFG;echo Now type A", "A.COM"),
        (
            "x",
            "SB.BAT=A 1, GUS.BAT=A 2, A.COM",
            "ask GUS.BAT SB.BAT A.COM",
        ),
        ("x", "A.COM:2, OLD.EXE=", "A.COM"),
        (
            "x",
            "INSTALL.COM, SETUP.COM, ORDER.BAT=type x",
            "INSTALL.COM",
        ),
        ("x", "INSTALL.BAT=unpack x.1, UNPACK.COM:30", "INSTALL.BAT"),
        ("x", "INSTALL.COM:60, A.COM:2", "A.COM"),
        ("x", "CWSDPMI.COM, A.DAT", "ask CWSDPMI.COM"),
        ("Moon (1991)", "MOON.COM:2, BIG.COM:60", "MOON.COM"),
        ("x", "GO.BAT=setup, SETUP.COM:9, A.COM", "A.COM"),
    ] {
        assert_eq!(outcome(&game(name, files)), expected, "{files}");
    }
}

#[test]
fn a_batch_file_that_only_installs_is_an_installer() {
    let game = game("x", "GO.BAT=@echo off;install, INSTALL.COM, A.1");
    assert!(game.start(None).unwrap().is_installer());
}

#[test]
fn a_broken_game_is_not_passed_over_for_its_set_up() {
    fails(game("x", "A.EXE=, SETUP.COM").start(None), "empty");
}

#[test]
fn a_self_extractor_is_known_by_the_archive_behind_its_code() {
    let header = [0x5A4D_u16, 32, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    for (tail, expected) in [("PK\x03\x04", true), ("..-lh5-", true), ("maps", false)] {
        let exe = [header.map(u16::to_le_bytes).as_flattened(), tail.as_bytes()].concat();
        let game = Cartridge::from_files("x", [("A.EXE".to_owned(), exe)]).unwrap();
        assert_eq!(game.start(None).unwrap().is_installer(), expected);
    }
}

#[test]
fn other_players_files_give_the_start_and_settings() {
    for (files, expected) in [
        (r"AUTOBOOT.DBP=C:\G\B.COM;120", "start=G/B.COM"),
        (
            ".jsdos/dosbox.conf=[cpu];cycles=fixed 5000;[autoexec];mount c .;c:;cd G;B.COM -fast >nul;exit",
            "arguments=-fast cycles=5000 start=G/B.COM",
        ),
        (
            r#"DOSBox.conf=[dosbox];machine=CGA # old;captures=/etc;start=A.COM;[cpu];cycles=max 80%;[AUTOEXEC];@mount c ".";mouse;call b"#,
            "cycles=max machine=cga start=G/B.COM",
        ),
        (
            r#"DOSBOX.BAT=config -set "cpu cycles=700";memsize 8;G\B/x %1"#,
            "arguments=/x cycles=700 memsize=8 start=G/B.COM",
        ),
        ("DOSBOX.BAT=mouse;A", "start=A.COM"),
        ("DOSBOX.BAT=mount c .;mouse;A", "start=A.COM"),
        ("dosbox.conf=[autoexec];A;B", ""),
        ("dosbox.conf=[autoexec];mouse;missing.exe", ""),
        ("dosbox.conf=[autoexec];mouse /r2", ""),
        ("dosbox.conf=[autoexec];setup, SETUP.COM", ""),
        (
            "dosbox.conf=[autoexec];rtm main, RTM.COM, MAIN.DAT",
            "arguments=main start=RTM.COM",
        ),
        (
            "dosbox.conf=cycles=500;ems=false;[autoexec];B 1, POKETS.INI=start=A.COM;cycles=600",
            "cycles=600 ems=false start=A.COM",
        ),
        (
            "dosbox.conf=[autoexec];B 1, POKETS.INI=arguments=2",
            "arguments=2 start=G/B.COM",
        ),
    ] {
        let game = game("x", &format!("A.COM, G/B.COM, MOUSE.COM, {files}"));
        let settings = game.settings().unwrap();
        let found = Vec::from_iter(settings.iter().map(|(key, value)| format!("{key}={value}")));
        assert_eq!(found.join(" "), expected, "{files}");
        assert!(game.warnings().is_empty(), "{files}");
    }
}

#[test]
fn what_is_not_taken_from_a_configuration_is_named() {
    let game = game(
        "x",
        "A.COM, dosbox.conf=machine=cga mount, old/dosbox.conf=cycles=500",
    );
    assert_eq!(game.settings().unwrap(), Settings::default());
    let warnings = format!(
        "{:?}",
        Vec::from_iter(game.warnings().iter().map(ToString::to_string))
    );
    assert!(warnings.contains("machine is one of") && warnings.contains("old/dosbox.conf"));

    for (script, words) in [
        ("boot disk.img;A", "cannot be booted"),
        ("mount c ./other;c:;A", "no such folder"),
        (&format!("A {}", "q ".repeat(50_000)), "4000 characters"),
    ] {
        let game = self::game("x", &format!("A.COM, dosbox.conf=[autoexec];{script}"));
        assert_eq!(game.settings().unwrap().arguments(), "");
        assert!(game.warnings()[0].to_string().contains(words), "{script}");
    }
}

#[test]
fn arguments_and_a_folder_are_stored_as_they_were_given() {
    for arguments in ["", r#""a b" c"#, r#""a b""#, "/a ;b #c", r##""a" #b"##] {
        let mut settings = Settings::default();
        settings.set("arguments", arguments).unwrap();
        settings.set("folder", "c:/games/keen/").unwrap();
        let game = game("x", "x/A.COM").with_settings(settings);
        let packed = game.pack(&Choices::default()).unwrap();
        let game = Cartridge::from_payload(&packed.payload).unwrap();
        assert_eq!(game.settings().unwrap().arguments(), arguments);
        assert_eq!(game.home().unwrap(), "GAMES/KEEN");
    }
    for folder in [
        "..",
        "a/../..",
        "D:/X",
        "long name",
        "NUL",
        "",
        &"A/".repeat(30),
    ] {
        fails(Settings::default().set("folder", folder), "DOS names");
    }
    fails(
        Settings::default().set("arguments", "a>b"),
        "cannot contain",
    );
    fails(
        named("x", &[("POKETS.INI", "arguments=a|b")])
            .unwrap()
            .settings(),
        "line 1",
    );
}

#[test]
fn a_game_keeps_its_folder_when_its_files_name_it() {
    for (name, files, expected) in [
        ("x", r"CAVES/A.COM=\caves\a.dat", "CAVES"),
        ("caves", r"A.COM, A.CFG=path=C:\CAVES", "CAVES"),
        ("caves", r"A.COM, GO.BAT=cd\caves;a", "CAVES"),
        (
            "x",
            r"GAMES/CAVES/A.COM=C:\GAMES\CAVES\A.DAT",
            "GAMES/CAVES",
        ),
        ("caves", r"A.COM=\CAVES.DAT", ""),
        ("z", r"A.COM, NOISE.RAW=[[\Z\ZZ", ""),
        ("caves", r"A.COM=D:\CAVES\A.C C:\SRC\CAVES\A.C", ""),
        ("caves", r"A.COM, README.1=Put it in C:\CAVES\", ""),
        ("caves", r"A.COM=\CAVES\A.DAT, CAVES/A.DAT", ""),
        ("caves", r"A.COM=\CAVES\ C:\A.DAT, A.DAT", ""),
        (
            "caves",
            r"INSTALL.BAT=copy A.1 \CAVES\A.COM, A.1=\CAVES\A.DAT",
            "",
        ),
        ("caves", r"A.COM=\CAVES\A.DAT, POKETS.INI=folder=\", ""),
    ] {
        assert_eq!(game(name, files).home().unwrap(), expected, "{files}");
    }
}
