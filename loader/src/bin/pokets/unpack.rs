//! `pokets extract --unpack`: a cartridge's files in a folder, all of them or none.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use pokets_loader::Payload;
use pokets_loader::cartridge::{Cartridge, Date, Error, is_archive};

use crate::cartridge;
use crate::failure::{About, Failure, Outcome};
use crate::interrupt::Deferred;

/// Returns how many files and bytes it wrote, in words.
pub fn unpack(payload: &Payload, picture: &Path, folder: &Path, force: bool) -> Outcome<String> {
    if !is_archive(payload.bytes()) {
        let failure = Failure::new(
            "nothing to unpack: it holds one file, which is not a ZIP or a floppy image",
        );
        return Err(failure.about(picture).remedy("Leave out --unpack."));
    }
    let game = cartridge::checked(Cartridge::from_payload(payload), picture)?;
    let exists = folder.symlink_metadata().is_ok();
    if exists && fs::read_dir(folder).about(folder)?.next().is_some() && !force {
        return Err(Failure::new("the folder already exists, and is not empty")
            .about(folder)
            .remedy("Name a new folder, or add --force to replace the files of the same names."));
    }

    let interrupt = Deferred::new();
    // On the same disk as the folder, so that the files only need renaming.
    let beside = folder.parent().filter(|_| !exists).unwrap_or(folder);
    let staging = tempfile::TempDir::with_prefix_in(".pokets-", beside).about(folder)?;
    let staged = staging.path().join("files");
    match write_files(&game, &staged, &interrupt) {
        Err(Error::Write(error)) => Err(error).about(folder)?,
        written => cartridge::checked(written, picture)?,
    }
    let mut moves = Vec::new();
    if exists {
        plan_merge(&staged, folder, &mut moves)?;
    } else {
        moves.push((staged, folder.to_owned()));
    }
    for (from, to) in moves {
        fs::rename(from, &to).about(&to)?;
    }
    drop((staging, interrupt));
    Ok(cartridge::summary(&game))
}

fn write_files(game: &Cartridge, folder: &Path, interrupt: &Deferred) -> Result<(), Error> {
    fs::create_dir(folder).map_err(Error::Write)?;
    for entry in game.entries() {
        let place = folder.join(entry.path());
        if interrupt.signal().is_some() {
            return Err(Error::Write(ErrorKind::Interrupted.into()));
        } else if entry.is_folder() {
            fs::create_dir_all(place).map_err(Error::Write)?;
        } else {
            let file = fs::create_dir_all(place.parent().unwrap_or(folder))
                .and_then(|()| File::create_new(place))
                .map_err(Error::Write)?;
            game.copy(entry, &file)?;
            let date = entry.date().and_then(Date::on_this_host);
            (date.map_or(Ok(()), |date| file.set_modified(date))).map_err(Error::Write)?;
        }
    }
    Ok(())
}

/// Lists the renames that put the contents of `from` into `to`. None goes through a link.
///
/// Names that differ only in case are one name, as they are to DOS.
fn plan_merge(from: &Path, to: &Path, moves: &mut Vec<(PathBuf, PathBuf)>) -> Outcome {
    let key = |name: &OsStr| name.to_string_lossy().to_uppercase();
    let mut present = HashMap::<_, Vec<_>>::new();
    for old in fs::read_dir(to).about(to)? {
        let old = old.about(to)?;
        present.entry(key(&old.file_name())).or_default().push(old);
    }
    for entry in fs::read_dir(from).about(to)? {
        let entry = entry.about(to)?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        let mut alike = present.remove(&key(&entry.file_name())).unwrap_or_default();
        alike.sort_by_key(|old| old.path() != to);
        for old in &alike {
            if old.file_type().about(&to)?.is_dir() != from.is_dir() {
                let failure =
                    Failure::new("it is in the way: only a folder can stand for a folder");
                return Err(failure
                    .about(&old.path())
                    .remedy("Move it, or name a new folder."));
            }
        }
        match alike.first() {
            Some(old) if from.is_dir() => plan_merge(&from, &old.path(), moves)?,
            _ => {
                // Each old file takes the new one's name, and is then replaced.
                let others = alike.iter().map(|old| old.path()).filter(|old| *old != to);
                moves.extend(others.chain([from]).map(|file| (file, to.clone())));
            }
        }
    }
    Ok(())
}
