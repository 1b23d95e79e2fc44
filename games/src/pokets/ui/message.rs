//! The boxes over a game: a prize, the end, and the name for the records.

use super::records::ENTRIES;
use super::session::{Scene, Session};
use crate::app::{Key, Press};
use crate::{pokets::rules::Status, store::Folder};

impl<F: Folder> Session<F> {
    /// Space on a message.
    pub(super) fn go_on(&mut self) {
        if self.game.status == Status::Prize {
            self.game.key(Key::SPACE);
            self.show(Scene::Game);
            self.announce();
        } else if self.computer_plays {
            self.leave_demo();
        } else {
            if !self.keeping.entered {
                // Another run of the program may have saved since we last looked.
                let _ = self.records.load(&mut self.folder);
                self.place = self.records.place_of(self.game.position.score);
            }
            if self.place < ENTRIES {
                self.show(Scene::Naming);
            } else {
                self.show_title();
            }
        }
    }

    pub(super) fn naming_key(&mut self, press: Press) {
        if press.key != Key::ENTER {
            return self.name.press(press);
        }
        self.enter_record();
        self.keeping.due = true;
        self.keep();
        self.show_title();
    }
}
