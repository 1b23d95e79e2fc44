//! Games in progress, on the disk.
//!
//! A game keeps to one slot, and a new one takes a free slot. So games in two
//! terminals, or one whose file could not be read for a while, never replace each other.

use crate::{
    pokets::rules::{Game, Snapshot},
    store::{Fault, Folder, RecordFile, Tag},
};

const TAG: &Tag = b"PKGAME\x1A\x01";

static SLOTS: [RecordFile; 4] = [
    RecordFile::new(TAG, b"SV1", b"NW1"),
    RecordFile::new(TAG, b"SV2", b"NW2"),
    RecordFile::new(TAG, b"SV3", b"NW3"),
    RecordFile::new(TAG, b"SV4", b"NW4"),
];

/// A byte that is 1 if a hint was used, then the game.
type Body = [u8; 1 + size_of::<Snapshot>()];

/// The file of one game.
#[derive(Clone, Copy, Debug)]
pub struct Slot(&'static RecordFile);

impl Slot {
    /// The slot of the best saved game, and its score.
    pub fn best(folder: &mut impl Folder) -> Option<(Self, u32)> {
        let (mut best, mut body): (_, Body) = (None, [0; _]);
        for file in &SLOTS {
            if file.load(folder, &mut body).is_ok() {
                let [_, snapshot @ ..] = &body;
                let score = Game::score_in(snapshot);
                if best.is_none_or(|(_, highest)| score > highest) {
                    best = Some((Self(file), score));
                }
            }
        }
        best
    }

    /// Reads the game, and returns whether it has used a hint. After an error, start `game` afresh.
    pub fn load(self, folder: &mut impl Folder, game: &mut Game) -> Result<bool, Fault> {
        let mut body: Body = [0; _];
        self.0.load(folder, &mut body)?;
        let [used_hint, snapshot @ ..] = &body;
        game.read(snapshot).ok_or(Fault::Failed)?;
        Ok(*used_hint != 0)
    }

    /// Saves a game in its `slot`, or else in a free one, which becomes its own.
    pub fn save(
        slot: &mut Option<Self>,
        folder: &mut impl Folder,
        game: &Game,
        used_hint: bool,
    ) -> Result<(), Fault> {
        let saved = folder.lock().and_then(|()| {
            let mut body: Body = [0; _];
            let is_free = |slot: &Self| slot.0.load(folder, &mut body) == Err(Fault::Missing);
            let own = slot
                .or_else(|| SLOTS.iter().map(Self).find(is_free))
                .ok_or(Fault::Failed)?;
            let [hint, snapshot @ ..] = &mut body;
            *hint = used_hint.into();
            game.write(snapshot);
            own.0.save(folder, &body)?;
            *slot = Some(own);
            Ok(())
        });
        folder.unlock();
        saved
    }

    /// Frees the slot. If the disk refuses, the game is offered again, which loses nothing.
    pub fn clear(self, folder: &mut impl Folder) {
        let _ = folder
            .lock()
            .and_then(|()| self.0.remove(folder, size_of::<Body>()));
        folder.unlock();
    }
}
