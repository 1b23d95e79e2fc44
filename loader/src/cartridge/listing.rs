//! The one gate that every entry passes, whether it comes from a folder, a list or a ZIP.

use std::collections::{BTreeMap, BTreeSet, btree_map};
use std::ops::Range;

use super::aliases;
use super::date::Date;
use super::entry::{Entry, Source};
use super::error::{Error, Result};
use super::zip::Spelling;
use crate::dos::name;

/// The most entries that a cartridge may have.
pub const MAX_ENTRIES: usize = 10_000;
/// The most bytes that a cartridge may unpack to: 256 MiB.
pub const MAX_UNPACKED: u64 = 256 << 20;
/// In bytes. DOS itself stops at 80.
pub(super) const LONGEST_PATH: usize = 255;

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

/// Whether a path is no part of a game: it has a name that starts with a dot, other than `.jsdos`, or
/// one that file managers leave behind.
pub fn is_left_out(path: &str) -> bool {
    left_out_part(path).is_some()
}

/// Where the first such name lies in the path.
fn left_out_part(path: &str) -> Option<Range<usize>> {
    const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];
    let mut next = 0;
    path.split(['/', '\\']).find_map(|name| {
        let place = next..next + name.len();
        next = place.end + 1;
        let is_hidden = name.starts_with('.') && !is_all_dots(name);
        let is_litter = LITTER.iter().any(|it| name.eq_ignore_ascii_case(it));
        (is_litter || is_hidden && !name.eq_ignore_ascii_case(".jsdos")).then_some(place)
    })
}

/// Windows drops the dots and spaces at the end of a name.
fn is_all_dots(name: &str) -> bool {
    name.trim_end_matches(['.', ' ']).is_empty()
}

#[derive(Default)]
pub(super) struct Listing {
    entries: Vec<Entry>,
    bytes: u64,
    keeps_all: bool,
    /// If a bad path is to be renamed and not refused, those that are taken, in upper case.
    taken: Option<BTreeSet<String>>,
    /// A folder stands for all that is in it, and ends in `/`.
    pub left_out: BTreeSet<String>,
}

impl Listing {
    /// For an archive that has to come back with all that it had.
    pub fn keeping_all() -> Self {
        Self {
            keeps_all: true,
            ..Self::default()
        }
    }

    /// For an archive whose files are only read, and never created.
    pub fn renaming() -> Self {
        Self {
            taken: Some(BTreeSet::new()),
            ..Self::default()
        }
    }

    /// Goes on from entries that have passed once.
    pub fn of(entries: Vec<Entry>, left_out: Vec<String>) -> Self {
        Self {
            bytes: entries.iter().map(Entry::size).sum(),
            entries,
            left_out: left_out.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Whether `path` [is left out](is_left_out), which is then noted. Nothing else is asked of such a file.
    pub fn leaves_out(&mut self, path: &str, is_folder: bool) -> Result<bool> {
        let climbs = (path.split(['/', '\\'])).any(|name| name.len() > 1 && is_all_dots(name));
        let Some(name) = left_out_part(path).filter(|_| !self.keeps_all && !climbs) else {
            return Ok(false);
        };
        let is_folder = is_folder || name.end < path.len();
        let slash = if is_folder { "/" } else { "" };
        self.leave_out(&path[..name.start], format!("{}{slash}", &path[..name.end]))?;
        Ok(true)
    }

    /// The folder stays, since a `.gitkeep` is there to keep it.
    pub fn leave_out(&mut self, folder: &str, path: String) -> Result<()> {
        if self.left_out.insert(path) {
            self.add(folder, 0, None, Source::Folder)?;
        }
        Ok(())
    }

    pub fn add(&mut self, path: &str, size: u64, date: Option<Date>, source: Source) -> Result<()> {
        self.add_spelled(path, None, size, date, source)
    }

    pub fn add_spelled(
        &mut self,
        path: &str,
        spelling: Option<Spelling>,
        size: u64,
        date: Option<Date>,
        source: Source,
    ) -> Result<()> {
        let is_folder = matches!(source, Source::Folder);
        if self.leaves_out(path, is_folder)? {
            return Ok(());
        }
        let path = match (clean(path), &mut self.taken) {
            (clean, None) => clean.map_err(|why| refused(path, why))?,
            (Ok(clean), Some(taken)) if !taken.contains(&clean.to_uppercase()) => {
                taken.insert(clean.to_uppercase());
                clean
            }
            (_, Some(_)) => {
                let name = name::make_safe(path).unwrap_or("_".into());
                format!("({}) {name}", self.entries.len() + 1)
            }
        };
        if path.is_empty() && !is_folder {
            return Err(refused(&path, "it has no name"));
        }
        self.bytes = self.bytes.saturating_add(size);
        if !path.is_empty() {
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
                spelling,
            });
        }
        check_limits(self.entries.len(), self.bytes)
    }

    /// The entries, and what was left out.
    pub fn finish(mut self) -> Result<(Vec<Entry>, Vec<String>)> {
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
        let wrapper = aliases::wrapper(&self.entries).len();
        aliases::assign(&mut self.entries, wrapper);
        Ok((self.entries, self.left_out.into_iter().collect()))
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
        if is_all_dots(part) {
            return Err("its path would leave the game's folder");
        } else if name::is_device(part) {
            return Err("DOS and Windows take that name for a device");
        } else if part.chars().any(name::is_unsafe) {
            return Err("its name has a control code, or one of <>:\"|?*");
        }
    }
    Ok(parts.join("/"))
}
