//! The parts of a disk that are finer than a cell, and so carry nothing. A reader must know them too.

use std::ops::Range;

/// Parts are measured in cells of the largest disk, which has so many along a side.
pub const FULL: usize = 154;

/// A rectangle's left, right, top and bottom.
pub type Area = [usize; 4];

const LABEL: Area = [24, 130, 92, 154];
const ARROW: Area = [8, 15, 7, 17];
const MARK: Area = [132, 145, 14, 21];
const HOLES: [Area; 2] = [[7, 15, 138, 145], [139, 147, 138, 145]];
/// How far along each side the cut corner reaches, and the radius of the others.
pub const CHAMFER: usize = 8;
pub const ROUNDING: usize = 3;

/// Where the parts lie in a field of some size.
pub struct Shape {
    pub cells: usize,
    /// The label, the arrow, the mark and the two holes.
    pub details: [[Range<usize>; 2]; 5],
}

impl Shape {
    pub fn new(cells: usize) -> Self {
        let details = [LABEL, ARROW, MARK, HOLES[0], HOLES[1]].map(|part| scaled(part, cells));
        Self { cells, details }
    }

    /// The label's columns and rows of cells.
    pub fn label(&self) -> [Range<usize>; 2] {
        scaled(LABEL, self.cells)
    }

    /// Whether a cell has anything in it but one flat colour.
    pub fn is_drawn_on(&self, [x, y]: [usize; 2]) -> bool {
        let [from_right, from_bottom] = [x, y].map(|place| self.cells - 1 - place);
        from_right + y < CHAMFER
            || x.min(from_right).max(y.min(from_bottom)) < ROUNDING
            || self
                .details
                .iter()
                .any(|[columns, rows]| columns.contains(&x) && rows.contains(&y))
    }
}

pub fn scaled(part: Area, cells: usize) -> [Range<usize>; 2] {
    let [left, right, top, bottom] = part.map(|place| (place * cells + FULL / 2) / FULL);
    [left..right, top..bottom]
}
