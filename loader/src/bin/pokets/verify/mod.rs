//! `pokets verify`.

mod list;
mod report;
mod same_as;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use pokets_loader::sfv::CodePage;
use pokets_loader::{Crc32, Error, Picture, Reading};

use crate::failure::{About, Failure, Outcome};
use crate::{gather, input, paths, payload, progress};
use report::{Check, Kind, Report};
use same_as::Original;

/// Check the files in pictures, plain files, or the entries of checksum lists
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets verify photo.gif POKETS.BMP
  pokets verify POKETS.EXE --crc32 0x1a2b3c4d
  pokets verify POKETS.PNG --same-as dist/POKETS.EXE
  pokets verify --quiet POKETS.SFV
  pokets verify --encoding cp866 OLD.SFV")]
pub struct Args {
    /// Pictures, plain files and .sfv lists; - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The checksum that each picture's file or plain file must have
    #[arg(long, value_name = "HEX")]
    crc32: Option<Crc32>,
    /// A file with the bytes that each must hold, or a picture that holds them
    #[arg(long, value_name = "FILE|PICTURE", conflicts_with = "crc32")]
    same_as: Option<PathBuf>,
    /// The code page of a list's names, such as cp866 or cp1251
    #[arg(long, value_name = "LABEL", value_parser = code_page)]
    encoding: Option<CodePage>,
    /// Print only failures
    #[arg(short, long)]
    quiet: bool,
    /// Print the results as a JSON array
    #[arg(long)]
    json: bool,
}

/// Reports every path, and returns the worst exit status.
pub fn verify(args: &Args) -> Outcome<u8> {
    input::one_dash(
        args.paths
            .iter()
            .chain(&args.same_as)
            .map(|path| Some(&**path)),
    )?;
    let mut report = Report::new(args.json, args.quiet);
    match args.same_as.as_deref().map(Original::read) {
        Some(Err(check)) => report.add(*check)?,
        Some(Ok(original)) => {
            for path in &args.paths {
                report.add(progress::show("Checking", |_| {
                    original.compare(path, &args.paths)
                }))?;
            }
        }
        None => {
            for path in &args.paths {
                verify_one(path, args, &mut report)?;
            }
        }
    }
    report.finish()
}

fn verify_one(path: &Path, args: &Args, report: &mut Report) -> Outcome {
    let expected = args.crc32;
    let is_list = expected.is_none() && (paths::is_dash(path) || paths::has_extension(path, "sfv"));
    let check = match input::sniff(path) {
        Err(failure) => Check::failed(path, Kind::File, expected, failure),
        Ok((None, reader)) if is_list => return list::verify(path, reader, args.encoding, report),
        Ok((None, reader)) if expected.is_some() => plain_file(path, reader, expected),
        Ok((None, reader)) => match input::not_a_picture(path, reader) {
            Ok(reader) => plain_file(path, reader, None),
            Err(failure) => Check::failed(path, Kind::Payload, None, failure),
        },
        Ok((Some(format), reader)) => {
            let decoded = progress::show("Reading", |_| input::read_picture(path, format, reader));
            // A list's first name may start as a picture does, such as P1.
            if is_list
                && decoded.is_err()
                && !paths::is_dash(path)
                && let Ok(file) = File::open(path)
            {
                return list::verify(path, file, args.encoding, report);
            }
            let checks = progress::show("Checking", |_| picture(path, decoded, expected));
            return checks.into_iter().try_for_each(|check| report.add(check));
        }
    };
    report.add(check)
}

fn plain_file(path: &Path, reader: impl Read, expected: Option<Crc32>) -> Check {
    let found = progress::show("Checking", |_| Crc32::of_reader(reader)).about(path);
    let mut check = Check::new(path, Kind::File, found, expected);
    if let (Some(found), None) = (check.found, expected) {
        check.failure = Some(
            Failure::new(format_args!(
                "not a picture or an .sfv list, so there is nothing to check its CRC32 {found} against"
            ))
            .remedy("Add --crc32 with the checksum that it should have. A list under another name can be given on standard input."),
        );
    }
    check
}

/// A check for each picture in a screenshot, or for the one that has the `expected` checksum.
fn picture(path: &Path, picture: Outcome<Picture>, expected: Option<Crc32>) -> Vec<Check> {
    let checks = match picture.map(|picture| (gather::readings(&picture), picture)) {
        Ok((Ok(all), picture)) => {
            let check = |reading| contents(path, &picture, Ok(reading), expected);
            all.into_iter().map(check).collect()
        }
        Ok((Err(error), picture)) => vec![contents(path, &picture, Err(error), expected)],
        Err(failure) => vec![Check::failed(path, Kind::Payload, expected, failure)],
    };
    let Some(crc32) = expected else {
        return checks;
    };
    let check = checks
        .into_iter()
        .min_by_key(|check| check.failure.is_some());
    // A published checksum may be that of the picture file itself.
    let is_the_file = check.as_ref().is_some_and(|check| check.failure.is_some())
        && !paths::is_dash(path)
        && path.is_file()
        && File::open(path).and_then(Crc32::of_reader).ok() == expected;
    if is_the_file {
        return vec![Check::new(path, Kind::File, Ok(crc32), expected)];
    }
    Vec::from_iter(check)
}

fn contents(
    path: &Path,
    picture: &Picture,
    reading: Result<Reading, Error>,
    expected: Option<Crc32>,
) -> Check {
    let found = match reading {
        Ok(reading) => match reading.manifest.disk {
            Some(disk) if disk.needed > 1 => {
                return Check::new(path, Kind::Disk(disk), Ok(reading.manifest.crc32), expected);
            }
            _ => reading.payload,
        },
        Err(error) => Err(error),
    };
    match found.or_else(|error| pokets_loader::unmarked(picture, expected, error)) {
        Ok(payload) => Check::new(path, Kind::Payload, Ok(payload.crc32()), expected),
        Err(error) => without_payload(path, error, expected),
    }
}

fn without_payload(path: &Path, error: Error, expected: Option<Crc32>) -> Check {
    let found = match error {
        Error::Mismatch { found, .. } | Error::Unmarked { found, .. } => Some(found),
        _ => None,
    };
    Check {
        found,
        ..Check::failed(path, Kind::Payload, expected, payload::explain(error, path))
    }
}

fn code_page(label: &str) -> Result<CodePage, &'static str> {
    CodePage::for_label(label)
        .ok_or("expected a code page that browsers know, such as cp866, cp1251 or koi8-r; UTF-16 needs no option")
}
