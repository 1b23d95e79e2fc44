//! The lasting folders that games run in, one for each version.
//!
//! A game writes straight into its folder, so a killed run loses nothing and two runs at once share
//! it, as they would in DOSBox. Only the version last installed keeps a copy of the game itself.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::error::At;
use super::{Error, Result};
use crate::cartridge::{self, Cartridge, Entry, Identity, Start};

const GAMES: &str = "games";
/// In `games`, held while any folder is made or changed. In a version's, shared by its runs.
const LOCK: &str = "lock";
/// In `games`: where things are put together before they are moved into place.
const WORKSHOP: &str = ".new";
const FILES: &str = "files";
const IDENTITY: &str = "identity";
/// There while the game's own files are, apart from any that the game has deleted.
const WHOLE: &str = "whole";

/// A game's folder, which is not thinned out while this lives.
pub struct Installed {
    files: PathBuf,
    _in_use: File,
}

impl Installed {
    pub fn open(
        home: &Path,
        cartridge: &Cartridge,
        identity: &Identity,
        start: Option<&Start>,
        stop: &dyn Fn() -> bool,
    ) -> Result<Self> {
        let (games, key) = (home.join(GAMES), identity.key());
        fs::create_dir_all(&games).at(&games)?;
        let lock = lock_file(&games).at(&games)?;
        lock.lock().at(&games)?;

        let installer = Installer {
            cartridge,
            workshop: games.join(WORKSHOP),
            stop,
        };
        let folder = games.join(&key);
        let _ = fs::remove_dir_all(&installer.workshop);
        fs::create_dir(&installer.workshop).at(&games)?;
        let installed = if folder.exists() {
            installer.restore(&folder, start)
        } else {
            installer.install(&games, &folder, identity)
        };
        let _ = fs::remove_dir_all(&installer.workshop);
        installed?;

        let in_use = lock_file(&folder).at(&folder)?;
        in_use.set_modified(SystemTime::now()).at(&folder)?;
        in_use.lock_shared().at(&folder)?;
        Ok(Self {
            files: [GAMES, &key, FILES].iter().collect(),
            _in_use: in_use,
        })
    }

    /// The game's drive, from the home folder.
    pub fn files(&self) -> &Path {
        &self.files
    }
}

fn lock_file(folder: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options.open(folder.join(LOCK))
}

struct Installer<'a> {
    cartridge: &'a Cartridge,
    workshop: PathBuf,
    stop: &'a dyn Fn() -> bool,
}

impl Installer<'_> {
    /// Makes a new version's folder, whole or not at all.
    fn install(&self, games: &Path, folder: &Path, identity: &Identity) -> Result<()> {
        let new = self.workshop.join("game");
        self.restore(&new, None)?;
        fs::write(new.join(IDENTITY), identity.to_string()).at(games)?;

        let (folders, identities) = played(games);
        let predecessor = identity.predecessor(&identities);
        let Some((old, old_identity)) = predecessor.map(|at| (&folders[at], &identities[at]))
        else {
            return fs::rename(&new, folder).at(folder);
        };
        // Asked first: a run that ended later could have saved since the survey.
        let idle = lock_file(old).is_ok_and(|lock| lock.try_lock().is_ok());
        let survey = Survey::of(&old.join(FILES), old_identity).at(old)?;
        let is_inherited = |path: &str| identity.inherits(old_identity, path);
        survey.hand_down(is_inherited, &new.join(FILES)).at(games)?;
        fs::rename(&new, folder).at(folder)?;
        if idle {
            // It only saves space.
            let _ = survey.thin_out(old);
        }
        Ok(())
    }

    /// Puts back the files that were thinned out. Of those that the game deleted, only the start.
    fn restore(&self, folder: &Path, start: Option<&Start>) -> Result<()> {
        let files = folder.join(FILES);
        let whole = folder.join(WHOLE).exists() && files.exists();
        for entry in self.cartridge.entries() {
            let place = files.join(entry.dos_path());
            let wanted = !whole || start.is_some_and(|start| start.path() == entry.path());
            if (self.stop)() {
                return Err(Error::Stopped);
            } else if wanted && place.symlink_metadata().is_err() {
                self.write(entry, &place)?;
            }
        }
        fs::create_dir_all(&files).at(folder)?;
        fs::write(folder.join(WHOLE), "").at(folder)
    }

    fn write(&self, entry: &Entry, place: &Path) -> Result<()> {
        if entry.is_folder() {
            return fs::create_dir_all(place).at(place);
        }
        let unfinished = self.workshop.join("file");
        let file = File::create(&unfinished).at(&self.workshop)?;
        match self.cartridge.copy(entry, file) {
            Err(cartridge::Error::Write(error)) => Err(error).at(&self.workshop)?,
            copied => copied?,
        }
        fs::create_dir_all(place.parent().unwrap_or(place)).at(place)?;
        fs::rename(unfinished, place).at(place)
    }
}

/// Every version of every game, the last played first.
fn played(games: &Path) -> (Vec<PathBuf>, Vec<Identity>) {
    let version = |entry: fs::DirEntry| {
        let folder = entry.path();
        let identity = fs::read_to_string(folder.join(IDENTITY)).ok()?;
        let last_played = folder.join(LOCK).metadata().and_then(|m| m.modified());
        Some((last_played.ok(), (folder, identity.parse().ok()?)))
    };
    let entries = fs::read_dir(games).into_iter().flatten().flatten();
    let mut versions: Vec<_> = entries.filter_map(version).collect();
    versions.sort_by_key(|&(last_played, _)| Reverse(last_played));
    versions.into_iter().map(|(_, version)| version).unzip()
}

/// What is in a version's folder.
#[derive(Default)]
struct Survey {
    /// The files that are as they came.
    shipped: Vec<PathBuf>,
    /// The rest, with their DOS paths.
    saves: Vec<(PathBuf, String)>,
    /// DOS paths. A game that has made a folder for its saves may count on it.
    folders: Vec<String>,
}

impl Survey {
    fn of(files: &Path, identity: &Identity) -> io::Result<Self> {
        let mut survey = Self::default();
        let mut pending = Vec::from_iter(files.exists().then(|| (files.to_owned(), String::new())));
        while let Some((folder, inside)) = pending.pop() {
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                let name = entry.file_name().to_string_lossy().to_ascii_uppercase();
                let (place, path) = (entry.path(), format!("{inside}{name}"));
                if entry.file_type()?.is_dir() {
                    pending.push((place, format!("{path}/")));
                    survey.folders.push(path);
                } else if !place.is_file() {
                    // DOS makes nothing else, and opening a pipe would hang.
                } else if identity.ships(&path, File::open(&place)?)? {
                    survey.shipped.push(place);
                } else {
                    survey.saves.push((place, path));
                }
            }
        }
        Ok(survey)
    }

    /// Copies the saves into a new version's files.
    fn hand_down(&self, is_inherited: impl Fn(&str) -> bool, files: &Path) -> io::Result<()> {
        // Where one version has a file and the other a folder, the new one wins.
        let unless_in_the_way = |result: io::Result<()>| match result.as_ref().map_err(|e| e.kind())
        {
            Err(ErrorKind::AlreadyExists | ErrorKind::NotADirectory) => Ok(()),
            _ => result,
        };
        for folder in &self.folders {
            unless_in_the_way(fs::create_dir(files.join(folder)))?;
        }
        for (save, path) in &self.saves {
            let place = files.join(path);
            if is_inherited(path) && !place.is_dir() {
                unless_in_the_way(copy_with_date(save, &place))?;
            }
        }
        Ok(())
    }

    /// Leaves only the saves in a version's folder.
    fn thin_out(&self, folder: &Path) -> io::Result<()> {
        fs::remove_file(folder.join(WHOLE))?;
        if self.saves.is_empty() {
            return fs::remove_dir_all(folder);
        }
        self.shipped.iter().try_for_each(fs::remove_file)
    }
}

/// Games list their saves by date.
fn copy_with_date(from: &Path, to: &Path) -> io::Result<()> {
    let (mut from, mut to) = (File::open(from)?, File::create(to)?);
    io::copy(&mut from, &mut to)?;
    to.set_modified(from.metadata()?.modified()?)
}
