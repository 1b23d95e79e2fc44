//! Layouts: a parcel to pixels and back. No layout uses another, or knows how pixels are stored.

mod classic;
mod hidden;
mod sturdy;
mod warning;

use std::fmt;

pub use sturdy::MAX_STURDY;
pub use warning::Warning;

use crate::draw::{palette, rgb332};
use crate::parcel::{Header, Parcel};
use crate::{Crc32, Error, Harm, Payload, Picture, Result, Suspect};

/// How a payload lies in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// One byte a pixel in a visible band below the art, exactly where DOS's `DEBUG` can reach it.
    Classic,
    /// Spread unseen over a picture of the cover's size, with the file's name, and compressed.
    Hidden,
    /// A fine grain over the cover, in a frame with a title. It survives JPEG, resizing and
    /// screenshots, and stores up to [`MAX_STURDY`] bytes.
    Sturdy,
}

/// What a layout is asked to draw.
pub struct Job<'a> {
    pub parcel: &'a Parcel,
    pub cover: Option<&'a Picture>,
    pub title: &'a str,
    pub enlarge: bool,
    /// Whether the file could keep more than 256 colours.
    pub true_colour: bool,
    pub progress: &'a dyn Fn(f32),
}

pub struct Drawn {
    pub picture: Picture,
    pub warnings: Vec<Warning>,
}

pub struct Found<'a> {
    pub manifest: Manifest,
    /// The rest of the work, which [`manifest`](crate::manifest) does without.
    parcel: Box<dyn FnOnce() -> Parcel + 'a>,
}

impl Layout {
    /// Hidden comes first: its marker is checked, and its cover may be a picture of another layout.
    /// Sturdy comes last, since only it needs a search.
    const SEARCH_ORDER: [Self; 3] = [Self::Hidden, Self::Classic, Self::Sturdy];

    /// How many bytes a picture of this size can store. In the hidden layout they hold the name
    /// and the payload as compressed; in the classic one they would leave no room for art.
    /// The sturdy layout scales its cover to suit, so its answer is always [`MAX_STURDY`].
    pub fn capacity(self, picture: &Picture) -> usize {
        match self {
            Self::Classic => classic::capacity(picture.area()),
            Self::Hidden => hidden::capacity(picture.area()),
            Self::Sturdy => MAX_STURDY,
        }
    }

    /// How many rows this layout adds below a cover of this width to hold `payload`: the classic
    /// layout's band, and none in any other.
    pub fn band_rows(self, payload: &Payload, cover_width: u32) -> u32 {
        match self {
            Self::Classic => classic::band_rows(payload, cover_width as usize) as u32,
            _ => 0,
        }
    }

    pub(crate) fn draw(self, job: &Job) -> Result<Drawn> {
        match self {
            Self::Classic => classic::draw(job),
            Self::Hidden => hidden::draw(job),
            Self::Sturdy => Ok(sturdy::draw(job)),
        }
    }

    /// `None` if the picture has no marker of this layout.
    fn find(self, picture: &Picture) -> Result<Option<Found<'_>>> {
        match self {
            Self::Classic => classic::find(picture),
            Self::Hidden => hidden::find(picture),
            Self::Sturdy => sturdy::find(picture),
        }
    }

    /// Whether three pixels in four have a colour that this layout writes, which helps to tell what
    /// happened to a picture.
    fn painted(self, picture: &Picture) -> bool {
        let is_own_colour = match self {
            Self::Classic => rgb332::is_own_colour,
            Self::Hidden => palette::is_centre,
            _ => return false,
        };
        let strangers = (0..picture.area()).filter(|&pixel| !is_own_colour(picture.colour(pixel)));
        strangers.take(picture.area() / 4 + 1).count() <= picture.area() / 4
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Classic => "classic",
            Self::Hidden => "hidden",
            Self::Sturdy => "sturdy",
        })
    }
}

/// What a picture claims to hold. Only [`extract`](crate::extract) finds out whether it does.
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
    /// The most bits that any one pixel carries; 0 in the sturdy layout, where none has its own.
    pub depth: u8,
    /// Where the cover lies in this copy of a sturdy picture.
    pub art: Option<Rect>,
    /// How much of its error correction this copy of a sturdy picture has used up, in per cent.
    pub correction_used: Option<u8>,
}

impl Manifest {
    fn of(layout: Layout, version: u8, header: Header) -> Self {
        Self {
            layout,
            version,
            length: header.length,
            crc32: header.crc32,
            stored: header.body_length,
            depth: 0,
            art: None,
            correction_used: None,
        }
    }
}

/// A part of a picture, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

/// All that reading a picture found out.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reading {
    /// What the picture claims to hold.
    pub manifest: Manifest,
    /// The payload if its CRC32 holds, or what became of it.
    pub payload: Result<Payload>,
}

/// Finds the marker of any layout.
pub fn find(picture: &Picture) -> Result<Found<'_>> {
    for layout in Layout::SEARCH_ORDER {
        if let Some(found) = layout.find(picture)? {
            return Ok(found);
        }
    }
    let painted = |layout: &Layout| layout.painted(picture);
    Err(Error::NothingFound(if picture.lossy {
        Suspect::LossyFormat
    } else if Layout::SEARCH_ORDER.iter().any(painted) {
        Suspect::Edited
    } else {
        Suspect::Ordinary
    }))
}

/// Finds the marker of any layout, and reads what it announces.
pub fn read(picture: &Picture) -> Result<Reading> {
    let Found { manifest, parcel } = find(picture)?;
    let payload = parcel().unpack().ok_or_else(|| match manifest.layout {
        Layout::Sturdy => Error::PastSaving(Harm::Worn),
        layout => damaged(picture, layout),
    });
    Ok(Reading { manifest, payload })
}

fn damaged(picture: &Picture, layout: Layout) -> Error {
    Error::Damaged(match layout.painted(picture) {
        _ if picture.lossy => Suspect::LossyFormat,
        true => Suspect::Edited,
        false => Suspect::Recoloured,
    })
}
