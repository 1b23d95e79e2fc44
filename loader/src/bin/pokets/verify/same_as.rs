//! `verify --same-as`, which compares the bytes themselves: a CRC32 is easy to forge.

use std::cell::OnceCell;
use std::io::Read;
use std::path::{Path, PathBuf};

use pokets_loader::cartridge::is_packed_from;
use pokets_loader::{Error, MAX_PAYLOAD, Payload, Picture, Pile, find, read, read_all, unmarked};

use super::report::{Check, Kind};
use super::without_payload;
use crate::failure::{About, CHECK_FAILED, Failure, Outcome};
use crate::{input, paths};

/// The bytes that will do, the likelier first: what a picture holds, then the file itself, since a
/// payload may be a picture.
pub struct Original {
    label: String,
    either: Vec<Payload>,
    /// Why a picture that once held something gave nothing.
    damage: Option<Failure>,
    /// All that is compared with it, read when a disk first needs the rest of its set.
    pile: OnceCell<Pile>,
}

impl Original {
    pub fn read(path: &Path) -> Result<Self, Box<Check>> {
        Self::try_read(path)
            .map_err(|failure| Box::new(Check::failed(path, Kind::File, None, failure)))
    }

    fn try_read(path: &Path) -> Outcome<Self> {
        let (format, mut reader) = input::sniff(path)?;
        let mut start = Vec::new();
        reader
            .by_ref()
            .take(MAX_PAYLOAD as u64 + 1)
            .read_to_end(&mut start)
            .about(path)?;
        let held = format
            .and_then(|format| input::read_picture(path, format, start.chain(reader)).ok())
            .map(|picture| find(&picture, None));
        let (mut either, mut damage) = (Vec::new(), None);
        match held {
            Some(Ok(payload)) => either.push(payload),
            Some(Err(Error::NothingFound(_))) | None => {}
            Some(Err(error)) => damage = Some(error.into()),
        }
        match Payload::new("", start) {
            Ok(file) => either.push(file),
            Err(error) if either.is_empty() => return Err(error).about(path),
            Err(_) => {}
        }
        Ok(Self {
            label: paths::label(path),
            either,
            damage,
            pile: OnceCell::new(),
        })
    }

    /// Checks one of `all`.
    pub fn compare(&self, path: &Path, all: &[PathBuf]) -> Check {
        let expected = Some(self.either[0].crc32());
        let (kind, payload) = match input::sniff(path) {
            Err(failure) => (Kind::File, Err(failure)),
            Ok((None, reader)) => (Kind::File, input::payload(path, reader)),
            Ok((Some(format), reader)) => {
                match input::read_picture(path, format, reader)
                    .map(|picture| self.payload_of(&picture, all))
                {
                    Ok(Err(error)) => return without_payload(path, error, expected),
                    Ok(Ok(payload)) => (Kind::Payload, Ok(payload)),
                    Err(failure) => (Kind::Payload, Err(failure)),
                }
            }
        };
        match payload {
            Err(failure) => Check::failed(path, kind, expected, failure),
            Ok(payload)
                if self
                    .either
                    .iter()
                    .any(|original| is_packed_from(&payload, original)) =>
            {
                Check::new(path, kind, Ok(payload.crc32()), Some(payload.crc32()))
            }
            Ok(payload) => Check {
                found: Some(payload.crc32()),
                ..Check::failed(path, kind, expected, self.difference(&payload))
            },
        }
    }

    /// The original's checksum also finds its program in a picture with no marker.
    fn payload_of(&self, picture: &Picture, all: &[PathBuf]) -> Result<Payload, Error> {
        let error = match read(picture).map(|reading| (reading.manifest.crc32, reading.payload)) {
            Ok((_, Ok(payload))) => return Ok(payload),
            Ok((crc32, Err(alone @ Error::TooFewDisks { .. }))) => {
                let sets = self.pile.get_or_init(|| pile(all)).sets().iter();
                let own = sets.filter(|set| set.manifest().crc32 == crc32);
                return own.min_by_key(|set| set.missing()).ok_or(alone)?.payload();
            }
            Ok((_, Err(error))) | Err(error) => error,
        };
        match unmarked(picture, None, error) {
            Err(Error::Unmarked { .. }) => find(picture, Some(self.either[0].crc32())),
            found => found,
        }
    }

    fn difference(&self, found: &Payload) -> Failure {
        let describe = |payload: &Payload| {
            format!(
                "{} bytes with CRC32 {}",
                payload.bytes().len(),
                payload.crc32()
            )
        };
        let failure = match &self.damage {
            Some(damage) => Failure::new(format_args!(
                "cannot compare it with {}: {}",
                self.label, damage.cause
            )),
            None => Failure::new(format_args!(
                "not the same as {}: expected {}, found {}",
                self.label,
                describe(&self.either[0]),
                describe(found)
            ))
            .remedy("Embed that file again, or check that these are the right two."),
        };
        failure.status(CHECK_FAILED)
    }
}

/// What cannot be read is reported when its turn comes. A pipe could not be read twice.
fn pile(paths: &[PathBuf]) -> Pile {
    let mut pile = Pile::default();
    let files = paths
        .iter()
        .filter(|path| !paths::is_dash(path) && path.is_file());
    for picture in files.flat_map(|path| input::picture(path)) {
        for reading in read_all(&picture).into_iter().flatten() {
            let _ = pile.add(reading);
        }
    }
    pile
}
