//! The drives that a game's own `MOUNT` and `IMGMOUNT` commands ask for.
//!
//! No word of such a command reaches DOSBox. Its path is looked up among the game's entries, and what
//! is mounted is the entry's own DOS path, so no spelling can lead out of the game.

mod cd;
mod command;
mod places;

use std::collections::BTreeSet;

use super::dos_name::{join, parent};
use super::floppy::Volume;
use super::{Calls, Cartridge, Program, Start, Warning};
pub(crate) use cd::Sheet;
pub(super) use command::{Mounter, is_mount};
pub(crate) use places::Base;

/// Besides `C:`. DOSBox 0.74 takes twelve commands at its start, and half of those are ours.
const MOST: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mount {
    pub letter: char,
    pub medium: Medium,
    /// It is fit to stand between quotes in a command.
    pub label: Option<String>,
}

/// What is in a drive. Each path is a DOS path in the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    /// With the free space that it reports, in MB.
    Folder(String, Option<u16>),
    /// The folder of each disk. The first is in the drive.
    Floppies(Vec<String>),
    CdFolder(String),
    CdImages(Vec<Sheet>),
    /// The image of a FAT disk that we do not read, which DOSBox writes into.
    FloppyImage(String),
    /// The same, with any geometry that was given.
    HardDiskImage(String, Option<[u16; 4]>),
}

impl Medium {
    /// The folder that is the root of its drive, unless it is an image.
    pub fn root(&self) -> Option<&str> {
        match self {
            Self::Folder(path, _) | Self::CdFolder(path) => Some(path),
            Self::Floppies(folders) => folders.first().map(String::as_str),
            _ => None,
        }
    }
}

impl Mount {
    fn floppies(letter: char, disks: &[&Volume]) -> Self {
        Self {
            letter,
            medium: Medium::Floppies(disks.iter().map(|it| it.folder.clone()).collect()),
            label: disks[0].label.as_deref().and_then(command::label),
        }
    }
}

/// The drives of one run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drives {
    /// Without one for `C:`, that is the whole game.
    pub mounts: Vec<Mount>,
    /// What was asked for, and is not mounted.
    pub refusals: Vec<(String, String)>,
    /// Whether a batch file will run `MOUNT` itself, when that can no longer do anything.
    pub are_mounted_again: bool,
}

impl Drives {
    pub fn get(&self, letter: char) -> Option<&Mount> {
        self.mounts.iter().find(|mount| mount.letter == letter)
    }

    /// The folder of the game that is the root of a drive.
    pub fn root(&self, letter: char) -> Option<&str> {
        match self.get(letter) {
            Some(mount) => mount.medium.root(),
            None => (letter == 'C').then_some(""),
        }
    }

    /// Whether a drive is an image, whose files we cannot see.
    pub fn is_image(&self, letter: char) -> bool {
        self.get(letter)
            .is_some_and(|mount| mount.medium.root().is_none())
    }

    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        let refusals = self.refusals.iter().cloned();
        refusals.map(|(path, why)| Warning::NotMounted { path, why })
    }
}

impl Cartridge {
    /// The drives that its configuration mounts, then `start` and the batch files that it calls. Floppy
    /// images that none of them mounts go in `A:`.
    pub(crate) fn drives(&self, start: Option<&Start>) -> Drives {
        self.drives_among(self.examined(), start)
    }

    /// The same, when `programs` has others after the game's own.
    pub(crate) fn drives_among(&self, programs: &[Program], start: Option<&Start>) -> Drives {
        let (bundle, calls) = (self.bundle(), Calls::new(programs));
        let mut mounter = Mounter::new(self, bundle.drives.clone());
        let first = start.and_then(|start| programs.iter().position(|it| it.path == start.path()));
        let script = bundle.script.iter().filter(|it| it.runs_for(start));
        let mut waiting = Vec::from_iter(script.flat_map(|it| it.programs()).chain(first));
        let mut seen = BTreeSet::new();
        while let Some(index) = waiting.pop() {
            let batch = &programs[index];
            if !seen.insert(index) {
                continue;
            }
            for command in &batch.commands {
                // DOSBox looks in the folder that it was started in, which may be the batch file's
                // own. It looks for an image in DOS's folder too.
                let [own, current] = [parent(&batch.dos_path), &command.folder].map(Base::Folder);
                let bases = [bundle.base, own, current];
                if is_mount(&command.word) {
                    mounter.obey(&batch.path, &command.word, &command.arguments, &bases);
                    mounter.drives.are_mounted_again = true;
                } else if command.word == "BOOT" && calls.run_by(command).is_none() {
                    mounter.refuse(&batch.path, &command.arguments, "a disk cannot be booted");
                }
                waiting.extend(calls.run_by(command));
            }
        }
        let mut drives = mounter.drives;
        self.insert_floppies(&mut drives);
        drives
    }

    fn insert_floppies(&self, drives: &mut Drives) {
        let Some(set) = self.floppies() else { return };
        let is_mounted = |disk: &Volume| {
            let mut media = drives.mounts.iter().map(|mount| &mount.medium);
            media.any(|it| matches!(it, Medium::Floppies(all) if all.contains(&disk.folder)))
        };
        let disks = Vec::from_iter(set.volumes.iter().filter(|disk| !is_mounted(disk)));
        if disks.is_empty() || drives.get('A').is_some() || drives.mounts.len() >= MOST {
            return;
        }
        let floppies = Mount::floppies('A', &disks);
        // A game may look for its label on the drive that it runs from.
        if set.is_the_game && drives.get('C').is_none() {
            drives.mounts.push(Mount {
                letter: 'C',
                medium: Medium::Folder(String::new(), None),
                label: floppies.label.clone(),
            });
        }
        drives.mounts.push(floppies);
    }

    /// The DOS path of a program's original on the first floppy, if it lies at the top as a copy of that.
    pub(crate) fn on_first_floppy(&self, path: &str) -> Option<&str> {
        let set = self.floppies().filter(|set| set.is_the_game)?;
        let first = set.volumes.first()?;
        let original = join(&first.folder, &path.to_uppercase());
        let mut files = self.files().map(|file| file.dos_path());
        files.find(|file| *file == original)
    }
}
