//! A game's own commands and drives, as the plan has them.

use std::convert::Infallible;

use super::floppies::floppy;
use super::{archives::open, fails, named, raw_zip};
use crate::cartridge::{Cartridge, Fingerprint};
use crate::launch::{Drive, Host, Plan, Request, Saves, Stored, Version};

/// A few programs and folders, and `files` with `;` for a line break.
fn game(files: &[(&str, &str)]) -> Cartridge {
    let usual = ["A.COM", "BIN/B.COM", "MOUSE.COM", "My CD/1.FLI"].map(|path| (path, "\u{1}"));
    let files = (usual.iter().chain(files))
        .map(|&(path, text)| (path.into(), text.replace(';', "\n").into()));
    Cartridge::from_files("x", files).unwrap()
}

fn plan(game: &Cartridge, request: &Request) -> Plan {
    Plan::new(game, &Saves::find(game, &[]).unwrap(), request).unwrap()
}

fn commands(plan: &Plan) -> Vec<String> {
    plan.commands(|drive| format!("{drive:?}"))
}

/// The game's mounts, and then its lines.
fn outline(plan: &Plan) -> String {
    let mounts = commands(plan)
        .into_iter()
        .filter(|it| it.contains("Game") || it.contains("Unseen"));
    let batch = String::from_utf8_lossy(&plan.scratch.last().unwrap().1).replace(r"Y:\BIN\", "");
    let lines = batch.lines().skip(1).filter(|line| *line != ":pokets_end");
    Vec::from_iter(mounts.chain(lines.map(|line| line.trim().to_owned()))).join(";")
}

#[test]
fn a_script_runs_as_it_is_written_after_its_mounts() {
    for (script, expected) in [
        (
            "mount c .;c:;set L=3;lh mouse;loadfix A %L%",
            "mount C Game;DRIVE-C.COM;set L=3;lh mouse;loadfix A %L%",
        ),
        (
            r"BIN\B >nul;if errorlevel 1 exit",
            r"mount C Game;BIN\B >nul;if errorlevel 1 goto pokets_end",
        ),
        ("mount c bin;B", "mount C Game/BIN;B"),
        (r"path c:\bin;B", r"mount C Game;path c:\bin;B"),
        (
            r#"@MOUNT D: ".\my cd" -T CDROM -label "A B";A"#,
            r#"mount C Game;mount D Game/MYCD~1 -t cdrom -label "A B";A"#,
        ),
        (
            "mount c . -freesize 90;mount c bin -t overlay;A",
            "mount C Game -freesize 90;A",
        ),
        (
            r#"config -set "dosbox captures=/";cycles=500;A"#,
            "mount C Game;A",
        ),
        ("command /c A /x", "mount C Game;command /c A /x"),
        (
            r"subst d: c:\bin;subst e: /d;A",
            "mount C Game;mount D Game/BIN;A",
        ),
        // It starts nothing, and then it would not find its program.
        ("mouse", r"mount C Game;mouse;DRIVE-C.COM;cd \;C:\A.COM"),
        (
            "mount c /games/bin;B /x",
            r"mount C Game;cd \BIN;C:\BIN\B.COM /x",
        ),
    ] {
        let game = game(&[
            ("dosbox.conf", &format!("[autoexec];{script}")),
            ("A.TXT", "type A"),
        ]);
        assert_eq!(outline(&plan(&game, &Request::default())), expected);
    }
}

#[test]
fn our_settings_and_the_options_beat_a_script() {
    let [sole, menu] = ["mouse;lh A 1", r"choice;A;BIN\B"].map(|it| format!("[autoexec];{it}"));
    for (script, ini, start, arguments, expected) in [
        (&sole, "", None, "2", "mouse;lh A 2"),
        (&sole, "arguments=3", None, "", "mouse;lh A 3"),
        (&sole, "start=a", None, "", "mouse;lh A 1"),
        (&sole, "start=b", None, "", r"cd \BIN;C:\BIN\B.COM"),
        (&sole, "folder=x", None, "", r"cd \X;C:\X\A.COM 1"),
        (&menu, "", None, "", r"choice;A;BIN\B"),
        (&menu, "", Some("b"), "", r"cd \BIN;C:\BIN\B.COM"),
    ] {
        let game = game(&[("dosbox.conf", script), ("POKETS.INI", ini)]);
        let request = Request {
            start,
            arguments: &Vec::from_iter(arguments.split_whitespace().map(Into::into)),
            ..Request::default()
        };
        assert_eq!(
            outline(&plan(&game, &request)),
            format!("mount C Game;{expected}")
        );
    }
}

#[test]
fn naming_the_program_that_a_script_starts_keeps_its_drivers() {
    let script = ("dosbox.conf", r"[autoexec];BIN\B;X /a;A");
    for (file, arguments) in [
        (("POKETS.INI", "start=x"), "/a"),
        (("POKETS.INI", "arguments=/z"), "/z"),
        (("DOS.YML", r"run_path: C:\X.COM"), "/a"),
        (("AUTOBOOT.DBP", r"C:\X.COM /b"), "/b"),
    ] {
        let game = game(&[script, ("X.COM", "\u{2}"), file]);
        let expected = format!(r"mount C Game;BIN\B;X {arguments};A");
        assert_eq!(outline(&plan(&game, &Request::default())), expected);
    }
    let menu = game(&[("dosbox.conf", r"[autoexec];choice;if errorlevel 2 A;BIN\B")]);
    let notice = plan(&menu, &Request::default()).notice;
    assert_eq!(notice.unwrap(), "Running the commands of dosbox.conf.");
}

#[test]
fn a_program_on_a_cd_starts_and_gets_its_arguments() {
    let request = Request {
        arguments: &["two".into()],
        ..Request::default()
    };
    for file in [
        ("DOS.YML", r"run_mount: C:\G.ISO;run_path: D:\GO\PLAY.COM"),
        (
            "dosbox.conf",
            r"[autoexec];imgmount d g.iso;D:;cd \GO;PLAY.COM one",
        ),
    ] {
        let outline = outline(&plan(&game(&[file, ("G.ISO", "\0")]), &request));
        assert!(
            outline.ends_with(r"DRIVE-D.COM;cd \GO;PLAY.COM two"),
            "{outline}"
        );
    }
    let game = game(&[
        ("dosbox.conf", "[autoexec];imgmount d g.iso h.iso;A"),
        ("G.ISO", "\0"),
    ]);
    let warnings = plan(&game, &request).warnings;
    assert!(
        warnings[0].contains(r#""h.iso" is not mounted"#),
        "{warnings:?}"
    );
}

#[test]
fn a_batch_file_that_was_written_here_gets_its_drives() {
    let (game, text) = (game(&[]), b"mount d bin\r\nA");
    let mut saves = Saves::find(&game, &[]).unwrap();
    let batch = Stored {
        store: saves.version.key().into(),
        path: "GO.BAT".into(),
        fingerprint: Fingerprint::of(text),
        modified: 1,
    };
    saves.see(&batch, text);
    saves.remember(r"C:\GO.BAT");
    let outline = outline(&Plan::new(&game, &saves, &Request::default()).unwrap());
    assert!(outline.contains("mount D Game/BIN;"), "{outline}");
}

#[test]
fn a_disk_for_saves_is_not_the_first_and_every_disk_tells_games_apart() {
    let set = |files: [(&str, Vec<u8>); 2]| {
        Cartridge::from_files("x", files.map(|(name, image)| (name.into(), image))).unwrap()
    };
    let mut data = floppy();
    let name = memchr::memmem::find(&data, b"A       COM").unwrap();
    data[name..][..11].copy_from_slice(b"A       DAT");
    let game = set([("Disk 1.img", floppy()), ("A save disk.img", data)]);
    assert!((game.on_drive().iter()).any(|it| it.dos_path() == "FLOPPY.001/GAME/A.COM"));

    let mut other = floppy();
    other[8 * 512] ^= 1;
    let [one, two] = [floppy(), other].map(|second| set([("1.img", floppy()), ("2.img", second)]));
    let played = Saves::find(&one, &[]).unwrap().version;
    assert!(!Saves::find(&two, &[played]).unwrap().is_known());
}

#[test]
fn each_players_keys_are_read_as_it_reads_them() {
    for (file, text, expected) in [
        (
            "dosbox.conf",
            "[sblaster];sbtype=sb16;[sblaster2];sbtype=none;[gus];irq=3",
            "sbtype=sb16",
        ),
        (
            "dosbox.conf",
            "[cpu];cycles=max limit 20000;[sblaster];irq=5;dma=3;sbbase=240",
            "cycles=max limit 20000,sbbase=240,irq=5,dma=3",
        ),
        (
            "dosbox.conf",
            "[cpu];cycles=auto 5000 80% limit 9000",
            "cycles=auto 5000 limit 9000",
        ),
        (
            "dosbox.conf",
            "[cpu];cpu_cycles = 3000;cpu_cycles_protected = 60000",
            "cycles=auto 3000 limit 60000",
        ),
        (
            "dosbox.conf",
            "[cpu];cpu_cycles=500;cpu_cycles_protected=auto",
            "cycles=fixed 500",
        ),
        (
            "dosbox.conf",
            "[cpu];cycles=700;cpu_cycles=max",
            "cycles=fixed 700",
        ),
        (
            "dosbox.conf",
            "[cpu];cycles=max limit 5 mount;[sblaster];irq=5 6",
            "",
        ),
        (
            "dosbox_x_single.conf",
            "[dosbox];machine=tandy",
            "machine=tandy",
        ),
        (
            "DOS.YML",
            "cpu_year: 1985;video_card: generic_vga # old;mem_size: 4096",
            "cycles=fixed 2750,machine=vgaonly,memsize=4",
        ),
        (
            "DOS.YML",
            "cpu_type: generic_486;cpu_max_hz: 33000;sound_irq: 5",
            "cycles=max limit 12540,irq=5",
        ),
    ] {
        let config = game(&[(file, text)]).settings().unwrap().dosbox_config();
        let lines = Vec::from_iter(config.lines().filter(|line| !line.starts_with('[')));
        assert_eq!(lines.join(","), expected, "{text}");
    }
}

#[test]
fn a_shops_mounts_start_one_folder_down() {
    let script = r#"[autoexec];mount C "..";mount D "..\My CD" -t cdrom;mount E "..\..";A"#;
    let game = game(&[
        ("dosbox_x.conf", "[autoexec];mouse"),
        ("dosbox_x_single.conf", script),
    ]);
    let plan = plan(&game, &Request::default());
    assert_eq!(
        outline(&plan),
        "mount C Game;mount D Game/MYCD~1 -t cdrom;mouse;A"
    );
    assert!(matches!(&plan.warnings[..], [only] if only.contains("outside the game")));
}

#[test]
fn a_cue_sheet_names_nothing_outside_the_game() {
    for (track, expected) in [
        (
            "my cd/1.fli",
            "FILE \"Game/MYCD~1/1.FLI\" BINARY\nTRACK 01 AUDIO\n",
        ),
        ("../x", ""),
        ("/etc/passwd", ""),
    ] {
        let cue = format!("FILE \"{track}\" BINARY;TITLE x;TRACK 01 AUDIO");
        // DOSBox takes a sheet for one under any name.
        let game = game(&[
            ("dosbox.conf", "[autoexec];imgmount d x.iso -t iso;A"),
            ("X.ISO", &cue),
        ]);
        let plan = plan(&game, &Request::default());
        assert_eq!(
            String::from_iter(plan.unseen("Game").into_iter().map(|it| it.1)),
            expected
        );
        assert_eq!(plan.warnings.is_empty(), !expected.is_empty());
        let on_the_page = outline(&plan).contains("imgmount D Game/MYCD~1/1.FLI -t iso");
        assert_eq!(on_the_page, !expected.is_empty());
    }
}

#[test]
fn nothing_but_the_game_is_mounted_and_the_lock_comes_first() {
    const PARTS: [&str; 22] = [
        "..", ".", "/", "\\", "bin", "My CD", "~", "C:", "z:", "%X%", "\"", " ", "...", "x.cue",
        "A.COM", "etc", "\u{FF0E}", "\t", "|", "-u", "\r", "$HOME",
    ];
    const OPTIONS: [&str; 7] = [
        "",
        "-t cdrom",
        "-t floppy",
        "-t iso",
        "-label ",
        "-size ",
        "-freesize ",
    ];
    let mut random = fastrand::Rng::with_seed(28);
    let (mut mounted, mut refused) = (0, 0);
    for _ in 0..600 {
        let mut script = String::new();
        for _ in 0..random.usize(1..12) {
            let [path, value] = [(); 2].map(|()| {
                let count = random.usize(1..4);
                String::from_iter((0..count).map(|_| PARTS[random.usize(..PARTS.len())]))
            });
            let command =
                ["mount", "imgmount", "@Z:\\MOUNT.COM", "if exist x mount"][random.usize(..4)];
            let (letter, option) = (random.alphabetic(), OPTIONS[random.usize(..OPTIONS.len())]);
            script += &format!("{command} {letter} {path} {option}{value};");
        }
        let file = ["dosbox.conf", "dosbox_x_single.conf", "GO.BAT"][random.usize(..3)];
        let cue = format!("FILE {} BINARY", PARTS[random.usize(..PARTS.len())]);
        let game = game(&[(file, &format!("[autoexec];{script}A")), ("X.CUE", &cue)]);
        let request = Request {
            start: Some(if file == "GO.BAT" { file } else { "A.COM" }),
            host: [Host::Page, Host::Headless][random.usize(..2)],
            ..Request::default()
        };
        let plan = plan(&game, &request);
        let commands = commands(&plan);
        let [first, mounts @ .., lock, run, last] = &commands[..] else {
            panic!()
        };
        assert_eq!(
            [first, lock, last],
            ["@echo off", "config -securemode", "exit"]
        );
        assert!(
            run.ends_with(r":\RUN.BAT") && commands.len() <= 12,
            "{commands:?}"
        );
        for mount in mounts {
            let words = Vec::from_iter(mount.split(' '));
            let is_inside = [
                "Game",
                "Game/BIN",
                "Game/MYCD~1",
                "Game/A.COM",
                "Game/X.CUE",
                "Scratch",
            ];
            assert!(matches!(words[0], "mount" | "imgmount"), "{mount}");
            assert!(
                is_inside.contains(&words[2]) || words[2].starts_with("Unseen/"),
                "{mount}"
            );
            assert!(
                !mount.contains(|c: char| "%|<>\\".contains(c) || c.is_control()),
                "{mount}"
            );
        }
        for (_, sheet) in plan.unseen("Game") {
            assert!(
                ["A.COM", "X.CUE"]
                    .iter()
                    .any(|it| sheet == format!("FILE \"Game/{it}\" BINARY\n")),
                "{sheet}"
            );
        }
        mounted += mounts.len() - 2;
        refused += plan.warnings.len();
    }
    assert!(mounted > 30 && refused > 500, "{mounted} {refused}");
}

#[test]
fn a_floppy_is_in_its_drive_and_its_files_are_on_the_hard_disk() {
    let lone = open("disk.img", &floppy()).unwrap();
    assert_eq!(
        outline(&plan(&lone, &Request::default())),
        r#"mount C Game -label "MY LABEL";mount A Game/FLOPPY.001 -t floppy -label "MY LABEL";cd \;C:\A.COM"#
    );
    let paths = Vec::from_iter(lone.on_drive().iter().map(|it| it.dos_path()));
    assert_eq!(paths, ["A.COM", "FLOPPY.001/GAME/A.COM"]);

    let with = |names: &[&str], conf: Option<&str>| {
        let images = names.iter().map(|name| (name.to_string(), floppy()));
        let conf = conf.map(|text| ("dosbox.conf".to_owned(), text.into()));
        Cartridge::from_files("disk.img", images.chain(conf)).unwrap()
    };
    assert_eq!(
        with(&["x/Disk.IMA"], None).identity().unwrap(),
        lone.identity().unwrap()
    );
    let script = "[autoexec]\nimgmount b d10.img d9.img -t floppy\nb:\ngame\\a";
    let plan = plan(
        &with(&["d9.img", "d10.img"], Some(script)),
        &Request::default(),
    );
    assert_eq!(plan.floppies, ["FLOPPY.002", "FLOPPY.001"]);
    assert!(
        outline(&plan).ends_with(r#"Unseen/floppy -t floppy -label "MY LABEL";DRIVE-B.COM;game\a"#)
    );
    assert!(commands(&plan).contains(&format!("mount Y {:?}", Drive::Scratch)));

    let mut cut = floppy();
    cut[512 + 6] = 3;
    let files = [("1.img".to_owned(), floppy()), ("2.img".to_owned(), cut)];
    fails(
        Cartridge::from_files("x", files).unwrap().start(None),
        "damaged",
    );
}

/// The records are as the release before the drives wrote them.
#[test]
fn saves_are_found_when_a_games_drives_change() {
    let places = |game: &Cartridge, record: &str, key: &str, saves: [&str; 2]| {
        let old = Version::parse(key, record).unwrap();
        let list = |store: &str| {
            let file = |path: &str| Stored {
                store: key.into(),
                path: path.into(),
                fingerprint: Fingerprint::of(b"save"),
                modified: 1,
            };
            Ok::<_, Infallible>(if store == key {
                saves.map(file).into()
            } else {
                Vec::new()
            })
        };
        let Ok(inheritance) = Saves::find(game, &[old]).unwrap().inherit(None, &list);
        Vec::from_iter(inheritance.copies.into_keys())
    };
    let record = format!(
        "name disk\nstart A.COM\npokets game 1\ngame disk\n{} A.COM\n",
        Fingerprint::of(&[0xC3; 600])
    );
    let lone = open("disk.img", &floppy()).unwrap();
    assert_eq!(
        places(&lone, &record, "disk-1", ["A.SAV", "X/B.SAV"]),
        ["A.SAV", "X/B.SAV"]
    );

    let moved = named(
        "g",
        &[
            ("HD/A.COM", "a"),
            ("dosbox.conf", "[autoexec]\nmount c hd\na"),
        ],
    )
    .unwrap();
    let identity = moved.identity().unwrap();
    let record = format!("name g\nstart HD/A.COM\n{identity}");
    assert_eq!(
        places(&moved, &record, &identity.key(), ["HD/A.SAV", "B.SAV"]),
        ["HD/A.SAV", "HD/B.SAV"]
    );
}

#[test]
fn a_self_extractor_for_windows_is_a_zip() {
    let stub = [
        &b"MZ"[..],
        &[0; 62],
        b"This program cannot be run in DOS mode.",
    ]
    .concat();
    let exe = [stub.clone(), raw_zip(&["GAME.COM"])].concat();
    let game = open("setup.exe", &exe).unwrap();
    assert_eq!(game.start(None).unwrap().path(), "GAME.COM");
    assert_eq!(game.read(&game.entries()[0]).unwrap(), b"contents");
    assert!(open("setup.exe", &stub).unwrap().is_single());
    let inside = Cartridge::from_files("x", [("SETUP.EXE".to_owned(), exe)]);
    fails(inside.unwrap().start(None), "the archive");
}
