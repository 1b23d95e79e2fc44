//! A move shown wave by wave. It only replays what the rules will do.

use crate::rng::Rng;
use crate::sprout::rules::cascade::Cascade;
use crate::sprout::rules::cells::Cells;
use crate::sprout::{Board, Game, Move};

const SWAP_MS: u32 = 160;
const FLASH_MS: u32 = 380;
const FALL_MS: u32 = 55;
const REFILL_MS: u32 = 220;

pub(super) struct Animation {
    pub swap: Move,
    pub cascade: Cascade,
    rng: Rng,
    /// The board to show.
    pub board: Board,
    /// The gems that are about to go.
    pub flashing: Cells,
    /// What the latest wave scored.
    pub wave_points: u32,
    gaps: Cells,
}

impl Animation {
    /// Starts the legal move `swap`; its first picture stays for the time returned.
    pub fn new(game: &Game, swap: Move) -> (Self, u32) {
        let (cascade, rng) = game.rehearse(swap);
        let animation = Self {
            swap,
            board: cascade.board,
            cascade,
            rng,
            flashing: Cells::NONE,
            wave_points: 0,
            gaps: Cells::NONE,
        };
        (animation, SWAP_MS)
    }

    /// Goes to the next picture and returns its time, or `None` at the end.
    pub fn step(&mut self) -> Option<u32> {
        let board = &mut self.cascade.board;
        let ms = if core::mem::take(&mut self.flashing).any() {
            FALL_MS
        } else if self.gaps.any() {
            self.gaps = board.sink(self.gaps);
            FALL_MS
        } else if board.holes().any() {
            board.refill(&mut self.rng);
            REFILL_MS
        } else {
            let wave = self.cascade.wave(&mut self.rng)?;
            (self.flashing, self.gaps, self.wave_points) = (wave.removed, wave.gaps, wave.points);
            return Some(FLASH_MS);
        };
        self.board = *board;
        Some(ms)
    }
}
