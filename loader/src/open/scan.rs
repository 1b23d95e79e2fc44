//! Looking into one file: a picture, a ZIP of pictures, or a game as it came.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::album::{has_only_pictures, pictures_of, start_of};
use super::{Origin, Reason, Seen, Set, read_all};
use crate::cartridge::{self, Cartridge, Entry};
use crate::legacy::{PlainBmp, Script};
use crate::parallel;
use crate::{Crc32, Error, Format, Layout, Manifest, MzHeader, Payload, Picture, Reading, Result};

/// Told the share of the work that is done.
pub(super) type Progress<'a> = &'a dyn Fn(f32);

/// A finding before it is sorted into a pile.
pub(super) struct Scanned {
    pub file: String,
    pub set: Result<Set, Reason>,
    pub seen: Option<Seen>,
}

/// What is looked for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scanner {
    pub expected: Option<Crc32>,
    pub takes_games: bool,
}

/// Scans `items` on all cores, and hands on what each gives, in their order.
pub(super) fn each<T: Sync, S: Send>(
    items: &[T],
    progress: Progress,
    scan: impl Fn(&T) -> S + Sync,
    mut take: impl FnMut(&T, S),
) {
    // A few at a time, since what they give waits in memory for its turn.
    let few = 2 * parallel::cores();
    for (n, items_now) in items.chunks(few).enumerate() {
        let done = |share| (n * few) as f32 + share * items_now.len() as f32;
        let report = |share| progress(done(share) / items.len() as f32);
        report(0.0);
        let scanned = parallel::map(items_now, &report, |item, _| scan(item));
        for (item, scanned) in items_now.iter().zip(scanned) {
            take(item, scanned);
        }
    }
}

impl Scanned {
    pub fn lost(file: &str, reason: impl Into<Reason>) -> Self {
        Self {
            file: file.to_owned(),
            set: Err(reason.into()),
            seen: None,
        }
    }
}

/// A file that has been told by its first bytes.
pub(super) enum Sorted {
    /// All that it gave.
    Done(Vec<Scanned>),
    /// A ZIP, whose pictures are still to be read.
    Album(Box<Cartridge>),
}

impl Scanner {
    pub fn path(self, path: &Path) -> Sorted {
        let name = path.to_string_lossy();
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?, file)));
        match opened {
            Ok((facts, file)) => self.file(&name, facts.len(), file),
            Err(error) => Sorted::Done(vec![Scanned::lost(&name, error)]),
        }
    }

    /// `length` lets a file that is too long be refused unread. A pipe's is 0.
    pub fn file(self, name: &str, length: u64, file: impl Read) -> Sorted {
        let sorted = self.try_file(name, length, file);
        sorted.unwrap_or_else(|reason| Sorted::Done(vec![Scanned::lost(name, reason)]))
    }

    fn try_file(self, name: &str, length: u64, mut file: impl Read) -> Result<Sorted, Reason> {
        let start = start_of(&mut file, cartridge::KIND_HEADER)?;
        let whole = start.as_slice().chain(file);
        if let Some(format) = Format::detect(&start) {
            format.check_length(length)?;
            return Ok(Sorted::Done(self.picture(name, &Picture::read(whole)?)));
        }
        let unknown = Error::for_unknown(&start);
        let own_name = if name == "-" { "" } else { name };
        let payload = if cartridge::is_zip(&start) {
            cartridge::check_limits(1, length)?;
            let bytes = start_of(whole, cartridge::MAX_UNPACKED as usize + 1)?;
            cartridge::check_limits(1, bytes.len() as u64)?;
            let as_game = self
                .takes_games
                .then(|| Payload::read(own_name, &bytes[..]));
            let zip = Cartridge::from_album(bytes)?;
            match as_game {
                Some(payload) if !has_only_pictures(&zip) => payload?,
                _ if pictures_of(&zip).next().is_none() => return Err(Error::NoPictures.into()),
                _ => return Ok(Sorted::Album(Box::new(zip))),
            }
        } else if self.takes_games {
            // That it is a CD image says more than that it is too large.
            cartridge::check_kind(name, &start)?;
            Payload::read(own_name, whole)?
        } else {
            return Err(unknown.into());
        };
        match Cartridge::from_payload(&payload) {
            Err(cartridge::Error::NotAProgram) => Err(unknown.into()),
            Err(error) => Err(error.into()),
            Ok(_) => Ok(Sorted::Done(vec![Scanned {
                file: name.to_owned(),
                set: Ok(Set::whole(payload, Origin::NoPicture)),
                seen: None,
            }])),
        }
    }

    /// Hands on all that a file gives. A ZIP inside a ZIP is left shut.
    pub fn finish(
        self,
        name: &str,
        sorted: Sorted,
        progress: Progress,
        take: &mut dyn FnMut(Scanned),
    ) {
        let album = match sorted {
            Sorted::Done(all) => return all.into_iter().for_each(take),
            Sorted::Album(album) => album,
        };
        let scan = |entry: &&Entry| {
            let name = format!("{name}/{}", entry.path());
            let decode = || Ok::<_, Reason>(Picture::decode(&album.read(entry)?)?);
            match decode() {
                Ok(picture) => self.picture(&name, &picture),
                Err(reason) => vec![Scanned::lost(&name, reason)],
            }
        };
        let pictures = Vec::from_iter(pictures_of(&album));
        each(&pictures, progress, scan, |_, all| {
            all.into_iter().for_each(&mut *take)
        });
    }

    fn picture(self, name: &str, picture: &Picture) -> Vec<Scanned> {
        let script = |it: &Manifest| {
            let obstacle = Script::for_picture(picture, it.length, it.crc32).err();
            (Script::classic(it.length), obstacle)
        };
        let scan = |reading: Result<Reading>| {
            let manifest = reading.as_ref().ok().map(|it| it.manifest.clone());
            let layout = manifest.as_ref().map_or(Layout::Hidden, |it| it.layout);
            let mut seen = Seen {
                format: picture.format(),
                size: (picture.width(), picture.height()),
                capacity: layout.capacity(picture),
                script: manifest
                    .as_ref()
                    .filter(|_| layout == Layout::Classic)
                    .map(script),
                manifest,
                unmarked: None,
            };
            let set = (reading.and_then(Set::of_reading))
                .or_else(|error| self.made_for_debug(picture, error, &mut seen));
            Scanned {
                file: name.to_owned(),
                set: set.map_err(Reason::from),
                seen: Some(seen),
            }
        };
        read_all(picture).into_iter().map(scan).collect()
    }

    /// The last try for a picture that has failed with `error`: a program in its palette indices.
    fn made_for_debug(self, picture: &Picture, error: Error, seen: &mut Seen) -> Result<Set> {
        let Ok(bmp) = PlainBmp::of(picture) else {
            return Err(error);
        };
        if let Some(span) = self.expected.and_then(|crc32| bmp.find(crc32)) {
            return Ok(Set::whole(bmp.cut(span)?, Origin::Debug));
        }
        let (&Error::NothingFound(suspect), Some(&span)) = (&error, bmp.programs().first()) else {
            return Err(error);
        };
        seen.unmarked = MzHeader::parse(bmp.cut(span)?.bytes()).map(|header| (span, header));
        Err(Error::Unmarked {
            offset: span.offset,
            length: span.length,
            expected: self.expected,
            suspect,
        })
    }
}
