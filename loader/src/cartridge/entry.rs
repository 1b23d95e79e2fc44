//! One file or folder of a cartridge, and where its contents are.

use std::io;
use std::path::PathBuf;

use super::date::Date;
use super::error::Error;
use super::zip::Spelling;

/// A file or an empty folder.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) path: String,
    pub(super) dos_path: String,
    pub(super) size: u64,
    pub(super) date: Option<Date>,
    pub(super) source: Source,
    /// Its name in the ZIP that it came in.
    pub(super) spelling: Option<Spelling>,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    Folder,
    Memory(Vec<u8>),
    Host(PathBuf),
    Zip(Member),
}

impl Entry {
    /// Its path in the cartridge, with `/` between the parts. It is safe to create and to print.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its path on the game's drive, with `/` between the parts: in upper-case 8.3 names, and
    /// without any folder that wraps the whole game.
    pub fn dos_path(&self) -> &str {
        &self.dos_path
    }

    /// Its length in bytes.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The date that its archive gives it. The files of a folder have none.
    pub fn date(&self) -> Option<Date> {
        self.date
    }

    /// Whether it is a folder.
    pub fn is_folder(&self) -> bool {
        matches!(self.source, Source::Folder)
    }

    pub(super) fn unreadable(&self, source: io::Error) -> Error {
        let path = self.path.clone();
        match self.source {
            Source::Zip(_) => Error::Damaged {
                path,
                why: source.to_string(),
            },
            _ => Error::Read { path, source },
        }
    }
}

/// Where a file lies in a ZIP.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub place: rawzip::ZipArchiveEntryWayfinder,
    pub method: rawzip::CompressionMethod,
    pub flags: u16,
    pub crc32: u32,
}
