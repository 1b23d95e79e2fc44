//! The computer's game.

use super::session::{Scene, Session};
use crate::pokets::player::{Demo, KEY_MS};
use crate::store::Folder;

impl<F: Folder> Session<F> {
    pub(super) fn awaits_demo(&self) -> bool {
        // A limit on pieces, and its result line, are about the person's game.
        self.scene == Scene::Title && self.options.pieces.is_none()
    }

    pub(super) fn start_demo(&mut self, seed: u32) {
        self.game.start(seed);
        (self.demo, self.computer_plays) = (Demo::default(), true);
        self.show(Scene::Game);
        self.stop_at_piece_limit();
    }

    pub(super) fn leave_demo(&mut self) {
        self.computer_plays = false;
        self.show(match self.options.demo {
            true => Scene::Finished,
            false => Scene::Title,
        });
    }

    /// Presses the keys that are due, and tells whether any was. They come at fixed
    /// steps of game time, so the demo plays the same game on every machine.
    pub(super) fn play_demo(&mut self) -> bool {
        let due = self.waited_ms >= KEY_MS;
        while self.in_play() && self.waited_ms >= KEY_MS {
            self.waited_ms -= KEY_MS;
            let key = self.demo.key(&self.game.position, self.paused);
            self.step(None, KEY_MS);
            if self.in_play() {
                self.play_key(key);
            }
            if self.paused {
                // Let the screen say so before the thinking starts.
                self.waited_ms = 0;
            }
        }
        due
    }
}
