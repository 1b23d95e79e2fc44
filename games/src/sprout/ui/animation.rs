//! A move shown wave by wave. It only replays what the rules have done.

use crate::rng::Rng;
use crate::sprout::rules::cascade::Cascade;
use crate::sprout::rules::cells::Cells;
use crate::sprout::{Board, Game, Move};

const SWAP_MS: u32 = 160;
const FLASH_MS: u32 = 380;
/// Special gems go off in this many frames, before the flash.
pub(super) const EFFECT_FRAMES: u8 = 3;
const EFFECT_MS: u32 = 110;
const FALL_MS: u32 = 55;
const REFILL_MS: u32 = 220;

pub(crate) struct Animation {
    pub score_before: u32,
    pub cascade: Cascade,
    rng: Rng,
    /// The board to show.
    pub board: Board,
    /// The gems that are about to go.
    pub flashing: Cells,
    /// Which frame of their going off the special gems among those are in.
    pub effect: Option<u8>,
    /// What the latest wave scored.
    pub wave_points: u32,
    gaps: Cells,
}

impl Animation {
    /// Starts the legal move `swap`; its first picture stays for the time returned.
    pub fn new(game: &Game, swap: Move) -> (Self, u32) {
        let (cascade, rng) = game.rehearse(swap);
        let animation = Self {
            score_before: game.position().score,
            board: cascade.board,
            cascade,
            rng,
            flashing: Cells::NONE,
            effect: None,
            wave_points: 0,
            gaps: Cells::NONE,
        };
        (animation, SWAP_MS)
    }

    /// The special gems that go off in this wave.
    pub fn fired(&self) -> Cells {
        self.flashing & self.board.specials()
    }

    fn wave_ms(&self) -> u32 {
        self.effect.map_or(FLASH_MS, |_| EFFECT_MS)
    }

    /// Goes to the next picture and returns its time, or `None` at the end.
    pub fn step(&mut self) -> Option<u32> {
        if let Some(frame) = self.effect {
            self.effect = Some(frame + 1).filter(|&next| next < EFFECT_FRAMES);
            return Some(self.wave_ms());
        }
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
            self.effect = self.fired().any().then_some(0);
            return Some(self.wave_ms());
        };
        self.board = *board;
        Some(ms)
    }
}
