//! BMP with its palette indices intact.
//!
//! `image` gives indices only for uncompressed 8-bit files, and refuses OS/2 2.x headers. So a
//! paletted file's pixels are handed to it under a plain header and a grey ramp for a palette:
//! each pixel's grey level is then its index.

use std::io::{self, Cursor};

use image::codecs::bmp::{BmpDecoder, BmpEncoder};
use image::{ExtendedColorType, ImageDecoder, ImageResult};

use super::true_colour::Decoded;
use crate::picture::{Palette, Picture, Rgb, check_size};
use crate::{Format, Result};

const FILE_HEADER: usize = 14;
const OS2_V1_HEADER: usize = 12;
const PLAIN_HEADER: usize = 40;
const PLAIN_PIXELS: usize = FILE_HEADER + PLAIN_HEADER + 4 * 256;
const UNCOMPRESSED: u32 = 0;

/// The fields that all versions of the header share.
struct Header {
    pixels_at: usize,
    length: usize,
    width: u32,
    /// Negative when the top row comes first.
    height: i32,
    depth: u32,
    compression: u32,
}

impl Header {
    fn parse(file: &[u8]) -> Option<Self> {
        let word = |at: usize| {
            Some(u32::from(u16::from_le_bytes(
                *file.get(at..)?.first_chunk()?,
            )))
        };
        let dword = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
        let (pixels_at, length) = (dword(10)? as usize, dword(14)? as usize);
        let (width, height, depth, compression) = match length {
            OS2_V1_HEADER => (word(18)?, word(20)?, word(24)?, UNCOMPRESSED),
            // An OS/2 2.x header may stop after any field.
            16..20 => (dword(18)?, dword(22)?, word(28)?, UNCOMPRESSED),
            20..=124 => (dword(18)?, dword(22)?, word(28)?, dword(30)?),
            _ => return None,
        };
        Some(Self {
            pixels_at,
            length,
            width,
            height: height.cast_signed(),
            depth,
            compression,
        })
    }

    fn palette(&self, file: &[u8]) -> Option<Vec<Rgb>> {
        let entry = if self.length == OS2_V1_HEADER { 3 } else { 4 };
        let table = file.get(FILE_HEADER + self.length..self.pixels_at)?;
        Some(
            table
                .chunks_exact(entry)
                .take(256)
                .map(|bgr| [bgr[2], bgr[1], bgr[0]])
                .collect(),
        )
    }

    fn with_grey_ramp(&self, pixels: &[u8]) -> Vec<u8> {
        let one_plane_and_depth = 1 | self.depth << 16;
        let fields = [
            0, // The file's length, which readers ignore.
            0,
            PLAIN_PIXELS as u32,
            PLAIN_HEADER as u32,
            self.width,
            self.height.cast_unsigned(),
            one_plane_and_depth,
            self.compression,
        ];
        let mut file = b"BM".to_vec();
        file.extend(fields.into_iter().flat_map(u32::to_le_bytes));
        file.resize(FILE_HEADER + PLAIN_HEADER, 0);
        file.extend((0..=255).flat_map(|grey| [grey, grey, grey, 0]));
        file.extend_from_slice(pixels);
        file
    }

    fn indices(&self, pixels: &[u8]) -> ImageResult<Vec<u8>> {
        let mut decoder = BmpDecoder::new(Cursor::new(self.with_grey_ramp(pixels)))?;
        let direct = self.depth == 8 && self.compression == UNCOMPRESSED;
        decoder.set_indexed_color(direct);
        let mut samples = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut samples)?;
        Ok(if direct {
            samples
        } else {
            samples.into_iter().step_by(3).collect()
        })
    }
}

pub fn size(start: &[u8]) -> Option<(u32, u32)> {
    Header::parse(start).map(|header| (header.width, header.height.unsigned_abs()))
}

pub fn decode(file: &[u8]) -> Result<Picture> {
    let header = Header::parse(file)
        .ok_or_else(|| Format::Bmp.undecodable("unknown or incomplete header"))?;
    let (width, height) = (header.width, header.height.unsigned_abs());
    check_size(width, height)?;
    if !(1..=8).contains(&header.depth) {
        return true_colour(file);
    }
    let palette = header
        .palette(file)
        .ok_or_else(|| Format::Bmp.undecodable("the pixels are not where the header says"))?;
    let indices = header
        .indices(&file[header.pixels_at..])
        .map_err(|error| Format::Bmp.refused(error))?;
    Ok(Picture::indexed(
        width as usize,
        height as usize,
        &palette,
        indices,
    ))
}

fn true_colour(file: &[u8]) -> Result<Picture> {
    let mut decoded = Decoded::of(file, Format::Bmp)?;
    // Many programs declare an alpha channel and never fill it in.
    if let Some(rgba) = decoded.image.as_rgba8()
        && rgba.pixels().all(|pixel| pixel[3] == 0)
    {
        decoded.image = decoded.image.into_rgb8().into();
    }
    Ok(decoded.into_picture(false))
}

/// Writes the plain form: 1,078 bytes of header and palette, then uncompressed rows, bottom first.
pub fn encode((width, height): (u16, u16), palette: &Palette, indices: &[u8]) -> Result<Vec<u8>> {
    let mut file = Vec::with_capacity(PLAIN_PIXELS + indices.len());
    BmpEncoder::new(&mut file)
        .encode_with_palette(
            indices,
            width.into(),
            height.into(),
            ExtendedColorType::L8,
            Some(palette),
        )
        .map_err(io::Error::other)?;
    Ok(file)
}
