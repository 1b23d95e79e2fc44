//! A cartridge from a folder on the disk.

use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

use super::entry::Source;
use super::listing::{Listing, refused};
use super::{Cartridge, Error, Result, dos_name, is_litter};

impl Cartridge {
    /// Lists a folder, all but the file `except`. The contents are read when they are needed.
    pub fn from_folder(folder: &Path, except: Option<&Path>) -> Result<Self> {
        Self::from_folder_without(folder, except.as_slice())
    }

    /// The same, with any number of files left out.
    #[doc(hidden)]
    pub fn from_folder_without(folder: &Path, except: &[impl AsRef<Path>]) -> Result<Self> {
        let folder = fs::canonicalize(folder).map_err(|error| unreadable(folder, error))?;
        let except = Vec::from_iter(except.iter().flat_map(fs::canonicalize));
        let failed = |error: walkdir::Error| {
            let path = error.path().unwrap_or(&folder).to_owned();
            unreadable(
                &path,
                error.into_io_error().unwrap_or(io::ErrorKind::Other.into()),
            )
        };
        let mut listing = Listing::default();
        let walk = WalkDir::new(&folder).min_depth(1).into_iter();
        for found in walk.filter_entry(|found| {
            !is_litter(&found.file_name().to_string_lossy())
                && !except.iter().any(|path| path == found.path())
        }) {
            let found = found.map_err(failed)?;
            let names = found.relative_path().iter();
            let path = Vec::from_iter(names.map(|name| dos_name::decode(name.as_encoded_bytes())));
            let (path, kind) = (path.join("/"), found.file_type());
            if kind.is_dir() {
                listing.add(&path, 0, None, Source::Folder)?;
            } else if kind.is_file() {
                let size = found.metadata().map_err(failed)?.len();
                listing.add(&path, size, None, Source::Disk(found.into_path()))?;
            } else if kind.is_symlink() {
                return Err(refused(&path, "it is a link"));
            } else {
                return Err(refused(&path, "it is a device, a pipe or a socket"));
            }
        }
        let name = folder.file_name().unwrap_or_default();
        Self::new(&name.to_string_lossy(), listing)
    }
}

fn unreadable(path: &Path, source: io::Error) -> Error {
    let path = path.display().to_string();
    Error::Read { path, source }
}
