//! `embed`, `extract` and `inspect` as a user meets them.

use std::process::Stdio;

use image::ImageFormat;
use pokets_loader::Crc32;
use serde_json::json;

use crate::support::{POKETS, Scratch, encoded, exe, noise, scene};

/// A folder with `GAME.EXE`, `cover.png`, and the game in `hidden.gif` and `CLASSIC.BMP`.
pub fn embedded() -> (Scratch, Vec<u8>) {
    let (scratch, game) = (Scratch::new(), exe(&noise(1, 968)));
    scratch
        .write("GAME.EXE", &game)
        .write("cover.png", encoded(scene(80, 80), ImageFormat::Png));
    scratch
        .pokets("embed GAME.EXE --cover cover.png -o hidden.gif")
        .exits(0)
        .says("80x80 GIF, hidden layout");
    scratch
        .pokets("embed GAME.EXE -o CLASSIC.BMP")
        .exits(0)
        .says("320x200 BMP, classic layout");
    (scratch, game)
}

#[test]
fn a_file_is_replaced_only_with_force() {
    let (scratch, game) = embedded();
    scratch.write("GAME.EXE", "mine");
    let before = scratch.files();
    scratch
        .pokets("extract hidden.gif")
        .exits(2)
        .says("GAME.EXE: the file already exists")
        .says("--force");
    scratch
        .pokets("embed cover.png -o hidden.gif")
        .exits(2)
        .says("hidden.gif: the file already exists");
    assert_eq!(
        (scratch.read("GAME.EXE"), scratch.files()),
        (b"mine".to_vec(), before)
    );
    scratch.pokets("extract hidden.gif --force").exits(0);
    assert_eq!(scratch.read("GAME.EXE"), game);
}

#[test]
fn a_nameless_payload_is_named_after_its_picture() {
    let (scratch, game) = embedded();
    scratch
        .pokets_reading("GAME.EXE", "embed - -f -o CLASSIC.BMP")
        .exits(0);
    scratch.pokets("extract CLASSIC.BMP").exits(0);
    scratch.pokets_reading("CLASSIC.BMP", "extract -").exits(0);
    assert_eq!(
        [scratch.read("CLASSIC.EXE"), scratch.read("payload.exe")],
        [game.clone(), game]
    );
}

#[test]
fn a_failed_check_writes_nothing() {
    let (scratch, game) = embedded();
    let mut damaged = scratch.read("CLASSIC.BMP");
    damaged[1500] ^= 1;
    let before = scratch.write("damaged.bmp", damaged).files();
    scratch
        .pokets("extract damaged.bmp -f -o GAME.EXE")
        .exits(1)
        .says("damaged.bmp: the file in the picture is damaged")
        .says("edited");
    scratch
        .pokets("extract hidden.gif --crc32 1 -o new")
        .exits(1)
        .says("expected 00000001");
    scratch
        .pokets("extract cover.png")
        .exits(1)
        .says("cover.png: no game was found");
    assert_eq!((scratch.read("GAME.EXE"), scratch.files()), (game, before));
}

#[test]
fn trouble_is_status_2_and_names_the_file() {
    let (scratch, _) = embedded();
    let before = scratch
        .write("half.gif", &scratch.read("hidden.gif")[..2000])
        .write("empty", "")
        .files();
    for (line, message) in [
        ("extract missing.gif", "missing.gif: "),
        ("extract GAME.EXE", "GAME.EXE: not a GIF"),
        ("extract empty", "empty: not a GIF"),
        ("extract half.gif", "half.gif: cannot decode this GIF"),
        ("extract hidden.gif -o no/such", "no/such: "),
        ("extract hidden.gif -o .", "Name a file"),
        ("extract hidden.gif --crc32 xyz", "hex digits"),
        (
            "embed GAME.EXE --layout classic -o a.JPG",
            "a.JPG: this format is lossy",
        ),
        (
            "embed GAME.EXE -o a.txt",
            "End the name with .gif, .bmp or .png",
        ),
        ("embed GAME.EXE --layout hidden -o a.gif", "--cover"),
        ("embed - --cover - -o a.gif", "only once"),
        (
            "convert cover.png -o a.gif",
            "cover.png: no palette indices",
        ),
    ] {
        scratch.pokets(line).exits(2).says(message);
    }
    assert_eq!(scratch.files(), before);
}

#[test]
fn the_format_is_told_from_the_content() {
    let (scratch, game) = embedded();
    scratch
        .write("photo.jpg", scratch.read("hidden.gif"))
        .pokets("extract photo.jpg -o -")
        .exits(0)
        .prints(&game);
    scratch.write(
        "piped",
        scratch
            .pokets_reading("GAME.EXE", "embed - -o -")
            .exits(0)
            .output
            .stdout,
    );
    scratch
        .pokets_reading("piped", "extract - -o -")
        .exits(0)
        .prints(&game);
}

#[test]
fn a_picture_with_a_payload_can_be_a_cover_again() {
    let (scratch, _) = embedded();
    scratch.write("note", "second");
    for cover in ["hidden.gif", "CLASSIC.BMP"] {
        for layout in ["hidden", "classic"] {
            scratch
                .pokets(&format!(
                    "embed note --cover {cover} --layout {layout} -f -o again.gif"
                ))
                .exits(0);
            scratch
                .pokets("extract again.gif -o -")
                .exits(0)
                .prints("second");
        }
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (scratch, _) = embedded();
    for line in [
        "extract hidden.gif -o -",
        "inspect hidden.gif",
        "verify --json hidden.gif",
        "completions bash",
        "man",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = scratch
            .command(&*POKETS)
            .args(line.split(' '))
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{line}: {output:?}"
        );
    }
}

#[test]
fn inspect_tells_all() {
    let (scratch, game) = embedded();
    let crc32 = Crc32::of(&game).to_string();
    let mz = json!({
        "length": 1000, "header_length": 32, "relocations": 0, "min_extra_memory": 65536,
        "max_extra_memory": 1_048_560, "entry": "0000:0000", "stack": "0000:FFFE",
    });
    let expected = json!({
        "path": "hidden.gif", "ok": true, "error": null, "format": "GIF", "width": 80, "height": 80,
        "layout": "hidden", "version": 1, "depth": 2, "art": null, "correction_used": null, "disk": null, "others": [], "name": "GAME.EXE", "length": 1000, "crc32": crc32,
        "stored": 1008, "capacity": 3088, "free": 2080, "mz": mz,
        "cartridge": null, "debug_script": null, "debug_script_works": null, "unmarked_program": null,
    });
    assert_eq!(
        scratch.pokets("inspect --json hidden.gif").exits(0).json(),
        expected
    );
    scratch
        .pokets("inspect hidden.gif")
        .exits(0)
        .says("GAME.EXE")
        .says(&format!("{crc32} OK"))
        .says("2080 of 3088");

    let classic = scratch.pokets("inspect --json CLASSIC.BMP").exits(0).json();
    assert_eq!(
        classic["debug_script"],
        "RBX\r\n0\r\nRCX\r\n3E8\r\nW 540\r\nQ\r\n"
    );
    assert_eq!(classic["debug_script_works"], true);
    scratch.pokets("inspect CLASSIC.BMP").exits(0).says("W 540");

    let empty = scratch.pokets("inspect --json cover.png").exits(1).json();
    assert_eq!(
        [&empty["ok"], &empty["layout"], &empty["free"]],
        [&json!(false), &json!(null), &json!(3088)]
    );
    assert_eq!(
        scratch.pokets("inspect --json missing").exits(2).json()["ok"],
        false
    );
}

#[test]
fn help_completions_and_the_man_page_cover_every_command() {
    let scratch = Scratch::new();
    let man = scratch
        .pokets("man")
        .exits(0)
        .says(r"\-\-debug\-script")
        .text();
    for command in [
        "embed",
        "extract",
        "verify",
        "sfv",
        "run",
        "inspect",
        "convert",
        "completions",
        "man",
    ] {
        scratch
            .pokets(&format!("{command} --help"))
            .exits(0)
            .says(&format!("Examples:\n  pokets {command}"));
        assert!(man.contains(&format!("POKETS {}", command.to_uppercase())));
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        scratch
            .pokets(&format!("completions {shell}"))
            .exits(0)
            .says("debug-script");
    }
}

#[test]
fn embed_and_extract_report_in_json() {
    let (scratch, game) = embedded();
    let crc32 = Crc32::of(&game).to_string();
    assert_eq!(
        scratch
            .pokets("embed GAME.EXE --cover cover.png -o a.png --json")
            .exits(0)
            .json(),
        json!({
            "path": "a.png", "ok": true, "error": null, "format": "PNG", "width": 80, "height": 80,
            "layout": "hidden", "name": "GAME.EXE", "length": 1000, "crc32": crc32, "stored": 1008,
            "least_width": null, "survives_chat": null, "least_quality": null, "pictures": ["a.png"], "needed": 1, "repacked": false, "start": null, "left_out": [], "warnings": [],
        })
    );
    assert_eq!(
        scratch
            .pokets("extract a.png -o copy --json")
            .exits(0)
            .json(),
        json!({
            "path": "a.png", "ok": true, "error": null, "output": "copy", "name": "GAME.EXE",
            "length": 1000, "crc32": crc32, "checked": true,
        })
    );
    assert_eq!(scratch.read("copy"), game);
    for (line, status) in [
        ("extract cover.png --json", 1),
        ("embed GAME.EXE -o a.png --json", 2),
    ] {
        let report = scratch.pokets(line).exits(status).json();
        assert!(report["ok"] == false && report["error"].is_string());
    }
    scratch
        .pokets("extract a.png -o - --json")
        .exits(2)
        .prints("");
}

/// A write past `ulimit -f` raises a signal at a known point: while the temporary file is open.
#[test]
#[cfg(unix)]
fn an_interrupted_write_leaves_nothing() {
    let (scratch, _) = embedded();
    let before = scratch.files();
    for line in [
        "embed GAME.EXE -o new.bmp",
        "extract hidden.gif -o new",
        "extract hidden.gif --force",
    ] {
        let ran = scratch.shell(&format!(
            "ulimit -c 0; ulimit -f 1; exec \"$POKETS\" {line}"
        ));
        assert_eq!(ran.output.status.code(), None, "{line} ends by the signal");
        assert_eq!(scratch.files(), before);
    }
    assert_eq!(scratch.read("GAME.EXE").len(), 1000);
}
