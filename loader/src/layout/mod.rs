//! Layouts: pixels to payload and back. Nothing here knows how the pixels were stored.

mod banner;
mod classic;

use std::fmt;

use crate::{Crc32, Error, Payload, Picture, Result, Suspect};

/// How a payload lies in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// One byte a pixel in a visible band below the art, exactly where DOS's `DEBUG` can reach it.
    Classic,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Classic => "classic",
        })
    }
}

/// What a picture claims to hold. Only [`extract`] finds out whether it does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Manifest {
    /// The layout whose marker was found.
    pub layout: Layout,
    /// The version of that layout.
    pub version: u8,
    /// The payload's length in bytes.
    pub length: usize,
    /// The payload's checksum.
    pub crc32: Crc32,
    /// The bytes that it takes up in the picture, after any compression.
    pub stored: usize,
    /// The bytes that a picture of this size can store in this layout.
    pub capacity: usize,
    /// The most bits that any one pixel carries.
    pub depth: u8,
}

/// Makes a picture that holds a payload. The same inputs always give the same picture.
#[must_use]
pub struct Embed<'a> {
    payload: &'a Payload,
    cover: Option<&'a Picture>,
    layout: Option<Layout>,
}

impl<'a> Embed<'a> {
    /// Starts with no cover, which gives the classic layout under a built-in banner.
    pub fn new(payload: &'a Payload) -> Self {
        Self {
            payload,
            cover: None,
            layout: None,
        }
    }

    /// Sets the picture to show.
    pub fn cover(self, cover: &'a Picture) -> Self {
        Self {
            cover: Some(cover),
            ..self
        }
    }

    /// Chooses the layout.
    pub fn layout(self, layout: Layout) -> Self {
        Self {
            layout: Some(layout),
            ..self
        }
    }

    /// Makes the picture, ready for [`Picture::encode`].
    pub fn picture(self) -> Result<Picture> {
        match self.layout {
            Some(Layout::Classic) | None => classic::embed(self.payload, self.cover),
        }
    }
}

/// Reads what `picture` claims to hold, without checking the payload.
pub fn manifest(picture: &Picture) -> Result<Manifest> {
    classic::manifest(picture)?.ok_or_else(|| nothing_found(picture))
}

/// Takes the payload out of `picture`, if it is there and its CRC32 holds.
pub fn extract(picture: &Picture) -> Result<Payload> {
    let manifest = manifest(picture)?;
    classic::extract(picture, &manifest).ok_or(Error::Damaged(Suspect::Edited))
}

fn nothing_found(picture: &Picture) -> Error {
    let own = picture.map_colours(|colour| classic::is_own_colour(colour).into());
    Error::NothingFound(match own.contains(&0) {
        _ if picture.lossy => Suspect::LossyFormat,
        true => Suspect::Ordinary,
        false => Suspect::Edited,
    })
}
