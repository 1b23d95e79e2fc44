//! Finding the payload, whichever way a picture holds it.

use crate::legacy::PlainBmp;
use crate::{Crc32, Error, Manifest, Payload, Picture, Reading, Result, layout};

/// Takes the payload out of `picture`, if it is there and its CRC32 holds.
pub fn extract(picture: &Picture) -> Result<Payload> {
    read(picture)?.payload
}

/// Reads what `picture` claims to hold, without unpacking it. Only [`extract`] says whether it does.
pub fn manifest(picture: &Picture) -> Result<Manifest> {
    let found = match &picture.stored {
        Some(stored) => layout::find(stored).or_else(|error| layout::find(picture).or(Err(error))),
        None => layout::find(picture),
    };
    Ok(found?.manifest)
}

/// Gives the results of both [`manifest`] and [`extract`], and searches `picture` only once.
pub fn read(picture: &Picture) -> Result<Reading> {
    let Some(stored) = &picture.stored else {
        return layout::read(picture);
    };
    // Transparency and a stale EXIF orientation hide nothing. The picture as it looks comes second,
    // for an editor that really turned the pixels, or dropped the colour of white made transparent.
    let first = layout::read(stored);
    if matches!(first, Ok(Reading { payload: Ok(_), .. })) {
        return first;
    }
    match layout::read(picture) {
        Ok(second) if second.payload.is_ok() || first.is_err() => Ok(second),
        _ => first,
    }
}

/// Like [`extract`], but the payload must have `crc32` if one is given. That checksum also finds the
/// program in a picture made for `DEBUG`, which is otherwise [`Error::Unmarked`].
pub fn find(picture: &Picture, crc32: Option<Crc32>) -> Result<Payload> {
    match (extract(picture), crc32) {
        (Ok(payload), Some(expected)) => payload.verify(expected),
        (Ok(payload), None) => Ok(payload),
        (Err(error), _) => unmarked(picture, crc32, error),
    }
}

fn unmarked(picture: &Picture, expected: Option<Crc32>, error: Error) -> Result<Payload> {
    let Ok(bmp) = PlainBmp::of(picture) else {
        return Err(error);
    };
    if let Some(span) = expected.and_then(|crc32| bmp.find(crc32)) {
        return bmp.cut(span);
    }
    match (&error, bmp.programs().first()) {
        (Error::NothingFound(_), Some(&span)) => Err(Error::Unmarked {
            offset: span.offset,
            length: span.length,
            found: bmp.cut(span)?.crc32(),
            expected,
        }),
        _ => Err(error),
    }
}
