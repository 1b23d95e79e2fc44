//! Readying the folder that a version runs in: its saves, and its own files beneath them.
//!
//! A game writes straight into its folder, so a killed run loses nothing. Of the versions of one
//! game, only the last played keeps a copy of the game itself.

use std::collections::{BTreeMap, btree_map};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::error::{At, Error, Result};
use super::folders::{self, LAST_RUN, RECORD, list};
use super::invocation::Invocation;
use super::{question, session};
use crate::cartridge::{self, Date, Entry};
use crate::host;
use crate::launch::{Inheritance, Plan, SHARED, Saves, Version};

/// In the home folder. It has a file for each game, which is locked while the game runs.
const LOCKS: &str = "locks";
/// There while the game's own files are, apart from any that the game has deleted.
const WHOLE: &str = "whole";
/// The saves that another game's have taken the place of. Later ones of the same names go in `replaced-2` and so on.
const REPLACED: &str = "replaced";
/// The drive as it was when the game last came back from another version.
const OUTDATED: &str = "outdated";
const IN_THE_WAY: [ErrorKind; 3] = [
    ErrorKind::AlreadyExists,
    ErrorKind::NotADirectory,
    ErrorKind::IsADirectory,
];

/// While one lives, no other run has any version of the game.
pub struct Store<'a> {
    run: &'a Invocation<'a>,
    folder: PathBuf,
    drive: PathBuf,
    pub saves: Saves,
    _lock: File,
}

impl<'a> Store<'a> {
    /// It is an error if the game is running, unless we `may_wait`.
    pub fn claim(run: &'a Invocation, may_wait: bool) -> Result<Self> {
        let mut saves = folders::find(run.game)?;
        let locks = session::home()?.join(LOCKS);
        session::make_home(&locks)?;
        let lock = loop {
            let game = saves.version.game().to_owned();
            let lock = File::create(locks.join(&game)).at(&locks)?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) if may_wait => {
                    (run.tell)("This game is running already, so this run waits its turn.");
                    lock.lock().at(&locks)?;
                }
                Err(TryLockError::WouldBlock) => return Err(Error::Running),
                locked => locked.map_err(io::Error::from).at(&locks)?,
            }
            saves = saves.find_again(&folders::played()?);
            if saves.version.game() == game {
                break lock;
            }
        };
        saves.edits_win = run.edits_win;
        Ok(Self {
            run,
            folder: folders::of(saves.version.key())?,
            drive: folders::drive(saves.version.key())?,
            saves,
            _lock: lock,
        })
    }

    /// Brings in the saves that the game has elsewhere, and those that the player wants.
    pub fn inherit(&mut self, may_offer: bool) -> Result<()> {
        let wanted = match &self.run.options.saves_from {
            Some(path) => Some(self.named_by(path)?),
            None if may_offer => self.offered()?,
            None => None,
        };
        let inheritance = self.saves.inherit(wanted.as_ref(), &list)?;
        self.make_room(inheritance.is_outdated).at(&self.folder)?;
        self.copy_all(&inheritance)?;
        match inheritance.notice {
            Some(notice) => (self.run.tell)(&format!(
                "{notice} To start afresh, delete {}",
                self.drive.display()
            )),
            None if wanted.is_some() => {
                (self.run.tell)("warning: the other game has no saves to copy")
            }
            None => {}
        }
        for (path, place) in folders::contents(self.saves.version.key())? {
            // A file that cannot be read could not be started either.
            if self.saves.is_made(&path)
                && let Ok(file) = folders::describe(self.saves.version.key(), &path, &place)
                && let Ok(contents) = fs::read(place)
            {
                self.saves.see(&file, &contents);
            }
        }
        // The copies are this version's own from now on, even if it does not start.
        wanted.map_or(Ok(()), |_| self.note_played())
    }

    fn named_by(&self, path: &Path) -> Result<Version> {
        let Some(game) = self.run.other_game else {
            return folders::version_at(path).ok_or(Error::NeverPlayed);
        };
        let other = folders::find(game)?;
        let may_share = other.version.shares_c() && folders::drive(SHARED)?.exists();
        ((other.is_known() || may_share).then(|| other.holder().clone())).ok_or(Error::NeverPlayed)
    }

    /// A script is told once, and the question waits for a terminal.
    fn offered(&mut self) -> Result<Option<Version>> {
        if self.saves.was_offered() && !question::can_ask() {
            return Ok(None);
        }
        let Some(offer) = self.saves.offer(&list)? else {
            return Ok(None);
        };
        let (reason, tell) = (offer.reason, self.run.tell);
        match question::confirm(&format!("{reason} Copy those saves?"), tell) {
            Some(true) => return Ok(Some(offer.from)),
            Some(false) => self.saves.decline(),
            None => tell(&format!(
                "{reason} It starts without those saves. To copy them, run: {}",
                question::command_with("--saves-from", &folders::drive(offer.from.key())?)
            )),
        }
        Ok(None)
    }

    fn make_room(&self, is_outdated: bool) -> io::Result<()> {
        if (is_outdated || !self.drive.exists()) && self.folder.join(WHOLE).exists() {
            fs::remove_file(self.folder.join(WHOLE))?;
        }
        if is_outdated && self.drive.exists() {
            let _ = fs::remove_dir_all(self.folder.join(OUTDATED));
            fs::rename(&self.drive, self.folder.join(OUTDATED))?;
        }
        fs::create_dir_all(&self.drive)
    }

    fn copy_all(&self, inheritance: &Inheritance) -> Result<()> {
        let mut stores = BTreeMap::new();
        for (path, file) in &inheritance.copies {
            let contents = match stores.entry(&file.store) {
                btree_map::Entry::Occupied(known) => known.into_mut(),
                btree_map::Entry::Vacant(new) => new.insert(folders::contents(&file.store)?),
            };
            match contents.get(&file.path).map(|from| self.copy(from, path)) {
                // A save does not give way to a folder, nor a folder to a save.
                Some(Err(error)) if IN_THE_WAY.contains(&error.kind()) => {}
                copied => copied.unwrap_or(Ok(())).at(&self.drive.join(path))?,
            }
        }
        Ok(())
    }

    /// Copies one save. One that it replaces is kept.
    fn copy(&self, from: &Path, path: &str) -> io::Result<()> {
        let (to, version) = (self.drive.join(path), &self.saves.version);
        if from.is_dir() {
            // A game that has made a folder for its saves may count on it.
            return fs::create_dir_all(to);
        }
        if to.is_file()
            && !version.ships(&folders::describe(version.key(), path, &to)?)
            && fs::read(from)? != fs::read(&to)?
        {
            let (mut kept, mut number) = (self.folder.join(REPLACED).join(path), 1);
            while kept.exists() {
                number += 1;
                kept = self.folder.join(format!("{REPLACED}-{number}")).join(path);
            }
            fs::create_dir_all(kept.parent().unwrap_or(&self.folder))?;
            fs::rename(&to, &kept)?;
            (self.run.tell)(&format!(
                "The save that was replaced is kept as {}",
                kept.display()
            ));
        }
        // Games list their saves by date.
        let date = from.metadata()?.modified()?;
        let copy = |to: &mut File| io::copy(&mut File::open(from)?, to).and(to.set_modified(date));
        self.write(&to, copy)
    }

    /// Puts in the game's files that are not there yet. Of those that it has deleted, only the start.
    pub fn unpack(&self, plan: Option<&Plan>, stop: &dyn Fn() -> bool) -> Result<()> {
        let whole = self.folder.join(WHOLE).exists();
        for entry in self.run.game.on_drive() {
            let place = self.drive.join(self.saves.version.place(entry));
            let wanted = !whole || plan.is_some_and(|plan| plan.start.path() == entry.path());
            if stop() {
                return Err(Error::Stopped(0));
            } else if place.symlink_metadata().is_ok() {
                // Only the date may be missing, which is no reason to stay away from the game.
                let _ = self.redate(entry, &place);
                continue;
            } else if !wanted {
                continue;
            } else if entry.is_folder() {
                fs::create_dir_all(&place).at(&place)?;
                continue;
            }
            let copy = |file: &mut File| match self.run.game.copy(entry, file) {
                Err(cartridge::Error::Write(error)) => Err(error),
                copied => copied.map_err(io::Error::other),
            };
            let date = entry.date().and_then(Date::on_this_host);
            let dated = |file: &mut File| {
                copy(file).and(date.map_or(Ok(()), |date| file.set_modified(date)))
            };
            self.write(&place, dated).at(&place)?;
        }
        for folder in plan.iter().flat_map(|plan| plan.folders) {
            // It is there already, or the game has a file of that name.
            let _ = fs::create_dir(self.drive.join(folder));
        }
        fs::write(self.folder.join(WHOLE), "").at(&self.folder)
    }

    /// The same files may have come without their dates before.
    fn redate(&self, entry: &Entry, place: &Path) -> io::Result<()> {
        let (version, facts) = (&self.saves.version, place.symlink_metadata()?);
        if let Some(date) = entry.date().and_then(Date::on_this_host)
            && facts.is_file()
            && facts.modified()? != date
            && version.ships(&folders::describe(
                version.key(),
                &version.place(entry),
                place,
            )?)
        {
            File::options()
                .write(true)
                .open(place)?
                .set_modified(date)?;
        }
        Ok(())
    }

    /// From now on this version has the game's saves.
    pub fn note_played(&self) -> Result<()> {
        let record = |file: &mut File| write!(file, "{}", self.saves.version);
        (self.write(&self.folder.join(RECORD), record))
            .and_then(|()| File::create(self.folder.join(LAST_RUN)))
            .and_then(|file| file.set_modified(SystemTime::now()))
            .at(&self.folder)?;
        if self.saves.holder().key() != self.saves.version.key() {
            // It only saves space, so it may fail.
            let _ = thin_out(self.saves.holder());
        }
        Ok(())
    }

    /// Half a file is never on the drive, where it would pass for a save.
    fn write(&self, place: &Path, fill: impl Fn(&mut File) -> io::Result<()>) -> io::Result<()> {
        host::replace_through(&self.folder, place, fill)
    }
}

/// A version that the game has left keeps only its saves, and its folder only if there are any.
fn thin_out(version: &Version) -> Result<()> {
    let folder = folders::of(version.key())?;
    fs::remove_file(folder.join(WHOLE)).at(&folder)?;
    let mut has_saves = [REPLACED, OUTDATED]
        .iter()
        .any(|it| folder.join(it).exists());
    for (path, place) in folders::contents(version.key())? {
        let file = folders::describe(version.key(), &path, &place).at(&place)?;
        if version.ships(&file) {
            fs::remove_file(&place).at(&place)?;
        } else {
            has_saves |= !file.is_folder();
        }
    }
    if !has_saves {
        fs::remove_dir_all(&folder).at(&folder)?;
    }
    Ok(())
}
