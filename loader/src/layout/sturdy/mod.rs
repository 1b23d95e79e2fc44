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

use super::{Drawn, Request};
use crate::draw::banner;
use crate::frame::CELL;
use crate::parcel;

pub fn draw(request: &Request) -> Drawn {
    let length = parcel::HEADER + request.parcel.body.len();
    let shape = request
        .cover
        .map_or(banner::SCREEN, |cover| (cover.width, cover.height));
    let header = plan::field(length, request.parcel.parts().1.len(), shape);
    let [width, height] = header.cells.map(|cells| CELL * cells);
    let picture = match request.cover {
        Some(cover) => write::picture(request, header, cover),
        None => write::picture(
            request,
            header,
            &banner::draw(width, height, request.caption.title),
        ),
    };
    let warnings = Vec::new();
    Drawn { picture, warnings }
}
