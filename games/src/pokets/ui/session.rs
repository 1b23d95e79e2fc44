//! The state that all screens share.

use pokets_runtime::{held::HoldGuard, sound::Jukebox};

use super::records::{ENTRIES, Records};
use super::{name::Name, options::Options, saved::Slot};
use crate::app::GUARD_MS;
use crate::pokets::player::{Demo, Plan};
use crate::pokets::rules::{Game, Status};
use crate::store::{Fault, Folder};

/// After its guard, a screen ignores keys until there is a gap this long between two of them.
pub const RELEASE_MS: u32 = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    Title,
    /// The title, asking whether to give up the saved game.
    GivingUp,
    Game,
    Naming,
    Finished,
}

/// The whole of POKETS as one value, with its records and saved games in the folder `F`.
#[derive(Debug)]
#[repr(C)] // Large fields last, so that short instructions reach the rest.
pub struct Session<F> {
    pub(super) scene: Scene,
    pub(super) paused: bool,
    pub(super) computer_plays: bool,
    pub(super) used_hint: bool,
    /// Time since the present screen appeared; in the demo's game, since its last key.
    pub(super) waited_ms: u32,
    /// What is left of the flash of cleared lines, or of the confetti.
    pub(super) effect_ms: u32,
    /// The rows that flash, as bits.
    pub(super) flashing: u32,
    /// The place in the table that the last game took.
    pub(super) place: usize,
    /// The saved game that the title offers, and its score.
    pub(super) offer: Option<(Slot, u32)>,
    pub(super) keeping: Keeping,
    pub(super) options: Options,
    pub(super) guard: HoldGuard,
    pub(super) jukebox: Jukebox,
    pub(super) hint: Option<Plan>,
    pub(super) demo: Demo,
    pub(super) name: Name,
    pub(super) folder: F,
    pub(super) game: Game,
    pub(super) records: Records,
}

/// How a person's game stands with the disk.
#[derive(Debug, Default)]
pub(super) struct Keeping {
    /// The disk is behind. It catches up after the next drawing, so that no key waits for it.
    pub due: bool,
    /// How long the game has been played since the last attempt to save it.
    pub played_ms: u32,
    /// How the last attempt to save the game or its record went.
    pub result: Option<Result<(), Fault>>,
    /// The score is in the table on show.
    pub entered: bool,
    /// It is in the table on the disk too.
    pub recorded: bool,
    /// The game was begun by an earlier run.
    pub resumed: bool,
    pub slot: Option<Slot>,
}

impl<F: Folder> Session<F> {
    /// The first half of [`new`](Self::new); put it in its place, then [`start`](Self::start) it.
    /// Code that only ever meets a session at one fixed address is much shorter.
    pub fn unstarted(options: Options, folder: F) -> Self {
        Self {
            scene: Scene::Title,
            paused: false,
            computer_plays: false,
            used_hint: false,
            waited_ms: GUARD_MS,
            effect_ms: 0,
            flashing: 0,
            place: ENTRIES,
            offer: None,
            keeping: Keeping::default(),
            options,
            guard: HoldGuard::default(),
            jukebox: Jukebox::default(),
            hint: None,
            demo: Demo::default(),
            name: Name::default(),
            folder,
            game: Game::unstarted(),
            records: Records::EMPTY,
        }
    }

    pub(super) fn show(&mut self, scene: Scene) {
        (self.scene, self.paused, self.waited_ms) = (scene, false, 0);
        (self.effect_ms, self.flashing) = (0, 0);
        self.guard.block();
    }

    pub(super) fn in_play(&self) -> bool {
        self.scene == Scene::Game && self.game.status == Status::Playing
    }

    pub(super) fn at_piece_limit(&self) -> bool {
        // A saved game may be past it already.
        let pieces = self.game.position.pieces;
        self.options.pieces.is_some_and(|limit| pieces >= limit)
    }

    /// Takes note of a key on the title or on a message, and tells whether it counts.
    /// Someone who is still tapping at the last screen has not read this one.
    pub(super) fn has_been_read(&mut self) -> bool {
        let read = self.waited_ms >= GUARD_MS;
        self.waited_ms = match read {
            true => GUARD_MS,
            false => self.waited_ms.min(GUARD_MS - RELEASE_MS),
        };
        read
    }
}
