//! Checksum lists: ours in other tools, theirs in ours, and names in any bytes.

use serde_json::json;

use crate::support::{Scratch, program};

const DIGITS: &str = "123456789";

fn tree() -> Scratch {
    let scratch = Scratch::new();
    for name in [
        "GAME.EXE",
        "data/level 1.dat",
        "data/Игра.txt",
        ";note",
        " padded",
        "-dash",
    ] {
        scratch.write(&format!("game/{name}"), DIGITS);
    }
    scratch
}

#[test]
#[cfg(unix)]
fn no_name_is_taken_for_something_else() {
    let scratch = Scratch::new();
    for name in ["#hash", "*star"] {
        let ran = scratch.write(name, DIGITS).pokets(&format!("sfv {name}"));
        ran.exits(0).says(&format!("\n./{name} CBF43926\n"));
    }
    // These lists start as pictures do.
    for name in ["P1", "GIF89a.txt"] {
        scratch
            .write(name, DIGITS)
            .write("a.sfv", format!("{name} CBF43926\n"));
        scratch.pokets("verify a.sfv").exits(0).says(name);
    }
}

#[test]
fn a_list_names_files_from_its_own_folder() {
    let scratch = tree();
    let heading = "; Check these files with pokets verify, cksfv or rhash.\n";
    let names = [
        "./ padded",
        "-dash",
        "./;note",
        "GAME.EXE",
        "data/level 1.dat",
        "data/Игра.txt",
    ];
    let expected = heading.to_owned() + &names.map(|name| format!("{name} CBF43926\n")).concat();
    scratch
        .pokets("sfv game -o game/ALL.SFV")
        .exits(0)
        .says("6 files");
    scratch
        .pokets("sfv game -o game/ALL.SFV")
        .exits(2)
        .says("--force");
    // The old list is in the folder now, and is not listed.
    scratch.pokets("sfv game -o game/ALL.SFV --force").exits(0);
    assert_eq!(
        String::from_utf8(scratch.read("game/ALL.SFV")).unwrap(),
        expected
    );
    scratch
        .pokets("verify --quiet game/ALL.SFV")
        .exits(0)
        .prints("");

    scratch
        .pokets("sfv game/GAME.EXE -o game/data/UP.SFV")
        .exits(0);
    assert_eq!(
        scratch.read("game/data/UP.SFV"),
        format!("{heading}../GAME.EXE CBF43926\n").as_bytes()
    );
    scratch
        .pokets("sfv ./game/GAME.EXE")
        .exits(0)
        .prints(format!("{heading}game/GAME.EXE CBF43926\n"));
    scratch
        .pokets("sfv game missing -o none.sfv")
        .exits(2)
        .says("missing");
    assert_eq!(scratch.files(), ["game"]);
}

#[test]
#[cfg(unix)]
fn what_a_list_cannot_hold_is_named() {
    let scratch = tree();
    scratch
        .shell("mkfifo game/pipe; \"$POKETS\" sfv . > all.sfv")
        .exits(0)
        .says("pipe is not a regular file");
    scratch.pokets("verify all.sfv").exits(0);
    scratch
        .write("game/two\nlines", "")
        .pokets("sfv game")
        .exits(2)
        .says(r"two\nlines")
        .prints("");
    scratch
        .shell("mkdir empty; exec \"$POKETS\" sfv empty")
        .exits(2)
        .says("no files");
    scratch
        .shell("ln -s . empty/loop; exec \"$POKETS\" sfv empty")
        .exits(2)
        .says("empty/loop");
}

#[test]
#[cfg(unix)]
fn cksfv_and_rhash_read_our_lists_and_we_read_theirs() {
    if program(&["rhash"], &["--version"])
        .and(program(&["cksfv"], &["-q", "Cargo.toml"]))
        .is_none()
    {
        return;
    }
    let scratch = tree();
    scratch.pokets("sfv game -o ours.sfv").exits(0);
    for line in ["cksfv -f ours.sfv", "rhash -c ours.sfv"] {
        scratch.shell(line).exits(0).says("Everything OK");
    }
    // Both ends of this file's --simple line look like a checksum.
    scratch.write("game/IMG 20100101", DIGITS);
    for tool in [
        "cksfv game/[GI]*",
        "rhash -r --sfv game",
        "rhash -r --crc32 --bsd game",
        "rhash -r --crc32 --simple game",
    ] {
        let line = format!("{tool} > theirs.sfv; \"$POKETS\" verify theirs.sfv");
        scratch.shell(&line).exits(0).says("game/IMG 20100101: OK");
    }
    scratch.write("game/GAME.EXE", "changed");
    scratch.shell("exec cksfv -f ours.sfv").exits(1);
    scratch
        .pokets("verify --quiet theirs.sfv")
        .exits(1)
        .prints("game/GAME.EXE: FAILED\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_is_first_of_all_bytes() {
    use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt};

    let scratch = Scratch::new();
    let names: [&[u8]; 6] = [
        b"\x88\xA3\xE0\xA0",
        b"caf\xE9",
        br"a\b",
        b"\"quoted\"",
        b" edges ",
        "Игра".as_bytes(),
    ];
    let mut list = b"; \xE9\xFF \x1A made in some code page\n".to_vec();
    for name in names {
        fs::write(scratch.path("").join(OsStr::from_bytes(name)), DIGITS).unwrap();
        list.extend([name, b" CBF43926\n"].concat());
    }
    // What the same lines would name if they were first of all text.
    for decoy in ["café", "a/b", "quoted", "edges"] {
        scratch.write(decoy, "wrong");
    }
    let report = scratch
        .write("a.sfv", list)
        .pokets("verify --json a.sfv")
        .exits(0)
        .json();
    assert_eq!(report.as_array().unwrap().len(), names.len());
}

#[test]
fn case_and_composition_may_differ() {
    let scratch = Scratch::new();
    scratch
        .write("Cafe\u{301}/Йод.txt", DIGITS)
        .write("οδος", DIGITS);
    let list = "CAFÉ/и\u{306}ОД.TXT CBF43926\nΟΔΟΣ CBF43926\n";
    scratch.write("a.sfv", list).pokets("verify a.sfv").exits(0);
}

#[test]
fn another_code_page_is_asked_for_and_never_guessed() {
    let scratch = Scratch::new();
    scratch.write("Игры/игра.exe", DIGITS);
    let lists: [(&str, &[u8]); 2] = [
        (
            "cp866",
            b"\x88\x83\x90\x9B\\\xA8\xA3\xE0\xA0.exe CBF43926\r\n",
        ),
        (
            "cp1251",
            b"\xC8\xC3\xD0\xDB\\\xE8\xE3\xF0\xE0.exe CBF43926\r\n",
        ),
    ];
    for (label, list) in lists {
        scratch
            .write("a.sfv", list)
            .pokets("verify a.sfv")
            .exits(2)
            .says("--encoding");
        let report = scratch
            .pokets(&format!("verify --json --encoding {label} a.sfv"))
            .exits(0)
            .json();
        assert_eq!(report[0]["path"], json!("Игры/игра.exe"));
    }
    scratch
        .pokets("verify --encoding klingon a.sfv")
        .exits(2)
        .says("cp866");
}

#[test]
#[cfg(unix)]
fn a_list_gives_back_every_name_or_says_that_it_might_not() {
    for (name, status, words) in [
        ("CRC32 (a) =", 2, "cannot hold"),
        ("\"\"", 2, "cannot hold"),
        ("\u{A0}", 2, "cannot hold"),
        ("a\\b", 0, "also reads as"),
        ("\"a\"", 0, "also reads as"),
        ("a\u{A0}", 0, "also reads as"),
    ] {
        let scratch = Scratch::new();
        let ran = scratch.write(name, "x").pokets("sfv . -o all.sfv");
        ran.exits(status).says(words);
        if status == 0 {
            scratch.pokets("verify all.sfv").exits(0);
        }
    }
}
