use super::*;
use crate::cartridge::Cartridge;

fn game(name: &str, files: &[(&str, &str)]) -> Cartridge {
    let files = files.iter().map(|&(path, text)| (path.into(), text.into()));
    Cartridge::from_files(name, files).unwrap()
}

/// The version as the next run reads it back.
fn played(game: &Cartridge, before: &[Version]) -> Version {
    let version = Saves::find(game, before).unwrap().version;
    let read = Version::parse(version.key(), &version.to_string()).unwrap();
    assert_eq!(read, version);
    read
}

/// The version as the first release stored it.
fn played_long_ago(game: &Cartridge) -> Version {
    let identity = game.identity().unwrap();
    Version::parse(&identity.key(), &identity.to_string()).unwrap()
}

/// Whether `new` has the saves of `old`: the same ones, a copy or none.
fn relation(old: &Version, new: &Cartridge) -> &'static str {
    let saves = Saves::find(new, std::slice::from_ref(old)).unwrap();
    match saves.inheritance {
        None if saves.version.key() == old.key() => "same",
        None => "none",
        Some(_) => "copy",
    }
}

/// This text is a fixture: players have it beside their saves, so it must never be written anew.
#[test]
fn a_record_with_every_note_is_read_whole() {
    let text = "name download\nname keen\nstart INSTALL.COM\nchosen C:\\KEEN\\K.EXE\nfolder GAMES/KEEN\n\
                drive own\npokets game 1\nprogram install\n0000000000000000000000000000002a INSTALL.COM\n";
    let version = Version::parse("install-1", text).unwrap();
    assert_eq!(version.to_string(), text);
    assert_eq!((version.name(), version.shares_c()), ("keen", false));
}

#[test]
fn the_rule_for_saves() {
    let keen = game("keen-1.0", &[("K.EXE", "1"), ("K.DAT", "maps")]);
    for old in [played(&keen, &[]), played_long_ago(&keen)] {
        for (name, files, expected) in [
            ("download", [("x/k.exe", "1"), ("x/k.dat", "maps")], "same"),
            ("Keen v1.1", [("K.EXE", "2"), ("K.DAT", "maps")], "copy"),
            ("keen_r12", [("K.EXE", "2"), ("X.DAT", "other")], "copy"),
            ("keen (2)", [("k/K.EXE", "2"), ("README", "")], "copy"),
            ("keen1.2-beta", [("K.EXE", "2"), ("K.DAT", "")], "copy"),
            ("x", [("K.EXE", "2"), ("POKETS.INI", "name=KEEN")], "copy"),
            ("keen", [("K.EXE", "2"), ("POKETS.INI", "name=X")], "none"),
            ("dave", [("K.EXE", "2"), ("K.DAT", "maps")], "none"),
            ("keen", [("X.EXE", "1"), ("K.DAT", "maps")], "none"),
        ] {
            assert_eq!(relation(&old, &game(name, &files)), expected, "{name}");
        }
    }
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
        assert_eq!(relation(&renamed, &game(name, &[("K.EXE", "2")])), "copy");
    }
}

#[test]
fn copies_that_the_first_release_kept_apart_stay_apart() {
    let games = ["keen", "copy"].map(|name| game(name, &[("K.EXE", "1")]));
    let stores = games.each_ref().map(played_long_ago);
    for (game, store) in games.iter().zip(&stores) {
        assert_eq!(played(game, &stores).key(), store.key());
    }
}

#[test]
fn saves_lie_relative_to_the_start() {
    let flat = game("g", &[("G.EXE", "1"), ("SCORES", "none"), ("G.OVL", "")]);
    let files = [
        ("g/G.EXE", "2"),
        ("g/SCORES", ""),
        ("g/G.OVL", ""),
        ("README", ""),
    ];
    let [flat, deep] = [flat, game("g", &files)].map(|game| played(&game, &[]));
    for (from, to, path, contents, place) in [
        (&flat, &deep, "save/1", "", Some("G/SAVE/1")),
        (&flat, &deep, "SAVE/", "", Some("G/SAVE/")),
        (&flat, &deep, "SCORES", "mine", Some("G/SCORES")),
        (&flat, &deep, "SCORES", "none", None),
        (&flat, &deep, "G.EXE", "patched", None),
        (&flat, &deep, "G.OVL", "patched", None),
        (&deep, &flat, "G/SAVE/1", "", Some("SAVE/1")),
        (&deep, &flat, "OUTSIDE", "", Some("OUTSIDE")),
        (&deep, &flat, "G/", "", None),
    ] {
        let found = Inheritance::new(from, to).place(path, contents.as_bytes());
        assert_eq!(found.unwrap().as_deref(), place, "{path}");
    }
}

#[test]
fn what_an_installer_has_made_stays_where_it_is() {
    let old = played(&game("g", &[("INSTALL.COM", "1")]), &[]);
    for files in [
        [("INSTALL.COM", "1"), ("POKETS.INI", "folder=SRC")],
        [("DISK/INSTALL.COM", "2"), ("README", "")],
    ] {
        let saves = Saves::find(&game("g", &files), std::slice::from_ref(&old)).unwrap();
        let place = saves.inheritance.unwrap().place("FUN/SAVE", &b""[..]);
        assert_eq!(place.unwrap().as_deref(), Some("FUN/SAVE"));
    }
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
        let (_, batch) = plan.scratch.last().unwrap();
        assert!(
            batch.contains("cd \\A\r\ncall C:\\A\\GO.BAT 5%%\r\n"),
            "{batch}"
        );
        assert_eq!(
            plan.commands(|drive| format!("{drive:?}"))[1..4],
            ["mount C Game", "mount D Scratch", "config -securemode"]
        );
    }
}
