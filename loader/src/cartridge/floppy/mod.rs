//! The image of a FAT floppy disk, read as its files.
//!
//! A disk has no checksums, so its structure is all that can show damage, and all of that is checked.
//! Libraries for FAT read on through damage, and do not tell which bytes are in use.

mod fat;
mod geometry;
mod set;
mod slot;

use std::ops::Range;

use super::dos_name::join;
use super::entry::Source;
use super::listing::{LONGEST_PATH, Listing, is_left_out};
use super::{Cartridge, Date, Error, Result};
use crate::Payload;
use fat::Fat;
use geometry::{Geometry, SECTOR, SLOT};
pub use set::{FloppySet, Volume, is_configuration, is_on_a_floppy};
use slot::{DELETED, Kind, Slot};

/// What images are called. Inside a game, only a file with such a name is taken for one.
pub const EXTENSIONS: [&str; 5] = ["img", "ima", "vfd", "dsk", "flp"];
/// In bytes: a disk of 2.88 MB.
pub const LARGEST: u64 = 2880 << 10;

pub fn is_floppy(image: &[u8]) -> bool {
    Geometry::of(image).is_some()
}

/// What a sound disk holds.
#[derive(Default)]
pub struct Floppy {
    /// Each file, and each folder with no contents.
    pub files: Vec<(String, Option<Date>, Option<Vec<u8>>)>,
    pub label: Option<String>,
    /// What is [never packed](is_left_out), by its long name.
    pub left_out: Vec<String>,
    /// The image with nothing in it but its boot sector, its label and those files.
    pub blanked: Vec<u8>,
}

impl Floppy {
    pub fn read(image: &[u8]) -> Result<Self> {
        let geometry = Geometry::of(image).ok_or(Error::NotAProgram)?;
        if !geometry.adds_up() {
            return Err(damaged("its boot sector describes no possible disk"));
        } else if image.len() < geometry.root().end {
            return Err(damaged("it ends before its list of files does"));
        }
        let mut walk = Walk {
            image,
            geometry,
            fat: Fat::new(
                &image[SECTOR..][..geometry.fat_length()],
                geometry.clusters(),
            ),
            floppy: Self {
                blanked: vec![0; image.len()],
                ..Self::default()
            },
        };
        walk.folder("", &[geometry.root()], true)?;
        walk.finish()
    }

    /// Adds those of its files and folders that are `wanted`.
    fn list(&self, listing: &mut Listing, mut wanted: impl FnMut(&str) -> bool) -> Result<()> {
        for (path, date, contents) in self.files.iter().filter(|(path, ..)| wanted(path)) {
            let size = contents.as_ref().map_or(0, Vec::len) as u64;
            let source = contents.clone().map_or(Source::Folder, Source::Memory);
            listing.add(path, size, *date, source)?;
        }
        Ok(())
    }
}

/// A visit to every file, which copies what is in use to a blank image.
struct Walk<'a> {
    image: &'a [u8],
    geometry: Geometry,
    fat: Fat,
    floppy: Floppy,
}

impl Walk<'_> {
    fn keep(&mut self, bytes: Range<usize>) {
        self.floppy.blanked[bytes.clone()].copy_from_slice(&self.image[bytes]);
    }

    /// A folder that is not `kept` is only checked.
    fn folder(&mut self, place: &str, parts: &[Range<usize>], kept: bool) -> Result<()> {
        let image = self.image;
        let slot = |at: usize| Slot(&image[at..at + SLOT]);
        let garbled = || damaged(format!("the list of files in \"/{place}\" is garbled"));
        let mut slots = parts.iter().flat_map(|part| part.clone().step_by(SLOT));
        let mut long_name = Vec::new();
        while let Some(at) = slots.next() {
            let kind = slot(at).kind();
            if kept && kind != Kind::End {
                self.floppy.blanked[at] = DELETED;
            }
            let stays = match kind {
                Kind::End if slots.any(|at| slot(at).is_plainly_a_file()) => return Err(garbled()),
                Kind::End => break,
                Kind::LongName if slot(at).first_cluster() == 0 => {
                    long_name.push(at);
                    continue;
                }
                Kind::Deleted => false,
                Kind::Label if place.is_empty() => {
                    self.floppy.label.get_or_insert(slot(at).label());
                    true
                }
                Kind::Link if !place.is_empty() => true,
                Kind::File | Kind::Folder => {
                    let letters = long_name.iter().rev().flat_map(|&at| slot(at).letters());
                    let long = String::from_utf16_lossy(&Vec::from_iter(letters));
                    self.entry(place, slot(at), &long, kept)?
                }
                _ => return Err(garbled()),
            };
            for at in long_name.drain(..).chain([at]).filter(|_| kept && stays) {
                self.keep(at..at + SLOT);
            }
        }
        Ok(())
    }

    /// Returns whether the file or folder stays on the disk.
    fn entry(&mut self, place: &str, slot: Slot, long_name: &str, kept: bool) -> Result<bool> {
        let (name, is_folder) = (slot.name(), slot.kind() == Kind::Folder);
        let path = join(place, &name);
        let wrong = |why| damaged(format!("{path:?} {why}"));
        let chain = match slot.first_cluster() {
            0 if !is_folder => Vec::new(),
            first => self.fat.claim(first).map_err(wrong)?,
        };
        let cluster_length = self.geometry.cluster_length();
        let needed = if is_folder { 0 } else { chain.len() };
        if slot.size().div_ceil(cluster_length) != needed {
            return Err(wrong("has a length that does not match its clusters"));
        } else if path.len() > LONGEST_PATH {
            return Err(wrong("has a path that is longer than 255 bytes"));
        }
        let mut parts = Vec::from_iter(chain.iter().map(|&it| self.geometry.cluster(it)));
        if let Some(last) = parts.last_mut().filter(|_| !is_folder) {
            last.end -= needed * cluster_length - slot.size();
        }
        if parts.iter().any(|part| part.end > self.image.len()) {
            return Err(wrong("lies past the end of the image"));
        }

        let name = if long_name.is_empty() {
            &name
        } else {
            long_name
        };
        let stays = kept && !is_left_out(name);
        if stays {
            let bytes = parts.iter().flat_map(|part| &self.image[part.clone()]);
            let contents = (!is_folder).then(|| bytes.copied().collect());
            let date = slot.date().filter(|_| !is_folder);
            self.floppy.files.push((path.clone(), date, contents));
        } else {
            chain.into_iter().for_each(|cluster| self.fat.free(cluster));
            let slash = if is_folder { "/" } else { "" };
            (self.floppy.left_out).extend(kept.then(|| join(place, name) + slash));
        }
        if is_folder {
            self.folder(&path, &parts, stays)?;
        } else if stays {
            parts.into_iter().for_each(|part| self.keep(part));
        }
        Ok(stays)
    }

    fn finish(mut self) -> Result<Floppy> {
        if let lost @ 1.. = self.fat.lost() {
            return Err(damaged(format!(
                "it has clusters in use that belong to no file ({lost} in all)"
            )));
        }
        self.keep(0..SECTOR);
        let blanked = &mut self.floppy.blanked;
        for start in self.geometry.fats() {
            blanked[start..][..self.fat.bytes().len()].copy_from_slice(self.fat.bytes());
        }
        // The filler of a sector that was never written tells nothing, and a clean disk keeps its CRC32.
        let data = self.geometry.root().end;
        let sectors = blanked[data..].chunks_mut(SECTOR);
        for (new, old) in sectors.zip(self.image[data..].chunks(SECTOR)) {
            if old.iter().all(|&byte| byte == 0xF6) {
                new.copy_from_slice(old);
            }
        }
        Ok(self.floppy)
    }
}

fn damaged(why: impl Into<String>) -> Error {
    Error::BadFloppy(why.into())
}

impl Cartridge {
    pub(super) fn from_floppy(name: &str, image: &[u8]) -> Result<Self> {
        let (floppy, mut listing) = (Floppy::read(image)?, Listing::default());
        floppy.list(&mut listing, |_| true)?;
        listing.left_out.extend(floppy.left_out);
        Ok(Self {
            image: Some(image.to_vec()),
            ..Self::new(name, listing)?
        })
    }

    /// One game from the images of its floppies, or `None` if any of `images` is something else.
    pub fn from_floppies(mut images: Vec<Payload>) -> Option<Result<Self>> {
        images.sort_by_cached_key(|image| set::numbers(image.name().unwrap_or_default()));
        let name = images.first()?.name().unwrap_or_default();
        let files = (1..).zip(&images);
        let files = files.map(|(number, it)| (format!("DISK{number}.IMG"), it.bytes().to_vec()));
        (images.iter().all(|it| is_floppy(it.bytes()))).then(|| Self::from_files(name, files))
    }

    /// Its floppy images, unpacked, if it has any.
    pub(super) fn floppies(&self) -> Option<&FloppySet> {
        let refused = |error: Error| {
            Some(FloppySet {
                entries: self.entries.clone(),
                is_the_game: true,
                damage: Some(error.to_string()),
                ..FloppySet::default()
            })
        };
        let set = || FloppySet::of(self).unwrap_or_else(refused);
        self.derived.floppies.get_or_init(set).as_ref()
    }
}
