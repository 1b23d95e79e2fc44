//! Times Sprout Crush's bitboard engine beside the plain array version.
//! `cargo xtask bench sprout` runs it, built for release.
//!
//! Both replay one long random game in full: the check of each move, its
//! waves and refills, and the test for a dead board.

use std::time::Instant;

use pokets_games::rng::Rng;
use pokets_games::sprout::{Game, Mode, Move, Outcome, Player, Random, internals::Grid};

const MOVES: usize = 100_000;
const RUNS: usize = 9;

fn main() {
    let mut position = *Game::new(Mode::SCORE, 1).position();
    let (start, mut player, mut rng) = (position.board, Random::new(1), Rng::new(1));
    let mut moves = Vec::new();
    for _ in 0..MOVES {
        let swap = player.choose(&position).expect("a board always has a move");
        moves.push((swap, position.board.play(swap, &mut rng)));
    }

    let mut speeds = [[0.0; RUNS]; 2];
    let [bitboard, array] = &mut speeds;
    for (bitboard, array) in bitboard.iter_mut().zip(array) {
        let (mut board, mut grid) = (start, Grid::from(&start));
        *bitboard = replay(&moves, |swap, rng| board.play(swap, rng));
        *array = replay(&moves, |swap, rng| grid.play(swap, rng));
    }
    let [bitboard, array] = speeds.map(|mut speeds| {
        speeds.sort_by(f64::total_cmp);
        speeds[RUNS / 2]
    });
    println!("Sprout Crush, {MOVES} random moves on one core; medians of {RUNS} alternating runs");
    println!(
        "  million moves a second: bitboards {bitboard:.2}, array {array:.2}, ratio {:.1}",
        bitboard / array
    );
}

/// Millions of moves a second.
fn replay(
    moves: &[(Move, Option<Outcome>)],
    mut play: impl FnMut(Move, &mut Rng) -> Option<Outcome>,
) -> f64 {
    let (start, mut rng) = (Instant::now(), Rng::new(1));
    for &(swap, outcome) in moves {
        assert_eq!(play(swap, &mut rng), outcome);
    }
    moves.len() as f64 / start.elapsed().as_secs_f64() / 1e6
}
