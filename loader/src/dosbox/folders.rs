//! The lasting folders that games run in, one for each version, and what is in them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use walkdir::WalkDir;

use super::error::{At, Result};
use super::session::home;
use crate::cartridge::{Cartridge, Fingerprint};
use crate::launch::{SHARED, Saves, Stored, Version};

const GAMES: &str = "games";
const FILES: &str = "files";
/// The text of the [`Version`]. A folder without it has not been played.
pub const RECORD: &str = "identity";
/// An empty file, dated by the version's last run.
pub const LAST_RUN: &str = "lock";

/// The folder of a version.
pub fn of(key: &str) -> Result<PathBuf> {
    Ok(home()?.join(GAMES).join(key))
}

/// The drive that is a store of saves.
pub fn drive(store: &str) -> Result<PathBuf> {
    Ok(home()?.join(drive_from_home(store)))
}

pub fn drive_from_home(store: &str) -> PathBuf {
    match store {
        SHARED => "drive-c".into(),
        key => [GAMES, key, FILES].iter().collect(),
    }
}

/// Changes nothing.
pub fn find(game: &Cartridge) -> Result<Saves> {
    Ok(Saves::find(game, &played()?)?)
}

/// Every version of every game, the last played first.
pub fn played() -> Result<Vec<Version>> {
    let read = |entry: fs::DirEntry| {
        let text = fs::read_to_string(entry.path().join(RECORD)).ok()?;
        let date = (entry.path().join(LAST_RUN).metadata()).and_then(|facts| facts.modified());
        let version = Version::parse(entry.file_name().to_str()?, &text).ok()?;
        Some((date.ok(), version))
    };
    let entries = fs::read_dir(of("")?).into_iter().flatten().flatten();
    let mut versions = Vec::from_iter(entries.filter_map(read));
    versions.sort_by_key(|&(date, _)| Reverse(date));
    Ok(versions.into_iter().map(|(_, version)| version).collect())
}

/// The version whose saves are in `folder`.
pub fn version_at(folder: &Path) -> Option<Version> {
    let is_it = |drive| same_file::is_same_file(drive, folder).unwrap_or(false);
    let mut played = folder.is_dir().then(played)?.ok()?.into_iter();
    played.find(|version| drive(version.key()).is_ok_and(is_it))
}

/// Whether a path is one that `--saves` prints, for a game that has been played.
pub fn is_save_folder(path: &Path) -> bool {
    version_at(path).is_some()
}

/// The files and folders of a store, if it exists, by their [paths in DOS](Stored::path).
pub fn contents(store: &str) -> Result<BTreeMap<String, PathBuf>> {
    let (drive, mut contents) = (drive(store)?, BTreeMap::new());
    let walk = drive.exists().then(|| WalkDir::new(&drive).min_depth(1));
    for entry in walk.into_iter().flatten() {
        let entry = entry.map_err(io::Error::from).at(&drive)?;
        let path = entry.relative_path().to_string_lossy().replace('\\', "/");
        let slash = if entry.path().is_dir() { "/" } else { "" };
        // DOS makes nothing else, and opening a pipe would hang.
        if entry.path().is_file() || entry.path().is_dir() {
            contents.insert(path.to_ascii_uppercase() + slash, entry.into_path());
        }
    }
    Ok(contents)
}

/// Reads every file of a store.
pub fn list(store: &str) -> Result<Vec<Stored>> {
    let files = contents(store)?.into_iter();
    (files.map(|(path, place)| describe(store, &path, &place).at(&place))).collect()
}

pub fn describe(store: &str, path: &str, place: &Path) -> io::Result<Stored> {
    let facts = place.metadata()?;
    let age = facts.modified()?.duration_since(UNIX_EPOCH);
    Ok(Stored {
        store: store.to_owned(),
        path: path.to_owned(),
        fingerprint: match facts.is_dir() {
            true => Fingerprint::of(&[]),
            false => Fingerprint::read(File::open(place)?)?,
        },
        modified: age.unwrap_or_default().as_millis() as u64,
    })
}
