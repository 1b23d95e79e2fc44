//! Checking a list, a line at a time.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use pokets_loader::Crc32;
use pokets_loader::sfv::{self, Listed};
use same_file::Handle;

use super::Args;
use super::report::{Check, Kind, Report};
use crate::failure::{About, CHECK_FAILED, Failure, Outcome};
use crate::sfv::{files_under, real_path};
use crate::{paths, progress};

/// A file that starts with this many lines that name nothing is no list.
const MOST_NONSENSE: usize = 10_000;
/// Summing a shorter file is over before a spinner could be set up.
const WORTH_A_SPINNER: u64 = 1 << 20;

pub fn verify(path: &Path, reader: impl Read, args: &Args, report: &mut Report) -> Outcome {
    let folder = path.parent().unwrap_or(path);
    let mut lines = sfv::locate(
        BufReader::new(reader),
        folder,
        args.encoding.unwrap_or_default(),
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

    let mut named = HashSet::new();
    for line in start.into_iter().chain(lines) {
        if let (true, Ok(listed)) = (args.complete, &line) {
            named.extend(real_path(&listed.path));
        }
        report.add(match line.about(path) {
            Ok(listed) => check(listed),
            Err(failure) => Check::failed(path, Kind::List, None, failure),
        })?;
    }
    if args.complete {
        report_the_rest(path, folder, &named, report)?;
    }
    Ok(())
}

/// Fails each file that `pokets sfv` would list for `folder`, unless it is `named` or is the list.
fn report_the_rest(
    list: &Path,
    folder: &Path,
    named: &HashSet<PathBuf>,
    report: &mut Report,
) -> Outcome {
    let itself = if paths::is_dash(list) {
        Handle::stdin()
    } else {
        Handle::from_path(list)
    };
    // A job may be writing this very report into the folder.
    let ours = [itself.ok(), Handle::stdout().ok(), Handle::stderr().ok()];
    for file in files_under(&Path::new(".").join(folder)) {
        let check = match file {
            Ok(file) if real_path(&file).is_ok_and(|real| named.contains(&real)) => continue,
            Ok(file) if Handle::from_path(&file).is_ok_and(|it| ours.contains(&Some(it))) => {
                continue;
            }
            Ok(file) => {
                let failure = Failure::new(format_args!("{} does not name it", paths::label(list)))
                    .status(CHECK_FAILED)
                    .remedy("Remove the file, or write the list again with `pokets sfv`.");
                Check::failed(
                    file.strip_prefix(".").unwrap_or(&file),
                    Kind::File,
                    None,
                    failure,
                )
            }
            Err(failure) => Check::failed(list, Kind::List, None, failure),
        };
        report.add(check)?;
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
