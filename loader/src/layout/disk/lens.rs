//! Measuring the waves of a cell.
//!
//! A resizer smears each cell into its neighbours, in a way of its own. So the weights with which
//! pixels make up a wave are learnt from the pilots, over a window that reaches into those neighbours.

use std::array::from_fn;

use wide::f32x8;

use super::cosine::{BASIS, WAVES};
use super::density::Carrier;
use super::field::{Place, known};
use super::raster::{MARGIN, Raster};
use crate::frame::CELL;
use crate::picture::filter::dot;

const WINDOW: usize = CELL + 2 * MARGIN;

/// For across and for down: for each frequency, the weight of each pixel of the window.
pub struct Lens([[[f32; WINDOW]; CELL]; 2]);

impl Lens {
    /// The cosine transform itself.
    pub fn plain() -> Self {
        let padded =
            BASIS.map(|wave| from_fn(|n| *wave.get(n.wrapping_sub(MARGIN)).unwrap_or(&0.0)));
        Self([padded; 2])
    }

    /// The lens through which the pilots look most like themselves. Each axis is fitted in turn.
    pub fn learnt(raster: &Raster, pilots: &[Place], carriers: &[Carrier]) -> Self {
        let mut lens = Self::plain();
        for axis in [0, 1, 0, 1] {
            let mut fits = [Fit::NEW; CELL];
            for &pilot in pilots {
                let lines = lens.lines(raster, pilot, axis);
                for carrier in carriers {
                    let frequency = [carrier.wave % CELL, carrier.wave / CELL];
                    let height = carrier.heights[known(pilot, carrier)];
                    fits[frequency[axis]].add(&lines[frequency[1 - axis]], height);
                }
            }
            lens.0[axis] = fits.map(Fit::solve);
        }
        lens
    }

    /// A cell's window, measured along the other axis: a line along `axis` for each frequency.
    fn lines(&self, raster: &Raster, [x, y]: Place, axis: usize) -> [[f32; WINDOW]; CELL] {
        let (levels, steps) = (
            &raster.levels[CELL * (y * raster.side + x)..],
            [1, raster.side],
        );
        let window: [[f32; WINDOW]; WINDOW] =
            from_fn(|along| from_fn(|other| levels[along * steps[axis] + other * steps[1 - axis]]));
        self.0[1 - axis].map(|weights| from_fn(|along| dot(&window[along], &weights)))
    }

    /// Hands `take` the heights of the waves in each of `cells`, which go row by row.
    pub fn measure(&self, raster: &Raster, cells: &[Place], mut take: impl FnMut(&[f32; WAVES])) {
        let [across, down] = self.0.map(|weights| {
            let by_pixel = (0..WINDOW).map(|pixel| (pixel, weights.map(|wave| wave[pixel])));
            Vec::from_iter(by_pixel.filter(|&(_, weights)| weights != [0.0; CELL]))
        });
        // For each column of pixels, its frequencies down.
        let mut columns = vec![f32x8::ZERO; raster.side];
        for row in cells.chunk_by(|a, b| a[1] == b[1]) {
            columns.fill(f32x8::ZERO);
            for &(y, weights) in &down {
                let levels = &raster.levels[(CELL * row[0][1] + y) * raster.side..];
                for (sum, &level) in columns.iter_mut().zip(levels) {
                    *sum += f32x8::from_array(weights) * level;
                }
            }
            for &[column, _] in row {
                let mut heights = [f32x8::ZERO; CELL];
                for &(x, weights) in &across {
                    for (sum, &level) in heights
                        .iter_mut()
                        .zip(columns[CELL * column + x].as_array())
                    {
                        *sum += f32x8::from_array(weights) * level;
                    }
                }
                take(bytemuck::cast_ref(&heights));
            }
        }
    }
}

/// The normal equations of a least-squares fit, each with its right side in the last place.
#[derive(Clone, Copy)]
struct Fit([[f64; WINDOW + 1]; WINDOW]);

impl Fit {
    const NEW: Self = Self([[0.0; WINDOW + 1]; WINDOW]);

    fn add(&mut self, line: &[f32; WINDOW], wanted: f32) {
        let terms: [f64; WINDOW + 1] = from_fn(|n| (*line.get(n).unwrap_or(&wanted)).into());
        for (row, factor) in self.0.iter_mut().zip(terms) {
            for (sum, term) in row.iter_mut().zip(&terms) {
                *sum += factor * term;
            }
        }
    }

    fn solve(mut self) -> [f32; WINDOW] {
        for n in 0..WINDOW {
            // This keeps a frequency that is not in use, or a blank copy, from dividing by zero.
            self.0[n][n] += 1.0;
            let pivot = self.0[n].map(|term| term / self.0[n][n]);
            for row in &mut self.0 {
                *row = from_fn(|term| row[term] - row[n] * pivot[term]);
            }
            self.0[n] = pivot;
        }
        self.0.map(|row| row[WINDOW] as f32)
    }
}
