//! How a computer player's games are refereed and graded.

use super::Player;
use crate::sprout::rules::game::{Game, Mode};

const SCORE_TIME_MS: u32 = 10_000;
const RACE_TIME_MS: u32 = 30_000;
pub(crate) const RACE_STEPS: u32 = 30;

/// The scores that earn a mark in mode 1; the last is a bonus.
pub(crate) const SCORE_MARKS: [u32; 5] = [1, 6_000, 12_000, 15_000, 30_000];

/// Lets `player` finish `game`, and returns the score (mode 1) or the steps
/// taken (mode 2).
///
/// `clock` tells the time in milliseconds; only the time that the player
/// takes to choose is counted. After 10 s a mode 1 score stands as it is.
/// After 30 s, or 30 steps, a mode 2 game counts as 31 steps. A target above
/// the standard one allows more steps in proportion. Pass `|| 0` for results
/// that no clock can change.
pub fn play(mut game: Game, player: &mut dyn Player, mut clock: impl FnMut() -> u32) -> u32 {
    let (time_limit, step_limit) = match game.position.mode {
        Mode::Score { steps } => (SCORE_TIME_MS, steps),
        Mode::Race { target } => {
            let steps = target.div_ceil(Mode::TARGET / RACE_STEPS);
            (RACE_TIME_MS, steps.max(RACE_STEPS))
        }
    };
    let mut thought = 0u32;
    while !game.position.is_over() && game.position.steps < step_limit {
        let asked = clock();
        let choice = player.choose(&game.position);
        thought = thought.saturating_add(clock().wrapping_sub(asked));
        if thought > time_limit {
            break;
        }
        if choice.and_then(|swap| game.play(swap)).is_none() {
            game.position.steps += 1;
        }
    }
    match game.position.mode {
        Mode::Race { .. } if !game.position.is_over() => step_limit + 1,
        _ => game.position.result(),
    }
}

/// The result that three runs are graded on: their best.
pub fn best_of_three(mode: Mode, runs: [u32; 3]) -> u32 {
    let better = |best, run| if mode.beats(run, best) { run } else { best };
    runs.into_iter().fold(runs[0], better)
}

/// The marks that `result` earns by itself, and how many there are to earn:
/// for 1, 6,000, 12,000, 15,000 and 30,000 points in mode 1, and for 30 steps
/// in mode 2. Only the standard modes have marks.
pub fn marks(mode: Mode, result: u32) -> Option<(u32, u32)> {
    match mode {
        Mode::SCORE => {
            let earned = SCORE_MARKS.iter().filter(|&&mark| result >= mark).count();
            Some((earned as u32, SCORE_MARKS.len() as u32))
        }
        Mode::RACE => Some((u32::from(result <= RACE_STEPS), 1)),
        _ => None,
    }
}
