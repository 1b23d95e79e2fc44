//! Pictures and lists from people who mean harm.
#![cfg(target_os = "linux")]

use std::fs::File;

use image::ImageFormat;
use pokets_loader::{Crc32, MAX_PAYLOAD};

use crate::commands::embedded;
use crate::support::{POKETS, Ran, Scratch, encoded, run, scene};

/// Runs `pokets` with no more than 64 MB of address space, the binary included.
fn frugally(scratch: &Scratch, arguments: &str) -> Ran {
    scratch.shell(&format!("ulimit -v 62500; exec \"$POKETS\" {arguments}"))
}

/// A small picture whose header claims 16,000 x 16,000 pixels.
fn boasting(format: ImageFormat) -> Vec<u8> {
    const SIDE: u32 = 16_000;
    let mut file = encoded(scene(8, 8), format);
    let mut patch = |at: usize, bytes: &[u8]| file[at..at + bytes.len()].copy_from_slice(bytes);
    match format {
        ImageFormat::Bmp => patch(18, &SIDE.to_le_bytes().repeat(2)),
        ImageFormat::WebP => patch(21, &((SIDE - 1) << 14 | (SIDE - 1)).to_le_bytes()),
        ImageFormat::Png => {
            patch(16, &SIDE.to_be_bytes().repeat(2));
            let check = Crc32::of(&file[12..29]).0;
            file[29..33].copy_from_slice(&check.to_be_bytes());
        }
        _ => {
            let frame = file
                .windows(2)
                .position(|marker| marker == [0xFF, 0xC0])
                .unwrap();
            file[frame + 5..frame + 9].copy_from_slice(&(SIDE as u16).to_be_bytes().repeat(2));
        }
    }
    file
}

#[test]
fn too_many_pixels_are_refused_before_the_file_is_read() {
    let (scratch, _) = embedded();
    let mut gif = scratch.read("hidden.gif");
    gif[6..10].copy_from_slice(&16_000u16.to_le_bytes().repeat(2));
    // This one promises EXIF data, which a decoder would seek at the far end.
    let extended_webp =
        b"RIFF\xFF\xFF\xFF\x0FWEBPVP8X\x0A\0\0\0\x08\0\0\0\x7F\x3E\0\x7F\x3E\0".to_vec();
    let others = [
        ImageFormat::Bmp,
        ImageFormat::Png,
        ImageFormat::WebP,
        ImageFormat::Jpeg,
    ]
    .map(boasting);
    for file in others
        .into_iter()
        .chain([gif, b"P6 16000 16000 255 ".to_vec(), extended_webp])
    {
        scratch.write("huge", &file);
        for length in [file.len() as u64, 300 << 20] {
            File::options()
                .write(true)
                .open(scratch.path("huge"))
                .unwrap()
                .set_len(length)
                .unwrap();
            for line in [
                "extract huge",
                "verify huge",
                "embed GAME.EXE --cover huge -o a.gif",
            ] {
                frugally(&scratch, line)
                    .exits(2)
                    .says("16000x16000 pixels is over the limit");
            }
        }
    }
    frugally(&scratch, "extract /dev/zero")
        .exits(2)
        .says("not a GIF");
}

#[test]
fn too_long_a_payload_is_refused() {
    let (scratch, _) = embedded();
    frugally(&scratch, "embed /dev/zero -o a.gif")
        .exits(2)
        .says("over the limit of 16 MiB");
    frugally(&scratch, "extract CLASSIC.BMP --offset 0 --length 16777217")
        .exits(2)
        .says("16 MiB");
    let mut boast = scratch.read("CLASSIC.BMP");
    boast[1080..1084].copy_from_slice(&0x1FFF_FFFF_u32.to_le_bytes());
    scratch.write("boast.bmp", boast);
    frugally(&scratch, "extract boast.bmp")
        .exits(1)
        .says("damaged");
}

#[test]
fn the_longest_payload_fits() {
    let (scratch, _) = embedded();
    let longest = vec![7; MAX_PAYLOAD];
    scratch.write("longest", &longest);
    for options in ["", "--cover cover.png --enlarge"] {
        scratch
            .pokets(&format!("embed longest {options} -f -o a.bmp"))
            .exits(0);
        scratch
            .pokets("extract a.bmp -o -")
            .exits(0)
            .prints(&longest);
    }
}

#[test]
fn a_stored_name_is_a_plain_file_here() {
    let (scratch, _) = embedded();
    for (name, safe) in [
        (".profile", "_.profile"),
        ("..\\..\\up", "up"),
        ("AUX.C", "_AUX.C"),
        ("\x1B]0;x\x07", "_]0;x_"),
    ] {
        scratch.write(name, "x");
        run(scratch.command(&*POKETS).args([
            "embed",
            name,
            "--cover",
            "cover.png",
            "-fo",
            "a.gif",
        ]))
        .exits(0);
        scratch
            .pokets("extract a.gif")
            .exits(0)
            .says(&format!("{safe}: 1 bytes"));
        assert_eq!(scratch.read(safe), b"x");
    }
}

#[test]
fn a_stored_name_follows_no_link_and_spares_the_picture() {
    let (scratch, game) = embedded();
    scratch
        .write("precious", "mine")
        .shell("ln -sf precious GAME.EXE")
        .exits(0);
    scratch.pokets("extract hidden.gif --force").exits(0);
    assert_eq!(
        [scratch.read("precious"), scratch.read("GAME.EXE")],
        [b"mine".to_vec(), game]
    );

    scratch.write("GAME.EXE", scratch.read("hidden.gif"));
    scratch
        .pokets("extract GAME.EXE --force")
        .exits(2)
        .says("the picture's own name");
}

#[test]
fn a_list_sends_no_control_codes_and_reads_no_device() {
    let scratch = Scratch::new();
    scratch.write(
        "a.sfv",
        "\x1B[2J\u{9B}\u{202E}x 00000000\n/dev/zero 00000000\n",
    );
    for line in ["verify a.sfv", "verify --json a.sfv"] {
        let text = scratch
            .pokets(line)
            .exits(2)
            .says("not a regular file")
            .text();
        assert!(
            text.chars().all(|c| matches!(c, '\n' | ' '..='~')),
            "{text:?}"
        );
    }
}

#[test]
fn a_usage_error_quotes_no_control_codes() {
    let scratch = Scratch::new();
    let mut pokets = scratch.command(&*POKETS);
    // As on a terminal, where clap does not strip them itself.
    pokets.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    let ran = run(pokets.args(["extract", "a.gif", "b\x1B[2J.gif"])).exits(2);
    assert!(!ran.says(r"b\u{1b}[2J.gif").text().contains("\x1B[2J"));
}

#[test]
fn a_huge_file_that_starts_like_a_picture_is_refused_unread() {
    let (scratch, _) = embedded();
    for start in [
        b"GIF89a".to_vec(),
        scratch.read("hidden.gif"),
        scratch.read("CLASSIC.BMP"),
    ] {
        scratch.write("huge", start);
        File::options()
            .write(true)
            .open(scratch.path("huge"))
            .unwrap()
            .set_len(5 << 30)
            .unwrap();
        for command in [
            "verify",
            "extract",
            "inspect",
            "run",
            "embed GAME.EXE -o a.gif --cover",
        ] {
            frugally(&scratch, &format!("{command} huge"))
                .exits(2)
                .says("longer than any picture");
        }
    }
    // A pipe has no length to ask for, so it is read, but not kept.
    let line = "ulimit -v 150000; cat hidden.gif /dev/zero | \"$POKETS\" verify -";
    scratch.shell(line).exits(2).says("longer than any picture");
}

#[test]
fn a_list_of_any_length_takes_little_memory() {
    let scratch = Scratch::new();
    let name = "a".repeat(200);
    scratch
        .write(&name, "")
        .write("long.sfv", format!("{name} 00000000\n").repeat(100_000));
    frugally(&scratch, "verify --json long.sfv > /dev/null").exits(0);
    frugally(&scratch, "verify - < /dev/zero")
        .exits(2)
        .says("over 16 MiB long");
    scratch
        .shell("yes | \"$POKETS\" verify -")
        .exits(2)
        .says("line 1");
}
