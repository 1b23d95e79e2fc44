//! Writing the files that the user asked for, and saying so.

use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use pokets_loader::{Format, host};
use serde_json::json;

use crate::failure::{About, Failure, Outcome};
use crate::paths::is_dash;
use crate::terminal;

/// The format that an output's name asks for.
pub fn picture_format(path: &Path) -> Option<Format> {
    if is_dash(path) {
        return Some(Format::Gif);
    }
    Format::for_extension(path.extension()?.to_str()?)
}

/// [Saves](save) a file, and prints a line about it.
pub fn write(path: &Path, bytes: &[u8], force: bool, summary: impl Display) -> Outcome {
    save(path, bytes, force)?;
    announce(path, summary)
}

/// Writes to a path that the user gave, which may be `-`, a link, a device or a pipe.
pub fn save(path: &Path, bytes: &[u8], force: bool) -> Outcome {
    if is_dash(path) {
        if io::stdout().is_terminal() && !is_plain_text(bytes) {
            return Err(Failure::new("will not write binary data to a terminal")
                .remedy("Redirect standard output, or give -o a file's name."));
        }
        return Ok(terminal::copy(bytes)?);
    }
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => fs::write(path, bytes).about(path),
        Ok(_) if force => replace(&fs::canonicalize(path).about(path)?, bytes, force),
        _ => replace(path, bytes, force),
    }
}

/// Says what was written, unless it went to a device or a pipe, which may be standard output.
pub fn announce(path: &Path, summary: impl Display) -> Outcome {
    if !is_dash(path) && (path.is_file() || path.is_dir()) {
        terminal::say(format_args!("{}: {summary}", path.display()))?;
    }
    Ok(())
}

/// Does `work`. With `--json`, its failure is printed as an object about `path` as well.
pub fn failing_in_json<T>(
    json: bool,
    path: &Path,
    work: impl FnOnce() -> Outcome<T>,
) -> Outcome<T> {
    let outcome = work();
    if let (true, Err(failure)) = (json, &outcome) {
        terminal::say_json(
            &json!({ "path": path.to_string_lossy(), "ok": false, "error": failure.cause }),
        )?;
    }
    outcome
}

/// Refuses to put both a file and `--json` on standard output.
pub fn one_stdout(json: bool, output: Option<&Path>) -> Outcome {
    if json && output.is_some_and(is_dash) {
        return Err(Failure::new("--json and -o - both need standard output")
            .remedy("Give -o a file's name."));
    }
    Ok(())
}

/// Creates or replaces the directory entry `path` itself, never what a link there points to.
pub fn replace(path: &Path, bytes: &[u8], force: bool) -> Outcome {
    replace_all(&[(path.into(), bytes)], force)
}

/// [Replaces](replace) all of the files or none.
pub fn replace_all(files: &[(PathBuf, &[u8])], force: bool) -> Outcome {
    host::replace_all(files, force).or_else(|(path, error)| match error.kind() {
        ErrorKind::AlreadyExists => Err(Failure::new("the file already exists")
            .about(path)
            .remedy("Add --force to replace it, or give -o another name.")),
        _ => Err(error).about(path),
    })
}

fn is_plain_text(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| {
        text.chars()
            .all(|c| !c.is_control() || "\t\r\n".contains(c))
    })
}
