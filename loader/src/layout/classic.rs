//! The classic layout: one byte a pixel from the bottom row up, under rows of art.
//!
//! A byte is both its pixel's palette index, for `DEBUG`, and its colour, for us.

use super::{Layout, Manifest, banner, damaged};
use crate::picture::{MAX_SIDE, Picture, Rgb, check_size};
use crate::{Crc32, Error, MAX_PAYLOAD, Payload, Result};

/// Green then magenta: no photograph starts with those side by side.
const MAGIC: [u8; 2] = [0x1C, 0xE3];
const VERSION: u8 = 1;
/// The pixels before the payload, which `W 540` skips.
const MARKER: usize = 10;
/// The length shares a 32-bit word with the version, which lies above it.
const LENGTH_BITS: u32 = 28;

/// For red, green and blue: the distance between levels, the top level, and its place in a byte.
const CHANNELS: [(u32, u32, u32); 3] = [(36, 7, 5), (36, 7, 2), (84, 3, 0)];
/// The lowest level of every channel.
const FLOOR: u32 = 2;
/// Rounding thresholds are in 32nds of the distance between levels.
const HALF_WAY: u32 = 16;
const BAYER: [[u32; 4]; 4] = [
    [1, 17, 5, 21],
    [25, 9, 29, 13],
    [7, 23, 3, 19],
    [31, 15, 27, 11],
];

pub fn colour_of(byte: u8) -> Rgb {
    CHANNELS.map(|(step, top, shift)| ((u32::from(byte) >> shift & top) * step + FLOOR) as u8)
}

/// The byte for a colour. A colour of the palette gives its own byte at any threshold.
fn round(colour: Rgb, threshold: u32) -> u8 {
    let fields = colour
        .into_iter()
        .zip(CHANNELS)
        .map(|(value, (step, top, shift))| {
            let level = (u32::from(value).saturating_sub(FLOOR) + step * threshold / 32) / step;
            level.min(top) << shift
        });
    fields.sum::<u32>() as u8
}

fn byte_of(colour: Rgb) -> u8 {
    round(colour, HALF_WAY)
}

pub fn is_own_colour(colour: Rgb) -> bool {
    colour_of(byte_of(colour)) == colour
}

pub fn capacity(area: usize) -> usize {
    area.saturating_sub(MARKER).min(MAX_PAYLOAD)
}

pub fn embed(payload: &Payload, cover: Option<&Picture>) -> Result<Picture> {
    let length_and_version = payload.bytes().len() as u32 | u32::from(VERSION) << LENGTH_BITS;
    let data = [
        &MAGIC[..],
        &length_and_version.to_le_bytes(),
        &payload.crc32().0.to_le_bytes(),
        payload.bytes(),
    ]
    .concat();
    let art = match cover {
        Some(cover) => cover,
        None => &banner::above(data.len()),
    };

    // A BMP pads its rows to a multiple of 4 bytes, and padding would land inside the program.
    let least_width = data.len().div_ceil(MAX_SIDE - 1);
    let width = art
        .width
        .max(least_width)
        .next_multiple_of(4)
        .min(MAX_SIDE / 4 * 4);
    let data_rows = data.len().div_ceil(width);
    let height = (art.height + data_rows).min(MAX_SIDE);
    let mut indices = vec![0; check_size(width as u32, height as u32)?];

    let (art_rows, band) = indices.split_at_mut((height - data_rows) * width);
    for (y, (row, colours)) in art_rows
        .chunks_mut(width)
        .zip(art.to_rgb().chunks(art.width))
        .enumerate()
    {
        for (x, index) in row.iter_mut().enumerate() {
            *index = round(colours[x.min(art.width - 1)], BAYER[y % 4][x % 4]);
        }
    }
    for (row, bytes) in band.rchunks_mut(width).zip(data.chunks(width)) {
        row[..bytes.len()].copy_from_slice(bytes);
    }
    let palette: Vec<Rgb> = (0..=255).map(colour_of).collect();
    Ok(Picture::indexed(width, height, &palette, indices))
}

/// The bytes of all pixels, bottom row first.
fn bytes(picture: &Picture) -> impl Iterator<Item = u8> {
    let rows = (0..picture.height).rev().map(|y| y * picture.width);
    rows.flat_map(|start| start..start + picture.width)
        .map(|pixel| byte_of(picture.colour(pixel)))
}

pub fn manifest(picture: &Picture) -> Result<Option<Manifest>> {
    let marker: Vec<u8> = bytes(picture).take(MARKER).collect();
    let Some(([length_and_version, crc32], [])) =
        marker.strip_prefix(&MAGIC).map(<[u8]>::as_chunks)
    else {
        return Ok(None);
    };
    let word = u32::from_le_bytes(*length_and_version);
    let (version, length) = (
        (word >> LENGTH_BITS) as u8,
        (word % (1 << LENGTH_BITS)) as usize,
    );
    // The marker has no checksum of its own, so believe its version only in our own colours.
    if version != VERSION && Layout::Classic.painted(picture) {
        return Err(Error::UnknownVersion);
    }
    if version != VERSION || length > capacity(picture.area()) {
        return Err(damaged(picture, Layout::Classic));
    }
    Ok(Some(Manifest {
        layout: Layout::Classic,
        version,
        length,
        crc32: Crc32(u32::from_le_bytes(*crc32)),
        stored: length,
        depth: 8,
    }))
}

pub fn extract(picture: &Picture, manifest: &Manifest) -> Option<Payload> {
    let payload = Payload::new(
        "",
        bytes(picture).skip(MARKER).take(manifest.length).collect(),
    )
    .ok()?;
    payload.verify(manifest.crc32).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn palette_colours_are_never_dithered() {
        for byte in 0..=255 {
            for threshold in BAYER.into_iter().flatten().chain([HALF_WAY]) {
                assert_eq!(round(colour_of(byte), threshold), byte);
            }
        }
    }

    #[test]
    fn the_palette_is_3_3_2() {
        assert_eq!(
            [0, 0b0010_1011, 255].map(colour_of),
            [[2, 2, 2], [38, 74, 254], [254, 254, 254]]
        );
    }
}
