//! Games in progress, on the disk.
//!
//! A game keeps to its slot while that holds what it left there, and otherwise takes a free one.
//! So games in two terminals, or one whose file could not be read for a while, never replace each other.

use crate::{
    pokets::rules::{Game, Snapshot},
    store::{Fault, Folder, RecordFile, Tag},
};

const TAG: &Tag = b"PKGAME\x1A\x01";

/// The last character of each slot's name.
const NUMBERS: [u8; 4] = *b"1234";

/// A byte that is 1 if a hint was used, then the game.
type Body = [u8; 1 + size_of::<Snapshot>()];

/// The file of one game, as this run last saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    number: u8,
    /// A hash of the body.
    stamp: u32,
}

impl Slot {
    /// The slot of the best saved game, and its score.
    pub fn best(folder: &mut impl Folder) -> Option<(Self, u32)> {
        let (mut best, mut body): (_, Body) = (None, [0; _]);
        for number in NUMBERS {
            if let Ok(slot) = Self::read(number, folder, &mut body) {
                let [_, snapshot @ ..] = &body;
                let score = Game::score_in(snapshot);
                if best.is_none_or(|(_, highest)| score > highest) {
                    best = Some((slot, score));
                }
            }
        }
        best
    }

    /// Reads the game, and returns whether it has used a hint. After an error, start `game` afresh.
    pub fn load(&mut self, folder: &mut impl Folder, game: &mut Game) -> Result<bool, Fault> {
        let mut body: Body = [0; _];
        *self = Self::read(self.number, folder, &mut body)?;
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
            let number = match *slot {
                Some(own) if own.is_unchanged(folder) => own.number,
                _ => NUMBERS
                    .into_iter()
                    .find(|&number| Self::read(number, folder, &mut body) == Err(Fault::Missing))
                    .ok_or(Fault::Failed)?,
            };
            let [hint, snapshot @ ..] = &mut body;
            *hint = used_hint.into();
            game.write(snapshot);
            file(number).save(folder, &body)?;
            *slot = Some(Self::holding(number, &body));
            Ok(())
        });
        folder.unlock();
        saved
    }

    /// Frees the slot. If the disk refuses, the game is offered again, which loses nothing.
    pub fn clear(self, folder: &mut impl Folder) {
        if folder.lock().is_ok() && self.is_unchanged(folder) {
            let _ = file(self.number).remove(folder, size_of::<Body>());
        }
        folder.unlock();
    }

    fn is_unchanged(self, folder: &mut impl Folder) -> bool {
        Self::read(self.number, folder, &mut [0; _]) == Ok(self)
    }

    fn read(number: u8, folder: &mut impl Folder, body: &mut Body) -> Result<Self, Fault> {
        file(number).load(folder, body)?;
        Ok(Self::holding(number, body))
    }

    fn holding(number: u8, body: &Body) -> Self {
        const FNV_PRIME: u32 = 0x0100_0193;
        let mix = |stamp: u32, &byte| stamp.wrapping_mul(FNV_PRIME) ^ u32::from(byte);
        Self {
            number,
            stamp: body.iter().fold(0, mix),
        }
    }
}

fn file(number: u8) -> RecordFile {
    RecordFile::new(TAG, &[b'S', b'V', number], &[b'N', b'W', number])
}
