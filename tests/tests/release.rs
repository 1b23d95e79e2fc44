//! The release files and the committed picture.

use std::{fs, path::Path, process::Command};

use anyhow::Result;
use pokets_tests::{dist, have};
use xtask::{
    cross::{ORIGINAL_SIZE, POKETS, Program, SHIPPED},
    rig::Machine,
    setup::DOSBOX,
    shell,
};

fn payload(picture: &Path) -> Result<Vec<u8>> {
    let output = shell::pokets()?
        .arg("extract")
        .arg(picture)
        .args(["-o", "-"])
        .output()?;
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output.stdout)
}

#[test]
fn the_committed_picture_holds_the_game_that_the_source_builds() -> Result<()> {
    let held = payload(&shell::root().join("loader/assets/pokets.gif"))?;
    assert!(
        held == POKETS.exe()?,
        "the picture is out of date: run `cargo xtask picture`"
    );
    Ok(())
}

#[test]
fn each_picture_holds_its_program_and_the_list_checks_every_file() -> Result<()> {
    let list = fs::read_to_string(dist().join("POKETS.SFV"))?;
    for program in SHIPPED {
        let exe = fs::read(dist().join(program.exe_name()))?;
        for extension in ["EXE", "GIF", "BMP"] {
            let name = format!("{}.{extension}", program.name);
            assert!(
                list.contains(&format!("\n{name} ")),
                "{name} is not in\n{list}"
            );
            assert!(
                extension == "EXE" || payload(&dist().join(&name))? == exe,
                "{name}"
            );
        }
    }
    assert!(
        !list.contains("2EE04B4A"),
        "that is the 2010 program's CRC32"
    );
    shell::run(
        shell::pokets()?
            .arg("verify")
            .arg(dist().join("POKETS.SFV")),
    )
}

#[test]
fn the_2010_recipe_turns_the_bmp_into_a_working_game() -> Result<()> {
    let bmp = fs::read(dist().join("POKETS.BMP"))?;
    assert!((41_962..0x10000).contains(&bmp.len()));
    // DEBUG loads the file at 100h; `RCX 9FAA` and `W 540` write this much from there.
    let written = &bmp[0x540 - 0x100..][..ORIGINAL_SIZE];
    assert!(written.starts_with(&POKETS.exe()?));

    if have(&[DOSBOX]) {
        let machine = Machine::new()?;
        fs::write(machine.d().join("POKETS.EXE"), written)?;
        machine.run(&["POKETS /DEMO /FAST /PIECES 2 > OUT"])?;
        assert_eq!(
            machine.text("OUT")?,
            "STOPPED score=80 prizes=0 lines=0 pieces=2"
        );
    }
    Ok(())
}

#[test]
fn the_build_fails_above_the_size_limit() -> Result<()> {
    let len = POKETS.exe()?.len();
    assert!(len <= 16_384);
    let error = Program {
        limit: len - 1,
        ..POKETS
    }
    .exe()
    .unwrap_err();
    assert!(error.to_string().contains("over its limit"), "{error}");
    Ok(())
}

#[test]
fn another_checkout_builds_the_same_programs() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let checkout = scratch.path().join("another pläce");
    fs::create_dir(&checkout)?;
    let sources = fs::read_dir(shell::root())?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<Vec<_>, _>>()?;
    let sources = sources.iter().filter(|path| {
        !["target", "dist", ".git"]
            .iter()
            .any(|name| path.ends_with(name))
    });
    shell::run(Command::new("cp").arg("-R").args(sources).arg(&checkout))?;

    let mut build = xtask::cross::cargo("build")?;
    shell::run(
        build
            .arg("--quiet")
            .current_dir(&checkout)
            .env("CARGO_TARGET_DIR", checkout.join("target")),
    )?;
    for program in SHIPPED {
        let elf = fs::read(checkout.join("target").join(program.elf_path()))?;
        assert!(
            xtask::mz::from_elf(&elf)? == program.exe()?,
            "{} differs",
            program.name
        );
    }
    Ok(())
}
