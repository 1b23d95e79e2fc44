//! `sprout ai`: many games of one computer player, on all cores.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use pokets_games::sprout::{Best, Game, Greedy, Mode, Move, Player, Position, Random, contest};
use rayon::prelude::*;
use serde_json::json;

use crate::{Rules, within};

#[derive(Args)]
pub struct Arguments {
    /// Who plays
    #[arg(long, value_name = "NAME", default_value = "best")]
    player: Name,
    #[command(flatten)]
    rules: Rules,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = within(1..=10_000_000))]
    games: u32,
    /// The first game's seed; each later game takes the next number
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    /// How many boards `best` judges for each move
    #[arg(long, value_name = "N", default_value_t = Best::BUDGET, value_parser = within(0..=Best::MOST))]
    budget: u32,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// Any legal move
    Random,
    /// The move that scores most with the gems in sight
    Greedy,
    /// A search guided by a trained network
    Best,
}

/// A player with a stopwatch, which only the report reads.
struct Timed {
    player: Box<dyn Player>,
    moves: u32,
    time: Duration,
}

impl Player for Timed {
    fn choose(&mut self, position: &Position) -> Option<Move> {
        let start = Instant::now();
        let choice = self.player.choose(position);
        self.time += start.elapsed();
        self.moves += 1;
        choice
    }
}

/// One game's result, and the moves and the time that it took.
fn play(arguments: &Arguments, mode: Mode, seed: u32) -> (u32, (u32, Duration)) {
    let mut timed = Timed {
        player: match arguments.player {
            Name::Random => Box::new(Random::new(seed)),
            Name::Greedy => Box::new(Greedy),
            Name::Best => Box::new(Best::with_budget(arguments.budget)),
        },
        moves: 0,
        time: Duration::ZERO,
    };
    // The referee's clock stands still, so a busy machine changes no result.
    let result = contest::play(Game::new(mode, seed), &mut timed, || 0);
    (result, (timed.moves, timed.time))
}

pub fn run(arguments: &Arguments) -> io::Result<()> {
    let &Arguments { games, seed, .. } = arguments;
    let mode = arguments.rules.settings(seed).chosen_mode();
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} left");
    let bar = ProgressBar::new(games.into()).with_style(style.map_err(io::Error::other)?);
    let (results, efforts): (Vec<_>, Vec<_>) = (0..games)
        .into_par_iter()
        .map(|game| play(arguments, mode, seed.wrapping_add(game)))
        .inspect(|_| bar.inc(1))
        .unzip();
    bar.finish_and_clear();

    let moves: u64 = efforts.iter().map(|&(moves, _)| u64::from(moves)).sum();
    let time: Duration = efforts.iter().map(|&(_, time)| time).sum();
    let ms_a_move = time.as_secs_f64() * 1e3 / moves as f64;
    let Summary {
        mean,
        median,
        p10,
        best_of_three,
    } = Summary::of(mode, results);
    let player = arguments.player.to_possible_value().unwrap_or_default();
    let player = player.get_name();
    let (number, limit_name, limit, unit, decimals) = match mode {
        Mode::Score { steps } => (1, "steps", steps, "points", 0),
        Mode::Race { target } => (2, "target", target, "steps", 2),
    };

    let mut output = io::stdout().lock();
    if arguments.json {
        let report = json!({
            "player": player, "mode": number, limit_name: limit, "games": games, "seed": seed,
            "unit": unit, "mean": mean, "median": median, "p10": p10,
            "best_of_three": best_of_three, "ms_per_move": ms_a_move,
        });
        return writeln!(output, "{report}");
    }
    writeln!(
        output,
        "{player}, mode {number} ({limit_name} {limit}), {games} games from seed {seed}"
    )?;
    writeln!(output, "mean             {mean:9.decimals$} {unit}")?;
    writeln!(output, "median           {median:9.decimals$} {unit}")?;
    writeln!(
        output,
        "10th percentile  {:9.decimals$} {unit}",
        f64::from(p10)
    )?;
    if let Some(mean) = best_of_three {
        writeln!(output, "best of three    {mean:9.decimals$} {unit}")?;
    }
    writeln!(output, "time a move      {ms_a_move:9.4} ms")
}

#[derive(Debug, PartialEq)]
struct Summary {
    mean: f64,
    median: f64,
    /// The least result that a tenth of the games are at or below.
    p10: u32,
    /// The mean of what the contest would grade, taking the games in threes.
    best_of_three: Option<f64>,
}

impl Summary {
    /// There must be at least one result.
    fn of(mode: Mode, mut results: Vec<u32>) -> Self {
        let mean = |results: &[u32]| {
            results.iter().copied().map(f64::from).sum::<f64>() / results.len() as f64
        };
        let threes = results.as_chunks().0.iter();
        let graded: Vec<_> = threes
            .map(|&runs| contest::best_of_three(mode, runs))
            .collect();
        results.sort_unstable();
        let count = results.len();
        Self {
            mean: mean(&results),
            median: mean(&results[(count - 1) / 2..=count / 2]),
            p10: results[count.div_ceil(10) - 1],
            best_of_three: (count >= 3).then(|| mean(&graded)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn summarises_odd_and_even_numbers_of_games() {
        let figures = |mode, results: &[u32]| {
            let summary = Summary::of(mode, results.into());
            (
                summary.mean,
                summary.median,
                summary.p10,
                summary.best_of_three,
            )
        };
        assert_eq!(figures(Mode::SCORE, &[7]), (7.0, 7.0, 7, None));
        assert_eq!(figures(Mode::RACE, &[9, 1, 2, 8]), (5.0, 5.0, 1, Some(1.0)));
        let eleven = [11, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
        assert_eq!(figures(Mode::SCORE, &eleven), (6.0, 6.0, 2, Some(8.0)));
    }
}
