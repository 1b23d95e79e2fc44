//! The sturdy layout: the payload lies in a fine grain over the cover, inside a frame that locates it.
//!
//! The format is [`frame`] around a field of cells. [`grain`] measures eight slots in each,
//! [`lattice`] makes a slot a bit, and [`tile`], [`header`] and [`code`] say what the bits are.
//!
//! To write it, [`plan`] picks a size, [`cover`] scales the art, [`mod@write`] lays the grain and [`dither`] fits a palette.
//! To [`mod@read`] it, [`contacts`] and [`corner`] find the frame, [`orient`] reads the header, [`focus`]
//! undoes blur, and [`trust`] weighs each slot for the decoder.

mod code;
mod contacts;
mod corner;
mod cover;
mod dither;
mod filter;
mod focus;
mod frame;
mod grain;
mod header;
mod lattice;
mod orient;
mod plan;
mod read;
mod tile;
mod trust;
mod write;

use super::parcel::{self, Parcel};
use super::{Drawn, Embed, Found, Scheme, Warning, banner};
use crate::picture::Rgb;
use crate::{Error, Format, Picture, Result};

/// The most bytes that the sturdy layout stores, after compression: 128 KiB.
pub const MAX_STURDY: usize = 128 << 10;

const VERSION: u8 = 1;
const LONGEST_MESSAGE: usize = parcel::HEADER + u8::MAX as usize + MAX_STURDY;

/// Many sites bring the longer side down to 2,048 pixels and save a JPEG, which a picture bears
/// down to four fifths of its size.
const LONGEST_SAFE_SIDE: usize = 2560;

pub struct Sturdy;

impl Scheme for Sturdy {
    /// The picture's size follows from the payload, whatever the cover's.
    fn capacity(&self, _: &Picture) -> usize {
        MAX_STURDY
    }

    fn draw(&self, job: &Embed, format: Format) -> Result<Drawn> {
        let parcel = Parcel::pack(job.payload, MAX_STURDY).ok_or(Error::TooLargeForSturdy)?;
        let message = parcel.to_bytes();
        let stored = parcel.body.len() - usize::from(parcel.header.name_length);
        let shape = job
            .cover
            .map_or(banner::SCREEN, |cover| (cover.width, cover.height));
        let header = plan::field(message.len(), stored, shape);
        let [width, height] = header.cells.map(|cells| grain::CELL * cells);
        let cover = match job.cover {
            Some(cover) => cover,
            None => &banner::draw(width, height, job.shown_title()),
        };
        let picture = write::picture(&write::Job {
            header,
            message: &message,
            cover,
            title: job.shown_title(),
            true_colour: matches!(format, Format::Png | Format::Jpeg),
            progress: job.progress,
        });
        let warning = (picture.width.max(picture.height) > LONGEST_SAFE_SIDE).then(|| {
            Warning::SitesWillShrink {
                size: (picture.width(), picture.height()),
            }
        });
        Ok(Drawn {
            picture,
            warnings: Vec::from_iter(warning),
        })
    }

    fn find<'a>(&self, picture: &'a Picture) -> Result<Option<Found<'a>>> {
        read::find(picture)
    }

    fn is_own_colour(&self, _: Rgb) -> bool {
        false
    }
}
