//! Everything that can go wrong.

use std::{fmt, io};

use crate::{Crc32, Format};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation failed. The message gives the cause; the caller knows the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// The bytes start like none of the known [formats](Format).
    #[error("not a GIF, BMP, PNG, JPEG, WebP or PNM picture")]
    NotAPicture,

    /// The file is cut short, corrupt, or an unsupported kind of its format.
    #[error(
        "cannot decode this {format}, which is cut short, damaged or of a rare kind ({reason})"
    )]
    #[non_exhaustive]
    Undecodable {
        /// What the file claims to be.
        format: Format,
        /// The decoder's complaint.
        reason: String,
    },

    /// The picture has, or would have, more than [`MAX_PIXELS`](crate::MAX_PIXELS).
    #[error("{width}x{height} pixels is over the limit of 100 megapixels")]
    #[non_exhaustive]
    TooManyPixels {
        /// Width in pixels.
        width: u32,
        /// Height in pixels.
        height: u32,
    },

    /// The picture has no pixels, or not as many as its width and height say.
    #[error("the picture's pixels do not fill its width and height")]
    WrongSize,

    /// The payload is, or claims to be, longer than [`MAX_PAYLOAD`](crate::MAX_PAYLOAD).
    #[error("the payload is over the limit of 16 MiB")]
    PayloadTooLarge,

    /// The picture is too wide or too tall to be written.
    #[error("a GIF or BMP can be at most 65535 pixels wide and high")]
    SideTooLong,

    /// Only GIF and BMP are written.
    #[error("cannot write {0}, only GIF and BMP")]
    Unwritable(Format),

    /// The operation works on palette indices, and the picture has none.
    #[error("no palette indices to read: only a single-image GIF or a 256-colour BMP keeps them")]
    NoIndices,

    /// The hidden layout was asked for without a cover.
    #[error("the hidden layout needs a cover picture")]
    NoCover,

    /// The payload does not fit in the cover.
    #[error(
        "the cover is too small: this payload needs at least {}x{} pixels, and it has {}x{}",
        .needed.0, .needed.1, .cover.0, .cover.1
    )]
    #[non_exhaustive]
    CoverTooSmall {
        /// The cover's width and height.
        cover: (u32, u32),
        /// The least width and height of the same shape that would do.
        needed: (u32, u32),
    },

    /// The picture has no marker of either layout.
    #[error("nothing found in the picture: {0}")]
    NothingFound(Suspect),

    /// The picture has a marker, but what it announces did not survive.
    #[error("the payload is damaged, its CRC32 does not hold: {0}")]
    Damaged(Suspect),

    /// The picture uses a version or feature of its layout that this release does not know.
    #[error("unknown marker: a later release wrote it, or a lossy save or an edit changed it")]
    UnknownVersion,

    /// The bytes do not have the checksum that the caller expected.
    #[error("CRC32 mismatch: expected {expected}, found {found}")]
    #[non_exhaustive]
    Mismatch {
        /// What the caller asked for.
        expected: Crc32,
        /// What the bytes have.
        found: Crc32,
    },

    /// The text is not a checksum.
    #[error("a CRC32 is up to eight hex digits, with or without 0x")]
    NotACrc32,

    /// A line of a `DEBUG` script or an `.sfv` list cannot be followed.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Syntax {
        /// The line's number, from 1.
        line: usize,
        /// What is wrong with it.
        reason: String,
    },

    /// The bytes asked for are not all in the picture.
    #[error(
        "{length} bytes from offset {offset:#X} do not lie within the plain BMP's {size} bytes"
    )]
    #[non_exhaustive]
    OutOfRange {
        /// Where they were to start.
        offset: usize,
        /// How many there were to be.
        length: usize,
        /// The size of the picture as a plain BMP.
        size: usize,
    },
}

/// The likely reason that a picture gave up no payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Suspect {
    /// The file is a JPEG or a lossy WebP.
    LossyFormat,
    /// Its colours are not the ones that a layout writes.
    Recoloured,
    /// Its colours are a layout's own, but pixels have changed or moved.
    Edited,
    /// It shows no sign of ever having held a payload.
    Ordinary,
}

impl fmt::Display for Suspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LossyFormat => "it is in a lossy format (JPEG or lossy WebP), which no payload survives",
            Self::Recoloured => "its colours have changed, probably by a lossy save, a cut to fewer colours or a filter",
            Self::Edited => "its pixels were probably edited, cropped, resized, turned or corrupted",
            Self::Ordinary => "it never held a payload, or lost it to a lossy save, resizing or a cut to fewer colours",
        })
    }
}
