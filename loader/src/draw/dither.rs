//! Bringing the field down to a palette without harming its grain.
//!
//! Only the error in brightness is passed on to the neighbours. That moves it to details finer than
//! the grain, and adds less noise than passing on the colours' too.

use std::ops::Range;

use super::palette::{self, CELLS, cell_of, centre, number};
use crate::picture::Rgb;

/// Brightness in 256ths of a level.
fn fine_luma([red, green, blue]: Rgb) -> i32 {
    77 * i32::from(red) + 150 * i32::from(green) + 29 * i32::from(blue)
}

/// Sets the `indices` of the pixels in `rows`, and gives their palette of up to `size` colours,
/// which starts with `fixed`.
pub fn to_palette(
    colours: &[Rgb],
    rows: impl Iterator<Item = Range<usize>> + Clone,
    fixed: &[Rgb],
    size: usize,
    indices: &mut [u8],
) -> Vec<Rgb> {
    let histogram = palette::histogram(rows.clone().flat_map(|row| &colours[row]));
    let palette = [
        fixed,
        &palette::fit(&histogram, 0, |_| 0, size - fixed.len()),
    ]
    .concat();
    let lumas: Vec<i32> = palette.iter().map(|&colour| fine_luma(colour)).collect();
    let mut nearest = Nearest::new(&palette);

    let mut errors = Vec::new();
    for row in rows {
        errors.resize(row.len() + 1, 0);
        let (mut right, mut below_right) = (0, 0);
        for (x, (&colour, index)) in colours[row.clone()]
            .iter()
            .zip(&mut indices[row])
            .enumerate()
        {
            // Bounded, or a colour that the palette cannot reach would smear.
            let owed: i32 = (errors[x + 1] + right).clamp(-MOST_OWED, MOST_OWED);
            let changed = |level: u8| (i32::from(level) + ((owed + 128) >> 8)).clamp(0, 255) as u8;
            *index = nearest.to([changed(colour[0]), changed(colour[1]), changed(colour[2])]);
            let error = fine_luma(colour) + owed - lumas[usize::from(*index)];
            // Floyd and Steinberg's shares. A little is let go, which shows less and reads as well.
            let error = error - (error >> 3);
            right = (7 * error) >> 4;
            errors[x] += (3 * error) >> 4;
            errors[x + 1] = ((5 * error) >> 4) + below_right;
            below_right = error >> 4;
        }
        errors[0] = 0;
    }
    palette
}

const MOST_OWED: i32 = 24 << 8;

/// Finds the palette's nearest colour, with brightness counting extra, and remembers it.
struct Nearest {
    places: Vec<[i32; 4]>,
    known: Vec<Option<u8>>,
}

impl Nearest {
    fn new(palette: &[Rgb]) -> Self {
        Self {
            places: palette.iter().map(|&colour| Self::place(colour)).collect(),
            known: vec![None; CELLS],
        }
    }

    fn place(colour: Rgb) -> [i32; 4] {
        let [red, green, blue] = colour.map(i32::from);
        [red, green, blue, fine_luma(colour) >> 8]
    }

    #[inline]
    fn to(&mut self, colour: Rgb) -> u8 {
        let cell = cell_of(colour);
        *self.known[number(cell)].get_or_insert_with(|| {
            let [a, b, c, d] = Self::place(centre(cell));
            let keys = self.places.iter().zip(0..).map(|([e, f, g, h], index)| {
                ((a - e).pow(2) + (b - f).pow(2) + (c - g).pow(2) + (d - h).pow(2)) << 8 | index
            });
            keys.min().unwrap_or(0) as u8
        })
    }
}
