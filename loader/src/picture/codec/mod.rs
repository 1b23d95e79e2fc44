//! Picture files: bytes to pixels and back. Nothing here knows what the pixels carry.

mod bmp;
mod gif;
mod jpeg;
mod lzw;
mod png;
mod true_colour;

use std::io::{self, Read};

use image::ImageError;

use crate::error::diagnosis::CUT_SHORT;
use crate::picture::{MAX_PIXELS, MAX_SIDE, Picture, Pixels, check_size};
use crate::{Error, Format, Result};

const CORRUPT: &str = "its data is corrupt";
/// How much of a file is read before its size in pixels is checked.
const PREVIEW: u64 = 4 << 20;
/// The most that is kept of a file beyond what its pixels can take, and that a decoder may spend
/// on metadata such as a compressed colour profile.
const METADATA: u64 = 32 << 20;
/// Room for the largest picture at 16-bit RGBA, and its metadata.
const MAX_FILE: u64 = 9 * MAX_PIXELS as u64;

impl Picture {
    /// Decodes a picture file, telling its [`Format`] from its content.
    ///
    /// An animation gives its first frame, and a photograph is turned by its EXIF orientation.
    pub fn decode(file: &[u8]) -> Result<Self> {
        let (format, _) = admit(file)?;
        let picture = match format {
            Format::Gif => gif::decode(file),
            Format::Bmp => bmp::decode(file),
            Format::Png => png::decode(file),
            Format::Jpeg => jpeg::decode(file),
            Format::WebP | Format::Pnm => true_colour::decode(file, format),
        };
        let picture = picture.map_err(|error| match error {
            Error::Undecodable { .. } if format.lacks_its_end(file) => {
                format.undecodable(CUT_SHORT)
            }
            error => error,
        })?;
        Ok(Self {
            format: Some(format),
            ..picture
        })
    }

    /// Like [`decode`](Self::decode), but refuses an oversized picture before reading all of it,
    /// and keeps no more of the file than a picture of its size can need.
    pub fn read(mut reader: impl Read) -> Result<Self> {
        // Untouched capacity costs nothing, and saves copying as the buffer grows.
        let mut file = Vec::with_capacity(PREVIEW as usize);
        if reader.by_ref().take(PREVIEW).read_to_end(&mut file)? as u64 == PREVIEW {
            let (format, area) = admit(&file)?;
            let needed = METADATA + area as u64 * format.most_bytes_a_pixel();
            let mut rest = reader.take(MAX_FILE + 1 - PREVIEW);
            rest.by_ref().take(needed).read_to_end(&mut file)?;
            // What is left can only be later frames, or no part of the picture.
            format.check_length(file.len() as u64 + io::copy(&mut rest, &mut io::sink())?)?;
        }
        Self::decode(&file)
    }

    /// Writes a GIF, a plain 8-bit BMP or a PNG with the picture's own palette and indices.
    ///
    /// A picture in true colour can be written as PNG or JPEG.
    pub fn encode(&self, format: Format) -> Result<Vec<u8>> {
        if self.width.max(self.height) > MAX_SIDE {
            return Err(Error::SideTooLong);
        }
        let size = (self.width as u16, self.height as u16);
        match (format, &self.pixels) {
            (
                Format::Gif,
                Pixels::Indexed {
                    palette,
                    indices,
                    transparent,
                },
            ) => gif::encode(size, palette, indices, *transparent),
            (
                Format::Bmp,
                Pixels::Indexed {
                    palette, indices, ..
                },
            ) => bmp::encode(size, palette, indices),
            (Format::Gif | Format::Bmp, Pixels::Direct(_)) => Err(Error::NoIndices),
            (Format::Png, pixels) => png::encode(size, pixels),
            (Format::Jpeg, Pixels::Direct(colours)) => {
                jpeg::encode(size, colours, jpeg::QUALITY, jpeg::Packing::Plain)
            }
            (Format::Jpeg | Format::WebP | Format::Pnm, _) => Err(Error::Unwritable(format)),
        }
    }

    /// A JPEG such as others save, of a picture that is small enough to be one.
    pub(crate) fn jpeg(&self, quality: u8) -> Result<Vec<u8>> {
        jpeg::encode(
            (self.width as u16, self.height as u16),
            &self.to_rgb(),
            quality,
            jpeg::Packing::Tight,
        )
    }
}

impl Format {
    /// Refuses a file of `length` bytes that is too long to be a picture, so that it need not be read.
    pub fn check_length(self, length: u64) -> Result<()> {
        if length > MAX_FILE {
            return Err(self.undecodable("the file is longer than any picture of 100 megapixels"));
        }
        Ok(())
    }

    fn most_bytes_a_pixel(self) -> u64 {
        match self {
            // A code of 12 bits for each.
            Self::Gif => 2,
            Self::Bmp | Self::Png | Self::Jpeg | Self::WebP => 9,
            // Three numbers in padded decimal.
            Self::Pnm => 24,
        }
    }

    /// Decoders tell a file that is cut short from a corrupt one only now and then.
    fn lacks_its_end(self, file: &[u8]) -> bool {
        let states_more = |at: usize, besides: u64| {
            let length = file.get(at..).and_then(<[u8]>::first_chunk);
            length.is_none_or(|&bytes| {
                u64::from(u32::from_le_bytes(bytes)) + besides > file.len() as u64
            })
        };
        match self {
            Self::Gif => !file.ends_with(b"\0;"),
            Self::Png => !file.windows(4).rev().any(|name| name == b"IEND"),
            Self::Jpeg => jpeg::is_cut_short(file),
            Self::Bmp => states_more(2, 0),
            Self::WebP => states_more(4, 8),
            Self::Pnm => false,
        }
    }

    fn undecodable(self, reason: &str) -> Error {
        Error::Undecodable {
            format: self,
            reason: reason.into(),
        }
    }

    /// The decoders' own messages can hold Rust values, which tell a reader nothing.
    fn refused(self, error: ImageError) -> Error {
        self.undecodable(match error {
            ImageError::IoError(_) => CUT_SHORT,
            ImageError::Unsupported(_) => "it uses a feature that is not supported",
            ImageError::Limits(_) => "it asks for too much memory",
            _ => CORRUPT,
        })
    }
}

/// The format, and the number of pixels if the start of the file tells it, else 0. A picture that is
/// plainly too large is refused.
fn admit(start: &[u8]) -> Result<(Format, usize)> {
    let format = Format::detect(start).ok_or_else(|| Error::for_unknown(start))?;
    let size = match format {
        Format::Gif => gif::size(start),
        Format::Bmp => bmp::size(start),
        Format::Png | Format::Jpeg | Format::WebP | Format::Pnm => true_colour::size(start),
    };
    Ok((
        format,
        size.map_or(Ok(0), |(width, height)| check_size(width, height))?,
    ))
}
