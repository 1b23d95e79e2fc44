//! A whole game: the mode, the score, the steps and the end.

use super::board::Board;
use super::cascade::{Cascade, Outcome};
use super::gem::Move;
use crate::rng::Rng;

/// What a game is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Mode 1: the highest score.
    Score {
        /// The length of the game.
        steps: u32,
    },
    /// Mode 2: the fewest steps.
    Race {
        /// The score that ends the game.
        target: u32,
    },
}

impl Mode {
    /// The steps of a standard mode 1 game.
    pub const STEPS: u32 = 10;
    /// The target of a standard mode 2 game.
    pub const TARGET: u32 = 18_000;
    /// Mode 1 as the contest plays it.
    pub const SCORE: Self = Self::Score { steps: Self::STEPS };
    /// Mode 2 as the contest plays it.
    pub const RACE: Self = Self::Race {
        target: Self::TARGET,
    };

    /// Whether `result` is better than `other`: more points, or fewer steps.
    pub fn beats(self, result: u32, other: u32) -> bool {
        match self {
            Self::Score { .. } => result > other,
            Self::Race { .. } => result < other,
        }
    }
}

/// All that a player may know. The game's generator is not part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The gems.
    pub board: Board,
    /// What the game is played for.
    pub mode: Mode,
    /// The points so far.
    pub score: u32,
    /// The steps taken so far.
    pub steps: u32,
}

impl Position {
    /// Whether the steps are used up, or the target is reached.
    pub fn is_over(&self) -> bool {
        match self.mode {
            Mode::Score { steps } => self.steps >= steps,
            Mode::Race { target } => self.score >= target,
        }
    }

    /// The figure that the mode judges: the score, or the steps taken.
    pub fn result(&self) -> u32 {
        match self.mode {
            Mode::Score { .. } => self.score,
            Mode::Race { .. } => self.steps,
        }
    }
}

/// A game of Sprout Crush.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) position: Position,
    pub(crate) rng: Rng,
}

impl Game {
    /// The game that `seed` stands for. Both modes start on the same board.
    pub fn new(mode: Mode, seed: u32) -> Self {
        let mut rng = Rng::new(seed);
        let position = Position {
            board: Board::deal(&mut rng),
            mode,
            score: 0,
            steps: 0,
        };
        Self { position, rng }
    }

    /// How the game stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Takes a step. An illegal move, or one after the end, changes nothing
    /// and gives `None`.
    pub fn play(&mut self, swap: Move) -> Option<Outcome> {
        let position = &mut self.position;
        if position.is_over() {
            return None;
        }
        let outcome = position.board.play(swap, &mut self.rng)?;
        position.score = position.score.saturating_add(outcome.points);
        position.steps += 1;
        Some(outcome)
    }

    /// What it takes to show the waves of the legal move `swap` one by one,
    /// exactly as [`Self::play`] will make them.
    pub(crate) fn rehearse(&self, swap: Move) -> (Cascade, Rng) {
        (Cascade::new(&self.position.board, swap), self.rng.clone())
    }
}
