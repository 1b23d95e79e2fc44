//! The title, and its question whether to give up the saved game.

use super::saved::Slot;
use super::session::{Scene, Session};
use crate::app::{GUARD_MS, Key};
use crate::{screen::Language, store::Folder};

impl<F: Folder> Session<F> {
    pub(super) fn show_title(&mut self) {
        self.offer = Slot::best(&mut self.folder);
        self.show(Scene::Title);
    }

    pub(super) fn title_key(&mut self, key: Key) {
        if self.scene == Scene::GivingUp {
            self.scene = Scene::Title;
            if key == Key::ENTER
                && let Some((slot, _)) = self.offer.take()
            {
                slot.clear(&mut self.folder);
                self.start_game();
            }
        } else if key == Key(b'L') {
            self.waited_ms = self.waited_ms.min(GUARD_MS);
            self.options.language = match self.options.language {
                Language::English => Language::Russian,
                _ => Language::English,
            };
        } else if self.has_been_read() {
            match key {
                Key(b'N') if self.offer.is_some() => self.scene = Scene::GivingUp,
                Key::SPACE | Key(b'N') => self.start_game(),
                _ => {}
            }
        }
    }

    /// Goes on with the game on offer, paused. Without one, starts a new game.
    fn start_game(&mut self) {
        // "Not saved" stays until a save succeeds.
        let failure = self.keeping.result.filter(Result::is_err);
        (self.keeping, self.name, self.used_hint) = Default::default();
        self.keeping.result = failure;
        self.show(Scene::Game);
        if let Some((mut slot, _)) = self.offer.take()
            && let Ok(used_hint) = slot.load(&mut self.folder, &mut self.game)
        {
            (self.keeping.slot, self.keeping.resumed) = (Some(slot), true);
            // A saved victory is one that could not be recorded.
            self.keeping.due = self.game.position.is_won();
            (self.paused, self.used_hint) = (self.in_play(), used_hint);
        } else {
            self.game.start(self.options.seed);
            self.options.seed = self.options.seed.wrapping_add(1);
        }
        self.stop_at_piece_limit();
    }
}
