//! The one gate that every entry passes, whether it comes from a folder, a list or a ZIP.

use std::collections::{BTreeMap, btree_map};

use super::aliases;
use super::date::Date;
use super::entry::{Entry, Source};
use super::error::{Error, Result};
use crate::dos::name;

/// The most entries that a cartridge may have.
pub const MAX_ENTRIES: usize = 10_000;
/// The most bytes that a cartridge may unpack to: 256 MiB.
pub const MAX_UNPACKED: u64 = 256 << 20;
/// In bytes. DOS itself stops at 80.
const LONGEST_PATH: usize = 255;

/// Refuses a game by its count of entries and its size, before anything is read.
pub fn check_limits(entries: usize, bytes: u64) -> Result<()> {
    if entries > MAX_ENTRIES {
        Err(Error::TooManyEntries)
    } else if bytes > MAX_UNPACKED {
        Err(Error::TooLarge)
    } else {
        Ok(())
    }
}

/// Whether a path is left out, as what file managers, version control or a killed `pokets` leave behind.
pub fn is_litter(path: &str) -> bool {
    const LITTER: &str = ".git .hg .svn .DS_Store __MACOSX Thumbs.db desktop.ini";
    path.split(['/', '\\']).any(|part| {
        part.starts_with("._")
            || part.starts_with(".pokets-")
            || LITTER
                .split(' ')
                .any(|name| part.eq_ignore_ascii_case(name))
    })
}

#[derive(Default)]
pub(super) struct Listing {
    entries: Vec<Entry>,
    bytes: u64,
    keeps_litter: bool,
}

impl Listing {
    /// For an archive that has to come back with all that it had.
    pub fn keeping_litter() -> Self {
        Self {
            keeps_litter: true,
            ..Self::default()
        }
    }

    pub fn add(&mut self, path: &str, size: u64, date: Option<Date>, source: Source) -> Result<()> {
        let is_folder = matches!(source, Source::Folder);
        let path = clean(path).map_err(|why| refused(path, why))?;
        if path.is_empty() && !is_folder {
            return Err(refused(&path, "it has no name"));
        }
        self.bytes = self.bytes.saturating_add(size);
        if !path.is_empty() && (self.keeps_litter || !is_litter(&path)) {
            // A folder needs no entry once something is in it.
            let holds = |folder: &str| {
                path.strip_prefix(folder)
                    .is_some_and(|p| p.starts_with('/'))
            };
            (self.entries).pop_if(|last| last.is_folder() && holds(&last.path));
            self.entries.push(Entry {
                path,
                dos_path: String::new(),
                size: if is_folder { 0 } else { size },
                date,
                source,
            });
        }
        check_limits(self.entries.len(), self.bytes)
    }

    pub fn finish(mut self) -> Result<Vec<Entry>> {
        self.entries.sort_by(|a, b| a.path.cmp(&b.path));
        // Every folder that holds something, as DOS compares it, with its first spelling.
        let mut names = BTreeMap::new();
        for entry in &self.entries {
            for (end, _) in entry.path.match_indices('/') {
                let folder = &entry.path[..end];
                names.entry(folder.to_uppercase()).or_insert((folder, true));
            }
            // Deep paths would otherwise make a hundred folders for each entry.
            check_limits(names.len(), 0)?;
        }
        let mut needed = Vec::new();
        for entry in &self.entries {
            needed.push(match names.entry(entry.path.to_uppercase()) {
                btree_map::Entry::Vacant(free) => {
                    free.insert((&entry.path, entry.is_folder()));
                    true
                }
                btree_map::Entry::Occupied(taken) if taken.get().1 && entry.is_folder() => false,
                btree_map::Entry::Occupied(taken) => {
                    return Err(Error::SameName(taken.get().0.into(), entry.path.clone()));
                }
            });
        }
        let mut needed = needed.into_iter();
        self.entries.retain(|_| needed.next() == Some(true));
        aliases::assign(&mut self.entries);
        Ok(self.entries)
    }
}

pub(super) fn refused(path: &str, why: &'static str) -> Error {
    Error::Refused {
        path: path.chars().take(LONGEST_PATH).collect(),
        why,
    }
}

/// The rules of DOS and Windows apply everywhere, so a cartridge is good on every system or none.
fn clean(path: &str) -> Result<String, &'static str> {
    if path.starts_with(['/', '\\']) || path.get(1..2) == Some(":") {
        return Err("its path is absolute, so it would leave the game's folder");
    }
    if path.len() > LONGEST_PATH {
        return Err("its path is longer than 255 bytes");
    }
    let parts = path.split(['/', '\\']);
    let parts: Vec<_> = parts.filter(|part| !matches!(*part, "" | ".")).collect();
    for part in &parts {
        // Windows drops the dots and spaces at the end of a name.
        if part.trim_end_matches(['.', ' ']).is_empty() {
            return Err("its path would leave the game's folder");
        } else if name::is_device(part) {
            return Err("DOS and Windows take that name for a device");
        } else if part.chars().any(name::is_unsafe) {
            return Err("its name has a control code, or one of <>:\"|?*");
        }
    }
    Ok(parts.join("/"))
}
