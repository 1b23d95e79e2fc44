//! Folders and ZIPs that are there for their pictures. DOS's rules for names do not bind those.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Reason;
use crate::cartridge::{self, Cartridge, Entry, role};
use crate::{Error, Format};

/// As much of a file as tells its format.
const SIGNATURE: usize = 32;

/// Whether a folder or a ZIP on the disk is there for its pictures: it has some, and no program.
pub fn is_album(path: &Path) -> bool {
    if !path.is_dir() {
        let start = path.is_file().then(|| signature(path));
        return start.is_some_and(|start| start.is_ok_and(|start| cartridge::is_zip(&start)))
            && Cartridge::from_album_file(path).is_some_and(|zip| has_only_pictures(&zip));
    }
    let is_program = |file: &PathBuf| role::is_program(&file.to_string_lossy().to_uppercase());
    let is_game = match Cartridge::from_folder(path) {
        Ok(files) => can_start(&files),
        Err(_) => files_in(path).map_or(true, |files| files.iter().any(is_program)),
    };
    let shows = |file: &PathBuf| signature(file).is_ok_and(|it| is_picture(&it)) || is_album(file);
    !is_game && pictures_in(path).is_ok_and(|files| files.iter().any(shows))
}

/// The pictures and ZIPs in a folder and below it, but none that is hidden.
pub fn pictures_in(folder: &Path) -> Result<Vec<PathBuf>, Reason> {
    let is_wanted = |start: Vec<u8>| is_picture(&start) || cartridge::is_zip(&start);
    let mut files = files_in(folder)?;
    // One that cannot be opened may be a disk, so it stays in and is reported.
    files.retain(|file| signature(file).map_or(true, is_wanted));
    Ok(files)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Reason> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    let shown = |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for (count, entry) in (1..).zip(walk.into_iter().filter_entry(shown)) {
        cartridge::check_limits(count, 0)?;
        let path = entry.map_err(io::Error::from)?.into_path();
        files.extend(path.is_file().then_some(path));
    }
    Ok(files)
}

pub(super) fn has_only_pictures(zip: &Cartridge) -> bool {
    !can_start(zip) && pictures_of(zip).next().is_some()
}

fn can_start(files: &Cartridge) -> bool {
    !files.programs().is_empty() || files.start(None).is_ok()
}

pub(super) fn pictures_of(zip: &Cartridge) -> impl Iterator<Item = &Entry> {
    zip.entries().iter().filter(|entry| {
        // Copying stops with an error once this is full.
        let mut start = [0; SIGNATURE];
        let _ = zip.copy(entry, &mut start[..]);
        is_picture(&start)
    })
}

/// A picture in a format that is not read counts too, since its owner must be told.
fn is_picture(start: &[u8]) -> bool {
    Format::detect(start).is_some() || !matches!(Error::for_unknown(start), Error::NotAPicture)
}

fn signature(file: &Path) -> io::Result<Vec<u8>> {
    start_of(File::open(file)?, SIGNATURE)
}

pub(super) fn start_of(file: impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(length as u64).read_to_end(&mut start)?;
    Ok(start)
}
