//! Packed EXEs: the unpacker gives back every byte, and only on a machine that can run it.

use std::fs;

use anyhow::{Context, Result};
use cargo_pokets::mz;
use pokets_tests::have;
use xtask::{
    cross::{ORIGINAL_SIZE, POKETS, PROBES, Program, SHIPPED, SPROUT},
    rig::Machine,
    setup::DOSBOX,
};

/// Bytes that do not compress, the same every time.
fn noise(len: usize) -> Vec<u8> {
    let step = |x: &u32| Some(x.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    let numbers = std::iter::successors(Some(1), step);
    numbers.take(len).map(|x| (x >> 24) as u8).collect()
}

fn header_length(exe: &[u8]) -> usize {
    pokets_loader::MzHeader::parse(exe).unwrap().header_length
}

/// Replaces the code of `program` with `filling`, behind a few instructions that print
/// the memory. Packed, it must print just what the plain EXE holds.
fn check(program: Program, filling: impl Fn(&[u8]) -> Vec<u8>) -> Result<()> {
    let (mut elf, plain) = (program.elf()?, program.plain_exe()?);
    let image = &plain[header_length(&plain)..];
    let [low, high] = u16::try_from(image.len())?.to_le_bytes();
    #[rustfmt::skip]
    let print_memory = [
        0xB4, 0x40,       // mov ah, 40h: write
        0xBB, 0x01, 0x00, // mov bx, 1: to the output
        0xB9, low, high,  // mov cx, the length
        0x31, 0xD2,       // xor dx, dx: from the start
        0xCD, 0x21,       // int 21h
        0xB8, 0x00, 0x4C, // mov ax, 4C00h: exit
        0xCD, 0x21,       // int 21h
    ];

    let at = elf.windows(64).position(|bytes| *bytes == image[..64]);
    let in_elf = &mut elf[at.context("the ELF lacks the code")?..];
    let end = in_elf.iter().zip(image).take_while(|(a, b)| a == b).count();
    let code = &mut in_elf[program.symbol("__packed_start")? as usize..end];
    let (start, rest) = code.split_at_mut(print_memory.len());
    start.copy_from_slice(&print_memory);
    rest.copy_from_slice(&filling(rest));

    let filled = mz::image(&elf)?;
    let (plain, packed) = (
        mz::plain(&elf, &filled, "x")?,
        mz::packed(&elf, &filled, "x")?,
    );
    assert!(packed.len() < plain.len(), "it was not packed");
    let mut machine = Machine::with(&[PROBES])?;
    machine.cycles = "max";
    fs::write(machine.d().join("PACKED.EXE"), packed)?;
    machine.run(&["PROBES PAINT", "PACKED > MEMORY"])?;
    let memory = fs::read(machine.d().join("MEMORY"))?;
    assert_eq!(memory.len(), image.len());
    let first_wrong = memory
        .iter()
        .zip(&plain[header_length(&plain)..])
        .position(|(a, b)| a != b);
    assert_eq!(first_wrong, None);
    Ok(())
}

fn repeated(part: &[u8], len: usize) -> Vec<u8> {
    part.iter().copied().cycle().take(len).collect()
}

#[test]
fn compiled_code_comes_back() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    check(SPROUT, <[u8]>::to_vec)
}

#[test]
fn data_that_looks_like_calls_comes_back() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    // Calls inside the operands of calls, at even and odd places, up to the last byte.
    let calls = b"\x66\xE8\x66\xE8\x66\x66\xE8\xFF\xFF\xFF\xFF";
    check(PROBES, |code| {
        [vec![0; code.len() - 990], repeated(calls, 990)].concat()
    })
}

#[test]
fn long_runs_and_far_matches_come_back() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    check(POKETS, |code| {
        repeated(&noise(code.len() - 1500), code.len())
    })?;
    check(SPROUT, |code| repeated(&noise(300), code.len()))
}

#[test]
fn a_program_that_grows_over_its_own_stream_comes_back() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    check(SPROUT, |code| {
        assert!(
            2 * code.len() - 1000 > 0x10000,
            "program and stream must overlap"
        );
        [vec![0; 1000], noise(code.len() - 1000)].concat()
    })
}

#[test]
fn the_games_run_with_the_filler_of_the_2010_recipe_in_used_memory() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let machine = Machine::with(&[PROBES])?;
    for program in SHIPPED {
        let mut exe = program.exe()?;
        exe.extend(noise(ORIGINAL_SIZE - exe.len()));
        fs::write(machine.d().join("PACKED.EXE"), exe)?;
        fs::write(machine.d().join("PLAIN.EXE"), program.plain_exe()?)?;
        machine.run(&["PLAIN /? > A", "PROBES PAINT", "PACKED /? > B"])?;
        assert!(machine.text("A")?.lines().count() > 1, "{}", program.name);
        assert_eq!(machine.text("A")?, machine.text("B")?);
    }
    Ok(())
}

/// Players' saves follow these names, so they must never change.
#[test]
fn each_of_our_games_has_its_name_in_its_header() -> Result<()> {
    for program in SHIPPED {
        let exe = pokets_loader::Payload::new("GAME.EXE", program.exe()?)?;
        let game = pokets_loader::cartridge::Cartridge::from_payload(&exe)?;
        let saves = pokets_loader::launch::Saves::find(&game, &[])?;
        assert_eq!(
            saves.version.name(),
            format!("pokets/{}", program.name.to_lowercase())
        );
    }
    Ok(())
}

#[test]
fn the_checks_come_before_the_unpacker_and_are_8086_code() -> Result<()> {
    for program in SHIPPED {
        let (plain, packed) = (program.plain_exe()?, program.exe()?);
        let header = header_length(&plain);
        let checks = header..header + program.symbol("__packed_start")? as usize;
        assert!(packed.len() < plain.len() * 2 / 3, "{}", program.name);
        assert_eq!(packed[checks.clone()], plain[checks.clone()]);

        // The assembler picks a 386's long jump or a 32-bit prefix without a word.
        let checks = &packed[checks];
        let messages = checks.windows(5).position(|text| text == b"Needs");
        let code = &checks[..messages.context("no messages")?];
        assert!(!code.iter().any(|byte| [0x0F, 0x66, 0x67].contains(byte)));
    }
    Ok(())
}
