//! A cartridge from a folder on the disk.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::listing::{Listing, Source, refused};
use super::{Cartridge, Error, Result, dos_name, is_litter};

impl Cartridge {
    /// Lists a folder, all but the file `except`. The contents are read when they are needed.
    pub fn from_folder(folder: &Path, except: Option<&Path>) -> Result<Self> {
        let folder = fs::canonicalize(folder).map_err(unreadable(folder))?;
        let mut walk = Walk {
            listing: Listing::default(),
            except: except.and_then(|path| fs::canonicalize(path).ok()),
        };
        walk.visit(&folder, "")?;
        let name = folder.file_name().unwrap_or_default();
        Self::new(&name.to_string_lossy(), walk.listing)
    }
}

struct Walk {
    listing: Listing,
    except: Option<PathBuf>,
}

impl Walk {
    fn visit(&mut self, folder: &Path, inside: &str) -> Result<()> {
        let mut empty = true;
        for found in fs::read_dir(folder).map_err(unreadable(folder))? {
            let found = found.map_err(unreadable(folder))?;
            let place = found.path();
            let name = found.file_name();
            let path = format!("{inside}{}", dos_name::decode(name.as_encoded_bytes()));
            if is_litter(&path) || self.except.as_ref() == Some(&place) {
                continue;
            }
            empty = false;
            let facts = found.metadata().map_err(unreadable(&place))?;
            if facts.is_dir() {
                self.visit(&place, &(path + "/"))?;
            } else if facts.is_file() {
                self.listing.add(&path, facts.len(), Source::Disk(place))?;
            } else if facts.is_symlink() {
                return Err(refused(&path, "it is a link"));
            } else {
                return Err(refused(&path, "it is a device, a pipe or a socket"));
            }
        }
        if empty {
            self.listing.add(inside, 0, Source::Folder)?;
        }
        Ok(())
    }
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    |source| Error::Read {
        path: path.display().to_string(),
        source,
    }
}
