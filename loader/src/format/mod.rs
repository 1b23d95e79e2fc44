//! Picture files: bytes to pixels and back. Nothing here knows what the pixels carry.

mod bmp;
mod gif;
mod lzw;
mod true_colour;

use std::{fmt, io::Read};

use image::ImageFormat;

use crate::picture::{MAX_PIXELS, MAX_SIDE, Picture, Pixels, check_size};
use crate::{Error, Result};

/// How much of a file is read before its size in pixels is checked.
const PREVIEW: u64 = 4 << 20;
/// Room for the largest picture at 16-bit RGBA, and its metadata.
const MAX_FILE: u64 = 9 * MAX_PIXELS as u64;

/// A picture file format. All are read; [`Gif`](Self::Gif) and [`Bmp`](Self::Bmp) are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// GIF87a and GIF89a.
    Gif,
    /// Windows and OS/2 bitmaps.
    Bmp,
    /// PNG of any colour type and depth.
    Png,
    /// Baseline and progressive JPEG.
    Jpeg,
    /// Lossless and lossy WebP.
    WebP,
    /// Netpbm's PBM, PGM, PPM and PAM.
    Pnm,
}

impl Format {
    /// Tells the format from a file's first bytes; 32 are enough.
    pub fn detect(start: &[u8]) -> Option<Self> {
        // Two letters are too weak a signature: text can start with "BM" or "P1" as well.
        match image::guess_format(start).ok()? {
            ImageFormat::Gif => Some(Self::Gif),
            ImageFormat::Bmp if start.get(15..18)? == [0; 3] => Some(Self::Bmp),
            ImageFormat::Png => Some(Self::Png),
            ImageFormat::Jpeg => Some(Self::Jpeg),
            ImageFormat::WebP => Some(Self::WebP),
            ImageFormat::Pnm if is_pnm_header(&start[2..]) => Some(Self::Pnm),
            _ => None,
        }
    }

    fn undecodable(self, reason: impl fmt::Display) -> Error {
        Error::Undecodable {
            format: self,
            reason: reason.to_string(),
        }
    }
}

/// After the signature comes white space, then a width, a comment or PAM's first keyword.
fn is_pnm_header(rest: &[u8]) -> bool {
    let field = rest.trim_ascii_start();
    field.len() < rest.len()
        && (matches!(field, [b'0'..=b'9' | b'#', ..]) || field.starts_with(b"WIDTH"))
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gif => "GIF",
            Self::Bmp => "BMP",
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::WebP => "WebP",
            Self::Pnm => "PNM",
        })
    }
}

/// Tells the format from the start of a file, and refuses a picture that is plainly too large.
fn admit(start: &[u8]) -> Result<Format> {
    let format = Format::detect(start).ok_or(Error::NotAPicture)?;
    let size = match format {
        Format::Gif => gif::size(start).ok(),
        Format::Bmp => bmp::size(start),
        _ => true_colour::size(start),
    };
    if let Some((width, height)) = size {
        check_size(width, height)?;
    }
    Ok(format)
}

pub fn read(mut reader: impl Read) -> Result<Picture> {
    // Untouched capacity costs nothing, and saves copying as the buffer grows.
    let mut file = Vec::with_capacity(PREVIEW as usize);
    if reader.by_ref().take(PREVIEW).read_to_end(&mut file)? as u64 == PREVIEW {
        let format = admit(&file)?;
        if reader.take(MAX_FILE).read_to_end(&mut file)? as u64 == MAX_FILE {
            return Err(format.undecodable("the file is longer than any picture of 100 megapixels"));
        }
    }
    decode(&file)
}

pub fn decode(file: &[u8]) -> Result<Picture> {
    let format = admit(file)?;
    let picture = match format {
        Format::Gif => gif::decode(file),
        Format::Bmp => bmp::decode(file),
        _ => true_colour::decode(file, format),
    }?;
    Ok(Picture {
        format: Some(format),
        ..picture
    })
}

pub fn encode(picture: &Picture, format: Format) -> Result<Vec<u8>> {
    let Pixels::Indexed {
        palette,
        indices,
        transparent,
    } = &picture.pixels
    else {
        return Err(Error::NoIndices);
    };
    if picture.width.max(picture.height) > MAX_SIDE {
        return Err(Error::SideTooLong);
    }
    let size = (picture.width as u16, picture.height as u16);
    match format {
        Format::Gif => gif::encode(size, palette, indices, *transparent),
        Format::Bmp => bmp::encode(size, palette, indices),
        other => Err(Error::Unwritable(other)),
    }
}
