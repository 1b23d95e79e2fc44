//! The table of records, kept in the layout that it has on the disk.

use crate::store::{Fault, Folder, RecordFile, Tag};

pub const ENTRIES: usize = 10;
pub const NAME_LEN: usize = 11;

/// The name, a Ctrl-Z to stop `TYPE`, and the format's version.
const TAG: &Tag = b"POKETS\x1A\x01";
const FILE: RecordFile = RecordFile::new(TAG, b"REL", b"NEW");

const ENTRY_LEN: usize = 4 + 1 + NAME_LEN;

/// A little-endian score, a byte that is 1 if a hint was used, and a name
/// padded with zeros. A score of 0 marks a free place.
pub type Entry = [u8; ENTRY_LEN];

pub fn score(entry: &Entry) -> u32 {
    u32::from_le_bytes([entry[0], entry[1], entry[2], entry[3]])
}

pub fn used_hint(entry: &Entry) -> bool {
    entry[4] != 0
}

pub fn name(entry: &Entry) -> &[u8] {
    &entry[5..]
}

/// The best scores, highest first.
#[derive(Debug)]
pub struct Records<F> {
    folder: F,
    unreadable: bool,
    table: [u8; ENTRIES * ENTRY_LEN],
}

impl<F: Folder> Records<F> {
    /// An empty table; nothing is read yet.
    pub const fn new(folder: F) -> Self {
        Self {
            folder,
            unreadable: false,
            table: [0; _],
        }
    }

    pub fn load(&mut self) {
        self.unreadable = FILE.load(&mut self.folder, &mut self.table) == Err(Fault::Failed);
    }

    pub fn entries(&self) -> &[Entry] {
        self.table.as_chunks().0
    }

    /// The place that `points` would take: [`ENTRIES`] if none. An older equal score stays ahead.
    pub fn place_of(&self, points: u32) -> usize {
        self.entries()
            .iter()
            .take_while(|entry| score(entry) >= points)
            .count()
    }

    /// Puts a score at `place` and saves the table. The entry stays on show even if that fails.
    pub fn insert(
        &mut self,
        place: usize,
        points: u32,
        hinted: bool,
        name: &[u8; NAME_LEN],
    ) -> Result<(), Fault> {
        let entries = self.table.as_chunks_mut::<ENTRY_LEN>().0;
        if place < ENTRIES {
            entries.copy_within(place..ENTRIES - 1, place + 1);
            entries[place][..4].copy_from_slice(&points.to_le_bytes());
            entries[place][4] = hinted.into();
            entries[place][5..].copy_from_slice(name);
        }
        if self.unreadable {
            return Err(Fault::Failed);
        }
        FILE.save(&mut self.folder, &self.table)
    }
}
