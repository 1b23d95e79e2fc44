//! One game: what keys and time do to a position.

use super::position::TOP_LEVEL;
use super::{Kind, POCKETS, Piece, Position, SHAPES, Well, landing_points};
use crate::{app::Key, rng::Rng};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    /// The prize is paid and counted; well and level are still those that won it.
    Prize,
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)] // As in `Position`.
pub struct Game {
    pub status: Status,
    pub(super) rng: Rng,
    /// How long the falling piece has been in its row.
    pub(super) waited_ms: u32,
    pub position: Position,
}

impl Game {
    /// Room for a game. [`start`](Self::start) it before use.
    pub const fn unstarted() -> Self {
        Self {
            status: Status::Playing,
            rng: Rng::new(0),
            waited_ms: 0,
            position: Position {
                score: 0,
                level: 0,
                prizes: 0,
                lines: 0,
                total_lines: 0,
                pieces: 0,
                falling: Piece {
                    shape: &SHAPES[0],
                    at: 0,
                },
                next: Kind::ALL[0],
                pockets: [None; POCKETS],
                well: Well::UNBUILT,
            },
        }
    }

    pub fn start(&mut self, seed: u32) {
        let position = &mut self.position;
        (
            position.score,
            position.prizes,
            position.total_lines,
            position.pieces,
        ) = (0, 0, 0, 0);
        self.rng = Rng::new(seed);
        self.start_round();
    }

    /// Takes a key. Only Space does anything after a prize, and nothing does after the end.
    pub fn key(&mut self, key: Key) {
        let position = &mut self.position;
        let Position { well, falling, .. } = position;
        match (self.status, key) {
            (Status::Playing, Key::LEFT) => _ = well.shift(falling, Well::LEFT),
            (Status::Playing, Key::RIGHT) => _ = well.shift(falling, Well::RIGHT),
            (Status::Playing, Key::DOWN) => well.turn(falling),
            (Status::Playing, Key::UP) => position.level = TOP_LEVEL.min(position.level + 1),
            // Tab never lands a piece, and leaves a whole turn in which to tuck it in.
            (Status::Playing, Key::TAB) if well.shift(falling, Well::DOWN) => self.waited_ms = 0,
            (Status::Playing, Key::SPACE) => {
                *falling = well.dropped(*falling);
                self.land();
            }
            (Status::Playing, Key(digit)) => self.swap(digit.wrapping_sub(b'0').into()),
            (Status::Prize, Key::SPACE) => {
                self.start_round();
                if self.position.is_won() {
                    self.status = Status::Won;
                }
            }
            _ => {}
        }
    }

    /// Lets time pass, and tells whether the piece fell or landed.
    pub fn advance(&mut self, ms: u32) -> bool {
        let mut fell = false;
        self.waited_ms += ms;
        while self.status == Status::Playing
            && let Some(left) = self.waited_ms.checked_sub(ms_a_row(self.position.level))
        {
            (self.waited_ms, fell) = (left, true);
            if !self
                .position
                .well
                .shift(&mut self.position.falling, Well::DOWN)
            {
                self.land();
            }
        }
        fell
    }

    /// How long it is until the piece falls or lands by itself.
    pub fn ms_to_fall(&self) -> u32 {
        ms_a_row(self.position.level).saturating_sub(self.waited_ms)
    }

    fn start_round(&mut self) {
        self.status = Status::Playing;
        let position = &mut self.position;
        (position.level, position.lines, position.pockets) = (0, 0, [None; POCKETS]);
        position.well.empty();
        self.draw_next();
        self.enter();
    }

    fn draw_next(&mut self) {
        self.position.next = SHAPES[self.rng.below(7) as usize].kind;
    }

    fn enter(&mut self) {
        self.position.falling = Piece::entering(self.position.next);
        self.waited_ms = 0;
        self.draw_next();
        if !self.position.well.fits(self.position.falling) {
            self.status = Status::Lost;
        }
    }

    fn swap(&mut self, pocket: usize) {
        if self.position.is_open(pocket) {
            match self.position.pockets[pocket].replace(self.position.next) {
                Some(kind) => self.position.next = kind,
                None => self.draw_next(),
            }
        }
    }

    fn land(&mut self) {
        let position = &mut self.position;
        let lines = position.well.land(position.falling);
        position.pieces += 1;
        position.lines += lines;
        position.total_lines += lines;
        position.score += landing_points(1, lines);
        if position
            .prize()
            .is_earned(position.well.blocks, position.lines)
        {
            position.score += position.prize().pays();
            position.prizes += 1;
            self.status = Status::Prize;
        } else if position.is_won() {
            self.status = Status::Won;
        } else {
            self.enter();
        }
    }
}

/// 800 ms at level 0, 450 at level 10, and never under 100.
pub(super) fn ms_a_row(level: u32) -> u32 {
    100 + 7000 / (level + 10)
}
