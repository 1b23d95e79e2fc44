//! The pictures that an earlier `embed` left under the names that this one could write.

use std::fs;
use std::path::{Path, PathBuf};

use pokets_loader::{MAX_DISKS, Pile, manifest, read};

use crate::{input, paths};

/// `game.jpg` becomes `game-2.jpg`, and with 0 stays as it is.
pub fn numbered(path: &Path, number: usize) -> PathBuf {
    if number == 0 {
        return path.into();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

/// Those that lie in a game's `folder`, and are no part of the game.
pub fn inside(folder: &Path, names: &[PathBuf]) -> Vec<PathBuf> {
    let folder = fs::canonicalize(folder).unwrap_or(folder.into());
    let is_inside = |path: &PathBuf| fs::canonicalize(path).is_ok_and(|at| at.starts_with(&folder));
    let files = existing(names).map(|(path, _)| path).filter(is_inside);
    let is_ours = |path: &PathBuf| input::picture(path).is_ok_and(|it| manifest(&it).is_ok());
    files.filter(is_ours).collect()
}

/// Those that will still be there once the `new` files are written, and could be opened with them.
/// Each comes with whether its set is the one that had the name, which the new files replace.
pub fn outdated(names: &[PathBuf], new: &[PathBuf]) -> Vec<(PathBuf, bool)> {
    if existing(names).all(|(path, _)| new.contains(&path)) {
        return Vec::new();
    }
    let mut pile = Pile::default();
    let set_of = |(path, number): (PathBuf, usize)| {
        let found = read(&input::picture(&path).ok()?).ok()?;
        // Only a sturdy picture or a disk has art, and only those stand in for each other.
        found.manifest.art?;
        let disk = found.manifest.disk.filter(|disk| disk.count > 1);
        let own = disk.map_or(0, |disk| disk.number.into());
        // Under another number it is someone's copy, or another game such as `game-2`.
        (own == number).then_some((path, number, pile.add(found).ok()?))
    };
    let old = Vec::from_iter(existing(names).filter_map(set_of));
    let had_the_name = |set| {
        let mut members = old.iter().filter(|(.., own)| *own == set);
        members.any(|(path, number, _)| *number <= 1 || new.contains(path))
    };
    let stays = old.iter().filter(|(path, ..)| !new.contains(path));
    Vec::from_iter(stays.map(|(path, _, set)| (path.clone(), had_the_name(*set))))
}

/// The files that have one of `names`, and the disk's number that is added to it, or 0.
fn existing(names: &[PathBuf]) -> impl Iterator<Item = (PathBuf, usize)> {
    let names = names.iter().filter(|name| !paths::is_dash(name));
    let all = names.flat_map(|name| (0..=MAX_DISKS).map(|number| (numbered(name, number), number)));
    all.filter(|(path, _)| path.is_file())
}
