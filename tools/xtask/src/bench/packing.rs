//! What packing saves on disk, and what it costs at start-up on a slow machine.

use std::{fs, time::Instant};

use anyhow::Result;

use crate::{
    cross::{GAMES, PROBES},
    rig::Machine,
    setup,
};

const TICK_MS: f64 = 54.925;
/// The timer is coarse, so a program is started this often between two readings.
const STARTS: usize = 20;
/// The time to the first screen is the median of this many.
const TRIALS: usize = 5;

pub fn run() -> Result<()> {
    setup::require(setup::WINDOW)?;
    println!("Start-up at 3,000 cycles  bytes  printing /?  first screen");
    for program in GAMES {
        for (form, exe) in [("plain", program.plain_exe()?), ("packed", program.exe()?)] {
            let machine = Machine::with(&[PROBES])?;
            fs::write(machine.d().join("GAME.EXE"), &exe)?;
            let (name, bytes) = (program.name, exe.len());
            let (help, screen) = (help_ms(&machine)?, first_screen_ms(&machine)?);
            println!("  {name:<9} {form:<12} {bytes:>6} {help:>9.0} ms {screen:>10} ms");
        }
    }
    Ok(())
}

/// By DOS's own clock, which a busy host does not disturb.
fn help_ms(machine: &Machine) -> Result<f64> {
    let ticks = machine.ticks(&["GAME /? > NUL"; STARTS].join("\n"))?;
    Ok(f64::from(ticks) * TICK_MS / STARTS as f64)
}

/// By the host's clock, from the key that starts the program until the display has its text.
fn first_screen_ms(machine: &Machine) -> Result<u128> {
    let mut times = Vec::new();
    for _ in 0..TRIALS {
        let mut window = machine.start(&["cls", "echo Ready", "pause > NUL", "GAME"])?;
        window.wait_for("Ready")?;
        let start = Instant::now();
        window.press("Return")?;
        window.wait_until("a first screen", |shot| {
            shot.to_string().split_whitespace().count() > 20
        })?;
        times.push(start.elapsed().as_millis());
    }
    times.sort_unstable();
    Ok(times[TRIALS / 2])
}
