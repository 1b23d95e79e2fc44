//! What is written, under which name, and what is left alone.

use fastrand::Rng;
use pokets_loader::{Crc32, Layout};

use crate::machine::Machine;
use crate::saving::{Form, Paletted, contents, embedded};

fn classic(name: &str) -> Vec<u8> {
    embedded(Layout::Classic, name, b"123456789", (16, 16))
}

#[test]
fn a_stored_name_becomes_eight_and_three_letters() {
    for (stored, short) in [
        ("pokets.exe", "POKETS.EXE"),
        ("My long game v1.2.tar.gzip", "MYLONGGA.GZI"),
        ("README", "README"),
        ("игра+1.zip", "_____1.ZIP"),
        ("a_b-c~1.$$", "A_B-C~1.$$"),
        ("nul.txt", "_NUL.TXT"),
        ("", "MYPICTUR.BIN"),
    ] {
        let machine = Machine::with(&[(r"A:\PICS.1\MYPICTURE.GIF", &classic(stored))]);
        let said = format!("Wrote {short}: 9 bytes, CRC32 CBF43926 OK\r\n");
        machine.expect(r"a:\pics.1\mypicture.gif", 0, &said);
        assert_eq!(machine.file(short), b"123456789");
    }
}

/// The loader would have made these safe before it stored them.
#[test]
fn a_forged_name_leads_nowhere_else() {
    for (stored, short) in [
        (&br"..\..\AUTOEXEC.BAT"[..], "AUTOEXEC.BAT"),
        (b"C:X.COM", "X.COM"),
        (b"*.*", "_._"),
        (b"\x1B[2J\0.A", "__2J_.A"),
        (b"..", "P.BIN"),
        (b"A/", "P.BIN"),
        (b" .EXE", "P.BIN"),
    ] {
        let mut picture = Paletted::of(&embedded(Layout::Classic, "", b"123456789", (64, 16)));
        let check = (Crc32::of(stored).0 ^ 0xCBF4_3926).to_le_bytes();
        let name = [&[stored.len() as u8], stored, &check].concat();
        let after_payload = picture.indices.len() - picture.width + 19;
        picture.indices[after_payload..][..name.len()].copy_from_slice(&name);
        let machine = Machine::with(&[("P.GIF", &picture.save(Form::Gif))]);
        machine.expect("P.GIF", 0, &format!("Wrote {short}: "));
    }
}

#[test]
fn a_file_is_replaced_only_after_a_yes() {
    for (answer, errorlevel, left) in [
        (&b"y\r\n"[..], 0, &b"123456789"[..]),
        (b"Yes\r\n", 0, b"123456789"),
        (b"N\r\n", 2, b"old"),
        (b"\r\n", 2, b"old"),
        (b"", 2, b"old"),
    ] {
        let files = [("A.TXT", &b"old"[..]), ("P.GIF", &classic("a.txt"))];
        let machine = Machine {
            answer,
            ..Machine::with(&files)
        };
        machine.expect("P.GIF", errorlevel, "A.TXT exists. Replace it (Y/N)?");
        assert_eq!(machine.file("A.TXT"), left);
    }
}

#[test]
fn the_picture_is_never_replaced() {
    let gif = classic("p.gif");
    let machine = Machine {
        answer: b"Y",
        ..Machine::with(&[("P.GIF", &gif), (r"..\HERE\P.GIF", &gif)])
    };
    machine.expect(r"..\HERE\P.GIF", 2, "Rename that picture");
    assert_eq!(machine.file("P.GIF"), gif);
}

#[test]
fn a_checksum_that_is_given_must_be_the_files() {
    let machine = Machine::with(&[("P.GIF", &classic("A.TXT"))]);
    machine.expect(
        "P.GIF 1",
        1,
        "expected CRC32 00000001, found CRC32 CBF43926",
    );
    assert_eq!(machine.names(), ["P.GIF"]);
    machine.expect("P.GIF 0xcbf43926", 0, "Wrote A.TXT");
}

#[test]
fn wrong_usage_is_trouble() {
    let machine = Machine::with(&[("A.TXT", b"BMW is text"), ("EMPTY", b"")]);
    machine.expect("/?", 0, "UNPIC LIST.SFV");
    machine.expect("", 2, "UNPIC LIST.SFV");
    machine.expect("A 1 C", 2, "UNPIC LIST.SFV");
    machine.expect("A.GIF B.GIF", 2, "B.GIF: a CRC32 is up to eight hex digits");
    machine.expect("A.GIF", 2, "A.GIF: cannot read: file not found");
    machine.expect("A.TXT", 2, "it is not a GIF");
    machine.expect("EMPTY", 2, "it is not a GIF");
}

#[test]
fn a_disk_that_fills_or_fails_at_any_point_leaves_the_old_file() {
    let bytes = contents(&mut Rng::with_seed(1), 500).repeat(20);
    for layout in [Layout::Classic, Layout::Hidden] {
        let gif = embedded(layout, "A.TXT", &bytes, (64, 64));
        for fills in [true, false] {
            for step in 0.. {
                let files = [("A.TXT", &b"old"[..]), ("P.GIF", &gif)];
                let machine = Machine {
                    answer: b"Y",
                    ..Machine::with(&files)
                };
                machine.disk.room.set(fills.then_some(500 * step));
                machine.disk.reads.set((!fills).then_some(step));
                if machine.run("P.GIF") == 0 {
                    assert!(step > 10 && machine.file("A.TXT") == bytes);
                    break;
                }
                machine.expect(
                    "P.GIF",
                    2,
                    if fills {
                        "the disk is full"
                    } else {
                        "cannot read"
                    },
                );
                assert_eq!(machine.names(), ["A.TXT", "P.GIF"]);
                assert_eq!(machine.file("A.TXT"), b"old");
            }
        }
    }
}

#[test]
fn only_unpacking_needs_far_memory() {
    let hidden = embedded(Layout::Hidden, "B.TXT", &[0; 999], (40, 40));
    let machine = Machine {
        lacks_memory: true,
        ..Machine::with(&[("C.GIF", &classic("A.TXT")), ("H.GIF", &hidden)])
    };
    machine.expect("C.GIF", 0, "Wrote A.TXT");
    machine.expect("H.GIF", 2, "free memory");
}

#[test]
fn each_step_tells_how_far_it_has_come() {
    let mut bytes = vec![0; 50_000];
    Rng::with_seed(1).fill(&mut bytes);
    let machine = Machine::with(&[("P.GIF", &embedded(Layout::Classic, "A", &bytes, (200, 50)))]);
    machine.expect("P.GIF", 0, "Wrote A");
    let progress = machine.progress.take();
    let steps = Vec::from_iter(progress.chunk_by(|a, b| a.0 == b.0));
    assert!(
        steps
            .iter()
            .map(|step| &step[0].0)
            .eq(["Decoding", "Extracting", "Checking"])
    );
    for step in steps {
        assert!(
            step.is_sorted() && step.len() > 10 && step[step.len() - 1].1 > 90,
            "{step:?}"
        );
    }
}
