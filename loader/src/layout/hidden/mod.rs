//! The hidden layout: the payload lies in the choice among colours that look alike.
//!
//! [`pokets_formats::hidden`] defines how pixels spell a [`Parcel`]. To write it, [`palette`] fits 256 colours to the
//! cover, [`options`] lists the few that could stand in for each pixel, and [`trellis`] picks those
//! that spell the payload with the least error.

mod options;
mod outlook;
mod trellis;

pub use pokets_formats::hidden::capacity;
use pokets_formats::hidden::{HEADER_COLUMNS, LANES, Stretch, label};

use super::{Contents, Drawn, Found, Layout, Manifest, Request, Warning, damaged};
use crate::draw::{palette, scale};
use crate::parcel::{self, Header, Parcel, Parsed};
use crate::picture::{Picture, Pixels, check_size};
use crate::{Error, Result};
use options::Options;

pub fn draw(request: &Request) -> Result<Drawn> {
    let cover = request.cover.ok_or(Error::NoCover)?;
    let larger = larger_if_needed(cover, request.parcel.body.len())?;
    Ok(Drawn {
        picture: hide(
            request.parcel,
            larger.as_ref().unwrap_or(cover),
            request.progress,
        ),
        warnings: Vec::from_iter(larger.map(|larger| Warning::scaled(cover, &larger))),
    })
}

pub fn find(picture: &Picture) -> Result<Option<Found<'_>>> {
    Ok(read_header(picture)?.map(|(header, body)| Found {
        manifest: Manifest {
            depth: body.depth().max(1) as u8,
            ..Manifest::of(Layout::Hidden, parcel::VERSION, header)
        },
        contents: Contents::Parcel(Box::new(move || {
            let body = read_body(picture, body);
            Parcel { header, body }
        })),
    }))
}

/// The cover scaled up, if it has no room for a body of so many bytes as it is.
fn larger_if_needed(cover: &Picture, bytes: usize) -> Result<Option<Picture>> {
    if Stretch::body(cover.area(), bytes).is_some() {
        return Ok(None);
    }
    // At two bits a pixel the payload does not show.
    let columns = HEADER_COLUMNS + (8 * bytes).div_ceil(2 * LANES);
    let (width, height) = scale::size_with_area(cover, LANES * columns);
    check_size(width, height)?;
    Ok(Some(scale::picture(
        [width as usize, height as usize],
        cover,
    )))
}

fn hide(Parcel { header, body }: &Parcel, cover: &Picture, progress: &dyn Fn(f32)) -> Picture {
    let stretches = Stretch::header(cover.area()).zip(Stretch::body(cover.area(), body.len()));
    let (for_header, for_body) = stretches.expect("the cover was checked to be large enough");
    let depth = for_body.depth().max(for_header.depth());

    let colours = cover.to_rgb();
    let histogram = palette::histogram(&*colours);
    let mut palette = palette::fit(&histogram, depth, label, 256);
    let options = Options::new(&mut palette, &histogram, depth);
    let mut chosen = vec![None; cover.area()];
    trellis::spell(
        &header.to_bytes(),
        for_header,
        &colours,
        &options,
        &mut chosen,
        &|_| {},
    );
    trellis::spell(body, for_body, &colours, &options, &mut chosen, progress);
    let indices = chosen
        .iter()
        .zip(&*colours)
        .map(|(index, &colour)| index.unwrap_or_else(|| options.best(colour)))
        .collect();
    Picture::indexed(cover.width, cover.height, &palette, indices)
}

fn read_header(picture: &Picture) -> Result<Option<(Header, Stretch)>> {
    let Some(stretch) = Stretch::header(picture.area()) else {
        return Ok(None);
    };
    let header = match Header::parse(&spelt(stretch, |pixel| label(picture.colour(pixel))))? {
        Parsed::Absent => return Ok(None),
        Parsed::Damaged => return Err(damaged(picture, Layout::Hidden)),
        Parsed::Sound(header) => header,
    };
    let body = Stretch::body(picture.area(), header.body_length);
    Ok(Some((
        header,
        body.ok_or_else(|| damaged(picture, Layout::Hidden))?,
    )))
}

fn read_body(picture: &Picture, body: Stretch) -> Vec<u8> {
    match &picture.pixels {
        Pixels::Direct(colours) => spelt(body, |pixel| label(colours[pixel])),
        Pixels::Indexed {
            palette, indices, ..
        } => {
            let labels = palette.map(label);
            spelt(body, |pixel| labels[usize::from(indices[pixel])])
        }
    }
}

/// The bytes that the pixels of `stretch` spell.
fn spelt(stretch: Stretch, label_at: impl Fn(usize) -> u8) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(stretch.length() + size_of::<u64>());
    let (mut sum, mut pending, mut count) = (0, 0u64, 0);
    for column in stretch.columns() {
        // Half a column gives at most 32 bits, so `pending` has room.
        for half in column.as_chunks::<{ LANES / 2 }>().0 {
            for step in half {
                pending |= (step.read(label_at(step.pixel), &mut sum) as u64) << count;
                count += step.bits;
            }
            let whole_bytes = count / 8;
            let length = bytes.len() + whole_bytes as usize;
            bytes.extend(pending.to_le_bytes());
            bytes.truncate(length);
            (pending, count) = (pending >> (8 * whole_bytes), count % 8);
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parcel::Compression;
    use crate::{Crc32, MAX_PAYLOAD, Payload, extract};

    /// A picture that a hostile writer could make: sound checksums over whatever it likes.
    fn forged(bytes: &[u8], forge: impl Fn(&mut Header, &mut Vec<u8>)) -> Picture {
        let payload = Payload::new("", bytes.to_vec()).unwrap();
        let mut parcel = Parcel::pack(&payload, Compression::Deflate, MAX_PAYLOAD).unwrap();
        forge(&mut parcel.header, &mut parcel.body);
        parcel.header.body_crc32 = Crc32::of(&parcel.body);
        let cover = Picture::from_rgb(80, 80, vec![[90; 3]; 6400]).unwrap();
        hide(&parcel, &cover, &|_| {})
    }

    #[test]
    fn a_stored_name_is_made_safe() {
        let name = b"../../.ssh/.\x1B[2J\xFF";
        let picture = forged(b"x", |header, body| {
            body.splice(..0, *name);
            (header.name_length, header.body_length) = (name.len() as u8, body.len());
        });
        assert_eq!(extract(&picture).unwrap().name(), Some("_._[2J\u{FFFD}"));
    }

    #[test]
    fn a_length_over_the_limit_is_refused() {
        let picture = forged(&[0; 99], |header, _| header.length = MAX_PAYLOAD + 1);
        assert!(matches!(extract(&picture), Err(Error::PayloadTooLarge)));
    }

    #[test]
    fn decompression_stops_at_the_stated_length() {
        let picture = forged(&vec![0; 1 << 20], |header, _| {
            (header.length, header.crc32) = (10, Crc32::of(&[0; 10]));
        });
        assert!(matches!(extract(&picture), Err(Error::Damaged(_))));
    }

    #[test]
    fn a_body_longer_than_the_picture_is_refused() {
        let picture = forged(b"x", |header, _| header.body_length = MAX_PAYLOAD);
        assert!(matches!(extract(&picture), Err(Error::Damaged(_))));
    }
}
