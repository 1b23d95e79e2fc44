mod archives;
mod bundles;
mod floppies;
mod packing;
mod starts;

use std::io::Write;

use super::*;

const COM: &str = "\u{1}";

fn named(name: &str, files: &[(&str, &str)]) -> Result<Cartridge> {
    let files = files.iter().map(|&(path, text)| (path.into(), text.into()));
    Cartridge::from_files(name, files)
}

fn game(paths: &[&str]) -> Result<Cartridge> {
    named("game", &Vec::from_iter(paths.iter().map(|&p| (p, COM))))
}

#[track_caller]
fn fails<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

/// Stored files, under names that our own writer would never give them.
fn raw_zip(paths: &[&str]) -> Vec<u8> {
    raw_zip_of(paths, b"contents")
}

fn raw_zip_of(paths: &[&str], contents: &[u8]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for path in paths {
        let path = rawzip::path::EntryPath::verbatim(path.as_bytes());
        let (mut entry, config) = archive.new_file(path).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(contents).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

/// Changes a field of the first record in the directory.
fn patched(mut zip: Vec<u8>, offset: usize, value: &[u8]) -> Result<Cartridge> {
    let record = zip.windows(4).position(|w| w == b"PK\x01\x02").unwrap();
    zip[record + offset..][..value.len()].copy_from_slice(value);
    Cartridge::from_zip("", zip)
}

#[test]
fn the_same_files_give_the_same_zip() {
    let zip = |paths| game(paths).unwrap().to_zip().unwrap();
    let plain = zip(&["A.COM", "data/b", "SAVES/"]);
    let littered = [
        "SAVES/",
        "data/",
        "data/b",
        ".git/HEAD",
        "A.COM",
        "._A.COM",
        ".pokets-x1/files/A.COM",
    ];
    assert_eq!(plain, zip(&littered));
    let again = Cartridge::from_zip("", plain.clone()).unwrap();
    assert_eq!(again.to_zip().unwrap(), plain);
    assert!(again.entries()[1].is_folder());
}

#[test]
fn no_entry_leaves_its_folder_or_is_a_device() {
    for (path, why) in [
        ("../A.COM", "leave"),
        ("a/../../A.COM", "leave"),
        (r"a\..\..\A.COM", "leave"),
        (".git/../../A.COM", "leave"),
        (".. /A.COM", "leave"),
        ("/tmp/A.COM", "absolute"),
        (r"\A.COM", "absolute"),
        ("C:A.COM", "absolute"),
        ("a/nul.txt", "device"),
        ("AUX/a", "device"),
        ("a\nmount", "control"),
        ("file:stream", "control"),
        (&"a/".repeat(200), "longer"),
    ] {
        let path = path.trim_end_matches('/');
        fails(Cartridge::from_zip("", raw_zip(&[path])), why);
    }
    for pair in [["A", "A"], ["a", "A"], ["a", "A/b"]] {
        fails(Cartridge::from_zip("", raw_zip(&pair)), "same name");
    }
}

#[test]
fn an_archive_is_held_to_what_it_claims() {
    let zip = || raw_zip(&["A.COM"]);
    let (flags, method, crc, packed, size, mode) = (8, 10, 16, 20, 24, 40);
    for (kind, why) in [(0o120_777_u16, "link"), (0o060_777, "device")] {
        let mut from_unix = zip();
        let record = from_unix.windows(4).position(|w| w == b"PK\x01\x02");
        from_unix[record.unwrap() + 5] = 3;
        fails(patched(from_unix, mode, &kind.to_le_bytes()), why);
        assert!(patched(zip(), mode, &kind.to_le_bytes()).is_ok());
    }
    fails(patched(zip(), flags, &[1]), "encrypted");
    fails(patched(zip(), method, &[14]), "LZMA");
    fails(patched(zip(), size, &[1, 0, 0, 16]), "256 MiB");
    fails(patched(zip(), packed, &[0, 0, 1]), "overlap");
    for (field, value, why) in [
        (size, 7, "larger than it claims"),
        (size, 0, "larger than it claims"),
        (size, 9, "cut short"),
        (crc, 0, "CRC32"),
    ] {
        fails(patched(zip(), field, &[value]).unwrap().identity(), why);
    }
    fails(Cartridge::from_zip("", zip()[..60].to_vec()), "cut short");
}

#[test]
fn ten_thousand_entries_are_the_limit() {
    let names = Vec::from_iter((0..=MAX_ENTRIES).map(|n| format!("data/long name {n}")));
    let names = Vec::from_iter(names.iter().map(String::as_str));
    fails(Cartridge::from_zip("", raw_zip(&names)), "10,000");
    let most = Cartridge::from_zip("", raw_zip(&names[1..])).unwrap();
    let aliases = most.entries().iter().map(Entry::dos_path);
    assert_eq!(std::collections::BTreeSet::from_iter(aliases).len(), 10_000);

    let deep = Vec::from_iter((0..200).map(|n| format!("{n}/{}x", "a/".repeat(100))));
    fails(game(&Vec::from_iter(deep.iter().map(|p| &p[..]))), "10,000");
}

#[test]
fn dos_sees_short_names_and_no_wrapping_folder() {
    let cartridge = game(&[
        "My Game/LONGNA~1.TXT",
        "My Game/Level Data/é.map",
        "My Game/game.exe",
        "My Game/long name.txt",
    ])
    .unwrap();
    assert_eq!(
        Vec::from_iter(cartridge.entries().iter().map(Entry::dos_path)),
        [
            "LONGNA~1.TXT",
            "LEVELD~1/_~1.MAP",
            "GAME.EXE",
            "LONGNA~2.TXT"
        ]
    );
    assert_eq!(cartridge.warnings().len(), 3);
}

#[test]
fn the_only_plausible_program_starts() {
    let helpers = ["SETUP.EXE", "cwsdpmi.exe", "DOS4GW.EXE", "Install.bat"];
    let with = |more: &[&str]| game(&[&helpers, more].concat()).unwrap();
    assert_eq!(
        with(&["50%/go.bat"]).start(None).unwrap().commands(),
        ["C:", r"cd \50%%", r"call C:\50%%\GO.BAT"]
    );
    assert_eq!(with(&[]).start(None).unwrap().path(), "Install.bat");
    fails(game(&["A.TXT"]).unwrap().start(None), "no EXE");

    let two = with(&["A.COM", "bin/b.exe", "A.TXT"]);
    fails(two.start(None), r#": "A.COM", "bin/b.exe""#);
    fails(two.start(Some("A.TXT")), "no program");
    for wanted in [
        "bin/b.exe",
        r"C:\BIN\B.EXE",
        "./bin/b.exe",
        "B.EXE",
        "b",
        "bin/b",
    ] {
        assert_eq!(two.start(Some(wanted)).unwrap().path(), "bin/b.exe");
    }
    fails(named("", &[("A.EXE", "")]).unwrap().start(None), "empty");
}

#[test]
fn a_single_program_keeps_its_name() {
    let exe = [&b"ZM"[..], &[0; 30]].concat();
    let open = |name, bytes: &[u8]| {
        let payload = Payload::new(name, bytes.to_vec()).unwrap();
        Ok(Cartridge::from_payload(&payload)?.start(None)?.program())
    };
    assert_eq!(open("setup.com", &[0xC3]).unwrap(), r"C:\SETUP.COM");
    assert_eq!(open("my game.bin", &exe).unwrap(), r"C:\MYGAME~1.EXE");
    assert_eq!(open("", &exe).unwrap(), r"C:\PROGRAM.EXE");
    fails(open("A.EXE", b"text"), "not a DOS program");
    fails(open("A.COM", &[0; 0xFF01]), "not a DOS program");
}

#[test]
fn choices_are_stored_and_beat_the_games_own() {
    let ini = "\u{FEFF}; mine\r\n[cpu]\r\nCycles = fixed 500\r\nmachine=CGA # old\r\n";
    let files = [("g/A.COM", COM), ("g/B.COM", COM), ("g/pokets.ini", ini)];
    let choices = Choices {
        start: Some("b.com".into()),
        cycles: Some("3000".parse().unwrap()),
    };
    let packed = named("g", &files).unwrap().pack(&choices).unwrap();
    assert_eq!(packed.payload.name(), Some("g.zip"));
    let cartridge = Cartridge::from_payload(&packed.payload).unwrap();
    assert_eq!(cartridge.start(None).unwrap().program(), r"C:\B.COM");
    assert_eq!(
        cartridge.settings().unwrap().dosbox_config(),
        "[cpu]\ncycles=fixed 3000\n[dosbox]\nmachine=cga\n"
    );
}

#[test]
fn a_comment_is_no_part_of_a_value() {
    let settings = Settings::parse(b"start = #1.EXE ; the game\nname = \"Keen #4\" # new").unwrap();
    let values = Vec::from_iter(settings.iter());
    assert_eq!(values, [("name", "Keen #4"), ("start", "#1.EXE")]);
    let written = settings.to_string();
    assert_eq!(Settings::parse(written.as_bytes()).unwrap(), settings);
}

#[test]
fn settings_bring_no_commands() {
    for text in [
        "[autoexec]\nmount d /",
        "\ncaptures=/tmp",
        "\ncycles=max mount",
        "machine=cga\rmount d /",
        "\nmemsize=64",
    ] {
        fails(Settings::parse(text.as_bytes()), "line 2");
    }
    let ours = Settings::parse(b"name=[autoexec]\nstart=mount").unwrap();
    assert_eq!(ours.dosbox_config(), "");
}

#[test]
fn a_zip_without_choices_is_embedded_as_it_is() {
    for (paths, warnings) in [
        (&["A.COM"][..], 0),
        (&["notes.txt"], 0),
        (&["A.COM", "B.COM"], 1),
        (&["../A.COM"], 1),
    ] {
        let payload = Payload::new("x.zip", raw_zip(paths)).unwrap();
        let packed = pack_file(payload.clone(), &Settings::default()).unwrap();
        assert_eq!((packed.payload, packed.warnings.len()), (payload, warnings));
    }
}

#[test]
fn repacking_keeps_every_file_and_is_only_for_dos_programs() {
    let repacked = |paths| repack(&Payload::new("x.zip", raw_zip(paths)).unwrap());
    let zip = repacked(&["Thumbs.db", "A.COM", ".git/HEAD"]).unwrap();
    for name in ["Thumbs.db", "A.COM", ".git/HEAD"] {
        assert!(
            memchr::memmem::find(zip.bytes(), name.as_bytes()).is_some(),
            "{name}"
        );
    }
    assert_eq!(repacked(&["gradlew.bat", "gradlew"]), None);
}

#[test]
fn an_identity_is_of_files_and_a_title() {
    let id = |name, files: &[_]| named(name, files).unwrap().identity().unwrap();
    let old = id("keen-1.0", &[("K.EXE", "1"), ("K.DAT", "maps")]);
    assert_eq!(old.to_string().parse::<Identity>().unwrap(), old);
    let wrapped = id("Keen (2)", &[("x/k.exe", "1"), ("x/k.dat", "maps")]);
    assert_eq!(wrapped.key(), old.key());
}

fn is_packed_from(found: &Payload, original: &Payload) -> bool {
    let [found, original] = [found, original].map(|it| Cartridge::from_payload(it).unwrap());
    let comparison = original.compare(&found).unwrap();
    comparison.is_some_and(|it| it.differences.is_empty())
}
