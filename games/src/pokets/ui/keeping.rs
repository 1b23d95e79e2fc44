//! What a session keeps on the disk, and when.

use super::session::{Keeping, Scene, Session};
use super::{records, saved::Slot};
use crate::{pokets::rules::Status, store::Folder};

/// After this much play, the game is saved as a piece lands: nobody steers the next one yet.
const AT_A_LANDING_MS: u32 = 5000;
/// After this much, as the piece falls a row: nothing is due to move for a while.
const AT_A_FALL_MS: u32 = 8000;
/// After this much, at once. A front end may sleep for most of a second before it asks again.
const AT_LATEST_MS: u32 = 9000;

impl Keeping {
    /// The piece has `landed`, or else fallen a row, which may be the moment to save.
    pub fn piece_moved(&mut self, landed: bool) {
        let enough_ms = match landed {
            true => AT_A_LANDING_MS,
            false => AT_A_FALL_MS,
        };
        if self.played_ms >= enough_ms {
            self.played_ms = AT_LATEST_MS;
        }
    }

    /// Whether to save in the midst of play. Unlike `due`, this gives way to keys that are waiting.
    pub fn is_overdue(&self) -> bool {
        self.played_ms >= AT_LATEST_MS
    }
}

impl<F: Folder> Session<F> {
    /// Whether the last attempt to save a game or a record failed. The
    /// front end should say so at the end, since Esc leaves at once.
    pub fn unsaved(&self) -> bool {
        matches!(self.keeping.result, Some(Err(_)))
    }

    /// Brings the disk up to date, if that is due.
    pub(super) fn keep(&mut self) {
        if !core::mem::take(&mut self.keeping.due) {
            return;
        }
        self.keeping.played_ms = 0;
        // At once and without a name, so that no way of leaving can lose it.
        if self.game.position.is_won() && !self.keeping.recorded {
            self.enter_record();
        }
        // A run with a limit on pieces must not leave its game for the next one to go on with.
        let cut_short = self.at_piece_limit() && !self.keeping.resumed;
        if self.game.status == Status::Lost || self.keeping.recorded || cut_short {
            if let Some(slot) = self.keeping.slot.take() {
                slot.clear(&mut self.folder);
            }
        } else {
            let saved = Slot::save(
                &mut self.keeping.slot,
                &mut self.folder,
                &self.game,
                self.used_hint,
            );
            self.keeping.result = Some(saved);
        }
    }

    /// Puts the score in the table, under as much of the name as has been typed.
    pub(super) fn enter_record(&mut self) {
        let entry = records::entry(self.game.position.score, self.used_hint);
        let (place, saved) = self.records.enter(
            &mut self.folder,
            &entry,
            &self.name.glyphs,
            self.keeping.entered,
        );
        self.place = place;
        self.keeping.entered = true;
        self.keeping.recorded |= saved.is_ok();
        self.keeping.result = Some(saved);
    }

    /// Ends the program, keeping a person's game or victory.
    pub(super) fn leave(&mut self) {
        if self.scene == Scene::Naming && self.game.position.is_won() {
            self.enter_record();
        }
        self.keeping.due |=
            !self.computer_plays && matches!(self.scene, Scene::Game | Scene::Naming);
        self.keep();
        self.scene = Scene::Finished;
    }
}
