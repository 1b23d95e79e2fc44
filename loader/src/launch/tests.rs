use std::convert::Infallible;

use super::*;
use crate::cartridge::{Cartridge, Fingerprint};

fn game(name: &str, files: &[(&str, &str)]) -> Cartridge {
    let files = files.iter().map(|&(path, text)| (path.into(), text.into()));
    Cartridge::from_files(name, files).unwrap()
}

/// The version as the next run reads it back.
fn stored(saves: &Saves) -> Version {
    let read = Version::parse(saves.version.key(), &saves.version.to_string()).unwrap();
    assert_eq!(read, saves.version);
    read
}

fn played(game: &Cartridge, before: &[Version]) -> Version {
    stored(&Saves::find(game, before).unwrap())
}

/// The version as the first release stored it.
fn played_long_ago(game: &Cartridge) -> Version {
    let identity = game.identity().unwrap();
    Version::parse(&identity.key(), &identity.to_string()).unwrap()
}

fn file(store: &str, path: &str, contents: &str) -> Stored {
    Stored {
        store: store.into(),
        path: path.into(),
        fingerprint: Fingerprint::of(contents.as_bytes()),
        modified: 1,
    }
}

/// Stores that are empty but for these `files`.
fn holding(files: Vec<Stored>) -> impl Fn(&str) -> Result<Vec<Stored>, Infallible> {
    move |store| {
        Ok(files
            .iter()
            .filter(|it| it.store == store)
            .cloned()
            .collect())
    }
}

/// Whether `new` has the saves of `old`: the same ones, a copy, an offer or none.
fn relation(old: &Version, new: &Cartridge) -> &'static str {
    let mut saves = Saves::find(new, std::slice::from_ref(old)).unwrap();
    let list = holding(vec![file(old.key(), "SAVE", "")]);
    let Ok(offer) = saves.offer(&list);
    let Ok(inheritance) = saves.inherit(None, &list);
    match (offer, inheritance.copies.len()) {
        (None, 0) if saves.version.key() == old.key() => "same",
        (None, 0) => "none",
        (None, _) => "copy",
        (Some(_), 0) => "offer",
        (Some(_), _) => "both",
    }
}

/// Where a file of `old` goes when the player wants its saves for `new`.
fn place(old: &Cartridge, new: &Cartridge, [path, contents]: [&str; 2], edits_win: bool) -> String {
    let (old, mut saves) = (played(old, &[]), Saves::find(new, &[]).unwrap());
    saves.edits_win = edits_win;
    let list = holding(vec![file(old.key(), path, contents)]);
    let Ok(inheritance) = saves.inherit(Some(&old), &list);
    inheritance.copies.into_keys().collect()
}

/// These texts are fixtures: players have them beside their saves, so they must never be written anew.
#[test]
fn a_record_with_every_note_is_read_whole() {
    for notes in [
        "name download\nname keen\nstart INSTALL.COM\nchosen C:\\KEEN\\K.EXE\nfolder GAMES/KEEN\ndrive own\n",
        "name download\nnamed keen\ngame install-0\noffered dave-1\ninherited 2a-1000 KEEN/K.EXE\ndrive own\n",
    ] {
        let identity =
            "pokets game 1\nprogram install\n0000000000000000000000000000002a INSTALL.COM\n";
        let text = format!("{notes}{identity}");
        let version = Version::parse("install-1", &text).unwrap();
        assert_eq!(version.to_string(), text);
        assert_eq!((version.name(), version.shares_c()), ("keen", false));
    }
}

#[test]
fn a_likeness_is_only_a_reason_to_ask() {
    let keen = game("keen-1.0", &[("K.EXE", "1"), ("K.DAT", "maps")]);
    for old in [played(&keen, &[]), played_long_ago(&keen)] {
        for (name, files, expected) in [
            ("download", [("x/k.exe", "1"), ("x/k.dat", "maps")], "same"),
            ("Keen v1.1", [("K.EXE", "2"), ("K.DAT", "maps")], "offer"),
            ("keen_r12", [("K.EXE", "2"), ("X.DAT", "other")], "offer"),
            ("keen (2)", [("k/K.EXE", "2"), ("README", "")], "offer"),
            ("keen1.2-beta", [("K.EXE", "2"), ("K.DAT", "")], "offer"),
            ("x", [("K.EXE", "2"), ("POKETS.INI", "name=KEEN")], "offer"),
            ("keen", [("K.EXE", "2"), ("POKETS.INI", "name=X")], "offer"),
            ("dave", [("K.EXE", "2"), ("K.DAT", "maps")], "none"),
            ("keen", [("X.EXE", "1"), ("K.DAT", "maps")], "none"),
        ] {
            assert_eq!(relation(&old, &game(name, &files)), expected, "{name}");
        }
    }
}

#[test]
fn the_same_name_setting_is_the_same_game() {
    let keen = game("a", &[("K.EXE", "1"), ("POKETS.INI", "name=Keen 1.1")]);
    for old in [played(&keen, &[]), played_long_ago(&keen)] {
        for (name, files, expected) in [
            (
                "b",
                [("X.EXE", "2"), ("POKETS.INI", "name=KEEN 1.1")],
                "copy",
            ),
            (
                "a",
                [("K.EXE", "2"), ("POKETS.INI", "name=Keen 11")],
                "none",
            ),
            ("b", [("K.EXE", "1"), ("POKETS.INI", "name=Other")], "same"),
            ("keen 1.1", [("X.EXE", "2"), ("README", "")], "none"),
        ] {
            assert_eq!(relation(&old, &game(name, &files)), expected, "{files:?}");
        }
    }
}

#[test]
fn a_lone_program_may_have_its_name_in_its_header() {
    let exe = |name: &str, code| {
        let mut exe = [
            b"MZ\x31\0\x01\0\0\0\x03",
            &[0; 19][..],
            b"NAME",
            name.as_bytes(),
        ]
        .concat();
        exe.resize(48, 0);
        exe.push(code);
        Cartridge::from_payload(&crate::Payload::new("GAME.EXE", exe).unwrap()).unwrap()
    };
    let old = played(&exe("Caves", 1), &[]);
    assert_eq!(relation(&old, &exe("CAVES", 2)), "copy");
    assert_eq!(relation(&old, &exe("Moon", 2)), "none");
    assert_eq!(relation(&old, &exe("Caves\ndrive own", 2)), "offer");
    let with_data = game("x", &[("X.EXE", "3"), ("POKETS.INI", "name=Caves")]);
    assert_eq!(relation(&old, &with_data), "copy");
}

#[test]
fn files_that_gain_a_name_are_offered_its_saves() {
    let named = |exe| game("g", &[("G.EXE", exe), ("POKETS.INI", "name=Quest")]);
    let before = [named("1"), game("tried", &[("G.EXE", "2")])].map(|game| played(&game, &[]));
    let mut saves = Saves::find(&named("2"), &before).unwrap();
    let Ok(offer) = saves.offer(&holding(vec![file(before[0].key(), "SAVE", "")]));
    assert_eq!(saves.holder().key(), before[1].key());
    assert_eq!(offer.unwrap().from, before[0]);
}

#[test]
fn a_sequel_is_no_version_and_no_name_is_no_likeness() {
    for [old, new] in [
        ["kq1", "kq2"],
        ["Quest 2", "Quest 3"],
        ["", ""],
        ["1942", "1943"],
        ["Racer (1991)", "Racer (1994)"],
    ] {
        let old = played(&game(old, &[("GAME.EXE", "1")]), &[]);
        assert_eq!(relation(&old, &game(new, &[("GAME.EXE", "2")])), "none");
    }
}

#[test]
fn a_game_answers_to_every_name_that_it_has_had() {
    let named = |name| game(name, &[("K.EXE", "1")]);
    let first = played(&named("download"), &[]);
    let renamed = played(&named("keen-1.0"), &[first]);
    for name in ["keen-1.1", "download"] {
        assert_eq!(relation(&renamed, &game(name, &[("K.EXE", "2")])), "offer");
    }
}

#[test]
fn copies_that_earlier_releases_kept_apart_stay_apart() {
    let copies = ["keen", "copy"].map(|name| game(name, &[("K.EXE", "1")]));
    let versions = ["1", "2"].map(|exe| game("g", &[("G.EXE", exe), ("POKETS.INI", "name=G")]));
    for games in [copies, versions] {
        let mut stores = games.each_ref().map(played_long_ago);
        for turn in [0, 1, 0, 1] {
            let saves = Saves::find(&games[turn], &stores).unwrap();
            assert_eq!(saves.holder().key(), stores[turn].key());
            stores[turn] = stored(&saves);
        }
    }
}

#[test]
fn saves_lie_relative_to_the_start() {
    let flat = game("g", &[("G.EXE", "1"), ("SCORES", "none"), ("G.OVL", "")]);
    let files = [
        ("g/G.EXE", "2"),
        ("g/SCORES", ""),
        ("g/G.OVL", ""),
        ("g/MAPS/1", ""),
        ("README", ""),
    ];
    let deep = game("g", &files);
    for (from, to, save, expected) in [
        (&flat, &deep, ["SAVE/1", ""], "G/SAVE/1"),
        (&flat, &deep, ["SAVE/", ""], "G/SAVE/"),
        (&flat, &deep, ["SCORES", "mine"], "G/SCORES"),
        (&flat, &deep, ["SCORES", "none"], ""),
        (&flat, &deep, ["G.EXE", "patched"], ""),
        (&flat, &deep, ["G.OVL", "patched"], ""),
        (&flat, &deep, ["MAPS", "a file"], ""),
        (&flat, &deep, ["SCORES/1", ""], ""),
        (&deep, &flat, ["G/SAVE/1", ""], "SAVE/1"),
        (&deep, &flat, ["OUTSIDE", ""], "OUTSIDE"),
        (&deep, &flat, ["G/", ""], ""),
    ] {
        assert_eq!(place(from, to, save, false), expected, "{save:?}");
    }
}

#[test]
fn a_makers_edit_beats_only_the_saved_copy_of_that_file() {
    let old = [("G.EXE", "1"), ("EDITED", "1"), ("SAME", ""), ("GONE", "")];
    let new = [("G.EXE", "2"), ("EDITED", "2"), ("SAME", ""), ("NEW", "")];
    let [old, new] = [old, new].map(|files| game("g", &files));
    let kept = |edits_win| {
        ["EDITED", "SAME", "GONE", "NEW", "SAVE"]
            .map(|path| place(&old, &new, [path, "written"], edits_win))
    };
    assert_eq!(kept(true), ["", "SAME", "", "", "SAVE"]);
    assert_eq!(kept(false), ["EDITED", "SAME", "GONE", "NEW", "SAVE"]);
}

#[test]
fn what_an_installer_has_made_stays_where_it_is() {
    let old = game("g", &[("INSTALL.COM", "1")]);
    for files in [
        [("INSTALL.COM", "1"), ("POKETS.INI", "folder=SRC")],
        [("DISK/INSTALL.COM", "2"), ("README", "")],
    ] {
        let new = game("g", &files);
        assert_eq!(place(&old, &new, ["FUN/SAVE", ""], false), "FUN/SAVE");
    }
}

#[test]
fn an_inherited_program_is_installed_only_once_it_is_written_again() {
    let version = |code, ini| game("q", &[("INSTALL.COM", code), ("POKETS.INI", ini)]);
    let old = [played(&version("1", "name=Q"), &[])];
    let start = |new: &Cartridge, modified| {
        let program = file(old[0].key(), "Q/QUEST.COM", "x");
        let mut saves = Saves::find(new, &old).unwrap();
        let Ok(_) = saves.inherit(None, &holding(vec![program.clone()]));
        let mut saves = Saves::find(new, &[stored(&saves)]).unwrap();
        saves.see(
            &Stored {
                modified,
                ..program
            },
            b"x",
        );
        let plan = Plan::new(new, &saves, &Request::default()).unwrap();
        plan.start.dos_path().to_owned()
    };
    assert_eq!(start(&version("2", "name=Q"), 1), "INSTALL.COM");
    assert_eq!(start(&version("2", "name=Q"), 2), "Q/QUEST.COM");
    assert_eq!(start(&version("1", "folder=SRC"), 1), "Q/QUEST.COM");
}

#[test]
fn every_host_starts_a_game_in_the_same_way() {
    let game = game("g", &[("a/GO.BAT", "x"), ("POKETS.INI", "cycles=500")]);
    let saves = Saves::find(&game, &[]).unwrap();
    let (fullscreen, pause) = (true, true);
    for host in [
        Host::Page,
        Host::Headless,
        Host::Window { fullscreen, pause },
    ] {
        let request = Request {
            host,
            arguments: &["5%".into()],
            ..Request::default()
        };
        let plan = Plan::new(&game, &saves, &request).unwrap();
        assert!(plan.config.ends_with("[cpu]\ncycles=fixed 500\n"));
        let batch = String::from_utf8_lossy(&plan.scratch.last().unwrap().1);
        assert!(
            batch.contains("cd \\A\r\ncall C:\\A\\GO.BAT 5%%\r\n"),
            "{batch}"
        );
        assert_eq!(
            plan.commands(|drive| format!("{drive:?}"))[1..4],
            ["mount C Game", "mount Y Scratch", "config -securemode"]
        );
    }
}
