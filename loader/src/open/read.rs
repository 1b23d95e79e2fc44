//! Reading one picture, whichever layout it has.

use crate::{Error, Manifest, Payload, Picture, Reading, Result, layout};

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
    match &picture.stored {
        Some(stored) => either(stored, picture, layout::read, worth),
        None => layout::read(picture),
    }
}

/// Reads each of the pictures that a screenshot shows, row by row from its top left.
///
/// One that is seen but cannot be read is an error in its place. The list is never empty: if nothing
/// is seen, its one entry says so. [`read`] and [`extract`] take only the largest picture.
pub fn read_all(picture: &Picture) -> Vec<Result<Reading>> {
    match &picture.stored {
        Some(stored) => either(stored, picture, layout::read_all, |all| {
            all.iter().map(worth).max().unwrap_or(0)
        }),
        None => layout::read_all(picture),
    }
}

/// Transparency and a stale EXIF orientation hide nothing. The picture as it looks comes second,
/// for an editor that really turned the pixels, or dropped the colour of white made transparent.
fn either<T>(stored: &Picture, shown: &Picture, read: fn(&Picture) -> T, worth: fn(&T) -> u8) -> T {
    let first = read(stored);
    if worth(&first) == SOUND {
        return first;
    }
    let second = read(shown);
    if worth(&second) > worth(&first) {
        second
    } else {
        first
    }
}

const SOUND: u8 = 3;

fn worth(reading: &Result<Reading>) -> u8 {
    match reading {
        Ok(reading) if reading.is_sound() => SOUND,
        Ok(_) => 2,
        Err(Error::NothingFound(_)) => 0,
        Err(_) => 1,
    }
}
