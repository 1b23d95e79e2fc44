//! The release files and the committed picture.

use std::{collections::BTreeMap, fs, path::Path, process::Command};

use anyhow::Result;
use cargo_pokets::Package;
use pokets_loader::{Crc32, sfv};
use pokets_tests::{copy_checkout, dist, have};
use xtask::{
    cross::{GAMES, ORIGINAL_SIZE, POKETS, Program, SHIPPED, UNPIC},
    rig::Machine,
    setup::{self, DOSBOX},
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
    let listed = sfv::parse(list.as_bytes()).into_iter();
    let mut listed = listed
        .map(|entry| entry.map(|entry| (entry.path, entry.crc32)))
        .collect::<Result<BTreeMap<_, _>, _>>()?;
    for file in fs::read_dir(dist())? {
        let name = file?.file_name().display().to_string();
        let crc32 = Crc32::of(&fs::read(dist().join(&name))?);
        let expected = (name != "POKETS.SFV").then_some(crc32);
        assert_eq!(listed.remove(&name), expected, "{name} in\n{list}");
    }
    assert!(listed.is_empty(), "there is no {listed:?}");
    for program in GAMES {
        let exe = fs::read(dist().join(program.exe_name()))?;
        for name in ["GIF", "BMP", "PNG"].map(|end| format!("{}.{end}", program.name)) {
            assert!(payload(&dist().join(&name))? == exe, "{name}");
        }
    }
    assert!(fs::read(dist().join("UNPIC.EXE"))? == UNPIC.exe()?);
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

/// From two places the EXEs are often equal by luck, so this compares the ELFs with their symbols.
#[test]
fn another_checkout_builds_the_same_programs_even_after_it_has_moved() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (first, moved) = (
        scratch.path().join("another pläce"),
        scratch.path().join("moved"),
    );
    let rust_source = scratch.path().join("another library");
    copy_checkout(&first)?;
    shell::run(
        Command::new("cp")
            .arg("-RL")
            .arg(setup::rust_source()?)
            .arg(&rust_source),
    )?;

    let builds_the_same = |checkout: &Path, programs: &[Program]| {
        let mut package = Package::find(checkout, Some("pokets-programs"))?;
        (package.target, package.quiet) = (checkout.join("target"), true);
        package.rust_source = Some(rust_source.clone());
        for program in programs {
            let binary = package.program(&format!("dos-{}", program.name.to_lowercase()))?;
            assert!(
                package.build(binary)?.elf() == program.elf()?,
                "{} differs",
                program.name
            );
        }
        anyhow::Ok(())
    };
    builds_the_same(&first, SHIPPED)?;

    fs::rename(&first, &moved)?;
    // Only a new link shows whether the linker still finds its script.
    let main = moved.join("pokets-dos/programs/src/bin/pokets.rs");
    fs::write(&main, fs::read(&main)?)?;
    builds_the_same(&moved, &[POKETS])
}
