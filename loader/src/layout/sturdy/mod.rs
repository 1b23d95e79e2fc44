//! The sturdy layout: the payload lies in a fine grain over the cover, inside a frame that locates it.
//!
//! [`grain`] measures eight slots in each cell of the field, [`lattice`] makes a slot a bit, and
//! [`header`] and [`code`] say what the bits are.
//!
//! To write it, [`plan`] picks a size, [`cover`] readies the art, and [`mod@write`] lays the grain.
//! To [`mod@read`] it, [`focus`] undoes blur, and [`trust`] weighs each slot for the decoder.

mod code;
mod cover;
mod focus;
mod grain;
mod header;
mod lattice;
mod plan;
mod read;
pub mod thumbnail;
mod trust;
mod write;

pub use header::MAX_STURDY;
pub use read::{LEAST_PITCH, read_at};

use super::{Drawn, Job, Warning};
use crate::draw::banner;
use crate::frame::CELL;
use crate::parcel;

/// Many sites bring the longer side down to 2,048 pixels and save a JPEG, which a picture bears
/// down to four fifths of its size.
const LONGEST_SAFE_SIDE: u32 = 2560;

pub fn draw(job: &Job) -> Drawn {
    let length = parcel::HEADER + job.parcel.body.len();
    let shape = job
        .cover
        .map_or(banner::SCREEN, |cover| (cover.width, cover.height));
    let header = plan::field(length, job.parcel.parts().1.len(), shape);
    let [width, height] = header.cells.map(|cells| CELL * cells);
    let picture = match job.cover {
        Some(cover) => write::picture(job, header, cover),
        None => write::picture(job, header, &banner::draw(width, height, job.title)),
    };
    let size = (picture.width(), picture.height());
    let too_large = size.0.max(size.1) > LONGEST_SAFE_SIDE;
    let warnings = Vec::from_iter(too_large.then_some(Warning::SitesWillShrink { size }));
    Drawn { picture, warnings }
}
