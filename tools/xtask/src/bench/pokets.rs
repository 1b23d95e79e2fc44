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
    rig::Machine,
    setup::{self, DOSBOX, XDOTOOL, XVFB},
};

const SEEDS: u32 = 200;
const TICK_MS: u32 = 55;

pub fn run() -> Result<()> {
    setup::require(&[DOSBOX, XVFB, XDOTOOL])?;
    demo_results();
    key_latency()?;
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
fn key_latency() -> Result<()> {
    let machine = Machine::with(&[POKETS])?;
    let mut window = machine.start(&["POKETS /SEED 1"])?;
    window.wait_for("Space: play")?;
    window.press("space")?;
    window.wait_for("Pockets")?;
    // A stack and full pockets make the drawing as slow as it gets in ordinary play.
    window.press(&format!("{} 0 1 2 3 4 5 6 7 8 9", "Up ".repeat(9)))?;
    for (key, steps) in [("Left", 5), ("Left", 2), ("Right", 1), ("Right", 5)].repeat(4) {
        window.press(&format!("{} space", format!("{key} ").repeat(steps)))?;
    }

    let mut delays = Vec::new();
    for trial in 0..100 {
        // Uneven waits spread the keys over the timer's tick.
        sleep(Duration::from_millis(90 + trial * 7 % 55));
        // The level is the one thing on its row that changes, and only with the key.
        let level = |pixels: crate::rig::Pixels| -> Vec<u8> {
            pixels
                .0
                .chunks(crate::rig::Pixels::WIDTH)
                .skip(3 * 16)
                .take(16)
                .flat_map(|row| row[..200].to_vec())
                .collect()
        };
        let before = level(window.pixels()?);
        let start = Instant::now();
        window.hold("Up", true)?;
        while level(window.pixels()?) == before {
            ensure!(start.elapsed().as_secs() < 5, "the key never showed");
        }
        delays.push(start.elapsed());
        window.hold("Up", false)?;
    }
    delays.sort_unstable();
    let [median, high, most] = [50, 95, 99].map(|rank| delays[rank].as_millis());
    println!(
        "Key to screen at 3,000 cycles, 100 keys: median {median} ms, 95th percentile {high} ms, most {most} ms"
    );
    Ok(())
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
    for cycles in ["max", "fixed 3000", "fixed 1000"] {
        machine.cycles = cycles;
        machine.run(&[
            "PROBES TICKS > A",
            "POKETS /DEMO /SEED 1 > LINE",
            "PROBES TICKS > B",
        ])?;
        ensure!(
            machine.text("LINE")? == session.outcome().to_string(),
            "DOS played another game"
        );
        let ticks = machine
            .text("B")?
            .parse::<u16>()?
            .wrapping_sub(machine.text("A")?.parse()?);
        println!(
            "  cycles {cycles}: {:.1} s",
            f64::from(u32::from(ticks) * TICK_MS) / 1000.0
        );
    }
    Ok(())
}
