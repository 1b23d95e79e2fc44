//! The demo player's results, and how POKETS.EXE keeps up on a slow machine.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use pokets_games::{
    app::App,
    pokets::{Ending, Options, Session},
    store::NoFolder,
};

use crate::{
    cross::{POKETS, PROBES},
    rig::{Machine, Pixels, Window},
    setup,
};

const SEEDS: u32 = 200;
const KEYS: usize = 80;
const TICK_MS: u32 = 55;

pub fn run() -> Result<()> {
    setup::require(setup::WINDOW)?;
    demo_results();
    println!("Key to screen, {KEYS} keys");
    // The fast machine shows how much of the delay is the emulator's and the display's.
    for cycles in ["fixed 3000", "fixed 30000"] {
        key_latency(cycles)?;
    }
    falling_speed()?;
    real_time()
}

fn demo(seed: u32) -> Session<NoFolder> {
    let mut options = Options::new(seed);
    options.demo = true;
    Session::new(options, NoFolder)
}

fn demo_results() {
    let mut pieces: Vec<_> = (1..=SEEDS)
        .map(|seed| {
            let mut session = demo(seed);
            session.play_out();
            session.outcome()
        })
        .filter(|outcome| outcome.ending == Ending::Victory)
        .map(|outcome| outcome.pieces)
        .collect();
    pieces.sort_unstable();
    println!("Demo player, seeds 1 to {SEEDS}: {} wins", pieces.len());
    if let [least, .., most] = pieces[..] {
        let mean = f64::from(pieces.iter().sum::<u32>()) / pieces.len() as f64;
        println!(
            "  pieces: least {least}, median {}, mean {mean:.1}, most {most}",
            pieces[pieces.len() / 2]
        );
    }
}

/// From the key going down on the X display to the first changed pixel there, so
/// DOSBox's own polling and its 70 frames a second are counted against us.
fn key_latency(cycles: &'static str) -> Result<()> {
    let mut machine = Machine::with(&[POKETS])?;
    machine.cycles = cycles;
    let mut window = machine.start(&["POKETS /SEED 1"])?;
    window.wait_for("Space: play")?;
    window.press("space")?;
    window.wait_for("Pockets")?;
    // A stack and full pockets make the drawing as slow as it gets in ordinary play.
    window.press(&format!("{} 0 1 2 3 4 5 6 7 8 9", "Up ".repeat(9)))?;
    for key in ["Left ", "Right "].repeat(6) {
        window.press(&format!("{} space", key.repeat(6)))?;
    }

    let mut delays = Vec::new();
    for trial in 0..KEYS as u64 {
        // Uneven waits spread the keys over the timer's tick.
        sleep(Duration::from_millis(60 + trial * 7 % 55));
        let before = level(&window)?;
        let start = Instant::now();
        window.hold("Up", true)?;
        while level(&window)? == before {
            ensure!(
                start.elapsed().as_secs() < 5,
                "the key never showed:\n{}",
                window.look()?
            );
        }
        delays.push(start.elapsed().as_millis());
        window.hold("Up", false)?;
    }
    delays.sort_unstable();
    let [median, high, most] = [KEYS / 2, KEYS * 95 / 100, KEYS - 1].map(|rank| delays[rank]);
    println!("  cycles {cycles}: median {median} ms, 95th percentile {high} ms, most {most} ms");
    Ok(())
}

/// The pixels of the level's line in the score panel, which only Up changes.
/// Reading the whole display would add its own time to the delay.
fn level(window: &Window) -> Result<Vec<[u8; 3]>> {
    let colours = window.colours(3 * 16..4 * 16)?;
    let lines = colours.chunks(Pixels::WIDTH);
    Ok(lines.flat_map(|line| &line[..25 * 8]).copied().collect())
}

/// How long the first piece takes to fall and land when left alone.
fn falling_speed() -> Result<()> {
    println!("One piece falling at level 0, by the wall clock");
    let mut machine = Machine::with(&[POKETS])?;
    for cycles in ["max", "fixed 1000"] {
        machine.cycles = cycles;
        let mut window = machine.start(&["POKETS /SEED 1 /PIECES 1"])?;
        window.wait_for("Space: play")?;
        let start = Instant::now();
        window.press("space")?;
        window.finish()?;
        println!("  cycles {cycles}: {:.1} s", start.elapsed().as_secs_f64());
    }
    Ok(())
}

/// The timer ticks that a whole demo takes, beside those that a machine with no thinking time needs.
fn real_time() -> Result<()> {
    let mut session = demo(1);
    let mut ideal = 0;
    while !session.finished() {
        session.advance(TICK_MS);
        ideal += TICK_MS;
    }
    println!(
        "The demo of seed 1 by the DOS clock; {:.1} s if thinking took no time",
        f64::from(ideal) / 1000.0
    );
    let mut machine = Machine::with(&[POKETS, PROBES])?;
    for cycles in ["max", "fixed 3000"] {
        machine.cycles = cycles;
        let ticks = machine.ticks("POKETS /DEMO /SEED 1 > LINE")?;
        ensure!(
            machine.text("LINE")? == session.outcome().to_string(),
            "DOS played another game"
        );
        println!(
            "  cycles {cycles}: {:.1} s",
            f64::from(u32::from(ticks) * TICK_MS) / 1000.0
        );
    }
    Ok(())
}
