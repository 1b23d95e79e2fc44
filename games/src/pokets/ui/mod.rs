//! One run of the program. Keys and time come in here, and go to the screen that is showing.

mod demo;
mod keeping;
mod message;
mod name;
mod options;
mod outcome;
mod play;
mod records;
mod saved;
mod session;
#[cfg(test)]
mod tests;
mod title;
mod tunes;
mod view;

pub use options::Options;
pub use outcome::{Ending, Outcome};
use session::Scene;
pub use session::Session;

use super::{player::KEY_MS, rules::Status};
use crate::app::{App, GUARD_MS, Key, LONGEST_STEP_MS, Press, Stroke, UNTIL_INPUT};
use crate::{screen::Screen, store::Folder};

/// How long the demo leaves a message on show.
const DEMO_READING_MS: u32 = 3000;
/// How long the title waits before it starts the demo.
const TITLE_MS: u32 = 15_000;
/// The game time that each timer tick stands for in a person's fast game.
const FAST_TICK_MS: u32 = 1000;

impl<F: Folder> Session<F> {
    /// Starts at the title, or in a game if `options` asks for the demo.
    pub fn new(options: Options, folder: F) -> Self {
        let mut session = Self::unstarted(options, folder);
        session.start();
        session
    }

    /// The second half of [`new`](Self::new).
    pub fn start(&mut self) {
        self.jukebox.muted = self.options.muted;
        if self.options.demo {
            self.start_demo(self.options.seed);
        } else {
            let _ = self.records.load(&mut self.folder);
            self.offer = saved::Slot::best(&mut self.folder);
        }
    }

    /// Plays the demo to its end without waiting. It does nothing to a person's game.
    pub fn play_out(&mut self) {
        while self.options.demo && !self.finished() {
            self.advance(LONGEST_STEP_MS);
        }
    }

    /// The totals of the present or last game.
    pub fn outcome(&self) -> Outcome {
        let position = &self.game.position;
        Outcome {
            ending: match self.game.status {
                Status::Lost => Ending::GameOver,
                _ if position.is_won() => Ending::Victory,
                _ => Ending::Stopped,
            },
            score: position.score,
            prizes: position.prizes,
            lines: position.total_lines,
            pieces: position.pieces,
        }
    }

    /// A person's key that the guard has let through.
    fn obey(&mut self, press: Press) {
        let key = Key(press.key.0.to_ascii_uppercase());
        if self.computer_plays {
            self.leave_demo();
        } else if key == Key::ESC {
            self.leave();
        } else if self.scene == Scene::Naming {
            self.naming_key(press);
        } else if key == Key(b'M') {
            self.guard.block();
            self.waited_ms = self.waited_ms.min(GUARD_MS);
            self.jukebox.muted ^= true;
        } else if self.in_play() {
            self.waited_ms = 0;
            self.play_key(key);
        } else {
            self.guard.block();
            if self.scene != Scene::Game {
                self.title_key(key);
            } else if self.has_been_read() && key == Key::SPACE {
                self.go_on();
            }
        }
    }

    /// Lets time pass in the present scene. Returns whether the screen may have changed.
    fn advance_scene(&mut self, ms: u32) -> bool {
        let before = self.waited_ms;
        self.waited_ms = before.saturating_add(ms);
        if self.in_play() {
            if self.computer_plays {
                return self.play_demo();
            }
            self.waited_ms = 0;
            if self.paused {
                return false;
            }
            self.keeping.played_ms += ms;
            let fast = self.options.fast && ms > 0;
            return self.step(None, if fast { FAST_TICK_MS } else { ms });
        }
        if self.awaits_demo() && self.waited_ms >= TITLE_MS {
            // Not the person's seed: the demo must not show the pieces to come.
            self.start_demo(self.game.position.score ^ !self.options.seed);
        } else if self.computer_plays && self.waited_ms >= DEMO_READING_MS {
            self.go_on();
        } else {
            return before < GUARD_MS && self.waited_ms >= GUARD_MS;
        }
        true
    }
}

impl<F: Folder> App for Session<F> {
    fn key(&mut self, key: Key) {
        self.press(Press::new(key, Stroke::Unknown));
    }

    fn press(&mut self, press: Press) {
        if press.key == Key::UP && self.in_play() && self.levels_to_best() == Some(0) {
            self.guard.block();
        }
        if self.guard.admits(press) {
            self.keep();
            self.obey(press);
        }
    }

    fn advance(&mut self, ms: u32) -> bool {
        // A flash only ends, and a needless drawing could keep a key waiting.
        let effect_moves = self.game.status == Status::Won || ms >= self.effect_ms;
        let mut changed = self.keeping.due || self.effect_ms > 0 && ms > 0 && effect_moves;
        let was_unsaved = self.unsaved();
        self.keeping.due |= self.keeping.is_overdue();
        self.keep();
        changed |= self.unsaved() != was_unsaved;
        self.jukebox.advance(ms);
        self.effect_ms = self.effect_ms.saturating_sub(ms);
        if let Some(press) = self.guard.advance(ms) {
            self.obey(press);
            changed = true;
        }
        self.advance_scene(ms) | changed
    }

    fn idle_ms(&self) -> u32 {
        let busy = self.keeping.due || self.effect_ms > 0 || self.jukebox.is_playing();
        if busy || self.keeping.is_overdue() || !self.guard.is_settled() {
            0
        } else if self.computer_plays {
            let wait_ms = if self.in_play() { KEY_MS } else { GUARD_MS };
            wait_ms.saturating_sub(self.waited_ms)
        } else if self.paused {
            UNTIL_INPUT
        } else if self.in_play() && !self.options.fast {
            self.game.ms_to_fall()
        } else if self.waited_ms < GUARD_MS {
            0
        } else if self.awaits_demo() {
            TITLE_MS.saturating_sub(self.waited_ms)
        } else {
            UNTIL_INPUT
        }
    }

    fn tone(&self) -> u16 {
        // Nobody asked for the demo that the title starts.
        let unasked = self.computer_plays && !self.options.demo;
        if unasked { 0 } else { self.jukebox.tone() }
    }

    fn close(&mut self) {
        self.leave();
    }

    fn pause(&mut self) {
        if self.in_play() && !self.computer_plays && !self.paused {
            self.play_key(Key::PAUSE);
        }
        self.keep();
    }

    fn draw(&self, screen: &mut Screen) {
        view::session(screen, self);
    }

    fn finished(&self) -> bool {
        self.scene == Scene::Finished
    }
}
