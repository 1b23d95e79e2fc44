//! Reading files, where `-` is standard input.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use pokets_loader::{Error, Format, Payload, Picture};

use crate::failure::{About, Failure, Outcome};
use crate::paths::{has_extension, is_dash};

/// No script comes near this.
const LONGEST_TEXT: u64 = 16 << 20;

/// Refuses to read standard input for two purposes, since the second would get nothing.
pub fn one_dash<'a>(paths: impl IntoIterator<Item = Option<&'a Path>>) -> Outcome {
    if paths
        .into_iter()
        .flatten()
        .filter(|path| is_dash(path))
        .count()
        > 1
    {
        return Err(Failure::new("standard input can be read only once")
            .remedy("Give - for one file at most."));
    }
    Ok(())
}

pub fn open(path: &Path) -> Outcome<Box<dyn Read>> {
    Ok(if is_dash(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).about(path)?)
    })
}

/// Opens a file, and says which picture format it starts like.
pub fn sniff(path: &Path) -> Outcome<(Option<Format>, impl Read + use<>)> {
    let mut reader = open(path)?;
    let start = start(path, &mut reader)?;
    Ok((Format::detect(&start), Cursor::new(start).chain(reader)))
}

pub fn picture(path: &Path) -> Outcome<Picture> {
    match sniff(path)? {
        (Some(format), reader) => {
            format.check_length(length(path)).about(path)?;
            Picture::read(reader).about(path)
        }
        (None, reader) => Err(Error::for_unknown(&start(path, reader)?)).about(path),
    }
}

/// Passes on what [`sniff`] did not know, unless it is a picture in a format that is not read.
pub fn not_a_picture<R: Read>(path: &Path, mut reader: R) -> Outcome<impl Read + use<R>> {
    let start = start(path, &mut reader)?;
    match Error::for_unknown(&start) {
        // Any bytes at all may start a .COM program.
        error @ Error::OtherFormat(_) if !has_extension(path, "com") => Err(error).about(path),
        _ => Ok(Cursor::new(start).chain(reader)),
    }
}

/// As much of a file as tells its format.
fn start(path: &Path, reader: impl Read) -> Outcome<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(32).read_to_end(&mut start).about(path)?;
    Ok(start)
}

/// A file's length, or 0 for what has none, such as a pipe.
pub fn length(path: &Path) -> u64 {
    let facts = path.metadata().ok().filter(|_| !is_dash(path));
    facts.map_or(0, |facts| facts.len())
}

pub fn payload(path: &Path, reader: impl Read) -> Outcome<Payload> {
    let name = path
        .file_name()
        .filter(|_| !is_dash(path))
        .unwrap_or_default();
    Payload::read(&name.to_string_lossy(), reader).about(path)
}

pub fn text(path: &Path, reader: impl Read) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader
        .take(LONGEST_TEXT)
        .read_to_end(&mut bytes)
        .about(path)? as u64
        == LONGEST_TEXT
    {
        return Err(Failure::new("too long for a script")
            .about(path)
            .remedy("Check that it is the right file."));
    }
    Ok(bytes)
}
