//! What each cell of a disk is for.

use std::ops::RangeInclusive;

use super::cosine::WAVES;
use super::density::Carrier;
use crate::correction::hash;
use crate::draw::floppy::Shape;
use crate::frame::tile;

/// The cells that a field may have along a side.
pub const SIDES: RangeInclusive<usize> = 74..=154;

/// A cell's column and row.
pub type Place = [usize; 2];

pub struct DiskField {
    /// Along each side.
    pub cells: usize,
    /// The cells that carry the message, row by row.
    pub data: Vec<Place>,
    /// Cells with [`known`] waves, from which a reader learns what a copy has been through.
    pub pilots: Vec<Place>,
}

impl DiskField {
    pub fn new(cells: usize) -> Self {
        let shape = Shape::new(cells);
        let all = (0..cells).flat_map(|y| (0..cells).map(move |x| [x, y]));
        // They follow no pattern, which a resizer's own could fall in step with. A small disk needs
        // nearly as many as a large one.
        let is_pilot = |&[x, y]: &Place| {
            tile::reserved(x, y).is_none()
                && (hash(y * cells + x) as usize).is_multiple_of(cells / 5)
        };
        let (pilots, data) = all
            .filter(|&cell| !shape.is_drawn_on(cell))
            .partition(is_pilot);
        Self {
            cells,
            data,
            pilots,
        }
    }
}

/// The bits of a wave in a cell that carries no part of the message.
pub fn known([x, y]: Place, carrier: &Carrier) -> usize {
    (hash(WAVES * (256 * y + x) + carrier.wave) >> (32 - carrier.bits)) as usize
}
