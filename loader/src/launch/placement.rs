//! Where a save of one version lies in another.

use super::version::Version;
use crate::cartridge::dos_name::{file_name, join, parent};
use crate::cartridge::role::is_program;

/// Saves lie relative to the start. They replace the new version's files, but not its programs.
pub(super) struct Placement<'a> {
    from: &'a Version,
    to: &'a Version,
    /// The folder of each one's start.
    folders: [String; 2],
}

impl<'a> Placement<'a> {
    /// An installed game lies where the player put it, wherever its installer does.
    pub fn new(from: &'a Version, to: &'a Version, is_installer: bool) -> Self {
        let own = [from, to].map(|version| version.start.as_deref().unwrap_or_default());
        let starts = starts(from, to).map_or(own, <[_; 2]>::from);
        let folder = |version: &Version, start| parent(&join(&version.folder, start)).to_owned();
        let folders = match is_installer {
            true => Default::default(),
            false => [folder(from, starts[0]), folder(to, starts[1])],
        };
        Self { from, to, folders }
    }

    /// Where the save at `path` goes, if anywhere. A folder's path ends in `/`.
    pub fn place(&self, path: &str) -> Option<String> {
        let [mut old, mut new] = self.folders.each_ref().map(String::as_str);
        let inside = loop {
            match path.strip_prefix(&join(old, "")) {
                Some(inside) => break inside,
                None => (old, new) = (parent(old), parent(new)),
            }
        };
        // A game that names its folder saved there even when it lay elsewhere.
        let by_name = self.from.folder.is_empty()
            && !self.to.folder.is_empty()
            && self.to.inside(path).is_some();
        let place = if by_name {
            path.to_owned()
        } else {
            join(new, inside)
        };
        // What lay at the root of `C:` follows that root into a folder of the game.
        let root = join(&self.to.folder, &join(&self.to.root, ""));
        let has_moved = self.from.root.is_empty() && !self.to.root.is_empty();
        let stays = place.starts_with(&root)
            || (place.ends_with('/') && self.to.identity.has_folder(&place));
        let place = if has_moved && !stays {
            root + &place
        } else {
            place
        };
        let is_free = self
            .to
            .inside(&place)
            .is_none_or(|path| self.has_room(path));
        (!place.is_empty() && is_free).then_some(place)
    }

    /// Whether the two came with different files at a save's `path` and its `place`, or only one with any.
    pub fn is_edited(&self, path: &str, place: &str) -> bool {
        let shipped = |version: &Version, path| version.identity.file(version.inside(path)?);
        shipped(self.from, path) != shipped(self.to, place)
    }

    /// Where one version has a file and the other a folder, the new one wins.
    fn has_room(&self, path: &str) -> bool {
        let has_file = |path: &str| self.to.identity.file(path).is_some();
        let is_code = is_program(path) || path.ends_with(".OVL");
        let is_below_a_file = (path.match_indices('/')).any(|(end, _)| has_file(&path[..end]));
        !(is_code && has_file(path)
            || is_below_a_file
            || self.to.identity.has_folder(&format!("{path}/")))
    }
}

/// The start of each, if they have the same name. Where a start is not known, any program may be it.
pub(super) fn starts<'a>(old: &'a Version, new: &'a Version) -> Option<(&'a str, &'a str)> {
    let possible = |version: &'a Version| match &version.start {
        Some(start) => vec![&start[..]],
        None => version.identity.games().collect(),
    };
    let theirs = possible(old);
    possible(new).into_iter().find_map(|new| {
        let alike = theirs.iter().filter(|old| file_name(old) == file_name(new));
        Some((*alike.min_by_key(|old| **old != new)?, new))
    })
}
