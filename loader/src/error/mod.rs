//! Everything that can go wrong.

pub mod diagnosis;

use std::io::{self, ErrorKind};

use crate::{Crc32, Format, NotACrc32};
use diagnosis::{CUT_SHORT, DOWNLOAD_AGAIN, Harm, Suspect};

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

    /// The file is a picture in a format that is not read, such as AVIF, HEIC or TIFF.
    #[error("this picture is in the {0} format, which cannot be read here")]
    OtherFormat(&'static str),

    /// A folder or a ZIP was opened for its pictures, and has none.
    #[error("there is no picture in it")]
    NoPictures,

    /// A [`Pile`](crate::Pile) holds as much as it may.
    #[error("the pictures hold more than 256 MiB of different games")]
    TooManyGames,

    /// The file is cut short, corrupt, or an unsupported kind of its format.
    #[error("cannot decode this {format}: {reason}")]
    #[non_exhaustive]
    Undecodable {
        /// What the file claims to be.
        format: Format,
        /// What is wrong with it.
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
    #[error("the file is over the limit of 16 MiB")]
    PayloadTooLarge,

    /// The picture is too wide or too tall to be written.
    #[error("a picture can be at most 65535 pixels wide and high")]
    SideTooLong,

    /// WebP and PNM are not written, nor JPEG from a picture whose colours must stay exact.
    #[error("cannot write this picture as {0}")]
    Unwritable(Format),

    /// The operation works on palette indices, and the picture has none.
    #[error("no palette indices to read: only a single-image GIF or a 256-colour BMP keeps them")]
    NoIndices,

    /// The hidden layout was asked for without a cover.
    #[error("the hidden layout needs a cover picture")]
    NoCover,

    /// The word names no [layout](crate::Layout).
    #[error("a layout is disk, sturdy, hidden or classic")]
    NotALayout,

    /// Even compressed, the payload is longer than [`MAX_STURDY`](crate::MAX_STURDY).
    #[error(
        "compressed, this file has {stored} bytes, and the sturdy layout holds {limit} (128 KiB)"
    )]
    #[non_exhaustive]
    OverSturdyLimit {
        /// The payload's length after compression.
        stored: usize,
        /// [`MAX_STURDY`](crate::MAX_STURDY).
        limit: usize,
    },

    /// A disk was asked for at a size that is not one of the [`DISK_SIZES`](crate::DISK_SIZES).
    #[error("a disk is from 640 to 1280 pixels wide, and cannot be {0}")]
    DiskSize(u32),

    /// The file needs more than [`MAX_DISKS`](crate::MAX_DISKS).
    #[error(
        "this needs more than 32 disks: it has {length} bytes, and does not compress to the {limit} \
         that they hold with {spare} spare"
    )]
    #[non_exhaustive]
    TooManyDisks {
        /// The file's length, with a game's files unpacked.
        length: usize,
        /// The most that it may take after compression.
        limit: usize,
        /// What that would be with the largest disks and one spare.
        usual_limit: usize,
        /// How many of the disks were to be spares.
        spare: usize,
    },

    /// One picture was asked for, but the file needs a set, which [`Embed::files`](crate::Embed::files) makes.
    #[error("this needs a set of {count} disks, and not one picture")]
    #[non_exhaustive]
    NeedsASet {
        /// How many disks, spares included.
        count: usize,
    },

    /// The disks are sound, but it takes more of their set to open the file.
    #[error("{}", too_few(.here, *.count, *.needed))]
    #[non_exhaustive]
    TooFewDisks {
        /// The numbers of those that are here.
        here: Vec<u8>,
        /// How many the set has.
        count: u8,
        /// How many it takes in all.
        needed: u8,
    },

    /// Each disk is sound, but what they unpack to is not the length or the checksum that they state.
    #[error("what is on the disks does not unpack to the file that they name")]
    UnsoundSet,

    /// Disks that have no digest are marked as one set, but contradict each other.
    #[error("these disks are marked as one set, but hold parts of different files")]
    MixedSet,

    /// The address for a label cannot be printed on one, for this reason.
    #[error("the link cannot go on a label: {0}")]
    BadLink(&'static str),

    /// The picture has no marker of any layout. There may be signs of what became of one.
    #[error("no game was found in this picture{}", .0.map_or(String::new(), |sign| format!(": {sign}")))]
    NothingFound(Option<Suspect>),

    /// The picture has no marker, but holds what looks like a DOS program, as one made for `DEBUG` does.
    ///
    /// That program's own CRC32 is withheld: given back as the check, it would pass any damage.
    #[error("{}", match .expected {
        None => format!(
            "the picture has no checksum of its own, and seems to hold a DOS program of {length} bytes at offset {offset:#X}"
        ),
        Some(expected) => format!("no program in the picture has the CRC32 {expected}"),
    })]
    #[non_exhaustive]
    Unmarked {
        /// Where it starts in the picture as a plain BMP.
        offset: usize,
        /// Its length by its own header.
        length: usize,
        /// The checksum that the caller asked for, if any.
        expected: Option<Crc32>,
        /// What may have become of a marker, if there are signs that it had one.
        suspect: Option<Suspect>,
    },

    /// The picture has a marker, but what it announces did not survive.
    #[error("the file in the picture is damaged, its CRC32 does not hold: {0}")]
    Damaged(Suspect),

    /// The picture shows a frame, but too little is left of what was in it.
    #[error("found {seen}, but {0}", seen = .0.seen())]
    PastSaving(Harm),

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
    #[error(transparent)]
    NotACrc32(#[from] NotACrc32),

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

fn too_few(here: &[u8], count: u8, needed: u8) -> String {
    let numbers = Vec::from_iter(here.iter().map(u8::to_string));
    let found = match numbers.split_last() {
        Some((last, [])) => format!("disk {last} of {count} is"),
        Some((last, rest)) => format!("disks {} and {last} of {count} are", rest.join(", ")),
        None => "none is".into(),
    };
    match usize::from(needed).saturating_sub(here.len()) {
        1 => format!("1 more disk is needed: {found} here"),
        more => format!("{more} more disks are needed: {found} here"),
    }
}

impl Error {
    /// Why a file that [`Format::detect`] does not know is refused, from its first 32 bytes.
    pub fn for_unknown(start: &[u8]) -> Self {
        crate::format::other_format(start).map_or(Self::NotAPicture, Self::OtherFormat)
    }

    /// [`Mismatch`](Self::Mismatch), if the two checksums differ.
    pub fn unless_equal(expected: Crc32, found: Crc32) -> Result<()> {
        if expected == found {
            Ok(())
        } else {
            Err(Self::Mismatch { expected, found })
        }
    }

    /// Whether the input could be read and failed a check: it holds nothing, or not the right bytes.
    pub fn is_failed_check(&self) -> bool {
        matches!(
            self,
            Self::NothingFound(_)
                | Self::Unmarked { .. }
                | Self::Damaged(_)
                | Self::PastSaving(_)
                | Self::TooFewDisks { .. }
                | Self::UnsoundSet
                | Self::MixedSet
                | Self::UnknownVersion
                | Self::Mismatch { .. }
        )
    }

    /// What a person can do about it, as a sentence.
    pub fn remedy(&self) -> Option<&'static str> {
        Some(match self {
            Self::Io(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => "Check the path.",
                ErrorKind::PermissionDenied => "Check the permissions of the file and its folder.",
                ErrorKind::IsADirectory => "Name a file, not a folder.",
                ErrorKind::StorageFull => "Free some space, or write elsewhere.",
                _ => return None,
            },
            Self::NotAPicture => "Check that it is the right file, or save it as PNG.",
            Self::NoPictures => "Check that it is the folder or the ZIP that has the disks.",
            Self::TooManyGames => "Open fewer at a time.",
            Self::OtherFormat(_) => {
                "Convert it to PNG at its full size, or open it in a viewer and take a screenshot."
            }
            Self::Undecodable { reason, .. } if reason == CUT_SHORT => DOWNLOAD_AGAIN,
            Self::Undecodable { .. } | Self::WrongSize => {
                "Get a fresh copy, or save it as PNG in a program that can open it."
            }
            Self::TooManyPixels { .. } | Self::SideTooLong => "Use a smaller picture.",
            Self::PayloadTooLarge => "A picture holds one file of at most 16,777,216 bytes.",
            Self::Unwritable(_) => {
                "Write it as GIF, BMP or PNG. Only a disk or a sturdy picture survives JPEG."
            }
            Self::NoIndices => "Use the GIF or BMP as it was published, not a copy in true colour.",
            Self::NoCover => "Choose a cover, or another layout.",
            Self::OverSturdyLimit { .. } => {
                "Use the disk layout to post it, or the hidden layout to send it as a file."
            }
            Self::DiskSize(_) => "Choose the most pixels that the site keeps, within that range.",
            Self::TooManyDisks {
                limit, usual_limit, ..
            } if limit < usual_limit => {
                "Choose larger disks or fewer spares, or use the hidden layout and send it as a file."
            }
            Self::TooManyDisks { .. } => {
                "Leave out files that the game does not need, or use the hidden layout and send it as a file."
            }
            Self::NeedsASet { .. } => "Write it as several files.",
            Self::TooFewDisks { .. } => {
                "Open it together with other disks of its set, in any order."
            }
            Self::MixedSet => "Open only disks that were posted together.",
            Self::UnsoundSet => "Ask for the disks to be made again.",
            Self::BadLink(_) => "Give a short, plain address, such as https://example.org/play.",
            Self::PastSaving(harm) => harm.remedy(),
            Self::NothingFound(None) => {
                "If it has a frame of gold squares, get a larger copy or a screenshot that shows all of it. \
                 If it has none, get the original file, since a resized or lossy copy loses its game."
            }
            Self::NothingFound(Some(suspect)) | Self::Damaged(suspect) => suspect.remedy(),
            Self::Unmarked { expected: None, .. } => {
                "Give the CRC32 that was published with the picture."
            }
            Self::Unmarked { .. } => "Check the checksum, or get the picture as it was published.",
            Self::UnknownVersion => "Update pokets, or get a fresh copy of the picture.",
            Self::Mismatch { .. } => "Check the checksum, or get a fresh copy of the file.",
            Self::NotACrc32(_) | Self::NotALayout => return None,
            Self::Syntax { .. } => "Correct or remove that line.",
            Self::OutOfRange { .. } => {
                "Check the numbers. In a script, set RBX too: it starts as the high word of the BMP's size."
            }
        })
    }
}
