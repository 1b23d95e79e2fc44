//! A game's drives, as commands that mount parts of its store.
//!
//! Every drive is a folder or an image in that one store, so whatever the game writes is among its saves.

use super::plan::{Drive, Host};
use crate::cartridge::Start;
use crate::cartridge::dos_name::join;
use crate::cartridge::drives::{Drives, Medium, Mount};

/// The link on [`Drive::Unseen`] that a host points at one of [the floppies](super::Plan::floppies).
pub const FLOPPY_LINK: &str = "floppy";

/// What is mounted for one run.
#[derive(Clone, Debug)]
pub(super) struct Mounts {
    /// `C:` is first.
    mounts: Vec<Mount>,
    /// The folder of the store that the game lies in.
    home: String,
    /// The letter of a drive for the whole store, if the start lies on none of the game's own.
    whole: Option<char>,
    /// js-dos reads no cue sheet, so it can be given a game's own image, and must be.
    reads_sheets: bool,
    /// The letter of [`Drive::Scratch`].
    pub ours: char,
}

impl Mounts {
    pub fn new(drives: &Drives, home: &str, host: Host) -> Self {
        let mut mounts = drives.mounts.clone();
        mounts.extend(drives.get('C').is_none().then(|| Mount {
            letter: 'C',
            medium: Medium::Folder(String::new(), None),
            label: None,
        }));
        // DOSBox wants its CD drives in the order of their letters.
        mounts.sort_by_key(|mount| (mount.letter != 'C', mount.letter));
        let mut this = Self {
            mounts,
            home: home.to_owned(),
            whole: None,
            reads_sheets: host != Host::Page,
            ours: 'Z',
        };
        this.ours = this.free_letter();
        this
    }

    /// Games expect their CD on `D:` or soon after, and `Z:` is DOSBox's.
    fn free_letter(&self) -> char {
        let is_free = |letter: &char| self.letters().all(|taken| taken != *letter);
        ('D'..self.ours).rev().find(is_free).unwrap_or(self.ours)
    }

    pub fn letters(&self) -> impl Iterator<Item = char> {
        let letters = self.mounts.iter().map(|mount| mount.letter);
        letters.chain(self.whole)
    }

    fn in_store(&self, path: &str) -> String {
        join(&self.home, path).trim_end_matches('/').to_owned()
    }

    /// The folder of the store that is the root of a drive. The game's own folder lies on `C:`.
    fn root(&self, mount: &Mount) -> Option<String> {
        Some(match mount.medium.root()? {
            "" if mount.letter == 'C' => String::new(),
            path => self.in_store(path),
        })
    }

    /// `start`, as DOS reaches it: on the drive that lies closest around it.
    pub fn reach(&mut self, start: Start) -> Start {
        let roots =
            (self.mounts.iter()).filter_map(|mount| Some((mount.letter, self.root(mount)?)));
        let around = roots.filter(|(_, root)| start.dos_path().starts_with(&join(root, "")));
        let closest = around.max_by_key(|(letter, root)| {
            let depth = if *root == self.home { 0 } else { root.len() };
            (depth, *letter == 'C')
        });
        let (letter, root) = closest.unwrap_or_else(|| (self.free_letter(), String::new()));
        if self.letters().all(|taken| taken != letter) {
            self.whole = Some(letter);
        }
        start.on(letter, &root)
    }

    /// The first drive that has several floppies, with their folders in the store.
    pub fn floppies(&self) -> Option<(char, Vec<String>)> {
        self.mounts.iter().find_map(|mount| match &mount.medium {
            Medium::Floppies(all) if all.len() > 1 => Some((
                mount.letter,
                all.iter().map(|it| self.in_store(it)).collect(),
            )),
            _ => None,
        })
    }

    /// The names and texts of the cue sheets.
    pub fn sheets(&self, store: &str) -> Vec<(String, String)> {
        let mut sheets = Vec::new();
        for mount in &self.mounts {
            if let Medium::CdImages(discs) = &mount.medium {
                sheets.extend(discs.iter().enumerate().map(|(index, disc)| {
                    let text = disc.text(|path| format!("{store}/{}", self.in_store(path)));
                    (sheet_name(mount.letter, index), text)
                }));
            }
        }
        sheets
    }

    /// `linked` is the drive whose floppies the host swaps.
    pub fn commands(&self, folder: &dyn Fn(Drive) -> String, linked: Option<char>) -> Vec<String> {
        let (store, unseen) = (folder(Drive::Game), folder(Drive::Unseen));
        let host = |path: &str| {
            format!("{store}/{}", path.replace('%', "%%"))
                .trim_end_matches('/')
                .to_owned()
        };
        let command = |mount: &Mount| {
            let (letter, root) = (mount.letter, host(&self.root(mount).unwrap_or_default()));
            let image = |path| format!("imgmount {letter} {}", host(&self.in_store(path)));
            let command = match &mount.medium {
                Medium::Folder(_, None) => format!("mount {letter} {root}"),
                Medium::Folder(_, Some(free)) => format!("mount {letter} {root} -freesize {free}"),
                Medium::Floppies(_) if linked == Some(letter) => {
                    format!("mount {letter} {unseen}/{FLOPPY_LINK} -t floppy")
                }
                Medium::Floppies(_) => format!("mount {letter} {root} -t floppy"),
                Medium::CdFolder(_) => format!("mount {letter} {root} -t cdrom"),
                Medium::CdImages(discs) if !self.reads_sheets => {
                    image(discs[0].first_file()) + " -t iso"
                }
                Medium::CdImages(discs) => {
                    let sheets =
                        (0..discs.len()).map(|it| format!("{unseen}/{} ", sheet_name(letter, it)));
                    format!("imgmount {letter} {}-t iso", String::from_iter(sheets))
                }
                Medium::FloppyImage(path) => image(path) + " -t floppy",
                Medium::HardDiskImage(path, None) => image(path) + " -t hdd",
                Medium::HardDiskImage(path, Some(size)) => {
                    format!(
                        "{} -t hdd -size {}",
                        image(path),
                        size.map(|it| it.to_string()).join(",")
                    )
                }
            };
            match &mount.label {
                Some(label) if label.contains(' ') => format!("{command} -label \"{label}\""),
                Some(label) => format!("{command} -label {label}"),
                None => command,
            }
        };
        let whole = self.whole.map(|letter| format!("mount {letter} {store}"));
        let ours = format!("mount {} {}", self.ours, folder(Drive::Scratch));
        self.mounts
            .iter()
            .map(command)
            .chain(whole)
            .chain([ours])
            .collect()
    }
}

fn sheet_name(letter: char, index: usize) -> String {
    format!("{letter}{index}.cue")
}
