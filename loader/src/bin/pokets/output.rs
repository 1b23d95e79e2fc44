//! Writing a file whole or not at all.

use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

use pokets_loader::Format;

use crate::failure::{About, Failure, Outcome};
use crate::interrupt::Deferred;
use crate::paths::{has_extension, is_dash};
use crate::terminal;

/// The format that an output's name asks for.
pub fn picture_format(path: &Path) -> Outcome<Format> {
    let lossy = [
        "jpg", "jpeg", "jpe", "jfif", "webp", "avif", "heic", "heif", "jxl",
    ];
    let cause = if is_dash(path) || has_extension(path, "gif") {
        return Ok(Format::Gif);
    } else if has_extension(path, "bmp") {
        return Ok(Format::Bmp);
    } else if lossy.iter().any(|extension| has_extension(path, extension)) {
        "this format is lossy as a rule: it changes pixels, which would destroy the payload"
    } else {
        "only GIF and BMP pictures are written"
    };
    Err(Failure::new(cause)
        .about(path)
        .remedy("End the name with .gif or .bmp."))
}

/// Writes to a path that the user gave, which may be `-`, a link, a device or a pipe.
pub fn write(path: &Path, bytes: &[u8], force: bool, summary: impl Display) -> Outcome {
    if is_dash(path) {
        if io::stdout().is_terminal() && !is_plain_text(bytes) {
            return Err(Failure::new("will not write binary data to a terminal")
                .remedy("Redirect standard output, or give -o a file's name."));
        }
        return Ok(terminal::copy(bytes)?);
    }
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => return fs::write(path, bytes).about(path),
        Ok(_) if force => replace(&fs::canonicalize(path).about(path)?, bytes, force)?,
        _ => replace(path, bytes, force)?,
    }
    Ok(terminal::say(format_args!(
        "{}: {summary}",
        path.display()
    ))?)
}

/// Creates or replaces the directory entry `path` itself, never what a link there points to.
pub fn replace(path: &Path, bytes: &[u8], force: bool) -> Outcome {
    let attempt = || -> io::Result<()> {
        let interrupt = Deferred::new();
        let mut builder = tempfile::Builder::new();
        // Made by `File::create_new`, the file gets the usual permissions, not a temporary file's.
        let mut file = builder
            .prefix(".pokets-")
            .make_in(path.parent().unwrap_or(path), |path| {
                fs::File::create_new(path)
            })?;
        file.as_file_mut().write_all(bytes)?;
        if interrupt.signal().is_some() {
            return Err(ErrorKind::Interrupted.into());
        }
        match fs::symlink_metadata(path) {
            Ok(old) if force => {
                if old.is_file() {
                    file.as_file().set_permissions(old.permissions())?;
                }
                // A crash must not leave an empty file where a good one was.
                file.as_file().sync_all()?;
                file.persist(path)?
            }
            _ => file.persist_noclobber(path)?,
        };
        Ok(())
    };
    match attempt() {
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
