//! POKETS.EXE in Russian, on a VGA that has no code page loaded.

use std::{collections::HashMap, fs};

use anyhow::Result;
use pokets_games::{
    app::App,
    pokets::{Options, Session},
    screen::{COLUMNS, Colour, Language, Screen},
    store::NoFolder,
};
use pokets_tests::{WINDOW, have, machine_with};
use xtask::{
    cross::POKETS,
    rig::{Machine, Pixels, Window},
};

/// The rig knows only the card's own font, so a screen is told by the parts that are not Russian.
const TITLE: &str = "L English";

/// The dots of one cell that differ from its bottom right one.
fn dots(pixels: &Pixels, index: usize) -> Vec<bool> {
    let rows = pixels
        .0
        .chunks(Pixels::WIDTH)
        .skip(index / COLUMNS * 16)
        .take(16);
    let cell: Vec<_> = rows
        .flat_map(|row| &row[index % COLUMNS * 8..][..8])
        .collect();
    cell.iter().map(|dot| Some(dot) != cell.last()).collect()
}

/// Waits for the logo. A keyboard driver changes even the Latin letters, but not the blocks.
fn wait_for_title(window: &Window) -> Result<()> {
    window.wait_for("█▀█▀█▀  █▀█▀█▀  █▀  █▀").map(drop)
}

/// Waits for a message box on `paper`, and for the prompt on its last line.
fn wait_for_box(window: &Window, paper: Colour) -> Result<()> {
    let shot = window.wait_until("a message", |shot| {
        shot.cell(26, 8).attribute >> 4 == paper as u8 && shot.cell(27, 17).glyph != b' '
    });
    shot.map(drop)
}

/// Loses a game, types `keys` as the name, and returns the name that was saved.
fn sign(machine: &Machine, window: &mut Window, keys: &str) -> Result<Vec<u8>> {
    window.press(&"space ".repeat(21))?;
    wait_for_box(window, Colour::Maroon)?;
    window.press("space")?;
    wait_for_box(window, Colour::Navy)?;
    window.press(&format!("{keys} Return"))?;
    wait_for_title(window)?;
    Ok(fs::read(machine.c().join("DOS/TETRIS.REL"))?[13..24].to_vec())
}

#[test]
fn each_letter_has_a_glyph_of_its_own_and_every_way_out_restores_the_font() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let mut options = Options::new(1);
    options.language = Language::Russian;
    let mut title = Screen::new();
    Session::new(options, NoFolder).draw(&mut title);

    for (command, keys, way_out) in [("POKETS /LANG RU", "", "Escape"), ("POKETS", "l", "ctrl+c")] {
        let machine = machine_with(POKETS)?;
        fs::write(machine.d().join("TEXT"), b"\x80\x81\xA1\xE0\xF1")?;
        // With a limit on pieces, the title does not give way to the demo.
        let mut window = machine.start(&[&format!("{command} /PIECES 9"), "type TEXT", "pause"])?;
        wait_for_title(&window)?;
        window.press(keys)?;
        window.wait_for(TITLE)?;
        let shot = window.wait_until("the whole title", |shot| {
            shot.cell(75, 24).glyph != b'e' && shot.cell(75, 24).glyph != b' '
        })?;

        let (pixels, mut letters) = (window.pixels()?, HashMap::new());
        for (index, cell) in title.cells().iter().enumerate() {
            let letter = title.char_of(cell.glyph);
            if matches!(letter, 'Ё'..='ё') {
                // The rig reads a strange glyph as ¿, which has the code of и.
                assert!(
                    letter == 'и'
                        || shot.cell(index % COLUMNS, index / COLUMNS).glyph != cell.glyph,
                    "{letter} is in the card's font"
                );
                assert_eq!(
                    *letters.entry(dots(&pixels, index)).or_insert(letter),
                    letter
                );
            }
        }
        assert!(letters.len() > 30);
        window.press(way_out)?;
        window.wait_for("Çüíα±")?;
    }
    Ok(())
}

#[test]
fn a_russian_name_can_be_typed_with_no_driver() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    let mut window = machine.start(&["POKETS /LANG RU"])?;
    window.wait_for(TITLE)?;
    let name = sign(&machine, &mut window, "Tab V e l Tab m a n")?;
    assert_eq!(name, b"\x8C\xE3\xA4man\0\0\0\0\0", "Мудman");
    Ok(())
}

#[test]
fn under_a_russian_driver_letter_keys_work_and_names_are_russian() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    let mut window = machine.start(&["keyb ru 866", "POKETS /SEED 2"])?;
    wait_for_title(&window)?;
    // The letter on H has the code that the BIOS gives to grey keys.
    window.press("Alt_L+Shift_R space p h")?;
    let saved = machine.c().join("DOS/TETRIS.SV1");
    window.wait_until("a hint", |_| {
        fs::read(&saved).is_ok_and(|game| game[8] == 1)
    })?;
    let name = sign(&machine, &mut window, "G t h")?;
    assert_eq!(name[..4], *b"\x8F\xA5\xE0\0", "Пер");
    Ok(())
}
