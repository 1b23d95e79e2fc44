//! The tiling puzzle: can the pieces in hand fill the last rows exactly?
//!
//! Any exact cover of an area without overhangs can be built by dropping its
//! pieces in some order, and the pockets let the player choose the order.

use crate::pokets::rules::{Cell, Piece, SHAPES, STRIDE, WIDTH, Well};

/// A depth-first search with a limit on its work.
pub struct Tiler {
    /// How many pieces of each kind are in hand.
    pub stock: [u8; 7],
    /// How many more pieces may be tried.
    pub budget: u32,
}

impl Tiler {
    /// Whether the stock can fill the bottom `rows` of `well`, which it scribbles on.
    pub fn can_fill(&mut self, well: &mut Well, rows: usize) -> bool {
        let ceiling = rows * STRIDE;
        well.cells[ceiling..].fill(Cell::Wall);
        ceiling == 0 || self.fill_from(well, 0, ceiling)
    }

    fn fill_from(&mut self, well: &mut Well, mut gap: usize, ceiling: usize) -> bool {
        // Column by column, so that an awkward gap fails the search at once.
        while !matches!(well.cells[gap], Cell::Empty) {
            gap += STRIDE;
            if gap >= ceiling {
                gap = gap - ceiling + 1;
                if gap == WIDTH {
                    return true;
                }
            }
        }
        for shape in &SHAPES {
            let kind = shape.kind as usize;
            // Only a shape's first cell can cover the first gap.
            let piece = Piece { shape, at: gap }.shifted(-isize::from(shape.offsets[0]));
            if self.budget > 0 && self.stock[kind] > 0 && well.fits(piece) {
                self.budget -= 1;
                self.stock[kind] -= 1;
                well.paint(piece, Cell::Wall);
                let filled = self.fill_from(well, gap, ceiling);
                well.paint(piece, Cell::Empty);
                self.stock[kind] += 1;
                if filled {
                    return true;
                }
            }
        }
        false
    }
}
