//! Finding the file that a line names, as Windows or macOS would.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::{CodePage, Line};
use crate::Crc32;

/// A folder's names with their folded forms, sorted.
type Listing = Vec<(Box<[u8]>, Box<OsStr>)>;

pub struct Locator {
    folder: PathBuf,
    /// Each folder is read once, or a list in the wrong case would take quadratic time.
    listings: HashMap<OsString, Listing>,
}

impl Locator {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            listings: HashMap::new(),
        }
    }

    /// The file, the checksum that it should have, and what kind of file it is.
    pub fn locate(
        &mut self,
        line: &Line,
        code_page: CodePage,
    ) -> (PathBuf, Crc32, io::Result<Metadata>) {
        let paths = line.paths(code_page);
        let paths = paths
            .iter()
            .filter_map(|(name, crc32)| Some((as_path(name)?, *crc32)));
        for exact in [true, false] {
            for (name, crc32) in paths.clone() {
                let path = if exact {
                    Some(self.folder.join(name))
                } else {
                    self.alike(name)
                };
                if let Some(path) = path
                    && let Ok(found) = fs::metadata(&path)
                {
                    return (path, crc32, Ok(found));
                }
            }
        }
        let entry = line.entry(code_page);
        let path = self.folder.join(entry.path);
        let error = fs::metadata(&path)
            .err()
            .unwrap_or(ErrorKind::NotFound.into());
        (path, entry.crc32, Err(error))
    }

    /// The path whose parts differ from those of `name` at most in case and composition.
    fn alike(&mut self, name: &Path) -> Option<PathBuf> {
        let mut path = self.folder.clone();
        for part in name.components() {
            match (part, self.listing(&path)) {
                (Component::Normal(part), Some(listing)) => {
                    let wanted = folded(part);
                    let from = listing.partition_point(|(key, _)| *key < wanted);
                    let alike = listing[from..].iter().take_while(|(key, _)| *key == wanted);
                    path.push(&*alike.min_by_key(|(_, name)| **name != *part)?.1);
                }
                // A folder that cannot be listed may still be passed through.
                _ => path.push(part),
            }
        }
        Some(path)
    }

    fn listing(&mut self, folder: &Path) -> Option<&Listing> {
        if !self.listings.contains_key(folder.as_os_str()) {
            let entries = fs::read_dir(Path::new(".").join(folder)).ok()?.flatten();
            let mut listing: Listing = entries
                .map(|entry| entry.file_name())
                .map(|name| (folded(&name), name.into()))
                .collect();
            listing.sort_unstable();
            self.listings.insert(folder.into(), listing);
        }
        self.listings.get(folder.as_os_str())
    }
}

fn folded(name: &OsStr) -> Box<[u8]> {
    match name.to_str() {
        // Through upper case, so that a final sigma folds like any other.
        Some(name) if !name.is_ascii() => {
            let letters = name
                .nfd()
                .flat_map(char::to_uppercase)
                .flat_map(char::to_lowercase);
            letters.collect::<String>().into_bytes().into()
        }
        _ => name.as_encoded_bytes().to_ascii_lowercase().into(),
    }
}

#[cfg(unix)]
fn as_path(name: &[u8]) -> Option<&Path> {
    Some(<OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).as_ref())
}

/// Here a name is text, so other bytes can only be read in a code page.
#[cfg(not(unix))]
fn as_path(name: &[u8]) -> Option<&Path> {
    str::from_utf8(name).ok().map(Path::new)
}
