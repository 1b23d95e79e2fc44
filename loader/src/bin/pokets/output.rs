//! Writing a file whole or not at all.

use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use pokets_loader::Format;
use serde_json::json;
use tempfile::NamedTempFile;

use crate::failure::{About, Failure, Outcome};
use crate::interrupt::Deferred;
use crate::paths::is_dash;
use crate::terminal;

/// The format that an output's name asks for.
pub fn picture_format(path: &Path) -> Option<Format> {
    if is_dash(path) {
        return Some(Format::Gif);
    }
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "gif" => Some(Format::Gif),
        "bmp" => Some(Format::Bmp),
        "png" => Some(Format::Png),
        "jpg" | "jpeg" | "jpe" | "jfif" => Some(Format::Jpeg),
        _ => None,
    }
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

/// [Replaces](replace) all of the files or none: each is whole before any gets its name.
pub fn replace_all(files: &[(PathBuf, &[u8])], force: bool) -> Outcome {
    let interrupt = Deferred::new();
    let mut staged = Vec::new();
    for (path, bytes) in files {
        staged.push(explained(stage(path, bytes, force), path)?);
        if interrupt.signal().is_some() {
            return explained(Err(ErrorKind::Interrupted.into()), path);
        }
    }
    let mut created = Vec::new();
    for ((file, replaces), (path, _)) in staged.into_iter().zip(files) {
        let named = if replaces {
            file.persist(path)
        } else {
            file.persist_noclobber(path)
        };
        if let Err(error) = named {
            created
                .into_iter()
                .for_each(|path| drop(fs::remove_file(path)));
            return explained(Err(error.into()), path);
        }
        created.extend((!replaces).then_some(path));
    }
    Ok(())
}

/// The bytes in a temporary file beside `path`, and whether there is a file there to replace.
fn stage(path: &Path, bytes: &[u8], force: bool) -> io::Result<(NamedTempFile, bool)> {
    let old = match fs::symlink_metadata(path) {
        Ok(_) if !force => return Err(ErrorKind::AlreadyExists.into()),
        Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        old => old.ok(),
    };
    // Made by `File::create_new`, the file gets the usual permissions, not a temporary file's.
    let mut file = tempfile::Builder::new()
        .prefix(".pokets-")
        .make_in(path.parent().unwrap_or(path), |path| {
            fs::File::create_new(path)
        })?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(old) = &old {
        if old.is_file() {
            file.as_file().set_permissions(old.permissions())?;
        }
        // A crash must not leave an empty file where a good one was.
        file.as_file().sync_all()?;
    }
    Ok((file, old.is_some()))
}

fn explained<T>(result: io::Result<T>, path: &Path) -> Outcome<T> {
    match result {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err(Failure::new("the file already exists")
                .about(path)
                .remedy("Add --force to replace it, or give -o another name."))
        }
        result => result.about(path),
    }
}

fn is_plain_text(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| {
        text.chars()
            .all(|c| !c.is_control() || "\t\r\n".contains(c))
    })
}
