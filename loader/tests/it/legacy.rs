//! Pictures made by others for DEBUG.

use pokets_loader::{Crc32, Format, Picture};

use crate::support::{Scratch, exe, noise};

const RECIPE: &str = "RCX\r\n9FAA\r\nW 540\r\nQ\r\n";

/// A folder with `OLD.GIF`: `file` in the indices of a 256-pixel-wide picture with any palette.
pub fn old_picture(file: &[u8], height: u16) -> Scratch {
    let mut bottom_up = [&[0; 10], file].concat();
    bottom_up.resize(256 * usize::from(height), 0);
    let indices: Vec<u8> = bottom_up.rchunks(256).flatten().copied().collect();
    let mut encoder = gif::Encoder::new(Vec::new(), 256, height, &noise(8, 768)).unwrap();
    encoder
        .write_frame(&gif::Frame::from_indexed_pixels(256, height, indices, None))
        .unwrap();
    let scratch = Scratch::new();
    scratch.write("OLD.GIF", encoder.into_inner().unwrap());
    scratch
}

fn game() -> Vec<u8> {
    exe(&noise(9, 40_874 - 32))
}

#[test]
fn scripts_are_taken_as_people_type_and_save_them() {
    let scratch = old_picture(&game(), 160);
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for script in [
        RECIPE.into(),
        "r cx\n9faa\nw540\nq".into(),
        "RCX\r9FAA\rW 0540\rQ\r\x1A junk".into(),
        "\u{FEFF}\n; cut\n  R  BX \n0\nRCX 9FAA\n\n\tW\tCS:540\nQ\nG".into(),
        "RCX\n1\nW\nRCX\n9FAA\nRCX\n\nW 540\nRCX\n2".into(),
        RECIPE.replace('\r', "\r\r").into(),
        utf16(&format!("\u{FEFF}{RECIPE}"), u16::to_le_bytes),
        utf16(&format!("\u{FEFF}{RECIPE}"), u16::to_be_bytes),
    ] {
        scratch.write("TEMP.TMP", script);
        scratch
            .pokets("extract OLD.GIF --debug-script TEMP.TMP -o -")
            .exits(0)
            .prints(game())
            .says("nothing was checked");
    }
}

#[test]
fn other_commands_are_refused_with_their_line() {
    let scratch = old_picture(&game(), 160);
    for (script, message) in [
        ("RCX\n9FAA\nG\nW 540\n", "line 3: only RBX, RCX, N, W and Q"),
        ("\r\nRAX\r\n1\r\n", "line 2: only"),
        ("RCX\n40874\nW 540\n", "line 2: a register takes"),
        ("W 100 0 0 1\n", "line 1: W takes one hex address"),
        ("W 80\n", "line 1: W takes"),
        (
            "RCX\n9FAA\nQ\nW 540\n",
            "line 3: the script ends without a W",
        ),
        ("R\0C\0X\0\r\0\n\0", "UTF-16 with no byte-order mark"),
        ("\x1B[2J", r#"found "\u{1b}[2J""#),
    ] {
        scratch
            .write("TEMP.TMP", script)
            .pokets("extract OLD.GIF --debug-script TEMP.TMP")
            .exits(2)
            .says(message);
    }
    assert_eq!(scratch.files(), ["OLD.GIF", "TEMP.TMP"]);
}

#[test]
fn registers_start_as_the_files_size() {
    let scratch = old_picture(&game(), 300);
    let extract = |script: &str| {
        scratch
            .write("S", script)
            .pokets("extract OLD.GIF --debug-script S -o -")
    };
    extract("W")
        .exits(0)
        .prints(scratch.picture("OLD.GIF").encode(Format::Bmp).unwrap());
    // The BMP is over 64 KiB, so BX starts at 1 and the recipe runs off its end.
    extract(RECIPE).exits(2).says("RBX");
    extract(&format!("RBX\r\n0\r\n{RECIPE}"))
        .exits(0)
        .prints(game());
}

#[test]
fn numbers_do_the_same_and_a_checksum_ends_the_warning() {
    let scratch = old_picture(&game(), 160);
    let line = "extract OLD.GIF --offset 0x440 --length 40874 -o -";
    scratch
        .pokets(line)
        .exits(0)
        .prints(game())
        .says("nothing was checked");
    assert!(
        scratch
            .pokets(&format!("{line} --crc32 {}", Crc32::of(&game())))
            .exits(0)
            .output
            .stderr
            .is_empty()
    );
    scratch
        .pokets(&format!("{line} --crc32 1"))
        .exits(1)
        .prints("");
    scratch
        .pokets("extract OLD.GIF --offset 0xFFFFFFFF --length 2")
        .exits(2)
        .says("do not lie within");
}

#[test]
fn a_checksum_alone_finds_the_program_and_its_overlay() {
    let with_overlay = [exe(b"code"), b"overlay".to_vec()].concat();
    let scratch = old_picture(&[exe(b"decoy"), with_overlay.clone(), game()].concat(), 170);
    for wanted in [game(), with_overlay] {
        scratch
            .pokets(&format!(
                "extract OLD.GIF -o - --crc32 {}",
                Crc32::of(&wanted)
            ))
            .exits(0)
            .prints(wanted);
    }
    scratch
        .pokets("extract OLD.GIF --crc32 12345678")
        .exits(1)
        .says("no program in the picture has the CRC32 12345678");
}

#[test]
#[cfg(unix)]
fn with_no_option_it_gives_a_command_that_works() {
    let scratch = old_picture(&game(), 160);
    std::fs::rename(scratch.path("OLD.GIF"), scratch.path("it's $(old).gif")).unwrap();
    let advice = scratch
        .shell("exec \"$POKETS\" extract it*")
        .exits(1)
        .says("40874 bytes at offset 0x440")
        .text();
    let (_, arguments) = advice.trim_end().rsplit_once(": pokets").unwrap();
    scratch.shell(&format!("\"$POKETS\" {arguments}")).exits(0);
    assert_eq!(scratch.read("it's $(old).exe"), game());
}

#[test]
fn convert_is_the_right_editor() {
    let scratch = old_picture(&game(), 160);
    scratch.pokets("convert OLD.GIF -o OLD.BMP").exits(0);
    assert!(scratch.read("OLD.BMP")[0x440..].starts_with(&game()));
    scratch.pokets("convert OLD.BMP -o BACK.GIF").exits(0);
    assert!(scratch.read("BACK.GIF") == scratch.read("OLD.GIF"));
    let independent = image::load_from_memory(&scratch.read("OLD.BMP"))
        .unwrap()
        .into_rgb8();
    assert!(
        *independent
            == *Picture::decode(&scratch.read("OLD.GIF"))
                .unwrap()
                .to_rgb()
                .as_flattened()
    );
}

#[test]
fn any_bmp_that_kept_its_indices_will_do() {
    let Some(magick) = crate::resave::magick() else {
        return;
    };
    let scratch = old_picture(&game(), 160);
    for options in [
        "bmp:out",
        "-compress RLE bmp3:out",
        "bmp2:out",
        "-interlace GIF gif:out",
    ] {
        scratch
            .write("S", RECIPE)
            .shell(&format!("{magick} OLD.GIF {options}"))
            .exits(0);
        scratch
            .pokets("extract out --debug-script S -o -")
            .exits(0)
            .prints(game());
    }
    scratch
        .shell(&format!("{magick} OLD.GIF -type TrueColor bmp:out"))
        .exits(0);
    scratch
        .pokets("extract out --debug-script S")
        .exits(2)
        .says("no palette indices");
}

#[test]
fn the_2010_recipe_fits_a_picture_with_no_cover() {
    let scratch = Scratch::new();
    for program in [game(), exe(b"short")] {
        scratch
            .write("GAME.EXE", &program)
            .pokets("embed GAME.EXE -f -o GAME.BMP")
            .exits(0);
        let bmp = scratch.read("GAME.BMP");
        assert!(bmp.len() < 0x10000 && bmp[0x440..][..0x9FAA].starts_with(&program));
    }
}

#[test]
fn a_script_may_suggest_a_name() {
    let scratch = old_picture(&game(), 160);
    for (line, name) in [
        ("N TETRIS.COM", "TETRIS.COM"),
        ("ngame.com /x", "game.com"),
        ("N FIRST\r\nN C:\\GAMES\\LAST.BIN", "LAST.BIN"),
        ("N ../../.profile", "_.profile"),
        ("N CON", "_CON"),
        ("N", "OLD.EXE"),
    ] {
        scratch
            .write("S", format!("{line}\r\n{RECIPE}"))
            .pokets("extract OLD.GIF --debug-script S")
            .exits(0);
        assert!(scratch.read(name) == game(), "{line}");
    }
    scratch.write("S", format!("N OLD.GIF\r\n{RECIPE}"));
    scratch
        .pokets("extract OLD.GIF --debug-script S --force")
        .exits(2)
        .says("own name");
    scratch
        .pokets("extract OLD.GIF --debug-script S -o -")
        .exits(0)
        .prints(game());
}

#[test]
fn inspect_prints_only_a_script_that_a_real_debug_can_follow() {
    let scratch = Scratch::new();
    let script = "RBX\r\n0\r\nRCX\r\n9FAA\r\nW 540\r\nQ\r\n";
    scratch
        .write("GAME.EXE", game())
        .pokets("embed GAME.EXE -o SMALL.BMP")
        .exits(0);
    scratch
        .pokets("inspect --debug-script SMALL.BMP")
        .exits(0)
        .prints(script);
    scratch
        .pokets("inspect SMALL.BMP")
        .exits(0)
        .says(&format!("\n{script}"));

    scratch
        .write("LARGE.EXE", vec![0; 400_000])
        .pokets("embed LARGE.EXE -o LARGE.GIF")
        .exits(0);
    assert_eq!(
        scratch.pokets("inspect --json LARGE.GIF").exits(0).json()["debug_script_works"],
        false
    );
    assert!(
        !scratch
            .pokets("inspect LARGE.GIF")
            .exits(0)
            .says("too large for DOS")
            .text()
            .contains("W 540")
    );
    scratch
        .pokets("inspect --debug-script LARGE.GIF")
        .exits(2)
        .prints("");
}

#[test]
fn the_checksum_of_what_nothing_vouches_for_is_never_offered() {
    let scratch = old_picture(&game(), 160);
    let cut = "extract OLD.GIF --offset 0x440 --length 40874 --force";
    for line in [
        "extract OLD.GIF",
        "extract OLD.GIF --crc32 1",
        "verify OLD.GIF",
        "verify OLD.GIF --crc32 1",
        "verify OLD.GIF --same-as OLD.GIF",
        "inspect OLD.GIF",
        cut,
        &format!("{cut} --crc32 1"),
    ] {
        for line in [line, &format!("{line} --json")] {
            let text = scratch.pokets(line).text();
            assert!(text.contains("OLD."), "{line}: {text}");
            assert!(
                !text.contains(&Crc32::of(&game()).to_string()),
                "{line}: {text}"
            );
        }
    }
}
