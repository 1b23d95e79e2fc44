//! What is kept beside the saves of one version of a game.

use std::fmt;
use std::io::{self, Read};

use crate::cartridge::dos_name::{can_spell, join};
use crate::cartridge::{Entry, Error, Identity, Result};

/// A version that has been played. Store its text under its [key](Self::key), whenever it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub(super) key: String,
    pub(super) identity: Identity,
    /// What it has been called, the latest last. The first release noted none.
    pub(super) names: Vec<String>,
    /// The DOS path of its start, where that is known.
    pub(super) start: Option<String>,
    /// The DOS path of the folder that it lies in, which is empty for the root.
    pub(super) folder: String,
    /// The program that the player has picked from a list.
    pub(super) chosen: Option<String>,
    /// Whether it came alone, and has a `C:` to itself all the same.
    pub(super) installs: bool,
}

impl Version {
    pub(super) fn new(key: String, identity: Identity) -> Self {
        Self {
            key,
            identity,
            names: Vec::new(),
            start: None,
            folder: String::new(),
            chosen: None,
            installs: false,
        }
    }

    /// Reads what is stored under `key`: lines of notes, if any, and then an [`Identity`].
    pub fn parse(key: &str, text: &str) -> Result<Self> {
        let notes = text.split_inclusive('\n');
        let notes = Vec::from_iter(notes.take_while(|line| !line.starts_with("pokets ")));
        let mut version = Self::new(key.to_owned(), text[notes.concat().len()..].parse()?);
        for note in notes {
            match note.trim_end_matches('\n').split_once(' ') {
                Some(("name", name)) => version.names.push(name.to_owned()),
                Some(("start", path)) => version.start = Some(path.to_owned()),
                Some(("folder", path)) if path.split('/').all(can_spell) => {
                    version.folder = path.to_owned()
                }
                Some(("chosen", path)) => version.chosen = Some(path.to_owned()),
                Some(("drive", "own")) => version.installs = true,
                // A later release may note more.
                _ => {}
            }
        }
        // It becomes part of a path and of a command.
        let is_plain = key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        is_plain.then_some(version).ok_or(Error::NotAnIdentity)
    }

    /// The name of the store of its saves, in letters, digits and dashes.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What it was last called, in lower case and without its version number.
    pub fn name(&self) -> &str {
        self.names.last().map_or(self.identity.title(), |name| name)
    }

    /// Where one of the game's entries lies on its drive.
    pub fn place(&self, entry: &Entry) -> String {
        join(&self.folder, entry.dos_path())
    }

    /// The path in the game of what lies at `path` on its drive, unless that is outside its folder.
    pub(super) fn inside(&self, path: &str) -> Option<String> {
        let path = path.to_ascii_uppercase();
        path.strip_prefix(&join(&self.folder, ""))
            .map(str::to_owned)
    }

    /// Whether its `C:` is [`Drive::Shared`](super::Drive::Shared), as that of a program that came alone is.
    ///
    /// An installer that came alone has its own, since a whole game is going to lie there.
    pub fn shares_c(&self) -> bool {
        self.identity.is_single() && !self.installs
    }

    /// The drive that its files are on.
    pub(super) fn drive(&self) -> char {
        if self.shares_c() { 'E' } else { 'C' }
    }

    /// Whether a file on its drive is as the game came with it, and so no save.
    pub fn ships(&self, path: &str, contents: impl Read) -> io::Result<bool> {
        (self.inside(path)).map_or(Ok(false), |path| self.identity.ships(&path, contents))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.names.iter()).try_for_each(|name| writeln!(f, "name {name}"))?;
        (self.start.iter()).try_for_each(|path| writeln!(f, "start {path}"))?;
        (self.chosen.iter()).try_for_each(|path| writeln!(f, "chosen {path}"))?;
        if !self.folder.is_empty() {
            writeln!(f, "folder {}", self.folder)?;
        }
        if self.installs {
            writeln!(f, "drive own")?;
        }
        self.identity.fmt(f)
    }
}
