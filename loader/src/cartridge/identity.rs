//! What tells one version of a game from another: its files and its name.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::dos_name::file_name;
use super::floppy::is_on_a_floppy;
use super::role::{Role, is_program};
use super::{Cartridge, Error, Result, settings};
use crate::MzHeader;

const FORMAT: &str = "pokets game 1";
/// The bytes of an EXE's header that DOS reads.
const FIXED_HEADER: usize = 28;
const LONGEST_TITLE: usize = 24;

/// Half of a file's SHA-256. A CRC32 would let a stranger's game pass for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// That of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self::finish(Sha256::new_with_prefix(bytes))
    }

    /// That of a file of any size, in constant memory.
    pub fn read(mut file: impl Read) -> io::Result<Self> {
        let mut hasher = Sha256::new();
        io::copy(&mut file, &mut hasher).map(|_| Self::finish(hasher))
    }

    fn finish(hasher: Sha256) -> Self {
        let bytes = hasher.finalize();
        Self(u128::from_be_bytes(std::array::from_fn(|at| bytes[at])))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// One version of one game: its title, and a fingerprint of each file. Store it as its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// A `program` that came alone, a game that is `named` in its settings, or any other `game`.
    kind: &'static str,
    title: String,
    /// By DOS path.
    files: BTreeMap<String, Fingerprint>,
}

impl Cartridge {
    /// The `name` setting, in lower case. A program that came alone may have it in its header.
    pub(crate) fn name_setting(&self) -> Result<Option<String>> {
        Ok(match (self.own_settings()?.name(), self.entries()) {
            (None, [program]) if self.single => {
                name_in_header(&self.read(program)?).map(str::to_lowercase)
            }
            (name, _) => name.map(str::to_lowercase),
        })
    }

    /// The name of its source, without a version number.
    pub(crate) fn source_name(&self) -> String {
        plain_name(without_version(self.stem()))
    }

    /// Reads every file, so it fails if any is damaged.
    pub fn identity(&self) -> Result<Identity> {
        let mut files = BTreeMap::new();
        // Other settings do not make another version.
        for file in self.files().filter(|f| f.dos_path() != settings::FILE) {
            let mut hasher = Sha256::new();
            self.copy(file, &mut hasher)?;
            files.insert(file.dos_path().to_owned(), Fingerprint::finish(hasher));
        }
        let (kind, title) = match self.name_setting()? {
            _ if self.single => ("program", title(&self.name)),
            Some(name) => ("named", name),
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
        let Fingerprint(number) = Fingerprint::of(self.to_string().as_bytes());
        // For people who look for their saves.
        let label = self.title.chars().filter(char::is_ascii_alphanumeric);
        let label: String = label.take(LONGEST_TITLE).collect();
        let key = format!("{label}-{:016x}", number as u64);
        key.trim_start_matches('-').to_ascii_lowercase()
    }

    /// Whether a file is as this version came with it, and so no save.
    pub(crate) fn ships(&self, dos_path: &str, contents: Fingerprint) -> bool {
        if self.is_single() {
            // It lies there under each name that it has had.
            return is_program(dos_path) && self.files.values().any(|own| *own == contents);
        }
        dos_path == settings::FILE || self.file(dos_path) == Some(contents)
    }

    pub(crate) fn file(&self, dos_path: &str) -> Option<Fingerprint> {
        self.files.get(dos_path).copied()
    }

    /// Whether any of its files lies under `prefix`, which ends in `/`.
    pub(crate) fn has_folder(&self, prefix: &str) -> bool {
        let mut later = self.files.range(prefix.to_owned()..);
        later
            .next()
            .is_some_and(|(path, _)| path.starts_with(prefix))
    }

    pub(crate) fn is_single(&self) -> bool {
        self.kind == "program"
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn name_setting(&self) -> Option<&str> {
        (self.kind == "named").then_some(&self.title)
    }

    /// The name of a program that came alone is the name of its source, so it does not count.
    pub(crate) fn has_files_of(&self, other: &Self) -> bool {
        if self.is_single() && other.is_single() {
            return self.files.values().eq(other.files.values());
        }
        self.files == other.files
    }

    /// Whether the two have the same files, apart from the copies that make a floppy's drive.
    ///
    /// So a floppy is one game with the folder of its files, which is how earlier releases ran it.
    pub(crate) fn has_hard_disk_of(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|it| it.files.iter().filter(|it| !is_on_a_floppy(it.0)));
        // The hard disk lacks a later floppy's file if an earlier one has that name too.
        let has_floppies = |it: &Self| it.files.keys().any(|path| is_on_a_floppy(path));
        !(has_floppies(self) && has_floppies(other)) && ours.eq(theirs)
    }

    /// Whether this is `other` without its dot files, which earlier releases counted.
    ///
    /// All that is left of the dot is an alias. Such a file may have kept a folder from wrapping the game.
    pub(crate) fn is_without_dot_files(&self, other: &Self) -> bool {
        let is_alias = |path: &String| path.contains('~');
        let theirs = HashSet::<_>::from_iter(other.files.values());
        let ours = self.files.iter();
        let ours = HashSet::<_>::from_iter(ours.map(|(path, file)| (file_name(path), file)));
        other.files.len() > self.files.len()
            && self.files.values().all(|file| theirs.contains(file))
            && (other.files.iter())
                .all(|(path, file)| is_alias(path) || ours.contains(&(file_name(path), file)))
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
            .try_for_each(|(path, file)| writeln!(f, "{file} {path}"))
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
                let (hex, path) = line.split_once(' ')?;
                let number = u128::from_str_radix(hex, 16).ok()?;
                Some((path.to_owned(), Fingerprint(number)))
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

/// An EXE's header may end with the word `NAME`, a name in UTF-8 and zeros. The kit writes that.
fn name_in_header(exe: &[u8]) -> Option<&str> {
    let spare = exe.get(FIXED_HEADER..MzHeader::parse(exe)?.header_length)?;
    let name = str::from_utf8(spare.strip_prefix(b"NAME")?).ok()?;
    let name = name.trim_end_matches('\0').trim();
    (!name.is_empty() && !name.contains(char::is_control)).then_some(name)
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
