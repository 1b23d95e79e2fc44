//! Payloads for any command, with failures that say what to type next.

use std::path::Path;

use pokets_loader::{Crc32, Error, Payload};

use crate::failure::{About, Failure, Outcome};

/// The payload, if it has the checksum that the user gave, or the user gave none.
pub fn verified(payload: Payload, path: &Path, crc32: Option<Crc32>) -> Outcome<Payload> {
    match crc32 {
        Some(expected) => payload.verify(expected).about(path),
        None => Ok(payload),
    }
}

/// Why the picture at `path` gave no payload.
pub fn explain(error: Error, path: &Path) -> Failure {
    let Error::Unmarked {
        offset,
        length,
        expected: None,
        ..
    } = error
    else {
        return Failure::from(error).about(path);
    };
    let mut picture = path.to_string_lossy();
    // It would be taken for an option.
    if picture.len() > 1 && picture.starts_with('-') {
        picture.to_mut().insert_str(0, "./");
    }
    Failure::from(error).about(path).remedy(format_args!(
        "To take it out: pokets extract {} --offset {offset:#X} --length {length}",
        shell_escape::escape(picture)
    ))
}
