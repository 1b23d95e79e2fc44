//! Choosing a picture's size.

use super::code::{slots_free, slots_needed};
use super::header::SturdyHeader;
use crate::draw::shell;
use crate::frame::CELL;
use crate::frame::tile::TILE;

/// So many stored bytes get at most so many pixels, frame included, unless the label has a link.
const BUDGET: (u64, u64) = (10_240, 1_600_000);
/// About 640x480 pixels, so that a tiny payload still gets a picture worth looking at.
const FEWEST_CELLS: usize = 4800;
/// A narrower field would be mostly frame, so a cover of such a shape gets bars beside it.
const NARROWEST: u64 = 5;

/// The least field of the cover's shape with a little room to spare for a message of `length`
/// bytes, of which `stored` are the payload's.
pub fn field(length: usize, stored: usize, (width, height): (usize, usize)) -> SturdyHeader {
    let (long, short) = (width.max(height) as u64, width.min(height) as u64);
    let long_side = |cells: usize| (cells as u64 * long.min(NARROWEST * short) + short / 2) / short;
    let with_sides = |cells: usize, along: u64| {
        let across = (CELL as u64 * along * short / long).max(1) as usize;
        SturdyHeader {
            cells: if width < height {
                [cells, along as usize]
            } else {
                [along as usize, cells]
            },
            inset: if long > NARROWEST * short || along < long_side(cells) {
                (CELL * cells).saturating_sub(across) / 2
            } else {
                0
            },
            length,
        }
    };
    let with_short_side = |cells| with_sides(cells, long_side(cells));
    let budget = BUDGET.1 * BUDGET.0.max(stored as u64) / BUDGET.0;
    let affordable = |header: SturdyHeader| {
        let [width, height] = shell::outer_size(header.cells, None);
        (width * height) as u64 <= budget
    };
    let roomy = |SturdyHeader { cells, .. }| {
        cells[0] * cells[1] >= FEWEST_CELLS && slots_free(cells) >= slots_needed(length) / 25 * 26
    };
    let mut cells = TILE;
    while !roomy(with_short_side(cells)) && affordable(with_short_side(cells + 1)) {
        cells += 1;
    }
    let exact = with_short_side(cells);
    if slots_free(exact.cells) >= slots_needed(length) / 20 * 19 {
        return exact;
    }
    // In a long field one row is a large step. Thin bars let it use the rest of the budget.
    let barred = (1..long_side(cells + 1))
        .rev()
        .map(|along| with_sides(cells + 1, along));
    let barred = barred.filter(|&header| affordable(header)).take(1);
    barred
        .chain([exact])
        .max_by_key(|header| slots_free(header.cells))
        .unwrap_or(exact)
}

#[cfg(test)]
mod tests {
    use super::super::header::{LONGEST_MESSAGE, MAX_STURDY};
    use super::*;

    #[test]
    fn every_shape_keeps_the_budget_and_nearly_every_coded_bit() {
        for long in (100..900).step_by(7).chain([100_000]) {
            for shape in [(long, 100), (100, long)] {
                let header = field(10_300, 10_240, shape);
                let [width, height] = shell::outer_size(header.cells, None);
                assert!(width * height <= 1_600_000, "{shape:?}");
                assert!(
                    slots_free(header.cells) * 100 > slots_needed(10_300) * 92,
                    "{shape:?}"
                );
            }
        }
    }

    #[test]
    fn a_reader_accepts_the_largest_and_the_smallest() {
        for (length, stored) in [(28, 0), (LONGEST_MESSAGE, MAX_STURDY)] {
            for shape in [(1, 1), (4, 3), (1, 65_535), (5, 1)] {
                let header = field(length, stored, shape);
                assert_eq!(SturdyHeader::parse(header.fields()).unwrap(), Some(header));
            }
        }
    }
}
