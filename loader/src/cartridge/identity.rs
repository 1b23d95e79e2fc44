//! What tells one version of a game from another: its files and its name.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::dos_name::file_name;
use super::role::{Role, is_program};
use super::{Cartridge, Error, Result, settings};

const FORMAT: &str = "pokets game 1";
const LONGEST_TITLE: usize = 24;

/// One version of one game: its name, and a digest of each file. Store it as its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// A `program` that came alone, a game that is `named` in its settings, or any other `game`.
    kind: &'static str,
    title: String,
    /// By DOS path. A CRC32 would let a stranger's game pass for another.
    files: BTreeMap<String, u128>,
}

impl Cartridge {
    /// The `name` setting, or else the source's name without its version number.
    pub(crate) fn name(&self) -> Result<String> {
        let settings = self.own_settings()?;
        Ok(plain_name(
            settings.name().unwrap_or(without_version(self.stem())),
        ))
    }

    /// Reads every file, so it fails if any is damaged.
    pub fn identity(&self) -> Result<Identity> {
        let mut files = BTreeMap::new();
        // Other settings do not make another version.
        for file in self.files().filter(|f| f.dos_path() != settings::FILE) {
            let mut hasher = Sha256::new();
            self.copy(file, &mut hasher)?;
            files.insert(file.dos_path().to_owned(), digest(hasher));
        }
        let (kind, title) = match self.own_settings()?.name() {
            Some(name) => ("named", name.to_lowercase()),
            None if self.single => ("program", title(&self.name)),
            None => ("game", title(&self.name)),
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

    /// Whether a save may go to `dos_path`. It replaces a table of scores, but not a program.
    pub fn inherits(&self, _older: &Self, dos_path: &str) -> bool {
        let path = dos_path.to_ascii_uppercase();
        !(self.files.contains_key(&path) && (is_program(&path) || path.ends_with(".OVL")))
    }

    /// Which of `others`, with the last played first, is an earlier version of this game.
    #[deprecated = "use `launch::Saves::find`, which also knows what starts"]
    pub fn predecessor(&self, others: &[Self]) -> Option<usize> {
        others.iter().position(|other| {
            let shared = |ours| other.games().any(|path| file_name(path) == file_name(ours));
            self.has_files_of(other) || (self.title == other.title && self.games().any(shared))
        })
    }

    pub(crate) fn is_single(&self) -> bool {
        self.kind == "program"
    }

    pub(crate) fn has(&self, dos_path: &str) -> bool {
        self.files.contains_key(dos_path)
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    /// The name of a program that came alone is the name of its source, so it does not count.
    pub(crate) fn has_files_of(&self, other: &Self) -> bool {
        match [self, other].map(Self::is_single) {
            [true, true] => self.files.values().eq(other.files.values()),
            [ours, theirs] => ours == theirs && self.files == other.files,
        }
    }

    /// The programs that could be the game.
    pub(crate) fn games(&self) -> impl Iterator<Item = &str> {
        let paths = self.files.keys().map(String::as_str);
        paths.filter(|path| is_program(path) && Role::of(path).could_play())
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{FORMAT}\n{} {}", self.kind, self.title)?;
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
            let kinds = ["program", "game", "named"];
            let files = lines.map(|line| {
                let (digest, path) = line.split_once(' ')?;
                Some((path.to_owned(), u128::from_str_radix(digest, 16).ok()?))
            });
            Some(Self {
                kind: kinds.into_iter().find(|kind| *kind == word)?,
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

/// Only the letters and digits count in a name, in either case.
pub fn plain_name(name: &str) -> String {
    name.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}

/// What comes before a number such as `1.2`, `v3`, `r40` or `(2)`. A bare one, or a year, may mark a sequel.
pub(super) fn without_version(name: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut heads = name.match_indices(is_digit).filter_map(|(at, _)| {
        let (head, tail) = (&name[..at], name[at..].trim_start_matches(is_digit));
        let marked = head.strip_suffix(['v', 'V', 'r', 'R']);
        let dotted = tail
            .strip_prefix('.')
            .is_some_and(|t| t.starts_with(is_digit));
        let counted =
            head.ends_with('(') && tail.starts_with(')') && name.len() - at - tail.len() < 4;
        (marked.filter(|head| !head.ends_with(char::is_alphabetic)))
            .or((dotted || counted).then_some(head))
    });
    let is_name = |head: &&str| head.contains(char::is_alphanumeric) && !head.ends_with(is_digit);
    heads.find(is_name).unwrap_or(name)
}

/// The letters before the first number. Keys are made from this, so it must never change.
fn title(name: &str) -> String {
    let name = name.to_lowercase();
    let start = name.find(char::is_alphabetic).unwrap_or(name.len());
    let end = name[start..].find(|c: char| c.is_ascii_digit());
    let title = &name[..end.map_or(name.len(), |end| start + end)];
    let words = title.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !matches!(*word, "v" | "r")).collect()
}
