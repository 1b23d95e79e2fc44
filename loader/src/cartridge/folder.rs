//! A cartridge from a folder on the disk.

use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

use super::entry::Source;
use super::listing::{Listing, refused};
use super::{Cartridge, Entry, Error, Result, dos_name};

impl Cartridge {
    /// Lists a folder. The contents are read when they are needed.
    pub fn from_folder(folder: &Path) -> Result<Self> {
        let folder = fs::canonicalize(folder).map_err(|error| unreadable(folder, error))?;
        let mut listing = Listing::default();
        let mut walk = (WalkDir::new(&folder).min_depth(1).sort_by_file_name()).into_iter();
        let failed = |error: walkdir::Error| {
            let path = error.path().unwrap_or(&folder).to_owned();
            unreadable(
                &path,
                error.into_io_error().unwrap_or(io::ErrorKind::Other.into()),
            )
        };
        while let Some(found) = walk.next() {
            let found = found.map_err(failed)?;
            let names = found.relative_path().iter();
            let path = Vec::from_iter(names.map(|name| dos_name::decode(name.as_encoded_bytes())));
            let (path, kind) = (path.join("/"), found.file_type());
            if listing.leaves_out(&path, kind.is_dir())? {
                if kind.is_dir() {
                    walk.skip_current_dir();
                }
            } else if kind.is_dir() {
                listing.add(&path, 0, None, Source::Folder)?;
            } else if kind.is_file() {
                let size = found.metadata().map_err(failed)?.len();
                listing.add(&path, size, None, Source::Host(found.into_path()))?;
            } else if kind.is_symlink() {
                return Err(refused(&path, "it is a link"));
            } else {
                return Err(refused(&path, "it is a device, a pipe or a socket"));
            }
        }
        let name = folder.file_name().unwrap_or_default();
        Self::new(&name.to_string_lossy(), listing)
    }

    /// Leaves out those of `files` that lie in its folder, such as the cover and the picture being written.
    pub fn without_files(self, files: &[impl AsRef<Path>]) -> Result<Self> {
        let files = Vec::from_iter(files.iter().flat_map(fs::canonicalize));
        self.without(
            |entry: &Entry| matches!(&entry.source, Source::Host(it) if files.contains(it)),
        )
    }
}

fn unreadable(path: &Path, source: io::Error) -> Error {
    let path = path.display().to_string();
    Error::Read { path, source }
}
