//! `pokets run`, with tiny DOS programs in a real DOSBox.

use std::thread;

use crate::commands::embedded;
use crate::support::{POKETS, Scratch, exe, has_dosbox, noise, run};

/// Copies standard input to standard output.
const CAT: &[u8] = &[
    0xB4, 0x3F, 0x31, 0xDB, // again: mov ah, read; xor bx, bx
    0xB9, 0x00, 0x80, 0xBA, 0x00, 0x02, // mov cx, 8000h; mov dx, 200h
    0xCD, 0x21, 0x91, 0xE3, 0x07, // int 21h; xchg ax, cx; jcxz done
    0xB4, 0x40, 0x43, 0xCD, 0x21, // mov ah, write; inc bx; int 21h
    0xEB, 0xEA, 0xCD, 0x20, // jmp again; done: int 20h
];

/// Prints its command tail.
const ECHO: &[u8] = &[
    0xB4, 0x40, 0xBB, 0x01, 0x00, // mov ah, write; mov bx, 1
    0x8A, 0x0E, 0x80, 0x00, 0xB5, 0x00, // mov cl, [80h]; mov ch, 0
    0xBA, 0x81, 0x00, 0xCD, 0x21, 0xCD, 0x20, // mov dx, 81h; int 21h; int 20h
];

/// Hands its command tail to `COMMAND.COM`, as a program out to mount a host folder would.
const SHELL: [&[u8]; 5] = [
    &[0xBC, 0x00, 0x10, 0xB4, 0x4A], // mov sp, 1000h; mov ah, resize
    &[0xBB, 0x00, 0x01, 0xCD, 0x21, 0x8C, 0x0E, 0x1F, 0x01], // mov bx, 100h; int 21h; mov [block+4], cs
    &[0xB8, 0x00, 0x4B, 0xBA, 0x29, 0x01],                   // mov ax, exec; mov dx, name
    &[0xBB, 0x1B, 0x01, 0xCD, 0x21, 0xCD, 0x20],             // mov bx, block; int 21h; int 20h
    b"\0\0\x80\0\0\0\0\0\0\0\0\0\0\0Z:\\COMMAND.COM\0",      // block, name
];

/// `jmp $`.
const HANG: &[u8] = &[0xEB, 0xFE];

/// `mov ax, 4C00h + errorlevel; int 21h`.
fn exit_with(errorlevel: u8) -> Vec<u8> {
    exe(&[0xB8, errorlevel, 0x4C, 0xCD, 0x21])
}

fn with_dosbox() -> Option<Scratch> {
    has_dosbox().then(Scratch::new)
}

#[test]
fn with_no_argument_it_runs_the_built_in_game() {
    let Some(scratch) = with_dosbox() else { return };
    scratch
        .pokets("run --headless -- /?")
        .exits(0)
        .says("POKETS");
}

#[test]
fn parallel_runs_each_get_their_own_errorlevel() {
    let Some(scratch) = &with_dosbox() else {
        return;
    };
    thread::scope(|scope| {
        for level in [0, 1, 2, 99, 128, 255] {
            scope.spawn(move || {
                scratch.write(&format!("{level}.EXE"), exit_with(level));
                scratch
                    .pokets(&format!("run --headless {level}.EXE"))
                    .exits(level.into())
                    .prints("");
            });
        }
    });
    let left: Vec<_> = scratch
        .path("data/pokets")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    assert_eq!(left, ["drive-c"]);
}

#[test]
fn input_and_output_are_exact() {
    let Some(scratch) = with_dosbox() else { return };
    scratch
        .write("cat.com", CAT)
        .write("input", noise(1, 2_000_000));
    scratch
        .pokets("run cat.com --headless --stdin input")
        .exits(0)
        .prints(scratch.read("input"));
    scratch
        .pokets_reading("cat.com", "run cat.com --headless --stdin -")
        .exits(0)
        .prints(CAT);
    scratch.pokets("run cat.com --headless").exits(0).prints("");
}

#[test]
fn arguments_stay_text() {
    let Some(scratch) = with_dosbox() else { return };
    scratch.write("ECHO.COM", ECHO);
    for arguments in [r#"/A 50% %PATH% %1 "b c" a=b;&& 2"#, &"%".repeat(125)] {
        scratch
            .pokets(&format!("run ECHO.COM --headless -- {arguments}"))
            .exits(0)
            .prints(format!(" {arguments}"));
    }
    for bad in ["a>b", "a|b", "<a", "a\nexit", "é", "\"", &"x".repeat(126)] {
        run(scratch
            .command(POKETS)
            .args(["run", "ECHO.COM", "--headless", "--", bad]))
        .exits(2)
        .says("DOS");
    }
}

#[test]
fn drive_c_lasts_and_nothing_else_can_be_mounted() {
    let Some(scratch) = with_dosbox() else { return };
    scratch
        .write("SHELL.COM", SHELL.concat())
        .write("data/pokets/drive-c/OLD.TXT", "a record");
    scratch
        .pokets(r"run SHELL.COM --headless -- /C copy OLD.TXT DOS\NEW.TXT")
        .exits(0);
    assert_eq!(scratch.read("data/pokets/drive-c/DOS/NEW.TXT"), b"a record");

    // Neither directly, nor by standing in for the command that locks the door.
    scratch.write("data/pokets/drive-c/CONFIG.COM", [0xCD, 0x20]);
    scratch
        .pokets(r"run SHELL.COM --headless -- /C Z:\MOUNT E .")
        .exits(0)
        .says("not permitted");
}

#[test]
fn a_stored_name_is_no_command() {
    if has_dosbox() {
        let (scratch, _) = embedded();
        let name = "x & md PWNED\nmd PWNED %PATH%.exe";
        scratch.write(name, exit_with(7));
        run(scratch.command(POKETS).args([
            "embed",
            name,
            "--cover",
            "cover.png",
            "-o",
            "my gâme.gif",
        ]))
        .exits(0);
        run(scratch
            .command(POKETS)
            .args(["run", "my gâme.gif", "--headless"]))
        .exits(7);
        assert!(!scratch.path("data/pokets/drive-c/PWNED").exists());
    }
}

#[test]
fn a_hung_program_is_stopped() {
    let Some(scratch) = with_dosbox() else { return };
    scratch
        .write("HANG.COM", HANG)
        .pokets("run HANG.COM --headless --timeout 0.5")
        .exits(124)
        .says("--timeout");
}

#[test]
fn nothing_unverified_is_started() {
    let (scratch, game) = embedded();
    let mut damaged = scratch.read("CLASSIC.BMP");
    damaged[1500] ^= 1;
    scratch
        .write("damaged.bmp", damaged)
        .write("notes.txt", "hello")
        .write("HALF.EXE", &game[..100]);
    scratch
        .pokets("run --headless damaged.bmp")
        .exits(1)
        .says("damaged");
    scratch
        .pokets("run --headless GAME.EXE --crc32 1")
        .exits(1)
        .says("mismatch");
    scratch
        .pokets("run --headless notes.txt")
        .exits(2)
        .says("not a DOS program");
    scratch
        .pokets("run --headless HALF.EXE")
        .exits(2)
        .says("cut short");
    assert!(!scratch.path("data").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn trouble_with_the_emulator_is_explained() {
    let scratch = Scratch::new();
    run(scratch.command(POKETS).arg("run").env("PATH", ""))
        .exits(2)
        .says("DOSBox is not installed")
        .says("apt install dosbox");
    scratch
        .pokets("run --dosbox nowhere/dosbox")
        .exits(2)
        .says("nowhere/dosbox");
    scratch
        .shell("printf '#!/bin/sh\\necho no video; exit 3' >broken; chmod +x broken")
        .exits(0);
    scratch
        .pokets("run --headless --dosbox ./broken")
        .exits(2)
        .says("ended before")
        .says("no video");
    run(scratch
        .command(POKETS)
        .args(["run", "--dosbox", "./broken"])
        .env_clear()
        .env("HOME", scratch.path("")))
    .exits(2)
    .says("--headless");
}

#[test]
#[cfg(unix)]
fn a_dosbox_that_refuses_the_dummy_driver_gets_another() {
    let scratch = Scratch::new();
    let fussy = "#!/bin/sh\n[ $SDL_VIDEODRIVER = offscreen ] && echo 5 >\"${2%/*}/drive-d/STATUS\"";
    scratch
        .write("script", fussy)
        .shell("install script fussy")
        .exits(0);
    scratch.pokets("run --headless --dosbox ./fussy").exits(5);
}
