//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::interrupt::Deferred;

/// Has `fill` write a file, and makes its folder if need be. Any old file stays until the new one is whole.
pub fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    replace_through(folder_of(path), path, fill)
}

/// The same, with the unfinished file in a `folder` of the same disk.
pub(crate) fn replace_through(
    folder: &Path,
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    stage(folder, path, true, fill)?.0.persist(path)?;
    Ok(())
}

/// Writes all of the files or none: each is whole before any gets its name. Without `force`, one that
/// exists is an error. A link is replaced itself, and never what it points to.
pub fn replace_all<'a>(
    files: &'a [(PathBuf, &[u8])],
    force: bool,
) -> Result<(), (&'a Path, io::Error)> {
    let interrupt = Deferred::new();
    let mut staged = Vec::new();
    for (path, bytes) in files {
        let file = stage(folder_of(path), path, force, |file| file.write_all(bytes));
        staged.push(file.map_err(|error| (&**path, error))?);
        if interrupt.signal().is_some() {
            return Err((path, ErrorKind::Interrupted.into()));
        }
    }
    let mut created = Vec::new();
    for ((file, replaces), (path, _)) in staged.into_iter().zip(files) {
        let named = if replaces {
            file.persist(path)
        } else {
            file.persist_noclobber(path)
        };
        if let Err(error) = named {
            for path in created {
                let _ = fs::remove_file(path);
            }
            return Err((path, error.into()));
        }
        created.extend((!replaces).then_some(path));
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// A temporary file in `folder`, and whether there is a file at `path` to replace.
fn stage(
    folder: &Path,
    path: &Path,
    force: bool,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<(NamedTempFile, bool)> {
    let old = match fs::symlink_metadata(path) {
        Ok(_) if !force => return Err(ErrorKind::AlreadyExists.into()),
        Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        old => old.ok(),
    };
    // Made by `File::create_new`, the file gets the usual permissions, not a temporary file's.
    let mut file = tempfile::Builder::new()
        .prefix(".pokets-")
        .make_in(folder, |path| File::create_new(path))?;
    fill(file.as_file_mut())?;
    if let Some(old) = &old {
        if old.is_file() {
            file.as_file().set_permissions(old.permissions())?;
        }
        // A crash must not leave an empty file where a good one was.
        file.as_file().sync_all()?;
    }
    Ok((file, old.is_some()))
}
