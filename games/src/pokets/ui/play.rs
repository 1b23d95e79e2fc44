//! The well, in play and paused.

use super::{session::Session, tunes};
use crate::pokets::{player::Plan, rules::Status};
use crate::{app::Key, store::Folder};

/// How long cleared lines flash. Play goes on meanwhile.
const FLASH_MS: u32 = 160;
/// How long a victory's confetti falls.
const CONFETTI_MS: u32 = 10_000;

impl<F: Folder> Session<F> {
    /// A key during play, from a person or from the demo.
    pub(super) fn play_key(&mut self, key: Key) {
        self.hint = None;
        if self.paused {
            // Where the screen says to hold Up, that must work from a pause too.
            if key != Key::UP || self.levels_to_best().is_none() {
                self.guard.block();
            }
            if key == Key(b'H') {
                (self.hint, self.used_hint) = (Some(Plan::new(&self.game.position)), true);
                self.keeping.due = true;
            } else {
                self.paused = false;
            }
        } else if key == Key::PAUSE || key == Key(b'P') {
            self.guard.block();
            (self.paused, self.keeping.due) = (true, !self.computer_plays);
        } else {
            if self.game.position.is_open(key.0.wrapping_sub(b'0').into()) {
                self.jukebox.play(tunes::POCKET);
            }
            self.step(Some(key), 0);
        }
    }

    /// Gives the game a key, or else time, and follows up what came of it.
    /// Returns whether the screen may have changed.
    pub(super) fn step(&mut self, key: Option<Key>, ms: u32) -> bool {
        let pieces = self.game.position.pieces;
        let changed = match key {
            Some(key) => {
                self.game.key(key);
                true
            }
            None => self.game.advance(ms),
        };
        let landed = self.game.position.pieces != pieces;
        if landed || changed && key.is_none() {
            self.keeping.piece_moved(landed);
        }
        if landed {
            self.flashing = core::mem::take(&mut self.game.position.well.cleared);
            self.effect_ms = if self.flashing == 0 { 0 } else { FLASH_MS };
            self.jukebox.play(match self.flashing {
                0 => tunes::LANDING,
                _ => tunes::LINES,
            });
            self.announce();
            self.stop_at_piece_limit();
        }
        changed
    }

    /// Opens the message for a prize or for the end, if the game has come to one.
    pub(super) fn announce(&mut self) {
        self.jukebox.play(match self.game.status {
            Status::Playing => return,
            Status::Prize => tunes::PRIZE,
            Status::Lost => tunes::GAME_OVER,
            Status::Won => {
                self.effect_ms = CONFETTI_MS;
                tunes::VICTORY
            }
        });
        self.guard.block();
        self.keeping.due = !self.computer_plays;
    }

    pub(super) fn stop_at_piece_limit(&mut self) {
        if self.at_piece_limit() {
            self.leave();
        }
    }

    /// How many more levels the prize that the falling piece is about to win allows.
    pub(super) fn levels_to_best(&self) -> Option<u32> {
        let position = &self.game.position;
        position.best_for_drop()?.level.checked_sub(position.level)
    }
}
