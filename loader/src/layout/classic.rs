//! The classic layout: one byte a pixel from the bottom row up, under rows of art.
//!
//! A byte is both its pixel's palette index, for `DEBUG`, and its colour, for us.

pub use pokets_formats::classic::capacity;
use pokets_formats::classic::{LONGEST_NAME, MARKER, Marker, VERSION};
use pokets_formats::rgb332::{self, byte_of, colour_of};

use super::{Contents, Drawn, Found, Layout, Manifest, Request, Warning, damaged};
use crate::draw::{banner, scale};
use crate::legacy::debug_loads;
use crate::parcel::Parcel;
use crate::picture::{MAX_SIDE, Picture, Rgb, check_size};
use crate::{Crc32, Error, Payload, Result};

pub fn draw(request: &Request) -> Result<Drawn> {
    let (name, bytes) = request.parcel.parts();
    let data = band(name, bytes, request.parcel.header.crc32);
    let art = match request.cover {
        Some(cover) => cover,
        None => &banner::above(data.len(), request.caption.title),
    };
    // A PNG is of no use to `DEBUG` at any size.
    let Some(size) = better_size(art, data.len(), !request.true_colour) else {
        return under(&data, art);
    };
    let scaled = scale::picture(size, art);
    let mut drawn = under(&data, &scaled)?;
    (drawn.warnings).extend(request.cover.map(|cover| Warning::scaled(cover, &scaled)));
    Ok(drawn)
}

/// Art is enlarged if the band would make a ribbon of it, and shrunk if that lets `DEBUG` load it.
fn better_size(art: &Picture, band: usize, for_debug: bool) -> Option<[usize; 2]> {
    /// Smaller art would show nothing.
    const LEAST_SIDE: usize = 32;
    let own = art.width.max(art.height);
    let size = |side: usize| [art.width, art.height].map(|old| (old * side / own).max(1));
    let loads = |&side: &usize| {
        let [width, height] = size(side);
        let width = width_for(band, width);
        debug_loads(width * (height + band.div_ceil(width)))
    };
    let is_ribbon = band > 2 * own * own;
    let wanted = if is_ribbon { band.isqrt() } else { own };
    let mut smaller = (LEAST_SIDE..=wanted).rev().filter(|_| for_debug);
    let side = smaller.find(loads).unwrap_or(wanted);
    (side != own).then(|| size(side))
}

pub fn find(picture: &Picture) -> Result<Option<Found<'_>>> {
    let start: Vec<u8> = bytes(picture).take(MARKER).collect();
    let Some(marker) = Marker::parse(&start) else {
        return Ok(None);
    };
    Ok(Some(Found {
        manifest: manifest(picture, marker)?,
        contents: Contents::Parcel(Box::new(move || parcel(picture, marker))),
    }))
}

pub fn band_rows(payload: &Payload, cover_width: usize) -> usize {
    let name = payload.name().unwrap_or_default().as_bytes();
    let band = band(name, payload.bytes(), payload.crc32()).len();
    band.div_ceil(width_for(band, cover_width))
}

/// The marker, the payload and its name.
fn band(name: &[u8], bytes: &[u8], crc32: Crc32) -> Vec<u8> {
    let marker = Marker {
        version: VERSION,
        length: bytes.len(),
        crc32: crc32.0,
    };
    let mut band = [&marker.to_bytes(), bytes].concat();
    // After the payload, where neither `DEBUG` nor a reader that knows of no name looks.
    if !name.is_empty() {
        band.push(name.len() as u8);
        band.extend(name);
        band.extend(marker.name_check(name));
    }
    band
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

fn manifest(picture: &Picture, marker: Marker) -> Result<Manifest> {
    let Marker {
        version,
        length,
        crc32,
    } = marker;
    // The marker has no checksum of its own, so believe its version only in our own colours.
    if version != VERSION && Layout::Classic.painted(picture) {
        return Err(Error::UnknownVersion);
    }
    if version != VERSION || length > capacity(picture.area()) {
        return Err(damaged(picture, Layout::Classic));
    }
    Ok(Manifest {
        layout: Layout::Classic,
        version,
        length,
        crc32: Crc32(crc32),
        stored: length,
        depth: 8,
        art: None,
        correction_used: None,
        disk: None,
    })
}

fn parcel(picture: &Picture, marker: Marker) -> Parcel {
    let mut bytes = bytes(picture).skip(MARKER);
    let contents: Vec<u8> = bytes.by_ref().take(marker.length).collect();
    let after: Vec<u8> = bytes.take(LONGEST_NAME).collect();
    let name = marker.name(&after).unwrap_or_default();
    Parcel::plain(name, &contents, Crc32(marker.crc32))
}
