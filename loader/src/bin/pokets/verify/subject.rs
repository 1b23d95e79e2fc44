//! Telling what a path is to be checked as: a list, a plain file, or pictures.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use pokets_loader::cartridge::is_zip;
use pokets_loader::{Crc32, Error, Pile, Reason};

use super::Wanted;
use super::report::{Check, Kind};
use crate::failure::{About, Failure, Outcome};
use crate::{gather, input, paths, progress};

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
    // A pipe cannot be read a second time, and opening it again would wait for another writer.
    let again = || paths::is_file(path).then(|| File::open(path).ok())?;
    let mut read = |reader: &mut dyn Read| {
        progress::show("Reading", |progress| {
            pile.add_file(
                &path.to_string_lossy(),
                input::length(path),
                reader,
                progress,
            );
        });
    };
    if format.is_some() || is_zip && matches!(wanted, Wanted::Anything) {
        read(&mut reader);
    } else if may_be_list {
        return Ok(Subject::List(Box::new(reader)));
    } else {
        let check = plain_file(path, reader, wanted);
        let Some(mut zip) = again().filter(|_| is_zip && check.failure.is_some()) else {
            return Ok(Subject::File(check));
        };
        // It is not the file that is wanted, but it may have that file's disks.
        read(&mut zip);
        let has_any = !pile.sets().is_empty();
        return Ok(if has_any {
            Subject::Pictures(pile)
        } else {
            Subject::File(check)
        });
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
