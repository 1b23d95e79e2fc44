//! Telling what a path is to be checked as: a list, a plain file, or pictures.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use pokets_loader::cartridge::is_zip;
use pokets_loader::{Crc32, Error, Pile, Reason, is_album};
use tempfile::NamedTempFile;

use super::Wanted;
use super::report::{Check, Kind};
use crate::failure::{About, Failure, Outcome};
use crate::{gather, input, paths, progress};

/// A longer pipe is checked as a plain file, so that it cannot fill the disk.
const LONGEST_COPY: u64 = 1 << 30;

/// What a path turns out to be.
pub enum Subject {
    List(Box<dyn Read>),
    File(Check),
    Pictures(Pile),
}

pub fn look_at(path: &Path, may_be_list: bool, wanted: &Wanted) -> Outcome<Subject> {
    let mut pile = Pile::expecting(wanted.crc32());
    if paths::is_folder(path) {
        return Ok(Subject::Pictures(gather::read(pile, &[path.into()])));
    }
    let (format, reader) = input::sniff(path)?;
    let mut reader = BufReader::new(reader);
    let is_zip = is_zip(reader.fill_buf().about(path)?);
    let is_asked = !matches!(wanted, Wanted::Anything);
    if format.is_none() && !is_zip {
        return Ok(match may_be_list {
            true => Subject::List(Box::new(reader)),
            false => Subject::File(plain_file(path, reader, wanted)),
        });
    }
    // The question may be about the file or about its game, and a pipe can be read only once.
    let copy = (is_asked && !paths::is_file(path)).then(|| copy_of(&mut reader));
    let copy = copy.transpose().about(path)?;
    let place = copy.as_ref().map_or(path, NamedTempFile::path);
    if copy.is_some() && input::length(place) == LONGEST_COPY {
        let whole = File::open(place).about(path)?.chain(reader);
        return Ok(Subject::File(plain_file(path, whole, wanted)));
    }
    if is_asked && is_zip {
        return look_at_zip(path, place, wanted);
    }
    let again = || paths::is_file(place).then(|| File::open(place).ok())?;
    match again() {
        Some(file) => add(&mut pile, path, place, file),
        None => add(&mut pile, path, place, reader),
    }

    let mut reasons = pile
        .findings()
        .iter()
        .filter_map(|it| it.set.as_ref().err());
    let is_undecoded = pile.findings()[0].seen.is_none();
    Ok(match (again(), wanted) {
        // A list's first name may start as a picture does, such as P1.
        (Some(file), _) if may_be_list && is_undecoded => Subject::List(Box::new(file)),
        (Some(file), Wanted::Anything)
            if reasons
                .clone()
                .any(|it| matches!(it, Reason::Picture(Error::NoPictures))) =>
        {
            Subject::File(plain_file(path, file, wanted))
        }
        // A published checksum may be that of the picture file itself, but it excuses no damage.
        (Some(file), &Wanted::Crc32(crc32))
            if pile.sets().iter().all(|set| set.crc32() != crc32)
                && reasons.all(Reason::is_ordinary)
                && Crc32::of_reader(&file).ok() == Some(crc32) =>
        {
            Subject::File(Check::new(path, Kind::File, Ok(crc32), Some(crc32)))
        }
        _ => Subject::Pictures(pile),
    })
}

/// Whether a question is about the ZIP `path`, which lies at `place`, or about its pictures.
fn look_at_zip(path: &Path, place: &Path, wanted: &Wanted) -> Outcome<Subject> {
    let check = plain_file(path, File::open(place).about(path)?, wanted);
    let mut pile = Pile::expecting(wanted.crc32());
    // A game's ZIP is judged as it is, whatever pictures it has.
    if is_album(place) {
        add(&mut pile, path, place, File::open(place).about(path)?);
    }
    let has_lost_game = pile.findings().iter().any(gather::is_lost_game);
    let may_hold_it = check.failure.is_some() && !pile.sets().is_empty();
    Ok(match has_lost_game || may_hold_it {
        true => Subject::Pictures(pile),
        false => Subject::File(check),
    })
}

fn add(pile: &mut Pile, path: &Path, place: &Path, reader: impl Read) {
    let (name, length) = (path.to_string_lossy(), input::length(place));
    progress::show("Reading", |progress| {
        _ = pile.add_file(&name, length, reader, progress)
    });
}

fn copy_of(pipe: &mut impl Read) -> io::Result<NamedTempFile> {
    let mut copy = NamedTempFile::new()?;
    io::copy(&mut pipe.take(LONGEST_COPY), &mut copy).map(|_| copy)
}

fn plain_file(path: &Path, reader: impl Read, wanted: &Wanted) -> Check {
    let sum = |reader| progress::show("Checking", |_| Crc32::of_reader(reader)).about(path);
    let reader: Box<dyn Read> = Box::new(reader);
    match wanted {
        Wanted::SameAs(_) => wanted.judge(path, Kind::File, input::payload(path, reader)),
        Wanted::Crc32(expected) => Check::new(path, Kind::File, sum(reader), Some(*expected)),
        Wanted::Anything => {
            let found = match input::not_a_picture(path, reader) {
                Ok(reader) => sum(Box::new(reader)),
                Err(failure) => return Check::failed(path, Kind::Payload, None, failure),
            };
            let mut check = Check::new(path, Kind::File, found, None);
            if let Some(found) = check.found {
                check.failure = Some(
                    Failure::new(format_args!(
                        "not a picture or an .sfv list, so there is nothing to check its CRC32 {found} against"
                    ))
                    .remedy("Add --crc32 with the checksum that it should have. A list under another name can be given on standard input."),
                );
            }
            check
        }
    }
}
