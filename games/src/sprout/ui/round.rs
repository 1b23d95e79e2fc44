//! One game on the screen: the cursor, hints, and the computer's turns.

use super::animation::Animation;
use crate::app::{GUARD_MS, Key};
use crate::sprout::{Best, Cell, Game, Gem, Move, Outcome, Player};

/// How long the computer points at its move before making it.
const POINT_MS: u32 = 660;

#[expect(clippy::large_enum_variant, reason = "there is only one, and no heap")]
pub(super) enum Phase {
    /// A person's turn.
    Choosing,
    /// The computer is about to think, which may take a moment on DOS.
    Thinking,
    /// The computer shows the move that it will make.
    Pointing(Move),
    Moving(Animation),
    Over,
}

/// What the line under the board has to say.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notice {
    None,
    NoLine,
    Mismatch,
    Redrawn,
    Hint(Move),
}

pub(super) struct Round {
    pub game: Game,
    pub seed: u32,
    pub phase: Phase,
    pub notice: Notice,
    pub cursor: Cell,
    pub picked: bool,
    pub last: Outcome,
    pub watching: bool,
    pub hinted: bool,
    pub paused: bool,
    /// The time left in this phase.
    pub wait_ms: u32,
    adviser: Best,
}

impl Round {
    pub fn new(game: Game, seed: u32, watching: bool, adviser: Best) -> Self {
        Self {
            game,
            seed,
            phase: if watching {
                Phase::Thinking
            } else {
                Phase::Choosing
            },
            notice: Notice::None,
            cursor: Cell { row: 4, column: 4 },
            picked: false,
            last: Outcome::default(),
            watching,
            hinted: false,
            paused: false,
            wait_ms: 0,
            adviser,
        }
    }

    pub fn key(&mut self, key: Key) {
        if core::mem::take(&mut self.paused) {
            return;
        }
        let choosing = matches!(self.phase, Phase::Choosing);
        match key {
            Key::SPACE | Key::PAUSE if self.watching => self.paused = true,
            Key::SPACE | Key::ENTER if choosing => self.picked = !self.picked,
            Key::SPACE | Key::ENTER => self.finish_move(),
            Key(b'h' | b'H') if choosing => self.phase = Phase::Thinking,
            Key::UP => self.steer(-1, 0),
            Key::DOWN => self.steer(1, 0),
            Key::LEFT => self.steer(0, -1),
            Key::RIGHT => self.steer(0, 1),
            _ => {}
        }
    }

    /// Moves the cursor, and the gem under it if that is picked.
    fn steer(&mut self, down: i8, right: i8) {
        let from = self.cursor;
        let to = Cell::new(
            from.row.wrapping_add_signed(down),
            from.column.wrapping_add_signed(right),
        );
        let Some(swap) = to.and_then(|to| Move::new(from, to)) else {
            return;
        };
        let board = &self.game.position().board;
        if core::mem::take(&mut self.picked) {
            if !board.is_legal(swap) {
                // With a colourless gem, only lightning and bomb together are refused.
                let coloured = board.gem(from).and_then(Gem::colour).is_some();
                self.notice = if coloured {
                    Notice::NoLine
                } else {
                    Notice::Mismatch
                };
                return;
            }
            self.start_move(swap);
        } else if !matches!(self.notice, Notice::Hint(_)) {
            self.notice = Notice::None;
        }
        self.cursor = to.unwrap_or(from);
    }

    fn start_move(&mut self, swap: Move) {
        let (animation, ms) = Animation::new(&self.game, swap);
        (self.phase, self.wait_ms, self.notice) = (Phase::Moving(animation), ms, Notice::None);
    }

    /// Skips what is left of a move's animation.
    pub fn finish_move(&mut self) {
        let Phase::Moving(animation) = &self.phase else {
            return;
        };
        self.last = self.game.play(animation.swap).unwrap_or_default();
        if self.last.redrawn {
            self.notice = Notice::Redrawn;
        }
        (self.phase, self.wait_ms) = match (self.game.position().is_over(), self.watching) {
            (true, _) => (Phase::Over, GUARD_MS),
            (false, true) => (Phase::Thinking, 0),
            (false, false) => (Phase::Choosing, 0),
        };
    }

    /// A key came while the result was fresh: wait until it is let go.
    pub fn hold_result(&mut self) {
        if self.wait_ms > 0 {
            self.wait_ms = GUARD_MS;
        }
    }

    fn think(&mut self) {
        self.phase = Phase::Choosing;
        let Some(swap) = self.adviser.choose(self.game.position()) else {
            return;
        };
        if self.watching {
            (self.phase, self.wait_ms) = (Phase::Pointing(swap), POINT_MS);
        } else {
            (self.cursor, self.picked) = (swap.cells[0], true);
            (self.notice, self.hinted) = (Notice::Hint(swap), true);
        }
    }

    /// Returns whether anything changed.
    pub fn advance(&mut self, ms: u32) -> bool {
        self.wait_ms = self.wait_ms.saturating_sub(ms);
        if self.paused || self.wait_ms > 0 {
            return false;
        }
        match &mut self.phase {
            Phase::Choosing | Phase::Over => return false,
            Phase::Thinking => self.think(),
            &mut Phase::Pointing(swap) => self.start_move(swap),
            Phase::Moving(animation) => match animation.step() {
                Some(ms) => self.wait_ms = ms,
                None => self.finish_move(),
            },
        }
        true
    }
}
