//! Reading one `MOUNT`, `IMGMOUNT` or `SUBST` command.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::places::{Base, Miss, Place, Places};
use super::{Drives, MOST, Medium, Mount, Sheet};
use crate::cartridge::Cartridge;
use crate::cartridge::dos_name::{file_name, split};
use crate::cartridge::role::extension;
use crate::dos::text::quote;

/// The options that are followed by a value.
const WITH_VALUE: [&str; 9] = [
    "-t",
    "-label",
    "-freesize",
    "-size",
    "-fs",
    "-usecd",
    "-ide",
    "-u",
    "-z",
];
/// Each may have to read files, so a script of nothing else must not go on for long.
const MOST_REFUSALS: usize = 10;
const MOST_IMAGES: usize = 32;

/// Whether a command's first word, as a DOS path, is one of the three.
pub fn is_mount(word: &str) -> bool {
    matches!(
        split(file_name(word)),
        ("MOUNT" | "IMGMOUNT", "" | "COM") | ("SUBST", "")
    )
}

/// A label that no shell and no `MOUNT` can take for anything else.
pub(super) fn label(text: &str) -> Option<String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " !#$&()+,-.@^_{}~".contains(c);
    let plain = String::from_iter(
        text.chars()
            .map(|c| if is_plain(c) { c } else { '_' })
            .take(32),
    );
    Some(plain.trim_start_matches(['-', ' ']).to_owned()).filter(|label| !label.is_empty())
}

/// Gathers the drives that commands ask for. As in DOSBox, the first for a letter counts.
pub struct Mounter<'a> {
    game: &'a Cartridge,
    places: OnceCell<Places<'a>>,
    pub drives: Drives,
}

/// A command's arguments.
#[derive(Default)]
struct Words<'a> {
    plain: Vec<&'a str>,
    options: HashMap<String, &'a str>,
    /// Whether a path may be one on a drive that is mounted.
    is_dos_path: bool,
}

impl<'a> Words<'a> {
    fn new(arguments: &'a str) -> Self {
        let parts = arguments.split('"').enumerate();
        let mut rest = parts.flat_map(|(index, part)| match index % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        let mut words = Self::default();
        while let Some(word) = rest.next() {
            let option = word.to_ascii_lowercase();
            if WITH_VALUE.contains(&&option[..]) {
                words
                    .options
                    .insert(option, rest.next().unwrap_or_default());
            } else if !word.starts_with('-') {
                words.plain.push(word);
            }
        }
        words
    }

    fn get(&self, option: &str) -> Option<&'a str> {
        self.options.get(option).copied()
    }

    fn kind(&self) -> String {
        self.get("-t").unwrap_or_default().to_ascii_lowercase()
    }
}

impl<'a> Mounter<'a> {
    pub fn new(game: &'a Cartridge, drives: Drives) -> Self {
        Self {
            game,
            places: OnceCell::new(),
            drives,
        }
    }

    /// Takes a command of the script or batch file `file`.
    pub fn obey(&mut self, file: &str, word: &str, arguments: &str, bases: &[Base]) {
        let mut words = Words::new(arguments);
        if word == "SUBST" {
            words.is_dos_path = true;
            words.plain.retain(|word| !word.eq_ignore_ascii_case("/d"));
        }
        // An overlay is where a shop keeps saves, which we keep anyway.
        let is_idle = words.plain.len() < 2 || words.kind() == "overlay";
        if is_idle || self.drives.refusals.len() >= MOST_REFUSALS {
            return;
        }
        let is_image = file_name(word).starts_with("IMG");
        words.is_dos_path |= is_image;
        let paths = &words.plain[1..words
            .plain
            .len()
            .min(if is_image { MOST_IMAGES } else { 2 })];
        let mut places = Vec::new();
        for path in paths {
            match self.find(path, is_image, words.is_dos_path, bases) {
                Ok(place) => places.push(place),
                Err(why) => return self.refuse(file, path, why),
            }
        }
        if let Err(why) = self.mount(&words, is_image, &places) {
            self.refuse(file, paths[0], &why);
        }
    }

    pub fn refuse(&mut self, file: &str, path: &str, why: &str) {
        if self.drives.refusals.len() < MOST_REFUSALS {
            let why = format!("{} is not mounted, as {why}", quote(path));
            self.drives.refusals.push((file.to_owned(), why));
        }
    }

    fn mount(&mut self, words: &Words, is_image: bool, places: &[Place]) -> Result<(), String> {
        let letter = match words.plain[0].to_ascii_uppercase().as_bytes() {
            [letter @ b'A'..=b'Y'] | [letter @ b'A'..=b'Y', b':'] => char::from(*letter),
            _ => return Err("its drive is not one from A: to Y:".into()),
        };
        if let Some(mounted) = self.drives.get(letter) {
            let is_another = !is_image && mounted.medium.root() != Some(places[0].dos_path);
            return (!is_another)
                .then_some(())
                .ok_or(format!("{letter}: is taken"));
        } else if letter != 'C'
            && self
                .drives
                .mounts
                .iter()
                .filter(|it| it.letter != 'C')
                .count()
                >= MOST
        {
            return Err(format!("a game has at most {MOST} drives besides C:"));
        }
        let mount = match is_image {
            true => self.images(letter, words, places)?,
            false => folder(letter, words, places[0].dos_path),
        };
        self.drives.mounts.push(mount);
        Ok(())
    }

    fn places(&self) -> &Places<'a> {
        self.places.get_or_init(|| Places::new(self.game))
    }

    fn find(
        &self,
        path: &str,
        is_image: bool,
        is_dos_path: bool,
        bases: &[Base],
    ) -> Result<Place<'a>, &'static str> {
        let on_a_drive = path
            .split_once(':')
            .filter(|_| is_dos_path)
            .and_then(|(letter, path)| {
                let root = self
                    .drives
                    .root(letter.to_ascii_uppercase().parse().ok()?)?;
                let path = path.trim_start_matches(['/', '\\']);
                self.places().find(path, &[Base::Folder(root)]).ok()
            });
        let on_c = self
            .drives
            .root('C')
            .filter(|_| is_dos_path)
            .map(Base::Folder);
        let bases = Vec::from_iter(bases.iter().copied().chain(on_c));
        match on_a_drive.map_or_else(|| self.places().find(path, &bases), Ok) {
            Ok(place) if place.file.is_some() == is_image => Ok(place),
            Err(Miss::Outside) => Err("it lies outside the game"),
            _ if is_image => Err("the game has no such file"),
            _ => Err("the game has no such folder"),
        }
    }

    fn images(&self, letter: char, words: &Words, places: &[Place]) -> Result<Mount, String> {
        let volumes = self.game.floppies().map_or(&[][..], |set| &set.volumes);
        let disk = |place: &Place| volumes.iter().find(|disk| disk.image == place.dos_path);
        if let Some(disks) = places.iter().map(disk).collect::<Option<Vec<_>>>() {
            return Ok(Mount::floppies(letter, &disks));
        }
        let path = places[0].dos_path.to_owned();
        let is_cd = matches!(&words.kind()[..], "iso" | "cdrom")
            || words
                .get("-fs")
                .is_some_and(|it| it.eq_ignore_ascii_case("iso"))
            || matches!(extension(&path), "ISO" | "CUE");
        let medium = if is_cd {
            let files = places.iter().flat_map(|place| place.file);
            let sheets = files.map(|file| Sheet::of(self.game, self.places(), file));
            Medium::CdImages(sheets.collect::<Result<_, _>>()?)
        } else if words.kind() == "floppy" || letter < 'C' {
            Medium::FloppyImage(path)
        } else {
            let size = words.get("-size").unwrap_or_default().split(',');
            let size = Vec::from_iter(size.flat_map(str::parse)).try_into().ok();
            Medium::HardDiskImage(path, size)
        };
        Ok(Mount {
            letter,
            medium,
            label: None,
        })
    }
}

fn folder(letter: char, words: &Words, path: &str) -> Mount {
    let path = path.to_owned();
    Mount {
        letter,
        medium: match &words.kind()[..] {
            "floppy" => Medium::Floppies(vec![path]),
            "cdrom" => Medium::CdFolder(path),
            _ => Medium::Folder(path, words.get("-freesize").and_then(|it| it.parse().ok())),
        },
        label: words.get("-label").and_then(label),
    }
}
