//! Checking a list, a line at a time.

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read};
use std::path::Path;

use pokets_loader::Crc32;
use pokets_loader::sfv::{self, CodePage, Listed};

use super::report::{Check, Kind, Report};
use crate::failure::{About, Failure, Outcome};
use crate::progress;

/// A file that starts with this many lines that name nothing is no list.
const MOST_NONSENSE: usize = 10_000;
/// Summing a shorter file is over before a spinner could be set up.
const WORTH_A_SPINNER: u64 = 1 << 20;

pub fn verify(
    path: &Path,
    reader: impl Read,
    code_page: Option<CodePage>,
    report: &mut Report,
) -> Outcome {
    let folder = path.parent().unwrap_or(path);
    let mut lines = sfv::locate(
        BufReader::new(reader),
        folder,
        code_page.unwrap_or_default(),
    );

    // Complaints wait for the first good line, so that a wrong file gets only one.
    let mut start = Vec::new();
    for line in lines.by_ref().take(MOST_NONSENSE) {
        start.push(line);
        if start.last().is_some_and(Result::is_ok) {
            break;
        }
    }
    if !start.last().is_some_and(Result::is_ok) {
        let cause = start
            .into_iter()
            .find_map(Result::err)
            .map_or("the list is empty".into(), |error| error.to_string());
        let failure = Failure::new(cause)
            .remedy("Each line of an .sfv list is a file's name and its CRC32. For a plain file, add --crc32.");
        return report.add(Check::failed(path, Kind::List, None, failure));
    }

    for line in start.into_iter().chain(lines) {
        report.add(match line.about(path) {
            Ok(listed) => check(listed),
            Err(failure) => Check::failed(path, Kind::List, None, failure),
        })?;
    }
    Ok(())
}

fn check(listed: Listed) -> Check {
    let path = &*listed.path;
    let sum = || File::open(path).and_then(Crc32::of_reader).about(path);
    let found = match listed.length {
        Ok(..WORTH_A_SPINNER) => sum(),
        Ok(_) => progress::show("Checking", |_| sum()),
        Err(error) if listed.needs_code_page && error.kind() == ErrorKind::NotFound => {
            Err(Failure::new(
                "no such file; its name is not UTF-8, so the list may need another --encoding",
            )
            .remedy("Give the list's code page, such as --encoding cp866 or --encoding cp1251."))
        }
        Err(error) => Err(error).about(path),
    };
    Check::new(path, Kind::File, found, Some(listed.crc32))
}
