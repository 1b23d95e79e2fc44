//! The best result of each mode, kept between runs.
//!
//! The file's body is sixteen pairs of little-endian `u32`: a mode, and its
//! best result. Mode 1 is written as its steps, mode 2 as its target with bit
//! 31 set, and an unused pair as zeros. The standard modes own the first two
//! pairs; other limits share the rest, latest record first.

use crate::sprout::Mode;
use crate::store::{Fault, Folder, Store, Tag};

const TAG: &Tag = b"SPROUT\x1a\x01";
const SLOTS: usize = 16;
const STANDARD: [Mode; 2] = [Mode::SCORE, Mode::RACE];

type Body = [u8; SLOTS * 8];

pub(super) struct Records<F> {
    store: Store<F, { SLOTS * 8 }>,
    body: Body,
}

fn key(mode: Mode) -> [u8; 4] {
    match mode {
        Mode::Score { steps } => steps.to_le_bytes(),
        Mode::Race { target } => (target | 1 << 31).to_le_bytes(),
    }
}

impl<F: Folder> Records<F> {
    pub fn load(folder: F) -> Self {
        let mut records = Self {
            store: Store::new(folder, TAG),
            body: [0; _],
        };
        records.store.load(&mut records.body);
        records
    }

    pub fn best(&self, mode: Mode) -> Option<u32> {
        Some(find(&self.body, mode)?.1)
    }

    /// Keeps `result` if it is a record, and tells whether it was. After an
    /// error it is a record that lasts only as long as the program.
    pub fn offer(&mut self, mode: Mode, result: u32) -> Result<bool, Fault> {
        if !beats(&self.body, mode, result) {
            return Ok(false);
        }
        // Another copy of the game may have saved since this one started.
        let mut record = false;
        let saved = self.store.update(&mut self.body, |body| {
            record = beats(body, mode, result);
            if record {
                enter(body, mode, result);
            }
        });
        saved.map(|()| record)
    }
}

/// The slot of `mode`, and its result.
fn find(body: &Body, mode: Mode) -> Option<(usize, u32)> {
    let (words, _) = body.as_chunks();
    let slot = (0..SLOTS).find(|slot| words[2 * slot] == key(mode))?;
    Some((slot, u32::from_le_bytes(words[2 * slot + 1])))
}

fn beats(body: &Body, mode: Mode, result: u32) -> bool {
    find(body, mode).is_none_or(|(_, best)| mode.beats(result, best))
}

fn enter(body: &mut Body, mode: Mode, result: u32) {
    let slot = STANDARD
        .iter()
        .position(|&standard| standard == mode)
        .unwrap_or_else(|| {
            let freed = find(body, mode).map_or(SLOTS - 1, |(slot, _)| slot);
            let first = STANDARD.len();
            body.copy_within(first * 8..freed.max(first) * 8, (first + 1) * 8);
            first
        });
    let (words, _) = body.as_chunks_mut();
    (words[2 * slot], words[2 * slot + 1]) = (key(mode), result.to_le_bytes());
}
