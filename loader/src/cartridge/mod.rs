//! A whole DOS game as one payload: an ordinary ZIP of its folder.
//!
//! ```
//! use pokets_loader::cartridge::{Cartridge, Choices};
//!
//! let files = [("game.com", &b"\xCD\x20"[..]), ("setup.com", b"\xCD\x20"), ("maps/1.map", b"#")];
//! let files = files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec()));
//! let payload = Cartridge::from_files("game", files)?.pack(&Choices::default())?.payload;
//!
//! let start = Cartridge::from_payload(&payload)?.start(None)?;
//! assert_eq!(start.commands(), ["C:", r"cd \", r"C:\GAME.COM"]);
//! # Ok::<(), pokets_loader::cartridge::Error>(())
//! ```
//!
//! However a [`Cartridge`] is made, its paths stay inside its folder, it holds only files and
//! folders, none of which [is left out](is_left_out), and it is within [`MAX_ENTRIES`] and [`MAX_UNPACKED`]. Only [`Cartridge::from_folder`]
//! and [`Cartridge::from_zip_file`] need a file system.

mod aliases;
mod bundle;
mod buttons;
mod compare;
mod config;
mod cycles;
mod date;
pub(crate) mod dos_name;
pub(crate) mod drives;
mod entry;
mod error;
mod floppy;
mod folder;
mod home;
mod identity;
mod kind;
mod listing;
mod pack;
mod repack;
mod settings;
mod start;
#[cfg(test)]
mod tests;
mod zip;

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::OnceLock;

pub use compare::{Comparison, Difference};
pub use cycles::Cycles;
pub use date::Date;
pub use entry::Entry;
pub use error::{Error, Result, Warning};
pub use identity::{Fingerprint, Identity};
pub use kind::{KIND_HEADER, check_kind};
pub use listing::{MAX_ENTRIES, MAX_UNPACKED, check_limits, is_left_out};
pub use pack::{Choices, Packed, pack_file};
pub use settings::Settings;
pub use start::Start;
pub use zip::is_zip;

use crate::Payload;
#[doc(hidden)]
pub use crate::dos::name::is_device;
use bundle::Bundle;
pub(crate) use bundle::Script;
use entry::Source;
use floppy::FloppySet;
pub(crate) use identity::plain_name;
use listing::Listing;
use program::Program;
pub(crate) use repack::repack;
pub(crate) use settings::command_tail;
pub(crate) use start::{Reason, batch, calls::Calls, program, role};

/// What other players call their bundles.
const BUNDLES: [&str; 2] = ["dosz", "jsdos"];

/// Whether a file holds the files of a game: whether it is a ZIP, a self-extracting one for Windows, or
/// the image of a DOS floppy.
pub fn is_archive(file: &[u8]) -> bool {
    is_zip(file) || floppy::is_floppy(file) || Cartridge::from_self_extractor("", file).is_some()
}

/// A game's files, checked and ready to be packed, unpacked or run.
pub struct Cartridge {
    /// The name of the folder, archive or program, without `.zip` or a program's extension.
    name: String,
    entries: Vec<Entry>,
    left_out: Vec<String>,
    archive: Option<zip::Archive>,
    /// The floppy image that the entries are the files of.
    image: Option<Vec<u8>>,
    single: bool,
    overruled: Settings,
    derived: Box<Derived>,
}

/// What is worked out from a cartridge's entries, when it is first needed.
#[derive(Default)]
struct Derived {
    programs: OnceLock<Vec<Program>>,
    floppies: OnceLock<Option<FloppySet>>,
    bundle: OnceLock<Bundle>,
}

impl Cartridge {
    /// The files of the folder `name`, by their paths inside it. A path that ends in `/` is a folder.
    pub fn from_files(
        name: &str,
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Result<Self> {
        Self::from_dated_files(
            name,
            files.into_iter().map(|(path, bytes)| (path, bytes, None)),
        )
    }

    /// Like [`from_files`](Self::from_files), with the [date](Entry::date) of each.
    pub fn from_dated_files(
        name: &str,
        files: impl IntoIterator<Item = (String, Vec<u8>, Option<Date>)>,
    ) -> Result<Self> {
        let mut listing = Listing::default();
        for (path, bytes, date) in files {
            if path.ends_with('/') {
                listing.add(&path, 0, None, Source::Folder)?;
            } else {
                listing.add(&path, bytes.len() as u64, date, Source::Memory(bytes))?;
            }
        }
        Self::new(name, listing)
    }

    /// Like [`from_files`](Self::from_files), from the path, the length and a way to open each.
    ///
    /// Nothing is read of a game that is too large, or of a file that is left out.
    pub fn from_readers<R: Read>(
        name: &str,
        files: Vec<(String, u64, impl FnOnce() -> R)>,
    ) -> Result<Self> {
        let kept = || files.iter().filter(|(path, ..)| !is_left_out(path));
        check_limits(kept().count(), kept().map(|(_, size, _)| size).sum())?;
        let mut contents = Vec::new();
        for (path, size, open) in files {
            let (size, mut bytes) = (if is_left_out(&path) { 0 } else { size }, Vec::new());
            match open().take(size).read_to_end(&mut bytes) {
                Ok(_) => contents.push((path, bytes)),
                Err(source) => return Err(Error::Read { path, source }),
            }
        }
        Self::from_files(name, contents)
    }

    /// What a payload holds to run: a ZIP, a floppy image or a [single](Self::is_single) DOS program.
    pub fn from_payload(payload: &Payload) -> Result<Self> {
        let (name, bytes) = (payload.name(), payload.bytes());
        if is_zip(bytes) {
            return Self::from_zip(name.unwrap_or_default(), bytes.to_vec());
        } else if floppy::is_floppy(bytes)
            && !role::is_program(&name.unwrap_or_default().to_uppercase())
        {
            return Self::from_floppy(name.unwrap_or_default(), bytes);
        } else if let Some(game) = Self::from_self_extractor(name.unwrap_or_default(), bytes) {
            return Ok(game);
        }
        check_kind(name.unwrap_or("the file"), bytes)?;
        let file = program::name(name, bytes)?;
        Ok(Self {
            single: true,
            ..Self::from_files(dos_name::split(&file).0, [(file.clone(), bytes.to_vec())])?
        })
    }

    fn new(name: &str, listing: Listing) -> Result<Self> {
        let (entries, left_out) = listing.finish()?;
        Ok(Self {
            name: name.to_owned(),
            entries,
            left_out,
            archive: None,
            image: None,
            single: false,
            overruled: Settings::default(),
            derived: Box::default(),
        })
    }

    /// Calls it by another name than its source's. The payload that it is packed as gets that name.
    pub fn named(self, name: &str) -> Self {
        let name = name.to_owned();
        Self { name, ..self }
    }

    /// Adds a file, such as the program for a folder of data.
    pub fn with_file(self, path: &str, bytes: Vec<u8>) -> Result<Self> {
        let (size, source) = (bytes.len() as u64, Source::Memory(bytes));
        self.relisted(|listing| listing.add(path, size, None, source))
    }

    /// Leaves out each entry that is `unwanted`, such as the file of the cover.
    pub fn without(mut self, unwanted: impl Fn(&Entry) -> bool) -> Result<Self> {
        let gone = Vec::from_iter(self.entries.extract_if(.., |entry| unwanted(entry)));
        self.relisted(|listing| {
            (gone.iter())
                .try_for_each(|it| listing.leave_out(dos_name::parent(&it.path), it.path.clone()))
        })
    }

    fn relisted(self, change: impl FnOnce(&mut Listing) -> Result<()>) -> Result<Self> {
        let mut listing = Listing::of(self.entries, self.left_out);
        change(&mut listing)?;
        let (entries, left_out) = listing.finish()?;
        Ok(Self {
            entries,
            left_out,
            derived: Box::default(),
            ..self
        })
    }

    /// The paths of what its source has and it has not. A folder ends in `/`, and stands for all that is in it.
    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }

    /// The name of its source, without an extension.
    fn stem(&self) -> &str {
        let (stem, extension) = dos_name::split(&self.name);
        let is_known = (BUNDLES.iter().chain(&floppy::EXTENSIONS))
            .any(|known| extension.eq_ignore_ascii_case(known));
        if is_known { stem } else { &self.name }
    }

    /// The folders that wrap the whole game, each with a `/` after it.
    fn wrapper(&self) -> &str {
        (self.floppies()).map_or_else(|| aliases::wrapper(&self.entries), |set| &set.wrapper[..])
    }

    /// Whether this is a program that came alone.
    pub fn is_single(&self) -> bool {
        self.single
    }

    /// The files and the empty folders, in the order of their paths.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// What lies on its hard disk when it runs. That is its entries, with any floppy images unpacked.
    pub fn on_drive(&self) -> &[Entry] {
        self.floppies().map_or(&self.entries, |set| &set.entries)
    }

    fn files(&self) -> impl Iterator<Item = &Entry> {
        self.on_drive().iter().filter(|entry| !entry.is_folder())
    }

    /// Each program, in the order of their paths.
    pub(crate) fn examined(&self) -> &[Program] {
        let examine = |file: &Entry| {
            let contents = self.open(file).unwrap_or(Box::new(io::empty()));
            Program::examine(file.path(), file.dos_path(), file.size(), contents)
        };
        self.derived.programs.get_or_init(|| {
            // Only a configuration starts a game from inside a floppy that lies beside other files.
            let looks_inside = self.entries.iter().any(floppy::is_configuration);
            let programs = self.files().filter(|file| {
                let path = file.dos_path();
                role::is_program(path) && (looks_inside || !floppy::is_on_a_floppy(path))
            });
            start::calls::with_installers_marked(programs.map(examine).collect())
        })
    }

    /// The contents of one of this cartridge's entries.
    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy(entry, &mut bytes)?;
        Ok(bytes)
    }

    /// Writes an entry's contents in constant memory, and never more than its stated size.
    pub fn copy(&self, entry: &Entry, mut to: impl Write) -> Result<()> {
        let (mut from, mut left) = (self.open(entry)?, entry.size());
        let (mut buffer, mut crc32) = ([0; 32 << 10], crc32fast::Hasher::new());
        loop {
            let bytes = match from.read(&mut buffer) {
                Ok(0) => break,
                Ok(count) => &buffer[..count],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(entry.unreadable(error)),
            };
            left = (left.checked_sub(bytes.len() as u64))
                .ok_or_else(|| Error::LargerThanClaimed(entry.path().to_owned()))?;
            crc32.update(bytes);
            to.write_all(bytes).map_err(Error::Write)?;
        }
        let why = match &entry.source {
            _ if left > 0 => "it is cut short",
            Source::Zip(member) if member.crc32 != crc32.finalize() => "its CRC32 does not hold",
            _ => return Ok(()),
        };
        Err(entry.unreadable(io::Error::other(why)))
    }

    fn open<'a>(&'a self, entry: &'a Entry) -> Result<Box<dyn Read + 'a>> {
        let open = || -> io::Result<Box<dyn Read + 'a>> {
            Ok(match &entry.source {
                Source::Folder => Box::new(io::empty()),
                Source::Memory(bytes) => Box::new(&bytes[..]),
                Source::Host(path) => Box::new(File::open(path)?),
                Source::Zip(member) => zip::open(
                    member,
                    self.archive.as_ref().ok_or(io::ErrorKind::NotFound)?,
                )?,
            })
        };
        open().map_err(|error| entry.unreadable(error))
    }

    /// What may keep the game from working as its author meant.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = aliases::warnings(&self.entries);
        warnings.extend(self.bundle().warnings());
        warnings.extend(self.drives(self.start(None).ok().as_ref()).warnings());
        let flawed = self.examined().iter().filter_map(Program::warning);
        warnings.extend(flawed.take(10));
        warnings
    }
}

impl std::fmt::Debug for Cartridge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cartridge")
            .field("name", &self.name)
            .field("entries", &self.entries.len())
            .finish_non_exhaustive()
    }
}
