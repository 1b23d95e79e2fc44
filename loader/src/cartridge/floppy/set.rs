//! A game's floppy images, unpacked so that DOSBox can mount each as a folder.
//!
//! What a game writes to a disk is then a file among its saves, like any other.

use std::collections::HashSet;

use super::Floppy;
use crate::cartridge::dos_name::join;
use crate::cartridge::entry::Source;
use crate::cartridge::listing::Listing;
use crate::cartridge::role::is_program;
use crate::cartridge::{Cartridge, Entry, Error, Result, aliases, check_limits};

/// The folders that hold the disks are called this and a number.
const FOLDER: &str = "FLOPPY.";

/// Whether a DOS path of the game lies in the copy of one of its disks.
pub fn is_on_a_floppy(dos_path: &str) -> bool {
    (dos_path.strip_prefix(FOLDER)).is_some_and(|rest| {
        (rest.split('/').next()).is_some_and(|it| it.len() == 3 && it.parse::<u16>().is_ok())
    })
}

/// One disk of the game.
#[derive(Debug)]
pub struct Volume {
    /// The DOS path of its image, which is empty if the image came alone.
    pub image: String,
    /// The DOS path of the folder that holds its files.
    pub folder: String,
    pub label: Option<String>,
}

/// What lies on the hard disk of a game that has floppy images.
#[derive(Debug, Default)]
pub struct FloppySet {
    pub entries: Vec<Entry>,
    /// The folders that wrap the whole game.
    pub wrapper: String,
    pub volumes: Vec<Volume>,
    /// Whether the disks are the whole game. Their files then lie at the top too, as if they had been
    /// copied to the hard disk, so that a game that needs no installer never asks for a disk.
    pub is_the_game: bool,
    /// What is wrong with an image that could not be read.
    pub damage: Option<String>,
}

impl FloppySet {
    /// `None` if the game has no image.
    pub fn of(game: &Cartridge) -> Result<Option<Self>> {
        let mut set = Self::default();
        let mut disks = Vec::new();
        for file in game.entries.iter().filter(|_| game.image.is_none()) {
            match game.floppy_in(file) {
                Ok(floppy) => disks.extend(floppy.map(|floppy| (Some(file), floppy))),
                Err(Error::BadFloppy(why)) => set.damage = Some(why),
                // Whoever copies a file that cannot be read reports that.
                Err(_) => {}
            }
        }
        let numbered = |file: &Option<&Entry>| numbers(file.map_or("", Entry::path));
        let most = disks
            .iter()
            .map(|(file, _)| numbered(file).len().max(1))
            .max();
        disks.sort_by_cached_key(|(file, floppy)| {
            // A disk with no number of its own and no program is one for data or saves.
            let mut paths = floppy.files.iter().map(|(path, ..)| path.to_uppercase());
            let is_last = Some(numbered(file).len()) < most && !paths.any(|it| is_program(&it));
            (is_last, numbered(file))
        });
        if let Some(image) = &game.image {
            disks.push((None, Floppy::read(image)?));
        }
        if disks.is_empty() && set.damage.is_none() {
            return Ok(None);
        }

        let images =
            HashSet::<&str>::from_iter(disks.iter().flat_map(|(it, _)| it.map(Entry::path)));
        let has_a_say = |it: &Entry| is_program(it.dos_path()) || is_configuration(it);
        set.is_the_game = game.image.is_some() || !game.entries.iter().any(has_a_say);
        let is_kept = |it: &&Entry| !(set.is_the_game && images.contains(it.path()));
        set.entries = game.entries.iter().filter(is_kept).cloned().collect();
        set.wrapper = aliases::wrapper(&game.entries).to_owned();
        if set.is_the_game && game.image.is_none() {
            set.merge(disks.iter().map(|(_, floppy)| floppy))?;
        }
        for (file, floppy) in &disks {
            set.insert(*file, floppy)?;
        }
        Ok(Some(set))
    }

    /// Of two files with one path, the one beside the images counts, and then the earlier disk's.
    fn merge<'a>(&mut self, disks: impl Iterator<Item = &'a Floppy>) -> Result<()> {
        let (mut listing, mut taken) = (Listing::default(), HashSet::new());
        for floppy in disks {
            floppy.list(&mut listing, |path| taken.insert(path.to_uppercase()))?;
        }
        let mut files = listing.finish()?.0;
        self.wrapper = aliases::wrapper(&files).to_owned();
        let beside = HashSet::<&str>::from_iter(self.entries.iter().map(Entry::dos_path));
        files.retain(|file| !beside.contains(file.dos_path()));
        self.entries.append(&mut files);
        Ok(())
    }

    fn insert(&mut self, image: Option<&Entry>, floppy: &Floppy) -> Result<()> {
        let folder = format!("{FOLDER}{:03}", self.volumes.len() + 1);
        let mut listing = Listing::default();
        floppy.list(&mut listing, |_| true)?;
        let mut files = listing.finish()?.0;
        aliases::assign(&mut files, 0);
        // A disk that is there to be saved on is empty.
        files.extend(files.is_empty().then(|| Entry {
            path: String::new(),
            dos_path: String::new(),
            size: 0,
            date: None,
            source: Source::Folder,
            spelling: None,
        }));
        let under = |top: &str, path: &str| join(top, path).trim_end_matches('/').to_owned();
        self.entries.extend(files.into_iter().map(|file| Entry {
            path: under(image.map_or(&folder, Entry::path), &file.path),
            dos_path: under(&folder, &file.dos_path),
            ..file
        }));
        self.volumes.push(Volume {
            image: image.map_or("", Entry::dos_path).to_owned(),
            folder,
            label: floppy.label.clone(),
        });
        // A folder's name has three digits for the number.
        check_limits(self.entries.len().max(11 * self.volumes.len()), 0)
    }
}

/// What disks are put in order by, so that `DISK10` comes after `DISK9`.
pub fn numbers(name: &str) -> Vec<u64> {
    let words = name.split(|c: char| !c.is_ascii_digit());
    words.flat_map(str::parse).collect()
}

pub fn is_configuration(file: &Entry) -> bool {
    file.path().to_ascii_lowercase().ends_with(".conf")
}
