//! POKETS.EXE, taken out of the GIF and played with real keys.

use std::{fs, thread::sleep, time::Duration};

use anyhow::Result;
use pokets_games::{
    app::App,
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
            .for_each(|name| session.key(host_key(name)));
        let mut screen = Screen::new();
        session.draw(&mut screen);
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
        ("2 3", "3 closed"),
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
    assert_eq!(fs::read_dir(machine.c())?.count(), 0, "nothing is saved");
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
