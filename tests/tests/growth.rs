//! What a game that has grown needs: much art, a map that scrolls, and code that is safe on a 386.

use std::fs;

use anyhow::Result;
use pokets_tests::{WINDOW, have};
use xtask::setup::DOSBOX;

use crate::{
    action::{assert_failed_in_good_order, heard_while},
    services::{assert_restored, between_probes, run, with_example},
};

#[test]
fn a_scroller_shows_exactly_the_map_and_what_was_drawn() -> Result<()> {
    if have(&[DOSBOX]) {
        let mut machine = with_example("pokets-programs", "scroll")?;
        machine.cycles = "max";
        machine.run(&between_probes("SCROLL > OUT"))?;
        assert_eq!(machine.text("OUT")?, "107 0");
        assert_restored(&machine, "0")?;
    }
    Ok(())
}

#[test]
fn three_hundred_kilobytes_of_art_are_drawn_or_said_not_to_fit() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let mut machine = with_example("pokets-programs", "gallery")?;
    machine.cycles = "max";
    let exe = fs::read(machine.d().join("GALLERY.EXE"))?;
    assert!(exe.len() > 300 * 1024 + 8000, "{}", exe.len());
    // From another folder, under another name, and with what a transfer may add.
    fs::write(
        machine.c().join("MOVED.EXE"),
        [&exe[..], &[0x1A; 77]].concat(),
    )?;
    assert_eq!(
        run(&machine, r"C:\MOVED SCREENS")?,
        "0 [[0, 0], [0, 0], [0, 0]]"
    );

    fs::write(machine.d().join("CUT.EXE"), &exe[..exe.len() - 1])?;
    assert!(run(&machine, "CUT SCREENS")?.starts_with("1 Cannot read the pictures and sounds"));
    // LOADFIX takes that many KB of DOSBox's 632.
    machine.run(&["loadfix -300", "GALLERY SCREENS > OUT"])?;
    assert_eq!(
        machine.text("OUT")?,
        "Needs at least 377 KB of free memory."
    );
    Ok(())
}

#[test]
fn samples_are_heard_over_the_music_until_the_program_ends() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let mut machine = with_example("pokets-programs", "gallery")?;
    // The long sample, an E, cuts the first G short. It has two parts.
    let heard = heard_while(&machine, &["GALLERY SAMPLES > OUT", "GALLERY WAIT"])?;
    assert_eq!(heard, "AG AE A AG ");
    assert_eq!(machine.text("OUT")?, "true 36");

    machine.settings = "[sblaster]\nsbtype=sb2\nsbbase=240\nirq=10\ndma=3";
    machine.run(&between_probes("GALLERY SAMPLES > OUT"))?;
    assert_eq!(machine.text("OUT")?, "true 36");
    assert_restored(&machine, "0")?;
    for no_card in ["set BLASTER=", "set BLASTER=A260 I5 D1"] {
        machine.run(&[no_card, "GALLERY SAMPLES > OUT"])?;
        assert_eq!(machine.text("OUT")?, "false 0");
    }
    Ok(())
}

#[test]
fn an_overflow_of_the_stack_ends_the_program_and_bytes_are_swapped_on_a_386() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let machine = with_example("pokets-programs", "mended")?;
    for (word, result) in [
        (
            "SWAP",
            "0 100f0e0d0c0b0a090807060504030201 4030201 cafef00d",
        ),
        ("SHORT", "0 3"),
        ("SHALLOW", "0 1275"),
    ] {
        assert_eq!(run(&machine, &format!("MENDED {word}"))?, result);
    }
    for word in ["CHAIN", "DEEP", "POINTER"] {
        machine.run(&between_probes(&format!("MENDED {word}")))?;
        assert_failed_in_good_order(&machine)?;
    }
    Ok(())
}
