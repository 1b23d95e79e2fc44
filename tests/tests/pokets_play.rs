//! POKETS.EXE, taken out of the GIF and played with real keys.

use std::{fs, thread::sleep, time::Duration};

use anyhow::Result;
use pokets_games::{
    app::{App, Press, Stroke},
    pokets::{Options, Session},
    screen::Screen,
    store::NoFolder,
};
use pokets_tests::{SAVE_ERRORLEVEL, WINDOW, have, host_key, machine_with};
use xtask::{
    cross::POKETS,
    rig::{Machine, Shot, Window},
};

fn start(machine: &Machine) -> Result<Window> {
    let mut window = machine.start(&["POKETS /SEED 2", SAVE_ERRORLEVEL])?;
    window.wait_for("Space: play")?;
    window.press("space")?;
    wait_for_own_game(&window)?;
    Ok(window)
}

/// The title starts the demo by itself in the end, and that must not count.
fn wait_for_own_game(window: &Window) -> Result<()> {
    assert!(!window.wait_for("Pockets")?.to_string().contains("DEMO"));
    Ok(())
}

/// Whether `shot` is what the host draws after `keys`. Time passes on DOS, so
/// the piece may have fallen further: that is replayed as Tabs before any pause.
fn matches_host(shot: &Shot, keys: &str) -> bool {
    let (playing, paused) = keys
        .rsplit_once("Pause")
        .filter(|(_, after)| matches!(after.trim(), "" | "h"))
        .map_or((keys, String::new()), |(before, after)| {
            (before, format!("Pause {after}"))
        });
    (0..20).any(|rows| {
        let mut session = Session::new(Options::new(2), NoFolder);
        let keys = format!("space {playing} {} {paused}", "Tab ".repeat(rows));
        keys.split_whitespace()
            .for_each(|name| session.press(Press::new(host_key(name), Stroke::Fresh)));
        let mut screen = Screen::new();
        session.draw(&mut screen);
        // Only DOS has a disk, so what it says of saving is taken on trust.
        screen.at(57, 0);
        for cell in (57..80).map(|column| shot.cell(column, 0)) {
            screen.set_attribute(cell.attribute);
            screen.put(cell.glyph);
        }
        shot.shows(&screen)
    })
}

fn lose_and_sign(window: &mut Window, name_keys: &str) -> Result<()> {
    window.press(&"space ".repeat(20))?;
    window.wait_for("GAME OVER")?;
    window.wait_for("Space: go on")?;
    window.press("space")?;
    window.wait_for("Your name")?;
    window.press(&format!("{name_keys} Return"))?;
    window.wait_for("Space: play").map(drop)
}

#[test]
fn every_key_does_on_dos_what_it_does_on_the_host() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    let mut window = start(&machine)?;
    let tabs_then_pause = format!("{} Pause", "Tab ".repeat(12));
    let steps = [
        ("Left Left Left", "Pockets"),
        ("Down", "Pockets"),
        ("space", "Score             40"),
        ("Right Right KP_Down space", "Score             80"),
        ("Up Up", "Pays          30,000"),
        ("2 3", "3 needs"),
        ("2 space", "Score            120"),
        (&tabs_then_pause, "PAUSED"),
        ("h", "swap pocket 0"),
        ("x space", "Score            160"),
    ];
    let mut pressed = String::new();
    for (keys, text) in steps {
        window.press(keys)?;
        pressed = format!("{pressed} {keys}");
        window.wait_until(&pressed, |shot| {
            shot.to_string().contains(text) && matches_host(shot, &pressed)
        })?;
    }
    window.press("Escape")?;
    window.finish()?;
    assert_eq!(machine.text("LEVEL")?, "0");

    let mut window = machine.start(&["POKETS"])?;
    window.wait_for("saved game, score 160")?;
    window.press("space")?;
    window.wait_until("the same game", |shot| {
        matches_host(shot, &format!("{pressed} Pause"))
    })?;
    Ok(())
}

#[test]
fn the_piece_does_not_jump_after_pause() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let top_row = |shot: &Shot| {
        (1..23).find(|&row| (27..53).any(|column| shot.cell(column, row).glyph == 0xDB))
    };
    let machine = machine_with(POKETS)?;
    let mut window = start(&machine)?;
    window.press("Pause")?;
    let before = top_row(&window.wait_for("PAUSED")?).unwrap();
    sleep(Duration::from_secs(4));
    window.press("x Pause h")?;
    let after = top_row(&window.wait_for("Land it on")?).unwrap();
    assert!(after - before <= 1, "from row {before} to row {after}");
    Ok(())
}

#[test]
fn a_held_space_stops_at_game_over() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    let mut window = start(&machine)?;
    window.hold("space", true)?;
    window.wait_for("GAME OVER")?;
    sleep(Duration::from_secs(2));
    window.hold("space", false)?;
    assert!(
        window
            .wait_for("Space: go on")?
            .to_string()
            .contains("GAME OVER")
    );
    Ok(())
}

#[test]
fn space_held_on_the_title_drops_nothing() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    let mut window = machine.start(&["POKETS /SEED 2"])?;
    window.wait_for("Space: play")?;
    window.hold("space", true)?;
    // The piece is three rows down, long after the key has begun to repeat.
    window.wait_for("Pockets")?;
    let shot = window.wait_until("a fall", |shot| {
        (5..20).any(|row| shot.cell(39, row).glyph == 0xDB)
    })?;
    window.hold("space", false)?;
    assert!(shot.to_string().contains("Score              0"), "{shot}");
    window.press("space")?;
    window.wait_for("Score             40").map(drop)
}

#[test]
fn a_held_up_stops_at_the_million_and_esc_keeps_the_victory() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    fs::create_dir(machine.c().join("DOS"))?;
    fs::write(
        machine.c().join("DOS/TETRIS.SV1"),
        include_bytes!("../../games/tests/fixtures/TETRIS-1.SV1"),
    )?;
    let mut window = machine.start(&["POKETS", "PROBES STATE > STATE"])?;
    window.wait_for("saved game, score 25,570")?;
    window.press("space x")?;
    window.hold("Up", true)?;
    window.wait_for("PRIZE! 1,000,000")?;
    window.hold("Up", false)?;
    window.wait_for("Space: go on")?;
    // Esc comes while the tune is playing.
    window.press("space Escape")?;
    window.finish()?;
    assert!(machine.text("STATE")?.ends_with("speaker=0"));

    let window = machine.start(&["POKETS"])?;
    window.wait_for(" 1               1,026,000")?;
    assert_eq!(fs::read_dir(machine.c().join("DOS"))?.count(), 1);
    Ok(())
}

#[test]
fn a_record_is_there_at_the_next_start_and_a_foreign_file_is_kept() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    lose_and_sign(&mut start(&machine)?, "A n n x BackSpace a")?;
    let mut window = start(&machine)?;
    lose_and_sign(&mut window, "B o")?;
    window.wait_for(" 2 Bo ")?;
    drop(window);
    let window = machine.start(&["POKETS"])?;
    window.wait_for(" 1 Anna ")?;
    window.wait_for(" 2 Bo ")?;
    drop(window);

    let file = |name| machine.c().join("DOS").join(name);
    fs::write(file("TETRIS.REL"), "from 2010")?;
    let mut window = start(&machine)?;
    lose_and_sign(&mut window, "C y")?;
    window.wait_for(" 1 Cy ")?;
    assert_eq!(fs::read_to_string(file("TETRIS.B00"))?, "from 2010");
    assert_eq!(fs::read_dir(file(""))?.count(), 2);
    Ok(())
}

#[test]
fn a_table_cut_off_before_its_rename_is_found() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    fs::create_dir(machine.c().join("DOS"))?;
    fs::write(
        machine.c().join("DOS/TETRIS.NEW"),
        include_bytes!("../../games/tests/fixtures/TETRIS-1.REL"),
    )?;
    let window = machine.start(&["POKETS"])?;
    window.wait_for("1 ELEVEN CHAR   1,026,000")?;
    Ok(())
}

#[test]
fn with_nowhere_to_save_there_is_a_message_and_play_goes_on() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    for has_drive_c in [false, true] {
        let mut machine = machine_with(POKETS)?;
        machine.has_drive_c = has_drive_c;
        fs::write(machine.c().join("DOS"), "a file")?;
        let mut window = start(&machine)?;
        lose_and_sign(&mut window, "A")?;
        window.wait_for(r"Not saved: C:\DOS")?;
        window.press_until("space", "Pockets")?;
        wait_for_own_game(&window)?;
        assert_eq!(fs::read_to_string(machine.c().join("DOS"))?, "a file");
    }
    Ok(())
}
