//! BMP with its palette indices intact.
//!
//! `image` gives indices only for uncompressed 8-bit files, and refuses OS/2 2.x headers. So a
//! paletted file's pixels are handed to it under a plain header and a grey ramp for a palette:
//! each pixel's grey level is then its index.

use std::io::{self, Cursor};

use image::codecs::bmp::{BmpDecoder, BmpEncoder};
use image::{ExtendedColorType, ImageDecoder, ImageResult};
use pokets_formats::bmp::{BmpHeader, FILE_HEADER, UNCOMPRESSED};

use super::true_colour::Decoded;
use crate::picture::{Palette, Picture, Rgb, check_size};
use crate::{Format, Result};

const PLAIN_HEADER: usize = 40;
const PLAIN_PIXELS: usize = FILE_HEADER + PLAIN_HEADER + 4 * 256;

fn palette(header: &BmpHeader, file: &[u8]) -> Option<Vec<Rgb>> {
    let table = file.get(header.palette_at..header.pixels_at)?;
    Some(
        table
            .chunks_exact(header.entry_length)
            .take(256)
            .map(|bgr| [bgr[2], bgr[1], bgr[0]])
            .collect(),
    )
}

fn with_grey_ramp(header: &BmpHeader, pixels: &[u8]) -> Vec<u8> {
    let one_plane_and_depth = 1 | header.depth << 16;
    let fields = [
        0, // The file's length, which readers ignore.
        0,
        PLAIN_PIXELS as u32,
        PLAIN_HEADER as u32,
        header.width,
        header.height.cast_unsigned(),
        one_plane_and_depth,
        header.compression,
    ];
    let mut file = b"BM".to_vec();
    file.extend(fields.into_iter().flat_map(u32::to_le_bytes));
    file.resize(FILE_HEADER + PLAIN_HEADER, 0);
    file.extend((0..=255).flat_map(|grey| [grey, grey, grey, 0]));
    file.extend_from_slice(pixels);
    file
}

fn indices(header: &BmpHeader, pixels: &[u8]) -> ImageResult<Vec<u8>> {
    let mut decoder = BmpDecoder::new(Cursor::new(with_grey_ramp(header, pixels)))?;
    let direct = header.depth == 8 && header.compression == UNCOMPRESSED;
    decoder.set_indexed_color(direct);
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples)?;
    Ok(if direct {
        samples
    } else {
        samples.into_iter().step_by(3).collect()
    })
}

pub fn size(start: &[u8]) -> Option<(u32, u32)> {
    BmpHeader::parse(start).map(|header| (header.width, header.height.unsigned_abs()))
}

pub fn decode(file: &[u8]) -> Result<Picture> {
    let header = BmpHeader::parse(file)
        .ok_or_else(|| Format::Bmp.undecodable("unknown or incomplete header"))?;
    let (width, height) = (header.width, header.height.unsigned_abs());
    check_size(width, height)?;
    if !(1..=8).contains(&header.depth) {
        return true_colour(file);
    }
    let palette = palette(&header, file)
        .ok_or_else(|| Format::Bmp.undecodable("the pixels are not where the header says"))?;
    let indices =
        indices(&header, &file[header.pixels_at..]).map_err(|error| Format::Bmp.refused(error))?;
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
