//! The score, to the last bit of an `f64`, on machines without a maths library.

use core::fmt;

use super::decimal::Hundredths;

/// The square root of the empty cells, plus 1.25 to the power of the cleared rows.
///
/// It is displayed with two decimals. Past 3,180 rows an `f64` overflows, and
/// it is displayed as `inf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    empty_cells: u32,
    cleared_rows: u64,
}

impl Score {
    pub(crate) fn new(empty_cells: u32, cleared_rows: u64) -> Self {
        Self {
            empty_cells,
            cleared_rows,
        }
    }

    /// The empty cells of the map.
    pub fn empty_cells(self) -> u32 {
        self.empty_cells
    }

    /// The rows cleared in the whole game.
    pub fn cleared_rows(self) -> u64 {
        self.cleared_rows
    }

    /// The score, with each of its terms correctly rounded.
    pub fn value(self) -> f64 {
        square_root(self.empty_cells) + five_quarters_to_the(self.cleared_rows)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Hundredths::of(self.value()) {
            Some(hundredths) => hundredths.fmt(f),
            None => f.write_str("inf"),
        }
    }
}

// Both terms are worked out in integers with bits to spare, and rounded once.
// Multiplying by 1.25 in floating point would round at every step.

fn square_root(cells: u32) -> f64 {
    const FRACTION_BITS: u32 = 60;
    let square = u128::from(cells) << (2 * FRACTION_BITS);
    let root = square.isqrt();
    // An odd last bit keeps an inexact root from being taken for a tie.
    let inexact = u128::from(root * root != square);
    (root | inexact) as f64 / (1u64 << FRACTION_BITS) as f64
}

fn five_quarters_to_the(power: u64) -> f64 {
    const FRACTION_BITS: u32 = 120;
    const ONE: u128 = 1 << FRACTION_BITS;
    let (mut fraction, mut scale) = (ONE, 1.0f64);
    for _ in 0..power {
        fraction += fraction >> 2;
        if fraction >= 2 * ONE {
            fraction >>= 1;
            scale *= 2.0;
            if scale.is_infinite() {
                break;
            }
        }
    }
    fraction as f64 / ONE as f64 * scale
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(empty_cells: u32, cleared_rows: u64) -> String {
        Score::new(empty_cells, cleared_rows).to_string()
    }

    #[test]
    fn every_score_to_100_rows_is_what_the_maths_library_gives() {
        for rows in 0..=100 {
            for cells in 0..=64 {
                let expected = f64::from(cells).sqrt() + 1.25f64.powf(rows as f64);
                assert_eq!(printed(cells, rows), format!("{expected:.2}"));
                assert_eq!(square_root(cells), f64::from(cells).sqrt());
            }
        }
    }

    #[test]
    fn every_score_is_printed_as_the_standard_formatter_would() {
        for rows in 0..=3181 {
            // Later the root is lost in the rounding; before, ties are common.
            for cells in if rows < 180 { 0..=64 } else { 0..=0 } {
                let score = Score::new(cells, rows);
                assert_eq!(score.to_string(), format!("{:.2}", score.value()));
            }
        }
    }

    #[test]
    fn known_scores() {
        assert_eq!(printed(64, 0), "9.00");
        assert_eq!(printed(64, 60), "652538.45");
        assert_eq!(printed(64, 100), "4909093473.30");
    }

    #[test]
    fn too_many_rows_overflow_quietly() {
        assert_eq!(printed(64, 3180).len(), 309 + ".00".len());
        assert_eq!(printed(64, 3181), "inf");
        assert_eq!(printed(0, u64::MAX), "inf");
    }
}
