//! JPEG.

use std::io;

use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

use super::true_colour::Decoded;
use crate::picture::{Picture, Rgb};
use crate::{Format, Result};

/// High, because our own save should use up little of what a picture can survive.
pub const QUALITY: u8 = 92;
const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];

pub fn decode(file: &[u8]) -> Result<Picture> {
    Ok(Picture {
        cut_short: is_cut_short(file),
        ..Decoded::of(file, Format::Jpeg)?.into_picture(true)
    })
}

/// The decoder paints what is missing grey, without a word.
pub fn is_cut_short(file: &[u8]) -> bool {
    // The segments before the pixels may hold a thumbnail, which has an end of its own.
    let mut rest = &file[2..];
    while let [0xFF, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
        && let Some(next) = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)
        && marker != 0xFF
    {
        rest = next;
    }
    !rest.windows(2).rev().any(|pair| pair == END_OF_IMAGE)
}

/// How a JPEG is saved.
#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    /// Baseline, with colour for every pixel.
    Plain,
    /// A fifth smaller for the same brightness: 4:2:0, progressive, with fitted Huffman codes.
    Tight,
}

pub fn encode(
    (width, height): (u16, u16),
    colours: &[Rgb],
    quality: u8,
    packing: Packing,
) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, quality);
    encoder.set_sampling_factor(SamplingFactor::R_4_4_4);
    if packing == Packing::Tight {
        encoder.set_sampling_factor(SamplingFactor::R_4_2_0);
        encoder.set_progressive_scans(2);
        encoder.set_optimized_huffman_tables(true);
    }
    encoder
        .encode(colours.as_flattened(), width, height, ColorType::Rgb)
        .map_err(io::Error::other)?;
    Ok(file)
}
