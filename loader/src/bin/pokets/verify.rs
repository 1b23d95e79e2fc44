//! `pokets verify`.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use pokets_loader::{Crc32, sfv};
use serde_json::json;

use crate::failure::{About, CHECK_FAILED, Failure, Outcome};
use crate::{input, paths, payload, progress, terminal};

/// Check pictures' payloads, plain files, or the entries of .sfv lists
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets verify photo.gif POKETS.BMP
  pokets verify POKETS.EXE --crc32 0x1a2b3c4d
  pokets verify --json POKETS.SFV")]
pub struct Args {
    /// Pictures, plain files and .sfv lists; - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The checksum that each payload or plain file must have
    #[arg(long, value_name = "HEX")]
    crc32: Option<Crc32>,
    /// Print the results as a JSON array
    #[arg(long)]
    json: bool,
}

/// The result for one picture, file or entry of a list.
struct Check {
    path: PathBuf,
    /// `payload`, `file` or `list`.
    kind: &'static str,
    expected: Option<Crc32>,
    /// The checksum, if the bytes could be had.
    found: Outcome<Crc32>,
}

impl Check {
    fn verdict(self) -> Outcome<Crc32> {
        match (self.found?, self.expected) {
            (found, Some(expected)) if found != expected => Err(Failure::new(format_args!(
                "CRC32 mismatch: expected {expected}, found {found}"
            ))
            .status(CHECK_FAILED)
            .remedy("Check the checksum, or get a fresh copy of the file.")),
            (found, _) => Ok(found),
        }
    }
}

/// Reports every path, and returns the worst exit status.
pub fn verify(args: &Args) -> Outcome<u8> {
    input::one_dash(args.paths.iter().map(|path| Some(&**path)))?;
    let (mut worst, mut records) = (0, Vec::new());
    for check in args
        .paths
        .iter()
        .flat_map(|path| progress::show("Checking", |_| checks(path, args.crc32)))
    {
        let (label, kind) = (paths::label(&check.path), check.kind);
        let mut record = json!({
            "path": check.path.to_string_lossy(),
            "kind": kind,
            "crc32": check.found.as_ref().ok().map(Crc32::to_string),
            "expected": check.expected.map(|crc32| crc32.to_string()),
        });
        let verdict = check.verdict();
        let status = verdict
            .as_ref()
            .map_or_else(|failure| failure.status, |_| 0);
        worst = worst.max(status);
        match verdict {
            _ if args.json => {
                record["ok"] = verdict.is_ok().into();
                record["status"] = status.into();
                record["error"] = verdict.err().map(|failure| failure.cause).into();
                records.push(record);
            }
            Ok(crc32) => terminal::say(format_args!("{label}: OK, {kind} CRC32 {crc32}"))?,
            Err(failure) => {
                terminal::say(format_args!("{label}: FAILED"))?;
                Failure {
                    file: Some(label),
                    ..failure
                }
                .report();
            }
        }
    }
    if args.json {
        terminal::say_json(&records.into())?;
    }
    Ok(worst)
}

fn checks(path: &Path, expected: Option<Crc32>) -> Vec<Check> {
    let check = |kind, found| {
        vec![Check {
            path: path.into(),
            kind,
            expected,
            found,
        }]
    };
    match input::sniff(path) {
        Err(failure) => check("file", Err(failure)),
        Ok((Some(format), reader)) => {
            let payload = input::read_picture(path, format, reader)
                .and_then(|picture| payload::find(&picture, path, expected));
            match payload {
                // A published checksum may be that of the picture file itself.
                Err(_)
                    if let Some(expected) = expected
                        && !paths::is_dash(path)
                        && checksum(path).ok() == Some(expected) =>
                {
                    check("file", Ok(expected))
                }
                payload => check("payload", payload.map(|payload| payload.crc32())),
            }
        }
        Ok((None, reader)) if expected.is_some() => {
            check("file", Crc32::of_reader(reader).about(path))
        }
        Ok((None, reader)) if paths::is_dash(path) || paths::has_extension(path, "sfv") => {
            list(path, reader).unwrap_or_else(|failure| check("list", Err(failure)))
        }
        Ok((None, reader)) => {
            let unchecked = |found| {
                Failure::new(format_args!("not a picture or an .sfv list, so there is nothing to check its CRC32 {found} against"))
                    .remedy("Add --crc32 with the checksum that it should have.")
            };
            check(
                "file",
                Crc32::of_reader(reader)
                    .about(path)
                    .and_then(|found| Err(unchecked(found))),
            )
        }
    }
}

fn list(path: &Path, reader: impl Read) -> Outcome<Vec<Check>> {
    let entries = sfv::parse(&input::text(path, reader)?);
    if !entries.iter().any(Result::is_ok) {
        let cause = entries
            .into_iter()
            .find_map(Result::err)
            .map_or("the list is empty".into(), |error| error.to_string());
        return Err(Failure::new(cause).remedy("Each line of an .sfv list is a file's name and its CRC32. For a plain file, add --crc32."));
    }
    let folder = path.parent().unwrap_or(path);
    let checks = entries.into_iter().map(|entry| match entry.about(path) {
        Ok(entry) => {
            let path = locate(folder, &entry.path);
            Check {
                found: checksum(&path),
                path,
                kind: "file",
                expected: Some(entry.crc32),
            }
        }
        Err(failure) => Check {
            path: path.into(),
            kind: "list",
            expected: None,
            found: Err(failure),
        },
    });
    Ok(checks.collect())
}

fn checksum(path: &Path) -> Outcome<Crc32> {
    // A list could name a device or a pipe, which would never end.
    if !fs::metadata(path).about(path)?.is_file() {
        return Err(Failure::new("not a regular file").remedy("Remove it from the list."));
    }
    File::open(path).and_then(Crc32::of_reader).about(path)
}

/// Finds a listed file as Windows would, ignoring case where no name matches exactly.
fn locate(folder: &Path, listed: &str) -> PathBuf {
    Path::new(listed)
        .components()
        .fold(folder.to_owned(), |folder, part| {
            let exact = folder.join(part);
            if exact.exists() {
                return exact;
            }
            let wanted = part.as_os_str().to_string_lossy().to_lowercase();
            let names = fs::read_dir(Path::new(".").join(&folder))
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.file_name());
            names
                .filter(|name| name.to_string_lossy().to_lowercase() == wanted)
                .min()
                .map_or(exact, |name| folder.join(name))
        })
}
