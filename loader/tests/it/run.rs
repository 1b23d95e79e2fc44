//! `pokets run`, with tiny DOS programs in a real DOSBox.

mod arrivals;
mod drives;
mod live;
pub mod programs;
mod saves;

use std::thread;

use crate::commands::embedded;
use crate::support::{POKETS, Scratch, has_dosbox, noise, run};
use programs::*;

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
    assert!(run_folders(scratch).is_empty());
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
            .command(&*POKETS)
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
        .write("OTHER.COM", count("OLD.TXT"));
    let drive = saves(&scratch, "SHELL.COM");
    std::fs::write(drive.join("OLD.TXT"), "a record").unwrap();
    scratch
        .pokets(r"run SHELL.COM --headless -- /C copy OLD.TXT DOS\NEW.TXT")
        .exits(0);
    assert_eq!(
        std::fs::read(drive.join("DOS/NEW.TXT")).unwrap(),
        b"a record"
    );
    scratch.pokets("run OTHER.COM --headless").exits(1);

    // Neither directly, nor by standing in for the command that locks the door.
    std::fs::write(drive.join("CONFIG.COM"), [0xCD, 0x20]).unwrap();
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
        run(scratch.command(&*POKETS).args([
            "embed",
            name,
            "--cover",
            "cover.png",
            "-o",
            "my gâme.gif",
        ]))
        .exits(0);
        run(scratch
            .command(&*POKETS)
            .args(["run", "my gâme.gif", "--headless"]))
        .exits(7);
        scratch.shell("find data -name PWNED").exits(0).prints("");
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
    run(scratch.command(&*POKETS).arg("run").env("PATH", ""))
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
        .command(&*POKETS)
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
    let fussy = "#!/bin/sh\n[ $SDL_VIDEODRIVER = offscreen ] && echo 5 >\"${2%/*}/scratch/STATUS\"";
    scratch
        .write("script", fussy)
        .shell("install script fussy")
        .exits(0);
    scratch.pokets("run --headless --dosbox ./fussy").exits(5);
}

#[test]
#[cfg(unix)]
fn each_screen_that_dosbox_saves_is_named_once_and_outlasts_the_run() {
    let scratch = Scratch::new();
    // As DOSBox 0.74 does, it finds the folder from that of the configuration.
    let camera = "#!/bin/sh\nto=${2%/*}/$(sed -n 's/^captures=//p' \"$2\")\nmkdir -p \"$to\"\n\
        echo >\"$to/game_$(ls \"$to\" | grep -c png).png\"; echo 5 >\"${2%/*}/scratch/STATUS\"";
    scratch
        .write("script", camera)
        .shell("install script camera")
        .exits(0);
    for name in ["game_0.png", "game_1.png"] {
        let mut command = scratch.command(&*POKETS);
        command.args(["run", "--dosbox", "./camera"]);
        let said = command.env("SDL_VIDEODRIVER", "dummy").output().unwrap();
        let said = String::from_utf8(said.stderr).unwrap();
        let paths = said
            .lines()
            .filter_map(|line| line.split_once("saved a screen as "));
        let paths = Vec::from_iter(paths.map(|(_, path)| std::path::Path::new(path)));
        assert!(
            matches!(paths[..], [path] if path.ends_with(name) && path.is_file()),
            "{said}"
        );
        assert!(said.contains("--cover"), "{said}");
    }
}

#[test]
#[cfg(unix)]
fn dosbox_staging_is_allowed_to_exit_at_once() {
    let scratch = Scratch::new();
    let staging =
        "#!/bin/sh\ncase \" $* \" in *' -exit '*) echo 5 >\"${2%/*}/scratch/STATUS\"; esac";
    scratch
        .write("script", staging)
        .shell("install script staging")
        .exits(0);
    scratch.pokets("run --headless --dosbox ./staging").exits(5);
}

#[test]
fn a_program_has_its_own_name_and_a_folder_that_lasts() {
    let Some(scratch) = with_dosbox() else { return };
    scratch.write("who.com", own_name());
    scratch.pokets("embed who.com -o who.gif").exits(0);
    let ran = scratch.pokets("run --headless who.gif");
    ran.exits(0).prints(r"C:\WHO.COM");

    scratch.write("COUNT.COM", count(r"C:\RUNS"));
    scratch.pokets("run --headless COUNT.COM").exits(1);
    scratch.pokets("run --headless COUNT.COM").exits(2);
    scratch.write("RENAMED.COM", count(r"C:\RUNS"));
    scratch.pokets("run --headless RENAMED.COM").exits(3);
    scratch.write("OTHER.COM", [count(r"C:\RUNS"), b"other".into()].concat());
    scratch.pokets("run --headless OTHER.COM").exits(1);
    let folder = scratch.pokets("run --saves COUNT.COM").exits(0);
    assert_eq!(folder.says("games").text().lines().count(), 1);
}

#[test]
fn no_drive_that_a_game_may_install_on_is_thrown_away() {
    let Some(scratch) = with_dosbox() else { return };
    let tries = "ABDEFGH".chars().map(|drive| {
        format!("@md {drive}:\\CAVES\r\n@if exist {drive}:\\CAVES\\NUL md \\MADE{drive}\r\n")
    });
    scratch.write("g/GO.BAT", tries.collect::<String>() + "@md \\DONE");
    scratch.pokets("run --headless g").exits(0);
    let mut list = scratch.command("ls");
    run(list.arg(saves(&scratch, "g"))).prints("DONE\nGO.BAT\n");
}

#[test]
fn a_program_beside_other_files_gets_a_hint() {
    let Some(scratch) = with_dosbox() else { return };
    let mut reversed = exit_with(7);
    reversed[..2].copy_from_slice(b"ZM");
    scratch.write("g/ZM.EXE", reversed);
    let alone = scratch.pokets("run --headless g/ZM.EXE").exits(7);
    assert_eq!(alone.text(), "");
    let ran = scratch
        .write("g/DATA", "")
        .pokets("run --headless g/ZM.EXE");
    ran.exits(7).says("pokets run g --start ZM.EXE");
}

#[test]
fn no_failure_is_silent() {
    let Some(scratch) = with_dosbox() else { return };
    scratch
        .write("BIG.EXE", too_big())
        .write(
            "BAD.COM",
            write_then(2, b"no \x1B[2Jdata\r\n", &exit_code(3)),
        )
        .write("g/GOOD.COM", write_then(2, b"chatter", &exit_code(0)));
    let ran = scratch.pokets("run --headless BIG.EXE").exits(2);
    ran.says("DOS could not load").says("not enough memory");
    let ran = scratch.pokets("run --headless BAD.COM").exits(3);
    ran.prints("").says("no \\u{1b}[2Jdata\n");
    let ran = scratch.pokets("run --headless g/GOOD.COM").exits(0);
    assert_eq!(ran.text(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn trouble_with_input_and_output_is_named() {
    let Some(scratch) = with_dosbox() else { return };
    scratch.write("CAT.COM", CAT);
    let ran = scratch.shell(r#"echo hello | "$POKETS" run --headless CAT.COM"#);
    ran.exits(0).prints("").says("--stdin -");
    let ran = scratch.shell(r#""$POKETS" run --headless CAT.COM --stdin CAT.COM >/dev/full"#);
    ran.exits(2).says("disk is full");
    let ran = scratch.pokets("run --headless CAT.COM --stdin /dev/zero");
    ran.exits(2).says("256 MiB");
    assert!(run_folders(&scratch).is_empty());
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_agent_is_built_from_its_source() {
    if crate::support::program(&["as"], &["--version"]).is_none() {
        return;
    }
    let source = include_str!("../../src/dosbox/agent.s");
    let recipe = source.lines().find(|line| line.contains("as --32"));
    let scratch = Scratch::new();
    scratch.write("agent.s", source);
    scratch.shell(&recipe.unwrap()[1..]).exits(0);
    assert!(scratch.read("agent.com") == include_bytes!("../../src/dosbox/agent.com"));
}
