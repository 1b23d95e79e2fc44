//! Sprout Crush: the two engines, the players, and thinking time on DOS.

use std::{process::Command, thread};

use anyhow::{Context, Result};
use pokets_games::sprout::Best;

use super::race::median;
use crate::{
    cross::SPROUT,
    rig::Machine,
    setup::{self, DOSBOX},
    shell,
};

/// Neither training nor tuning has seen the games from this seed on.
const FIRST_SEED: &str = "5000000";
const DOS_GAMES: u32 = 40;
const DOS_MACHINES: usize = 8;

pub fn run() -> Result<()> {
    setup::require(&[DOSBOX])?;
    dos()?;
    engines()?;
    players()
}

/// A program of its own, because xtask is not built for speed.
fn engines() -> Result<()> {
    let mut cargo = shell::cargo();
    cargo.args(["run", "--release", "--locked", "--package", "pokets-games"]);
    shell::run(cargo.args(["--example", "sprout_engines"]))
}

fn players() -> Result<()> {
    let sprout = shell::build("pokets-terminal", "sprout")?;
    let (usual, on_dos) = (Best::BUDGET.to_string(), Best::DOS_BUDGET.to_string());
    let runs = [
        ("random", "5000", &usual),
        ("greedy", "5000", &usual),
        ("best", "5000", &on_dos),
        ("best", "2000", &usual),
    ];
    for (player, games, budget) in runs {
        for mode in ["1", "2"] {
            let mut ai = Command::new(&sprout);
            ai.args(["ai", "--player", player, "--mode", mode, "--games", games]);
            shell::run(ai.args(["--budget", budget, "--seed", FIRST_SEED]))?;
            println!();
        }
    }
    Ok(())
}

/// By the DOS clock, which keeps pace with the emulated processor, so several
/// machines can run at once.
fn dos() -> Result<()> {
    let slowest_move = |seed: u32| -> Result<f64> {
        let machine = Machine::with(&[SPROUT])?;
        machine.run(&[&format!("SPROUT /DEMO /FAST /SEED {seed} > OUT")])?;
        let printed = machine.text("OUT")?;
        let ms = printed
            .split_whitespace()
            .nth_back(1)
            .context("SPROUT.EXE printed no time")?;
        Ok(ms.parse::<f64>()? / 1000.0)
    };
    let mut times = Vec::new();
    for first in (1..=DOS_GAMES).step_by(DOS_MACHINES) {
        thread::scope(|scope| {
            let games: Vec<_> = (first..)
                .take(DOS_MACHINES)
                .map(|seed| scope.spawn(move || slowest_move(seed)))
                .collect();
            times.extend(
                games
                    .into_iter()
                    .map(|game| game.join().expect("no game panics")),
            );
        });
    }
    let times = times.into_iter().collect::<Result<Vec<_>>>()?;
    let most = times.iter().copied().fold(0.0, f64::max);
    println!(
        "SPROUT.EXE at 3,000 cycles, the slowest move of each of {DOS_GAMES} games: median {:.2} s, most {most:.2} s",
        median(times)
    );
    Ok(())
}
