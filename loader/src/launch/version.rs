//! What is kept beside the saves of one version of a game.

use std::fmt;
use std::io::{self, Read};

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
}

impl Version {
    pub(super) fn new(key: String, identity: Identity) -> Self {
        Self {
            key,
            identity,
            names: Vec::new(),
            start: None,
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
        entry.dos_path().to_owned()
    }

    /// Whether a file on its drive is as the game came with it, and so no save.
    pub fn ships(&self, path: &str, contents: impl Read) -> io::Result<bool> {
        self.identity.ships(path, contents)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.names.iter()).try_for_each(|name| writeln!(f, "name {name}"))?;
        (self.start.iter()).try_for_each(|path| writeln!(f, "start {path}"))?;
        self.identity.fmt(f)
    }
}
