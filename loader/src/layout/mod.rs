//! Layouts: a parcel to pixels and back. No layout uses another, or knows how pixels are stored.

mod bearing;
mod classic;
mod disk;
mod framed;
mod hidden;
mod sturdy;
mod warning;

use std::{fmt, str::FromStr};

pub use bearing::Bearing;
pub use disk::{DISK_SIZES, DiskWriter};
pub use sturdy::MAX_STURDY;
pub use warning::Warning;

use crate::draw::link::Caption;
use crate::draw::palette;
use crate::frame::Axis;
use crate::parcel::{Disk, Header, Parcel, Share};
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
    /// A floppy disk of at most 1280 pixels, whose texture holds the file and survives two chats.
    /// A larger game is a set of them.
    Disk,
}

/// What a layout is asked to draw.
pub struct Request<'a> {
    pub parcel: &'a Parcel,
    pub cover: Option<&'a Picture>,
    pub caption: Caption<'a>,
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
    contents: Contents<'a>,
}

enum Contents<'a> {
    /// The rest of the work, which [`manifest`](crate::manifest) does without.
    Parcel(Box<dyn FnOnce() -> Parcel + 'a>),
    Share(Share),
}

/// What a framed layout made of a field that has its header.
pub struct Attempt {
    /// The whole field, in the order of the plane's axes.
    axes: [Axis; 2],
    /// The fewest pixels to a cell at which it can be read.
    least_pitch: f64,
    /// `None` if it is lost.
    found: Option<Found<'static>>,
}

impl Layout {
    /// How many bytes a picture of this size can store. In the hidden layout they hold the name
    /// and the payload as compressed; in the classic one they would leave no room for art.
    /// The sturdy layout scales its cover to suit, so its answer is always [`MAX_STURDY`].
    /// For a disk it is what one of this size holds, or of the nearest size that a disk can have.
    pub fn capacity(self, picture: &Picture) -> usize {
        match self {
            Self::Classic => classic::capacity(picture.area()),
            Self::Hidden => hidden::capacity(picture.area()),
            Self::Sturdy => MAX_STURDY,
            Self::Disk => {
                let size = picture.width().min(picture.height());
                DiskWriter::new(size.clamp(*DISK_SIZES.start(), *DISK_SIZES.end())).room()
            }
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

    pub(crate) fn draw(self, request: &Request) -> Result<Drawn> {
        match self {
            Self::Classic => classic::draw(request),
            Self::Hidden => hidden::draw(request),
            Self::Sturdy => Ok(sturdy::draw(request)),
            Self::Disk => unreachable!("disks are drawn as a set"),
        }
    }

    /// Whether three pixels in four have a colour that this layout writes, which helps to tell what
    /// happened to a picture.
    fn painted(self, picture: &Picture) -> bool {
        let is_own_colour = match self {
            Self::Classic => pokets_formats::rgb332::is_own_colour,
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
            Self::Disk => "disk",
        })
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut all = [Self::Disk, Self::Sturdy, Self::Hidden, Self::Classic].into_iter();
        all.find(|layout| layout.to_string() == name)
            .ok_or(Error::NotALayout)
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
    /// The bytes that it takes up in the picture, or in all of its set, after any compression.
    pub stored: usize,
    /// The most bits that any one pixel carries; 0 in a framed picture, where none has its own.
    pub depth: u8,
    /// Where the cover lies in this copy of a sturdy picture, or the label on a disk.
    pub art: Option<Rect>,
    /// How much of its error correction this copy of a framed picture has used up, in per cent.
    pub correction_used: Option<u8>,
    /// Which disk of its set this is, in the disk layout.
    pub disk: Option<Disk>,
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
            disk: None,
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
    /// The payload if its CRC32 holds, or what became of it. One disk of a set gives
    /// [`Error::TooFewDisks`]: add it to a [`Pile`](crate::Pile) with the others.
    pub payload: Result<Payload>,
    /// Only in a disk that needs others.
    pub(crate) share: Option<Share>,
}

impl Reading {
    /// Whether the picture has passed its checks: it gave its file, or is a whole disk of a set.
    pub(crate) fn is_sound(&self) -> bool {
        self.payload.is_ok() || self.share.is_some()
    }
}

/// Finds the marker of any layout. Of several framed pictures, that is the largest that has one.
pub fn find(picture: &Picture) -> Result<Found<'_>> {
    if let Some(found) = unframed(picture)? {
        return Ok(found);
    }
    let frames = framed::search(picture, |frame| frame.found.is_ok());
    let best = frames.into_iter().min_by_key(|frame| frame.found.is_err());
    best.map_or_else(|| Err(nothing(picture)), |frame| frame.found)
}

/// Finds the marker of any layout, and reads what it announces.
pub fn read(picture: &Picture) -> Result<Reading> {
    Ok(find(picture)?.read(picture))
}

/// Reads every picture that `picture` shows, row by row from its top left.
pub fn read_all(picture: &Picture) -> Vec<Result<Reading>> {
    let all = match unframed(picture).transpose() {
        Some(found) => vec![found],
        None => framed::in_reading_order(framed::search(picture, |_| false)),
    };
    if all.is_empty() {
        return vec![Err(nothing(picture))];
    }
    let read = |found: Result<Found>| Ok(found?.read(picture));
    all.into_iter().map(read).collect()
}

/// These need no search. Hidden comes first: its marker is checked, and its cover may be a picture
/// of another layout.
fn unframed(picture: &Picture) -> Result<Option<Found<'_>>> {
    match hidden::find(picture)? {
        None => classic::find(picture),
        found => Ok(found),
    }
}

impl Found<'_> {
    fn read(self, picture: &Picture) -> Reading {
        let Self { manifest, contents } = self;
        let (payload, share) = match contents {
            Contents::Parcel(parcel) => {
                let payload = parcel().unpack().ok_or_else(|| match manifest.layout {
                    Layout::Sturdy => Error::PastSaving(Harm::Worn),
                    layout => damaged(picture, layout),
                });
                (payload, None)
            }
            Contents::Share(share) => (
                Share::open(std::slice::from_ref(&share)),
                (share.disk.needed > 1).then_some(share),
            ),
        };
        Reading {
            manifest,
            payload,
            share,
        }
    }

    /// Whether it is a disk with this share.
    pub fn carries(&self, share: &Share) -> bool {
        matches!(&self.contents, Contents::Share(own) if own == share)
    }
}

/// What can be said of a picture with no marker and no frame.
fn nothing(picture: &Picture) -> Error {
    if let Some(harm) = framed::thumbnail(picture) {
        return Error::PastSaving(harm);
    }
    let was_written_by = |layout: Layout| layout.painted(picture) && is_colourful(picture);
    Error::NothingFound(if picture.cut_short {
        Some(Suspect::CutShort)
    } else {
        let is_ours = !picture.lossy
            && [Layout::Hidden, Layout::Classic]
                .into_iter()
                .any(was_written_by);
        is_ours.then_some(Suspect::Edited)
    })
}

/// A drawing in black and white, or in a few pure colours, has a layout's colours by chance.
fn is_colourful(picture: &Picture) -> bool {
    const FEWEST: usize = 9;
    let mut seen = Vec::new();
    (0..picture.area()).any(|pixel| {
        let colour = picture.colour(pixel);
        if !seen.contains(&colour) {
            seen.push(colour);
        }
        seen.len() >= FEWEST
    })
}

fn damaged(picture: &Picture, layout: Layout) -> Error {
    Error::Damaged(match layout.painted(picture) {
        _ if picture.lossy => Suspect::LossyFormat,
        true => Suspect::Edited,
        false => Suspect::Recoloured,
    })
}
