//! Sprout Crush: the two engines, the players, and thinking time on DOS.

use std::{process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use pokets_games::{
    rng::Rng,
    sprout::{Best, Game, Mode, Move, Outcome, Player, Random, internals::Grid},
};

use super::race::median;
use crate::{
    cross::{PROBES, SPROUT},
    rig::Machine,
    setup::{self, DOSBOX},
    shell,
};

const MOVES: usize = 200_000;
const RUNS: usize = 9;
/// Neither training nor tuning has seen the games from this seed on.
const FIRST_SEED: &str = "5000000";
const DOS_GAMES: u32 = 20;
const TICK_SECONDS: f64 = 0.0549;

pub fn run() -> Result<()> {
    setup::require(&[DOSBOX])?;
    engines()?;
    players()?;
    dos()
}

/// Both engines replay one long random game: checking each move, its waves,
/// the refills and the test for a dead board.
fn engines() -> Result<()> {
    let mut position = *Game::new(Mode::SCORE, 1).position();
    let (start, mut player, mut rng) = (position.board, Random::new(1), Rng::new(1));
    let mut moves = Vec::new();
    for _ in 0..MOVES {
        let swap = player.choose(&position).context("the board is dead")?;
        moves.push((swap, position.board.play(swap, &mut rng)));
    }

    let mut speeds = [Vec::new(), Vec::new()];
    for _ in 0..RUNS {
        let (mut board, mut grid) = (start, Grid::from(&start));
        speeds[0].push(replay(&moves, |swap, rng| board.play(swap, rng))?);
        speeds[1].push(replay(&moves, |swap, rng| grid.play(swap, rng))?);
    }
    let [bitboard, array] = speeds.map(median);
    println!("Sprout Crush, {MOVES} random moves on one core; medians of {RUNS} alternating runs");
    println!(
        "  million moves a second: bitboards {bitboard:.2}, array {array:.2}, ratio {:.1}",
        bitboard / array
    );
    Ok(())
}

/// Millions of moves a second.
fn replay(
    moves: &[(Move, Option<Outcome>)],
    mut play: impl FnMut(Move, &mut Rng) -> Option<Outcome>,
) -> Result<f64> {
    let (start, mut rng) = (Instant::now(), Rng::new(1));
    ensure!(
        moves
            .iter()
            .all(|&(swap, outcome)| play(swap, &mut rng) == outcome),
        "the engines disagree"
    );
    Ok(moves.len() as f64 / start.elapsed().as_secs_f64() / 1e6)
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

/// By the DOS clock, which keeps pace with the emulated processor. Each time
/// includes starting the program and dealing the board.
fn dos() -> Result<()> {
    let machine = Machine::with(&[SPROUT, PROBES])?;
    println!("SPROUT.EXE at 3,000 cycles, seconds a move in {DOS_GAMES} games");
    for steps in [1, 10] {
        let mut times = Vec::new();
        for seed in 1..=DOS_GAMES {
            let game = format!("SPROUT /DEMO /FAST /STEPS {steps} /SEED {seed}");
            times.push(f64::from(machine.ticks(&game)?) * TICK_SECONDS / f64::from(steps));
        }
        let most = times.iter().copied().fold(0.0, f64::max);
        println!(
            "  games of {steps}: median {:.2}, most {most:.2}",
            median(times)
        );
    }
    Ok(())
}
