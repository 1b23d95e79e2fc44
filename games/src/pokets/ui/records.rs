//! The table of records, kept in the layout that it has on the disk.

use crate::store::{Fault, Folder, RecordFile, Tag};

pub const ENTRIES: usize = 10;
pub const NAME_LEN: usize = 11;

/// The name, a Ctrl-Z to stop `TYPE`, and the format's version.
const ASCII_TAG: &Tag = b"POKETS\x1A\x01";
const CYRILLIC_TAG: &Tag = b"POKETS\x1A\x02";
/// A table stays in version 1, which every release reads, until a name needs version 2.
static ASCII_FILE: RecordFile = RecordFile::new(ASCII_TAG, b"REL", b"NEW").or_version(CYRILLIC_TAG);
static CYRILLIC_FILE: RecordFile =
    RecordFile::new(CYRILLIC_TAG, b"REL", b"NEW").or_version(ASCII_TAG);

const ENTRY_LEN: usize = 4 + 1 + NAME_LEN;

/// A little-endian score, a byte that is 1 if a hint was used, and a name
/// padded with zeros. A score of 0 marks a free place.
pub type Entry = [u8; ENTRY_LEN];

/// An entry that has no name yet.
pub fn entry(score: u32, used_hint: bool) -> Entry {
    let mut entry = [0; _];
    entry[..4].copy_from_slice(&score.to_le_bytes());
    entry[4] = used_hint.into();
    entry
}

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
pub struct Records([Entry; ENTRIES]);

impl Records {
    pub const EMPTY: Self = Self([[0; _]; _]);

    pub fn load(&mut self, folder: &mut impl Folder) -> Result<(), Fault> {
        ASCII_FILE.load(folder, self.0.as_flattened_mut())
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The place that `points` would take: [`ENTRIES`] if none. An older equal score stays ahead.
    pub fn place_of(&self, points: u32) -> usize {
        self.0
            .iter()
            .take_while(|entry| score(entry) >= points)
            .count()
    }

    /// Where `nameless` was last entered, if it is still there.
    pub fn find(&self, nameless: &Entry) -> Option<usize> {
        self.0.iter().rposition(|entry| entry == nameless)
    }

    /// Enters `nameless` under `name`, or only names it if it was `entered` before, and saves
    /// the table. Returns its place too: the entry stays on show even if saving fails.
    pub fn enter(
        &mut self,
        folder: &mut impl Folder,
        nameless: &Entry,
        name: &[u8; NAME_LEN],
        entered: bool,
    ) -> (usize, Result<(), Fault>) {
        // Another run of the program may have saved since we last looked.
        let locked = folder.lock();
        let unreadable = self.load(folder) == Err(Fault::Failed);
        let place = self.find(nameless).filter(|_| entered).unwrap_or_else(|| {
            let place = self.place_of(score(nameless));
            if place < ENTRIES {
                self.0.copy_within(place..ENTRIES - 1, place + 1);
            }
            place
        });
        if let Some(entry) = self.0.get_mut(place) {
            *entry = *nameless;
            entry[5..].copy_from_slice(name);
        }

        let is_ascii = self
            .0
            .iter()
            .all(|entry| self::name(entry).iter().all(u8::is_ascii));
        let file = if is_ascii {
            &ASCII_FILE
        } else {
            &CYRILLIC_FILE
        };
        let saved = if unreadable || locked.is_err() {
            Err(Fault::Failed)
        } else {
            file.save(folder, self.0.as_flattened())
        };
        folder.unlock();
        (place, saved)
    }
}
