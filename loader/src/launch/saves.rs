//! Whose saves a game gets.
//!
//! The same files are the same game, whatever they are called. Otherwise two versions are one game
//! when their start programs have the same name and so do they.

use std::fmt;
use std::io::{self, Read};

use super::version::Version;
use crate::cartridge::dos_name::{file_name, join, parent};
use crate::cartridge::program::Program;
use crate::cartridge::{Cartridge, Error, Result, plain_name};

/// Where a game's saves are kept, and what they start as.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saves {
    /// The game's own version.
    pub version: Version,
    /// What to copy first, if this is a new version of a game that has been played.
    pub inheritance: Option<Inheritance>,
    /// The programs on its `C:` that it did not come with.
    pub(super) made: Vec<Program>,
    pub(super) was_played: bool,
}

impl Saves {
    /// Finds a game among the versions that have been `played`, of which the last played is first.
    ///
    /// It reads every file of the game, so it fails if any is damaged.
    pub fn find(game: &Cartridge, played: &[Version]) -> Result<Self> {
        let identity = game.identity()?;
        let folder = game.home()?;
        if game.is_single() && !folder.is_empty() {
            return Err(Error::NoPlaceForChoices);
        }
        let copies = Vec::from_iter(
            played
                .iter()
                .filter(|old| old.identity.has_files_of(&identity)),
        );
        // The first release gave each name a store of its own.
        let same = (copies.iter().copied())
            .filter(|old| old.folder == folder)
            .min_by_key(|old| old.identity != identity);
        // Each folder has a store too, and the saves follow the player from one to the next.
        let moved = copies.first().copied().filter(|last| last.folder != folder);
        let key = match &folder[..] {
            "" => identity.key(),
            _ => format!(
                "{}-{:08x}",
                identity.key(),
                crc32fast::hash(folder.as_bytes())
            ),
        };
        let mut version = (same.cloned()).unwrap_or(Version {
            folder,
            ..Version::new(key, identity)
        });
        if same.is_some() && version.names.is_empty() {
            version.names.push(plain_name(version.identity.title()));
        }
        let name = game.name()?;
        version.names.retain(|old| *old != name);
        version.names.push(name);
        let start = game.start(None).ok();
        if let Some(start) = &start {
            version.start = Some(start.dos_path().to_owned());
        }
        let mut earlier = played.iter().filter(|_| same.is_none());
        let last = earlier.find(|old| same_name(old, &version) && starts(old, &version).is_some());
        let is_installer = start.is_some_and(|start| start.is_installer());
        if game.is_single() && same.is_none() {
            // A program that has been played on the shared drive may have saves there.
            version.installs = is_installer && !last.is_some_and(Version::shares_c);
        }
        let mut inheritance = moved.or(last).map(|old| Inheritance::new(old, &version));
        if is_installer && let Some(inheritance) = &mut inheritance {
            // An installed game lies where the player put it, wherever its installer does.
            inheritance.folders = Default::default();
        }
        Ok(Self {
            inheritance,
            version,
            made: Vec::new(),
            was_played: same.is_some(),
        })
    }
}

fn same_name(old: &Version, new: &Version) -> bool {
    // All that the first release kept of a name is the title.
    let same_title = old.names.is_empty() && old.identity.title() == new.identity.title();
    !new.name().is_empty() && (same_title || old.names.iter().any(|name| name == new.name()))
}

/// The start of each, if they have the same name. Where a start is not known, any program may be it.
fn starts<'a>(old: &'a Version, new: &'a Version) -> Option<(&'a str, &'a str)> {
    let possible = |version: &'a Version| match &version.start {
        Some(start) => vec![&start[..]],
        None => version.identity.games().collect(),
    };
    let theirs = possible(old);
    possible(new).into_iter().find_map(|new| {
        let alike = theirs.iter().filter(|old| file_name(old) == file_name(new));
        Some((*alike.min_by_key(|old| **old != new)?, new))
    })
}

/// A copy of one version's saves for another. It prints as a sentence for the player.
#[derive(Clone, Debug)]
pub struct Inheritance {
    from: Version,
    to: Version,
    /// The folder of each one's start.
    folders: [String; 2],
}

impl Inheritance {
    /// The two need not be versions of one game.
    pub fn new(from: &Version, to: &Version) -> Self {
        let own = [from, to].map(|version| version.start.as_deref().unwrap_or_default());
        let starts = starts(from, to).map_or(own, <[_; 2]>::from);
        let folder = |version: &Version, start| parent(&join(&version.folder, start)).to_owned();
        Self {
            folders: [folder(from, starts[0]), folder(to, starts[1])],
            from: from.clone(),
            to: to.clone(),
        }
    }

    /// The version whose store is read.
    pub fn from(&self) -> &Version {
        &self.from
    }

    /// Where a file of the old store goes in the new, if anywhere. A folder's path ends in `/`.
    pub fn place(&self, path: &str, contents: impl Read) -> io::Result<Option<String>> {
        let is_save = !self.from.ships(path, contents)?;
        Ok(self.place_of_save(path).filter(|_| is_save))
    }

    /// Saves lie relative to the start. They replace the new version's files, but not its programs.
    pub(crate) fn place_of_save(&self, path: &str) -> Option<String> {
        let path = path.to_ascii_uppercase();
        let [mut old, mut new] = self.folders.each_ref().map(String::as_str);
        let inside = loop {
            match path.strip_prefix(&join(old, "")) {
                Some(inside) => break inside,
                None => (old, new) = (parent(old), parent(new)),
            }
        };
        // A game that names its folder saved there even when it lay elsewhere.
        let by_name = self.from.folder.is_empty()
            && !self.to.folder.is_empty()
            && self.to.inside(&path).is_some();
        let place = if by_name {
            path.clone()
        } else {
            join(new, inside)
        };
        let may_go = |path: String| self.to.identity.inherits(&self.from.identity, &path);
        (!place.is_empty() && self.to.inside(&place).is_none_or(may_go)).then_some(place)
    }
}

impl fmt::Display for Inheritance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.from.name();
        write!(
            f,
            "The game starts with a copy of the saves of {name:?}, as you last played it."
        )
    }
}
