//! Finding a path of the author's host among the game's entries.

use std::collections::HashMap;

use crate::cartridge::{Cartridge, Entry};

/// Where a relative path starts.
#[derive(Clone, Copy, Debug, Default)]
pub enum Base<'a> {
    #[default]
    Top,
    /// A shop starts DOSBox in a folder of its own, inside the game's.
    OneDown,
    /// By its DOS path.
    Folder(&'a str),
}

/// A file or folder of the game.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub dos_path: &'a str,
    /// A folder has none.
    pub file: Option<&'a Entry>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Miss {
    Outside,
    Absent,
}

/// Every file and folder, by its long path and by its DOS path, in upper case.
pub struct Places<'a>(HashMap<String, Place<'a>>);

impl<'a> Places<'a> {
    pub fn new(game: &'a Cartridge) -> Self {
        let top = Place {
            dos_path: "",
            file: None,
        };
        let mut places = HashMap::from([(String::new(), top)]);
        for entry in game.on_drive() {
            let depth = entry.dos_path().split('/').count();
            let long = Vec::from_iter(entry.path().rsplit('/').take(depth));
            let ends = entry.dos_path().match_indices('/').map(|(end, _)| end);
            let mut long_path = Vec::new();
            for (end, name) in ends.chain([entry.dos_path().len()]).zip(long.iter().rev()) {
                long_path.push(name.to_uppercase());
                let dos_path = &entry.dos_path()[..end];
                let file = Some(entry).filter(|it| !it.is_folder() && long_path.len() == depth);
                for key in [dos_path.to_owned(), long_path.join("/")] {
                    places.entry(key).or_insert(Place { dos_path, file });
                }
            }
        }
        Self(places)
    }

    /// Tries each base in turn.
    pub fn find(&self, path: &str, bases: &[Base]) -> Result<Place<'a>, Miss> {
        let found = Vec::from_iter(bases.iter().map(|&base| self.find_from(base, path)));
        (found.iter().find(|it| it.is_ok()).or(found.first())).map_or(Err(Miss::Absent), |it| *it)
    }

    fn find_from(&self, base: Base, path: &str) -> Result<Place<'a>, Miss> {
        if path.starts_with(['/', '\\', '~']) || path.contains(':') {
            return Err(Miss::Outside);
        }
        let base = match base {
            Base::Top => "",
            Base::OneDown => "DOSBOX",
            Base::Folder(folder) => folder,
        };
        let mut parts = Vec::new();
        for part in base.split('/').chain(path.split(['/', '\\'])) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop().ok_or(Miss::Outside)?),
                _ => parts.push(part),
            }
        }
        let place = self.0.get(&parts.join("/").to_uppercase());
        place.copied().ok_or(Miss::Absent)
    }
}
