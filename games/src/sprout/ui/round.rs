//! One game on the screen: the cursor, hints, and the computer's turns.

use super::animation::Animation;
use super::sounds;
use crate::app::{GUARD_MS, Key};
use crate::sprout::{Best, Cell, Game, Gem, Move, Outcome, Player};
use pokets_runtime::sound::Tune;

/// How long the computer points at its move before making it.
const POINT_MS: u32 = 660;

#[expect(clippy::large_enum_variant, reason = "there is only one, and no heap")]
pub(crate) enum Phase {
    /// A person's turn.
    Choosing,
    /// The computer is about to think, which may take a moment on DOS.
    Thinking,
    /// The computer shows the move that it will make.
    Pointing(Move),
    /// The move has been made, and is being shown.
    Moving(Animation),
    Over,
}

/// What the line under the board has to say.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Notice {
    None,
    NoLine,
    Mismatch,
    Redrawn,
    Hint(Move),
}

pub(crate) struct Round {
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
    /// Whether the person is being asked about abandoning the game.
    pub asking: bool,
    /// The best result to show. A new one waits for the last move to settle.
    pub best: Option<u32>,
    /// A tune that should start now.
    pub cue: Option<Tune>,
    /// The time left in this phase.
    pub wait_ms: u32,
    adviser: Best,
}

impl Round {
    pub fn new(game: Game, seed: u32, watching: bool, adviser: Best, best: Option<u32>) -> Self {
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
            asking: false,
            best,
            cue: None,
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
            Key::SPACE | Key::ENTER if self.picked => self.picked = false,
            Key::SPACE | Key::ENTER if choosing => self.pick(self.cursor),
            Key::SPACE | Key::ENTER => self.finish_move(),
            Key(b'h' | b'H') if choosing => self.phase = Phase::Thinking,
            Key::UP => self.steer(-1, 0),
            Key::DOWN => self.steer(1, 0),
            Key::LEFT => self.steer(0, -1),
            Key::RIGHT => self.steer(0, 1),
            _ => {}
        }
    }

    pub fn pick(&mut self, cell: Cell) {
        (self.cursor, self.picked, self.cue) = (cell, true, Some(sounds::PICK));
    }

    /// Steers one cell along the longer side of the way to `cell`.
    pub fn steer_towards(&mut self, cell: Cell) {
        let down = cell.row as i8 - self.cursor.row as i8;
        let right = cell.column as i8 - self.cursor.column as i8;
        if down.abs() > right.abs() {
            self.steer(down.signum(), 0);
        } else {
            self.steer(0, right.signum());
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
                self.cue = Some(sounds::REFUSAL);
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
        // At once, so that no way of leaving during the last move can lose the result.
        self.last = self.game.play(swap).unwrap_or_default();
        (self.phase, self.wait_ms, self.notice) = (Phase::Moving(animation), ms, Notice::None);
    }

    /// Skips what is left of a move's animation.
    pub fn finish_move(&mut self) {
        if !matches!(self.phase, Phase::Moving(_)) {
            return;
        }
        if self.last.redrawn {
            self.notice = Notice::Redrawn;
        }
        (self.phase, self.wait_ms) = match (self.game.position().is_over(), self.watching) {
            (true, _) => (Phase::Over, GUARD_MS),
            (false, true) => (Phase::Thinking, 0),
            (false, false) => (Phase::Choosing, 0),
        };
    }

    fn think(&mut self) {
        self.phase = Phase::Choosing;
        let Some(swap) = self.adviser.choose(self.game.position()) else {
            return;
        };
        if self.watching {
            (self.phase, self.wait_ms) = (Phase::Pointing(swap), POINT_MS);
        } else {
            self.pick(swap.cells[0]);
            (self.notice, self.hinted) = (Notice::Hint(swap), true);
        }
    }

    /// Whether time means nothing until the person acts.
    pub fn is_still(&self) -> bool {
        let waiting = matches!(self.phase, Phase::Choosing | Phase::Over) && self.wait_ms == 0;
        waiting || self.paused || self.asking
    }

    /// Returns whether anything changed.
    pub fn advance(&mut self, ms: u32) -> bool {
        self.wait_ms = self.wait_ms.saturating_sub(ms);
        if self.is_still() || self.wait_ms > 0 {
            return false;
        }
        match &mut self.phase {
            Phase::Choosing | Phase::Over => return false,
            Phase::Thinking => self.think(),
            &mut Phase::Pointing(swap) => self.start_move(swap),
            Phase::Moving(animation) => {
                let waves = animation.cascade.outcome.waves;
                let next = animation.step();
                if animation.cascade.outcome.waves > waves {
                    self.cue = Some(sounds::wave(animation));
                }
                match next {
                    Some(ms) => self.wait_ms = ms,
                    None => self.finish_move(),
                }
            }
        }
        true
    }
}
