//! The classic layout: one byte a pixel from the bottom row up, under rows of art.
//!
//! A byte is both its pixel's palette index, for `DEBUG`, and its colour, for us.

use super::{Contents, Drawn, Found, Job, Layout, Manifest, Warning, damaged};
use crate::draw::banner;
use crate::draw::rgb332::{self, byte_of, colour_of};
use crate::parcel::Parcel;
use crate::picture::{MAX_SIDE, Picture, Rgb, check_size};
use crate::{Crc32, Error, MAX_PAYLOAD, Payload, Result};

/// Green then magenta: no photograph starts with those side by side.
const MAGIC: [u8; 2] = [0x1C, 0xE3];
const VERSION: u8 = 1;
/// The pixels before the payload, which `W 540` skips.
const MARKER: usize = 10;
/// The length shares a 32-bit word with the version, which lies above it.
const LENGTH_BITS: u32 = 28;

pub fn draw(job: &Job) -> Result<Drawn> {
    let (name, bytes) = job.parcel.parts();
    let data = band(name, bytes, job.parcel.header.crc32);
    match job.cover {
        Some(cover) => under(&data, cover),
        None => under(&data, &banner::above(data.len(), job.caption.title)),
    }
}

pub fn find(picture: &Picture) -> Result<Option<Found<'_>>> {
    Ok(manifest(picture)?.map(|manifest| Found {
        contents: Contents::Parcel(Box::new(move || {
            parcel(picture, manifest.length, manifest.crc32)
        })),
        manifest,
    }))
}

pub fn capacity(area: usize) -> usize {
    area.saturating_sub(MARKER).min(MAX_PAYLOAD)
}

pub fn band_rows(payload: &Payload, cover_width: usize) -> usize {
    let name = payload.name().unwrap_or_default().as_bytes();
    let band = band(name, payload.bytes(), payload.crc32()).len();
    band.div_ceil(width_for(band, cover_width))
}

/// The marker, the payload and its name.
fn band(name: &[u8], bytes: &[u8], crc32: Crc32) -> Vec<u8> {
    let length_and_version = bytes.len() as u32 | u32::from(VERSION) << LENGTH_BITS;
    let fields = [length_and_version, crc32.0].map(u32::to_le_bytes);
    let mut band = [&MAGIC, fields.as_flattened(), bytes].concat();
    // After the payload, where neither `DEBUG` nor a reader that knows of no name looks.
    if !name.is_empty() {
        band.push(name.len() as u8);
        band.extend(name);
        band.extend(name_check(name, crc32));
    }
    band
}

fn name_check(name: &[u8], payload: Crc32) -> [u8; 4] {
    (Crc32::of(name).0 ^ payload.0).to_le_bytes()
}

/// The name, unless what follows the payload is padding, art or damaged.
fn read_name(mut bytes: impl Iterator<Item = u8>, payload: Crc32) -> Option<Vec<u8>> {
    let length = bytes.next()?.into();
    let name: Vec<u8> = bytes.by_ref().take(length).collect();
    bytes.take(4).eq(name_check(&name, payload)).then_some(name)
}

/// A BMP pads its rows to a multiple of 4 bytes, and padding would land inside the program.
fn width_for(band: usize, art_width: usize) -> usize {
    art_width
        .max(band.div_ceil(MAX_SIDE - 1))
        .next_multiple_of(4)
        .min(MAX_SIDE / 4 * 4)
}

fn under(data: &[u8], art: &Picture) -> Result<Drawn> {
    let width = width_for(data.len(), art.width);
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
            *index = rgb332::dither(colours[x.min(art.width - 1)], x, y);
        }
    }
    for (row, bytes) in band.rchunks_mut(width).zip(data.chunks(width)) {
        row[..bytes.len()].copy_from_slice(bytes);
    }
    let palette: Vec<Rgb> = (0..=255).map(colour_of).collect();
    let cover = (art.width as u32, art.height as u32);
    let kept = (art.width.min(width) as u32, (height - data_rows) as u32);
    Ok(Drawn {
        picture: Picture::indexed(width, height, &palette, indices),
        warnings: Vec::from_iter((kept != cover).then_some(Warning::CoverCut { cover, kept })),
    })
}

/// The bytes of all pixels, bottom row first.
fn bytes(picture: &Picture) -> impl Iterator<Item = u8> {
    let rows = (0..picture.height).rev().map(|y| y * picture.width);
    rows.flat_map(|start| start..start + picture.width)
        .map(|pixel| byte_of(picture.colour(pixel)))
}

fn manifest(picture: &Picture) -> Result<Option<Manifest>> {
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
        art: None,
        correction_used: None,
        disk: None,
    }))
}

fn parcel(picture: &Picture, length: usize, crc32: Crc32) -> Parcel {
    let mut bytes = bytes(picture).skip(MARKER);
    let contents: Vec<u8> = bytes.by_ref().take(length).collect();
    let name = read_name(bytes, crc32).unwrap_or_default();
    Parcel::plain(&name, &contents, crc32)
}
