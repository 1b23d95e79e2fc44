//! Which files a version takes from other stores of saves before it starts.
//!
//! Each `list` here is the host's, and gives all that is in a store.

use std::collections::{BTreeMap, HashMap};

use super::placement::Placement;
use super::saves::Saves;
use super::version::{Stored, Version};
use crate::cartridge::dos_name::file_name;

/// The store that was the `C:` of every program that came alone, in earlier releases. It is only read.
pub const SHARED: &str = "shared";
/// How many files a question names.
const NAMED: usize = 3;

type List<'a, E> = &'a dyn Fn(&str) -> Result<Vec<Stored>, E>;

/// The saves of a game of which this one looks like a new version.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Offer {
    /// That game.
    pub from: Version,
    /// A sentence that tells the player what was seen.
    pub reason: String,
}

/// What a host does to a version's store before it starts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inheritance {
    /// Whether the store is emptied first, since the game has gone on in another version.
    pub is_outdated: bool,
    /// The files and folders to copy, by their paths in the store.
    pub copies: BTreeMap<String, Stored>,
    /// A sentence that tells the player, if any file is copied.
    pub notice: Option<String>,
}

impl Saves {
    /// Every store that a `list` may be asked for, the version's own first.
    pub fn stores(&self) -> Vec<&str> {
        let others = self.last.iter().chain(&self.lookalikes);
        let needs_shared = self.needs_shared() || others.clone().any(Version::shares_c);
        let keys = [&self.version].into_iter().chain(others).map(Version::key);
        keys.chain(needs_shared.then_some(SHARED)).collect()
    }

    /// Whether an [offer](Self::offer) from an earlier run still waits for its answer.
    pub fn was_offered(&self) -> bool {
        self.version.offered.is_some()
    }

    /// What to ask the player. The offer stands until it is [declined](Self::decline) or
    /// [taken](Self::inherit).
    pub fn offer<E>(&mut self, list: List<E>) -> Result<Option<Offer>, E> {
        self.version.offered = None;
        for from in &self.lookalikes {
            let (with, without) = (self.copies(Some(from), list)?, self.copies(None, list)?);
            let gained = with.iter().filter(|&(path, file)| {
                let same = |other: &Stored| other.fingerprint == file.fingerprint;
                !file.is_folder() && !without.get(path).is_some_and(same)
            });
            let names = Vec::from_iter(gained.map(|(path, _)| file_name(path)));
            let files = match names.len() {
                0 => continue,
                1..=NAMED => names.join(", "),
                count => format!("{} and {} more", names[..NAMED].join(", "), count - NAMED),
            };
            let name = from.name();
            let cost = match self.was_played {
                true => " A copy would replace this one's saves of the same names.",
                false => "",
            };
            self.version.offered = Some(from.key().to_owned());
            return Ok(Some(Offer {
                from: from.clone(),
                reason: format!(
                    "This looks like a new version of {name:?}, which has saved {files}.{cost}"
                ),
            }));
        }
        Ok(None)
    }

    /// The player wants none of the saves that were offered. The version's text keeps that.
    pub fn decline(&mut self) {
        self.version.offered = None;
    }

    /// The game's own saves from wherever they are, and over them those of any game that is `wanted`.
    pub fn inherit<E>(
        &mut self,
        wanted: Option<&Version>,
        list: List<E>,
    ) -> Result<Inheritance, E> {
        let copies = self.copies(wanted, list)?;
        if wanted.is_some() {
            self.version.offered = None;
        }
        if self.last.is_some() {
            self.version.inherited.clear();
        }
        // The same files in another folder keep their start, and what they installed.
        let twin = (self.last.as_ref()).filter(|last| self.is_copy_of(last));
        if let Some(chosen) = twin.and_then(|twin| twin.chosen.clone()) {
            self.version.chosen = Some(chosen);
        }
        for (path, file) in &copies {
            let is_own =
                twin.is_some_and(|twin| twin.key() == file.store && !twin.has_inherited(file));
            if self.is_made(path) && !is_own {
                self.version.inherited.insert(path.clone(), file.stamp());
            }
        }
        self.version.has_own_drive |= self.needs_shared();

        let notice = match wanted.or(self.last.as_ref()).map(Version::name) {
            Some(name) => format!(
                "The game starts with a copy of the saves of {name:?}, as you last played it."
            ),
            None => {
                "The game starts with a copy of the drive C: that single programs used to share."
                    .into()
            }
        };
        Ok(Inheritance {
            is_outdated: self.last.is_some(),
            notice: copies
                .values()
                .any(|file| !file.is_folder())
                .then_some(notice),
            copies,
        })
    }

    fn is_copy_of(&self, other: &Version) -> bool {
        let (ours, theirs) = (&self.version.identity, &other.identity);
        ours.has_files_of(theirs)
            || ours.has_hard_disk_of(theirs)
            || ours.is_without_dot_files(theirs)
    }

    /// The first release kept no record of what it ran, so any program may have saved there.
    fn needs_shared(&self) -> bool {
        self.version.shares_c() || (self.unplayed.shares_c() && !self.version.has_own_drive)
    }

    fn copies<E>(
        &self,
        wanted: Option<&Version>,
        list: List<E>,
    ) -> Result<BTreeMap<String, Stored>, E> {
        let mut copies = BTreeMap::new();
        let wanted = wanted.filter(|other| other.key() != self.version.key());
        // An earlier version has had its copy, and may have deleted some of it since.
        if self.needs_shared() && self.last.is_none() && (self.was_played || wanted.is_none()) {
            let own = list(self.version.key())?.into_iter();
            let own = HashMap::<_, _>::from_iter(own.map(|file| (file.path.clone(), file.stamp())));
            let placement = Placement::new(&self.version, &self.unplayed, true);
            let shared = list(SHARED)?.into_iter();
            // What is surely its own wins. A run that did not start may have left a copy.
            let shared =
                shared.filter(|file| own.get(&file.path).is_none_or(|it| *it == file.stamp()));
            copies.extend(shared.filter_map(|file| Some((placement.place(&file.path)?, file))));
        }
        for from in self.last.iter().chain(wanted) {
            let placement = Placement::new(from, &self.unplayed, self.is_installer);
            let shared = from.shares_c().then_some(SHARED);
            for store in shared.into_iter().chain([from.key()]) {
                for file in list(store)?.into_iter().filter(|file| !from.ships(file)) {
                    let is_beaten =
                        |place: &String| self.edits_win && placement.is_edited(&file.path, place);
                    if let Some(place) = placement
                        .place(&file.path)
                        .filter(|place| !is_beaten(place))
                    {
                        copies.insert(place, file);
                    }
                }
            }
        }
        Ok(copies)
    }
}
