//! The lasting folders that games run in, one for each version.
//!
//! A game writes straight into its folder, so a killed run loses nothing and two runs at once share
//! it, as they would in DOSBox. Only the version last installed keeps a copy of the game itself.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::error::{At, Error, Result};
use super::job::Job;
use super::session::SHARED_C;
use crate::cartridge::{self, Date, Entry, Start};
use crate::launch::{Inheritance, Saves, Version};

const GAMES: &str = "games";
/// In `games`, held while any folder is changed. In a version's, shared by its runs and dated by them.
const LOCK: &str = "lock";
/// In `games`: a file that is being written.
const UNFINISHED: &str = ".unfinished";
const FILES: &str = "files";
/// The text of the [`Version`]. A folder without it has not been played.
const RECORD: &str = "identity";
/// There while the game's own files are, apart from any that the game has deleted.
const WHOLE: &str = "whole";
/// The saves that another game's have taken the place of. Later ones of the same names go in `replaced-2` and so on.
const REPLACED: &str = "replaced";

pub struct Store<'a> {
    job: &'a Job<'a>,
    games: PathBuf,
    pub saves: Saves,
    /// The saves that the user has asked for.
    requested: Option<Inheritance>,
}

impl<'a> Store<'a> {
    /// Changes nothing.
    pub fn find(home: &Path, job: &'a Job) -> Result<Self> {
        let games = home.join(GAMES);
        let played = played(&games);
        let mut saves = Saves::find(job.game, &played)?;
        let drive_c = match saves.version.shares_c() {
            true => home.join(SHARED_C),
            false => games.join(saves.version.key()).join(FILES),
        };
        // A file that cannot be read could not be started either.
        for (place, path) in contents(&drive_c)
            .flatten()
            .filter(|(place, _)| place.is_file())
        {
            let _ = File::open(place).and_then(|file| saves.see(&path, file));
        }
        let requested = job.saves_from.map(|other| {
            let Saves {
                version,
                inheritance,
                ..
            } = Saves::find(other, &played)?;
            let from = inheritance.as_ref().map_or(&version, Inheritance::from);
            let was_played = played.iter().any(|old| old.key() == from.key());
            (was_played.then(|| Inheritance::new(from, &saves.version))).ok_or(Error::NeverPlayed)
        });
        let requested = requested.transpose()?;
        Ok(Self {
            job,
            games,
            saves,
            requested,
        })
    }

    /// The game's drive, from the home folder.
    pub fn drive(&self) -> PathBuf {
        [GAMES, self.saves.version.key(), FILES].iter().collect()
    }

    /// Readies the folder, which is not thinned out while the result lives. Only a `start` is playing.
    pub fn open(&self, start: Option<&Start>, stop: &dyn Fn() -> bool) -> Result<File> {
        let folder = self.games.join(self.saves.version.key());
        fs::create_dir_all(&folder).at(&folder)?;
        let lock = lock_file(&self.games).at(&self.games)?;
        lock.lock().at(&self.games)?;

        self.restore(&folder, start, stop)?;
        let inherited = start.and(self.saves.inheritance.as_ref());
        if let Some(inheritance) = self.requested.as_ref().or(inherited) {
            self.inherit(inheritance, &folder).at(&folder)?;
        }
        let in_use = lock_file(&folder).at(&folder)?;
        if start.is_some() {
            let record = |file: &mut File| write!(file, "{}", self.saves.version);
            self.write(&folder.join(RECORD), record).at(&folder)?;
            in_use.set_modified(SystemTime::now()).at(&folder)?;
        }
        in_use.lock_shared().at(&folder).map(|()| in_use)
    }

    /// Puts in the files that are not there yet. Of those that the game deleted, only the start.
    fn restore(&self, folder: &Path, start: Option<&Start>, stop: &dyn Fn() -> bool) -> Result<()> {
        let files = folder.join(FILES);
        let whole = folder.join(WHOLE).exists() && files.exists();
        for entry in self.job.game.entries() {
            let place = files.join(self.saves.version.place(entry));
            let wanted = !whole || start.is_some_and(|start| start.path() == entry.path());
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
            let copy = |file: &mut File| match self.job.game.copy(entry, file) {
                Err(cartridge::Error::Write(error)) => Err(error),
                copied => copied.map_err(io::Error::other),
            };
            let date = entry.date().and_then(Date::on_this_host);
            let dated = |file: &mut File| {
                copy(file).and(date.map_or(Ok(()), |date| file.set_modified(date)))
            };
            self.write(&place, dated).at(&place)?;
        }
        fs::create_dir_all(&files).at(folder)?;
        fs::write(folder.join(WHOLE), "").at(folder)
    }

    /// The same files may have come without their dates before.
    fn redate(&self, entry: &Entry, place: &Path) -> io::Result<()> {
        let (version, facts) = (&self.saves.version, place.symlink_metadata()?);
        match entry.date().and_then(Date::on_this_host) {
            Some(date) if facts.is_file() && facts.modified()? != date => {
                let file = File::options().read(true).write(true).open(place)?;
                let is_unchanged = version.ships(&version.place(entry), &file)?;
                if is_unchanged {
                    file.set_modified(date)
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }

    /// Makes a file whole or not at all.
    fn write(&self, place: &Path, fill: impl Fn(&mut File) -> io::Result<()>) -> io::Result<()> {
        let unfinished = self.games.join(UNFINISHED);
        let filled = fill(&mut File::create(&unfinished)?);
        filled.inspect_err(|_| drop(fs::remove_file(&unfinished)))?;
        fs::create_dir_all(place.parent().unwrap_or(place))?;
        fs::rename(unfinished, place)
    }

    /// Copies the saves. A version that is outgrown then keeps nothing else.
    fn inherit(&self, inheritance: &Inheritance, folder: &Path) -> io::Result<()> {
        let old = self.games.join(inheritance.from().key());
        // Asked first: a run that ended later could have saved since the copy.
        let idle = lock_file(&old).is_ok_and(|lock| lock.try_lock().is_ok());
        let (mut shipped, mut saves, mut copied) = (Vec::new(), 0, 0);
        for found in contents(&old.join(FILES)).filter(|_| old != folder) {
            let (from, path) = found?;
            if from.is_file() && inheritance.from().ships(&path, File::open(&from)?)? {
                shipped.push(from);
                continue;
            }
            saves += usize::from(from.is_file());
            let path = inheritance.place_of_save(&path);
            match path.map_or(Ok(false), |path| self.copy(&from, folder, &path)) {
                // Where one version has a file and the other a folder, the new one wins.
                Err(error) if IN_THE_WAY.contains(&error.kind()) => {}
                done => copied += usize::from(done?),
            }
        }
        if copied > 0 {
            let files = folder.join(FILES);
            (self.job.tell)(&format!(
                "{inheritance} To start afresh, delete {}",
                files.display()
            ));
        }
        let is_one_alone = inheritance.from().shares_c() != self.saves.version.shares_c();
        if self.requested.is_some() && is_one_alone {
            (self.job.tell)(&format!(
                "warning: a program that came alone also saves in {}, which all such programs share. \
                 Nothing was copied to or from there, so copy such saves by hand.",
                self.games.with_file_name(SHARED_C).display()
            ));
        } else if self.requested.is_some() && copied == 0 {
            (self.job.tell)("warning: the other game has no saves to copy");
        }
        // It only saves space, so it may fail.
        if idle && self.requested.is_none() && fs::remove_file(old.join(WHOLE)).is_ok() {
            let _ = match saves {
                0 => fs::remove_dir_all(&old),
                _ => shipped.iter().try_for_each(fs::remove_file),
            };
        }
        Ok(())
    }

    /// Copies one save, and says so, unless there is a later one and the user has not asked.
    fn copy(&self, from: &Path, folder: &Path, path: &str) -> io::Result<bool> {
        let (to, date) = (folder.join(FILES).join(path), from.metadata()?.modified()?);
        if from.is_dir() {
            // A game that has made a folder for its saves may count on it.
            return fs::create_dir_all(to).map(|()| false);
        }
        if to.is_file() && !self.saves.version.ships(path, File::open(&to)?)? {
            if self.requested.is_none() && to.metadata()?.modified()? >= date {
                return Ok(false);
            }
            if fs::read(from)? == fs::read(&to)? {
                return Ok(true);
            }
            let (mut kept, mut number) = (folder.join(REPLACED).join(path), 1);
            while kept.exists() {
                number += 1;
                kept = folder.join(format!("{REPLACED}-{number}")).join(path);
            }
            fs::create_dir_all(kept.parent().unwrap_or(folder))?;
            fs::rename(&to, &kept)?;
            (self.job.tell)(&format!(
                "The save that was replaced is kept as {}",
                kept.display()
            ));
        }
        // Games list their saves by date.
        let copy = |to: &mut File| io::copy(&mut File::open(from)?, to).and(to.set_modified(date));
        self.write(&to, copy).map(|()| true)
    }
}

const IN_THE_WAY: [ErrorKind; 3] = [
    ErrorKind::AlreadyExists,
    ErrorKind::NotADirectory,
    ErrorKind::IsADirectory,
];

fn lock_file(folder: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options.open(folder.join(LOCK))
}

/// Every version of every game, the last played first.
fn played(games: &Path) -> Vec<Version> {
    let read = |entry: fs::DirEntry| {
        let text = fs::read_to_string(entry.path().join(RECORD)).ok()?;
        Version::parse(entry.file_name().to_str()?, &text).ok()
    };
    let entries = fs::read_dir(games).into_iter().flatten().flatten();
    let mut versions = Vec::from_iter(entries.filter_map(read));
    versions.sort_by_cached_key(|version| {
        let lock = games.join(version.key()).join(LOCK);
        Reverse(lock.metadata().and_then(|facts| facts.modified()).ok())
    });
    versions
}

/// The files and folders on a drive, if it exists, with their DOS paths.
fn contents(drive: &Path) -> impl Iterator<Item = io::Result<(PathBuf, String)>> {
    let walk = drive.exists().then(|| WalkDir::new(drive).min_depth(1));
    let found = walk.into_iter().flatten().map(|entry| {
        let entry = entry?;
        let path = entry.relative_path().to_string_lossy().replace('\\', "/");
        Ok((entry.into_path(), path.to_ascii_uppercase()))
    });
    // DOS makes nothing else, and opening a pipe would hang.
    found.filter(|found| {
        found
            .as_ref()
            .map_or(true, |(at, _)| at.is_file() || at.is_dir())
    })
}
