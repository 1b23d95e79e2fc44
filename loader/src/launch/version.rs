//! What is kept beside the saves of one version of a game.

use std::collections::BTreeMap;
use std::fmt;

use crate::cartridge::dos_name::{can_spell, join};
use crate::cartridge::{Cartridge, Entry, Error, Fingerprint, Identity, Result, plain_name};

/// A file or a folder in a store of saves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    /// The store: a version's [key](Version::key), or [`SHARED`](super::SHARED).
    pub store: String,
    /// Its DOS path there, in upper case. A folder's ends in `/`.
    pub path: String,
    /// That of its contents, which for a folder are empty.
    pub fingerprint: Fingerprint,
    /// When it was written, in milliseconds since 1970. A copy must keep that.
    pub modified: u64,
}

impl Stored {
    /// Whether it is a folder.
    pub fn is_folder(&self) -> bool {
        self.path.ends_with('/')
    }

    /// It changes when an installer writes the file, even with the same contents.
    pub(super) fn stamp(&self) -> String {
        format!("{}-{}", self.fingerprint, self.modified)
    }
}

/// A version that has been played. Store its text under its [key](Self::key), whenever it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    key: String,
    pub(super) identity: Identity,
    /// What it has been called, the latest last. The first release noted none.
    pub(super) names: Vec<String>,
    /// The `name` settings that it has come with.
    named: Vec<String>,
    /// See [`game`](Self::game). Earlier releases noted none.
    pub(super) game: Option<String>,
    /// The DOS path of its start, where that is known.
    pub(super) start: Option<String>,
    /// The DOS path of the folder that it lies in, which is empty for the root.
    pub(super) folder: String,
    /// The folder of the game that its own commands mount as `C:`, if that is not all of it.
    pub(super) root: String,
    /// The program that the player has picked from a list.
    pub(super) chosen: Option<String>,
    /// The key of a version whose saves were offered, when nobody was there to answer.
    pub(super) offered: Option<String>,
    /// The stamp of each program that another version made, by its path.
    pub(super) inherited: BTreeMap<String, String>,
    /// Whether it came alone, and none of its saves are left on the shared drive.
    pub(super) has_own_drive: bool,
}

impl Version {
    fn new(key: String, identity: Identity) -> Self {
        Self {
            key,
            identity,
            names: Vec::new(),
            named: Vec::new(),
            game: None,
            start: None,
            folder: String::new(),
            root: String::new(),
            chosen: None,
            offered: None,
            inherited: BTreeMap::new(),
            has_own_drive: false,
        }
    }

    /// That of a game which has never been played.
    pub(super) fn of(game: &Cartridge) -> Result<Self> {
        let (identity, folder) = (game.identity()?, game.home()?);
        if game.is_single() && !folder.is_empty() {
            return Err(Error::NoPlaceForChoices);
        }
        let start = game.start(None).ok();
        let root = game
            .drives(start.as_ref())
            .root('C')
            .unwrap_or_default()
            .to_owned();
        let key = match format!("{folder}:{root}").trim_end_matches(':').as_bytes() {
            [] => identity.key(),
            place => format!("{}-{:08x}", identity.key(), crc32fast::hash(place)),
        };
        let named = Vec::from_iter(game.name_setting()?);
        let mut names = vec![game.source_name()];
        names.extend(named.iter().map(|name| plain_name(name)));
        names.dedup();
        Ok(Self {
            names,
            named,
            folder,
            root,
            start: start.map(|start| start.dos_path().to_owned()),
            ..Self::new(key, identity)
        })
    }

    /// Takes in what a `copy` of the same files is called, and what starts it.
    pub(super) fn update(&mut self, copy: &Self) {
        if self.names.is_empty() {
            self.names.push(plain_name(self.identity.title()));
        }
        for (own, new) in [
            (&mut self.names, &copy.names),
            (&mut self.named, &copy.named),
        ] {
            own.retain(|name| !new.contains(name));
            own.extend_from_slice(new);
        }
        self.start = copy.start.clone().or(self.start.take());
    }

    /// Reads what is stored under `key`: lines of notes, if any, and then an [`Identity`].
    pub fn parse(key: &str, text: &str) -> Result<Self> {
        // A key becomes part of a path and of a command.
        let is_key = |key: &str| key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        let notes = text.split_inclusive('\n');
        let notes = Vec::from_iter(notes.take_while(|line| !line.starts_with("pokets ")));
        let mut version = Self::new(key.to_owned(), text[notes.concat().len()..].parse()?);
        for note in notes {
            match note.trim_end_matches('\n').split_once(' ') {
                Some(("name", name)) => version.names.push(name.to_owned()),
                Some(("named", name)) => version.named.push(name.to_owned()),
                Some(("game", key)) if is_key(key) => version.game = Some(key.to_owned()),
                Some(("start", path)) => version.start = Some(path.to_owned()),
                Some(("folder", path)) if path.split('/').all(can_spell) => {
                    version.folder = path.to_owned()
                }
                Some(("root", path)) if path.split('/').all(can_spell) => {
                    version.root = path.to_owned()
                }
                Some(("chosen", path)) => version.chosen = Some(path.to_owned()),
                Some(("offered", key)) => version.offered = Some(key.to_owned()),
                Some(("inherited", program)) => {
                    let (stamp, path) = program.split_once(' ').unwrap_or_default();
                    version.inherited.insert(path.to_owned(), stamp.to_owned());
                }
                Some(("drive", "own")) => version.has_own_drive = true,
                // A later release may note more.
                _ => {}
            }
        }
        is_key(key).then_some(version).ok_or(Error::NotAnIdentity)
    }

    /// The name of the store of its saves, in letters, digits and dashes.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What the versions of one game have in common: the key of the first that was played.
    ///
    /// The one of them that was played last has the saves, so only one may run at a time.
    pub fn game(&self) -> &str {
        self.game.as_ref().unwrap_or(&self.key)
    }

    /// What it was last called, in lower case and without its version number.
    pub fn name(&self) -> &str {
        let name = self.named.last().or(self.names.last());
        name.map_or(self.identity.title(), |name| name)
    }

    pub(super) fn name_settings(&self) -> impl Iterator<Item = &str> {
        let noted = self.named.iter().map(String::as_str);
        noted.chain(self.identity.name_setting())
    }

    /// Whether DOS finds the files of both in the same places.
    pub(super) fn lies_like(&self, other: &Self) -> bool {
        (&self.folder, &self.root) == (&other.folder, &other.root)
    }

    /// Where one of the game's entries lies on its drive.
    pub fn place(&self, entry: &Entry) -> String {
        join(&self.folder, entry.dos_path())
    }

    /// The path in the game of what lies at `path` on its drive, unless that is outside its folder.
    pub(super) fn inside<'a>(&self, path: &'a str) -> Option<&'a str> {
        path.strip_prefix(&join(&self.folder, ""))
    }

    /// Whether it came alone, and may have saves on the [shared drive](super::SHARED).
    pub fn shares_c(&self) -> bool {
        self.identity.is_single() && !self.has_own_drive
    }

    /// Whether a file on its drive is as the game came with it, and so no save.
    pub fn ships(&self, file: &Stored) -> bool {
        (self.inside(&file.path)).is_some_and(|path| self.identity.ships(path, file.fingerprint))
    }

    pub(super) fn has_inherited(&self, program: &Stored) -> bool {
        self.inherited.get(&program.path) == Some(&program.stamp())
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.names.iter()).try_for_each(|name| writeln!(f, "name {name}"))?;
        (self.named.iter()).try_for_each(|name| writeln!(f, "named {name}"))?;
        (self.game.iter()).try_for_each(|key| writeln!(f, "game {key}"))?;
        (self.start.iter()).try_for_each(|path| writeln!(f, "start {path}"))?;
        (self.chosen.iter()).try_for_each(|path| writeln!(f, "chosen {path}"))?;
        (self.offered.iter()).try_for_each(|key| writeln!(f, "offered {key}"))?;
        (self.inherited.iter())
            .try_for_each(|(path, stamp)| writeln!(f, "inherited {stamp} {path}"))?;
        if !self.folder.is_empty() {
            writeln!(f, "folder {}", self.folder)?;
        }
        if !self.root.is_empty() {
            writeln!(f, "root {}", self.root)?;
        }
        if self.has_own_drive {
            writeln!(f, "drive own")?;
        }
        self.identity.fmt(f)
    }
}
