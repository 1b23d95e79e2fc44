//! Pictures made for DOS's `DEBUG`, which have no marker and live in their palette indices alone.
//!
//! The trick was to save the picture as a plain 8-bit BMP and have `DEBUG` write a stretch of that
//! file back out. [`PlainBmp`] is that file, whatever form the picture came in.
//!
//! ```
//! use pokets_loader::legacy::{PlainBmp, Script};
//! # use pokets_loader::{Embed, Payload};
//! # let picture = Embed::new(&Payload::new("", b"hello".to_vec())?).picture()?;
//!
//! let bmp = PlainBmp::of(&picture)?;
//! let span = bmp.span_of(&Script::parse(b"RCX\r\n5\r\nW 540\r\nQ\r\n")?);
//! assert_eq!(bmp.cut(span)?.bytes(), b"hello");
//! # Ok::<(), pokets_loader::Error>(())
//! ```

mod script;

pub use script::Script;

use pokets_formats::unmarked::{LONGEST_OVERLAY, MOST_PROGRAMS, program_length};

use crate::{Crc32, Error, Format, MAX_PAYLOAD, Payload, Picture, Result};

/// The longest file that `DEBUG` can be trusted to load: it must fit in conventional memory beside
/// DOS, its drivers and `DEBUG` itself. When it does not, `DEBUG` carries on regardless, and `W`
/// overwrites the file with rubbish.
const LONGEST_LOAD: usize = 384 << 10;

/// Whether `DEBUG` can load a plain BMP of so many pixels, with the padding of its rows.
pub(crate) fn debug_loads(pixels: usize) -> bool {
    const HEADERS: usize = 1078;
    HEADERS + pixels <= LONGEST_LOAD
}

/// A stretch of a [`PlainBmp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// Where it starts, from the start of the file.
    pub offset: usize,
    /// Its length in bytes.
    pub length: usize,
}

impl Span {
    /// Where a payload of `length` bytes lies in a picture of the classic layout.
    pub fn classic(length: usize) -> Self {
        Self {
            offset: 0x440,
            length,
        }
    }
}

/// Why a real `DEBUG` cannot take the file out of a classic picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// It is neither a GIF nor a BMP with the palette indices that were written.
    #[error("this copy has lost its indices")]
    NoIndices,
    /// It does not fit in conventional memory.
    #[error("as a BMP it is too large for DOS's memory, and DEBUG would overwrite it with rubbish")]
    TooLarge,
}

impl Script {
    /// The script with which a real `DEBUG` takes a payload of this length and checksum out of this
    /// copy of a classic picture.
    pub fn for_picture(picture: &Picture, length: usize, crc32: Crc32) -> Result<Self, Obstacle> {
        let script = Self::classic(length);
        let bmp = PlainBmp::of(picture).map_err(|_| Obstacle::NoIndices)?;
        match bmp.cut(bmp.span_of(&script)) {
            Ok(cut) if cut.crc32() != crc32 => Err(Obstacle::NoIndices),
            Ok(_) if bmp.0.len() > LONGEST_LOAD => Err(Obstacle::TooLarge),
            cut => cut.map(|_| script).map_err(|_| Obstacle::NoIndices),
        }
    }
}

/// A picture as an uncompressed 8-bit BMP file with its pixels at offset 1,078.
pub struct PlainBmp(Vec<u8>);

impl PlainBmp {
    /// Fails with [`Error::NoIndices`] unless the picture came from a GIF or a paletted BMP.
    pub fn of(picture: &Picture) -> Result<Self> {
        picture.encode(Format::Bmp).map(Self)
    }

    /// What `DEBUG` would write if it ran `script` on this file.
    pub fn span_of(&self, script: &Script) -> Span {
        script.span(self.0.len())
    }

    /// The bytes of `span`. Nothing vouches for them until they pass [`Payload::verify`].
    pub fn cut(&self, Span { offset, length }: Span) -> Result<Payload> {
        if length > MAX_PAYLOAD {
            return Err(Error::PayloadTooLarge);
        }
        let bytes = self.0.get(offset..).and_then(|rest| rest.get(..length));
        Payload::new(
            "",
            bytes
                .ok_or(Error::OutOfRange {
                    offset,
                    length,
                    size: self.0.len(),
                })?
                .to_vec(),
        )
    }

    /// The first few stretches that look like whole DOS programs, by their MZ headers.
    pub fn programs(&self) -> Vec<Span> {
        let spans = (0..self.0.len()).filter_map(|offset| {
            let rest = &self.0[offset..];
            program_length(rest, rest.len()).map(|length| Span { offset, length })
        });
        spans.take(MOST_PROGRAMS).collect()
    }

    /// The program that has this checksum, counting any data appended to it.
    pub fn find(&self, crc32: Crc32) -> Option<Span> {
        self.programs()
            .into_iter()
            .find_map(|Span { offset, length }| {
                let (program, overlay) = self.0[offset..].split_at(length);
                let mut hasher = crc32fast::Hasher::new();
                hasher.update(program);
                let longer =
                    overlay
                        .iter()
                        .take(LONGEST_OVERLAY)
                        .scan(hasher.clone(), |hasher, &byte| {
                            hasher.update(&[byte]);
                            Some(hasher.clone().finalize())
                        });
                let extra = [hasher.finalize()]
                    .into_iter()
                    .chain(longer)
                    .position(|sum| sum == crc32.0)?;
                Some(Span {
                    offset,
                    length: length + extra,
                })
            })
    }
}
