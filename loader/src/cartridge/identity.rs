//! Whose saves are whose.
//!
//! Nothing in a DOS game says which game it is. So each named set of files keeps its saves under a
//! key of its own, and what looks like a new version starts with a *copy* of the old one's. A wrong
//! guess can then never destroy anything.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::dos_name::file_name;
use super::start::{is_helper, is_program};
use super::{Cartridge, Error, Result, settings};

const FORMAT: &str = "pokets game 1";
const LONGEST_TITLE: usize = 24;

/// One version of one game: its name, and a digest of each file. Store it as its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    kind: Kind,
    title: String,
    /// By DOS path. A CRC32 would let a stranger's game pass for another.
    files: BTreeMap<String, u128>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// A program that came alone.
    Program,
    /// A game that is called after its folder or its ZIP.
    Game,
    /// A game that gives its name in its settings.
    Named,
}

impl Cartridge {
    /// Reads every file, so it fails if any is damaged.
    pub fn identity(&self) -> Result<Identity> {
        let mut files = BTreeMap::new();
        // Other settings do not make another version.
        for file in self.files().filter(|f| f.dos_path() != settings::FILE) {
            let mut hasher = Sha256::new();
            self.copy(file, &mut hasher)?;
            files.insert(file.dos_path().to_owned(), digest(hasher));
        }
        let (kind, title) = match self.settings()?.name() {
            Some(name) => (Kind::Named, name.to_lowercase()),
            None if self.single => (Kind::Program, without_version(&self.name)),
            None => (Kind::Game, without_version(&self.name)),
        };
        Ok(Identity { kind, title, files })
    }
}

impl Identity {
    /// A name for the store of this version's saves, in letters, digits and a dash.
    ///
    /// A folder, its ZIP and its picture have the same key.
    pub fn key(&self) -> String {
        let mut hasher = Sha256::new();
        hasher.update(self.to_string());
        // For people who look for their saves.
        let label = self.title.chars().filter(char::is_ascii_alphanumeric);
        let label: String = label.take(LONGEST_TITLE).collect();
        let key = format!("{label}-{:016x}", digest(hasher) as u64);
        key.trim_start_matches('-').to_ascii_lowercase()
    }

    /// Whether `contents` are what this version came with at `dos_path`, and so not a save.
    pub fn ships(&self, dos_path: &str, mut contents: impl Read) -> io::Result<bool> {
        let Some(&shipped) = self.files.get(&dos_path.to_ascii_uppercase()) else {
            return Ok(dos_path.eq_ignore_ascii_case(settings::FILE));
        };
        let mut hasher = Sha256::new();
        io::copy(&mut contents, &mut hasher)?;
        Ok(digest(hasher) == shipped)
    }

    /// Whether this version starts with the save that an `older` one has at `dos_path`.
    ///
    /// A save replaces a file that this version brings, as a table of scores must. It does not
    /// replace a program, nor any file of what may be a mere namesake.
    pub fn inherits(&self, older: &Self, dos_path: &str) -> bool {
        let path = dos_path.to_ascii_uppercase();
        let Some(shipped) = self.files.get(&path) else {
            return true;
        };
        let related = older.files.get(&path) == Some(shipped)
            || (self.kind, older.kind) == (Kind::Named, Kind::Named)
            || self.identical(older) > 0;
        related && !is_program(&path) && !path.ends_with(".OVL")
    }

    /// Which of `others`, with the last played first, is an earlier version of this game.
    pub fn predecessor(&self, others: &[Self]) -> Option<usize> {
        let versions = others.iter().enumerate();
        let versions = versions.filter(|(_, other)| self.is_version_of(other));
        // Coarse, so that the last played wins among true versions, but not a mere namesake.
        let best = versions.min_by_key(|(_, other)| match self.identical(other) {
            _ if self.kind == Kind::Named => 0,
            count if 2 * count >= self.own_files().count() => 0,
            1.. => 1,
            0 => 2,
        });
        best.map(|(index, _)| index)
    }

    fn is_version_of(&self, other: &Self) -> bool {
        let same_title = self.title == other.title;
        match (self.kind, other.kind) {
            (Kind::Named, Kind::Named) => return same_title,
            (Kind::Program, Kind::Program) => return self.files.keys().eq(other.files.keys()),
            (Kind::Program, _) | (_, Kind::Program) => return false,
            _ if self.files == other.files => return true,
            _ => {}
        }
        if !(self.games()).any(|ours| other.games().any(|theirs| ours == theirs)) {
            return false;
        }
        if same_title {
            let fewer = self.own_files().count().min(other.own_files().count());
            return self.identical(other) > 0 || 2 * self.shared(other).count() > fewer;
        }
        // Games on one engine share their programs and differ in their data; versions, the reverse.
        let mut data = self.shared(other).filter(|(path, _)| !is_program(path));
        data.next().is_some_and(|(_, same)| same) && data.all(|(_, same)| same)
    }

    /// Without the extenders, set-up programs and empty files that any two games may have in common.
    fn own_files(&self) -> impl Iterator<Item = (&String, &u128)> {
        let empty = digest(Sha256::new());
        (self.files.iter()).filter(move |&(path, &contents)| contents != empty && !is_helper(path))
    }

    fn identical(&self, other: &Self) -> usize {
        self.shared(other).filter(|&(_, same)| same).count()
    }

    /// The names of the programs that could be the game.
    fn games(&self) -> impl Iterator<Item = &str> {
        let programs = self.own_files().filter(|(path, _)| is_program(path));
        programs.map(|(path, _)| file_name(path))
    }

    /// Each path that both have, and whether the contents are the same.
    fn shared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a str, bool)> {
        self.own_files()
            .filter_map(|(path, ours)| Some((path.as_str(), other.files.get(path)? == ours)))
    }
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::Program => "program",
            Self::Game => "game",
            Self::Named => "named",
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{FORMAT}\n{} {}", self.kind.word(), self.title)?;
        self.files
            .iter()
            .try_for_each(|(path, digest)| writeln!(f, "{digest:032x} {path}"))
    }
}

impl FromStr for Identity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let mut lines = text.lines();
            lines.next().filter(|line| *line == FORMAT)?;
            let (word, title) = lines.next()?.split_once(' ')?;
            let kinds = [Kind::Program, Kind::Game, Kind::Named];
            let files = lines.map(|line| {
                let (digest, path) = line.split_once(' ')?;
                Some((path.to_owned(), u128::from_str_radix(digest, 16).ok()?))
            });
            Some(Self {
                kind: kinds.into_iter().find(|kind| kind.word() == word)?,
                title: title.to_owned(),
                files: files.collect::<Option<_>>()?,
            })
        };
        parse().ok_or(Error::NotAnIdentity)
    }
}

fn digest(hasher: Sha256) -> u128 {
    let bytes = hasher.finalize();
    u128::from_be_bytes(std::array::from_fn(|index| bytes[index]))
}

/// `Keen-v1.31 (2)` and `keen` have the same title: the letters before the version.
fn without_version(name: &str) -> String {
    let name = name.to_lowercase();
    let start = name.find(char::is_alphabetic).unwrap_or(name.len());
    let end = name[start..].find(|c: char| c.is_ascii_digit());
    let title = &name[..end.map_or(name.len(), |end| start + end)];
    let words = title.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !matches!(*word, "v" | "r")).collect()
}
