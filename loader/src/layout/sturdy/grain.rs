//! The grain: how brightness becomes eight numbers a cell, and back.
//!
//! Brightness is sampled three times across a cell through a pulse that holds nothing finer than
//! half the picture's resolution. So a half-size copy still has all of it, and no blocks show.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, TAU};

use crate::frame::{Axis, CELL, Plane};
use crate::picture::filter::Filter;

/// The samples along a cell's side.
const SAMPLES: usize = 3;

/// A cell's cosine transform, row by row, without the mean: brightness itself carries nothing.
pub type Slots = [f32; SLOTS];
pub const SLOTS: usize = SAMPLES * SAMPLES - 1;

fn sampler(axis: Axis, length: usize, pulse: &Pulse) -> Filter {
    let centres = (0..SAMPLES * axis.cells).map(|n| axis.at((n as f64 + 0.5) / SAMPLES as f64));
    let stretch = axis.pitch.abs() / SAMPLES as f64;
    Filter::new(length, centres, (REACH, stretch), |t| pulse.at(t)).averaging()
}

/// How many samples away the pulse ends.
const REACH: f32 = 4.0;

/// The share by which its spectrum runs past half the sampling rate.
const ROLL_OFF: f32 = 0.2;
/// Entries of its table from one sample to the next.
const FINENESS: usize = 32;

/// A root-raised-cosine pulse: laying grain with it and sampling with it again gives the samples back.
pub struct Pulse(Vec<f32>);

impl Pulse {
    pub fn plain() -> Self {
        Self::sharpened([0.0; 2])
    }

    /// A pulse that also undoes a resizer's blur: its broad part, and that of the finest detail.
    pub fn sharpened([broad, fine]: [f32; 2]) -> Self {
        const BANDS: usize = 32;
        let (flat, top) = ((1.0 - ROLL_OFF) / 2.0, (1.0 + ROLL_OFF) / 2.0);
        let spectrum: [_; BANDS] = std::array::from_fn(|band| {
            let frequency = top * (band as f32 + 0.5) / BANDS as f32;
            let height = libm::cosf(FRAC_PI_2 * (frequency - flat).max(0.0) / ROLL_OFF);
            let x = 9.0 * frequency * frequency;
            let gain = libm::expf(broad * x + fine * x * (x - 1.0));
            (frequency, height * gain * 2.0 * top / BANDS as f32)
        });
        let table = (0..=REACH as usize * FINENESS).map(|entry| {
            let t = entry as f32 / FINENESS as f32;
            let waves = spectrum
                .iter()
                .map(|(frequency, height)| height * libm::cosf(TAU * frequency * t));
            waves.sum::<f32>() * (REACH - t).min(1.0)
        });
        Self(table.collect())
    }

    fn at(&self, t: f32) -> f32 {
        let place = t * FINENESS as f32;
        match self.0.get(place as usize..) {
            Some([before, after, ..]) => before + (after - before) * (place - place as u32 as f32),
            _ => 0.0,
        }
    }
}

const ROOT_THIRD: f32 = 0.577_350_26;
const ROOT_SIXTH: f32 = 0.408_248_3;

fn transform([a, b, c]: [f32; 3]) -> [f32; 3] {
    [
        (a + b + c) * ROOT_THIRD,
        (a - c) * FRAC_1_SQRT_2,
        (a - 2.0 * b + c) * ROOT_SIXTH,
    ]
}

fn restore([mean, slope, bend]: [f32; 3]) -> [f32; 3] {
    let (mean, slope, bend) = (mean * ROOT_THIRD, slope * FRAC_1_SQRT_2, bend * ROOT_SIXTH);
    [mean + slope + bend, mean - 2.0 * bend, mean - slope + bend]
}

/// Applies `change` along the rows and then down the columns.
#[inline]
fn both_ways(rows: [[f32; 3]; 3], change: impl Fn([f32; 3]) -> [f32; 3]) -> [[f32; 3]; 3] {
    let [a, b, c] = [change(rows[0]), change(rows[1]), change(rows[2])];
    let column = |x: usize| change([a[x], b[x], c[x]]);
    let [a, b, c] = [column(0), column(1), column(2)];
    [[a[0], b[0], c[0]], [a[1], b[1], c[1]], [a[2], b[2], c[2]]]
}

/// The cells of the given rows, one row after another.
pub fn measure(
    plane: &Plane,
    [x, y]: [Axis; 2],
    pulse: &Pulse,
    rows: impl Iterator<Item = usize>,
) -> Vec<Slots> {
    let across = sampler(x, plane.width, pulse);
    let down = sampler(y, plane.height, pulse);
    let span = across.span();
    let mut line = vec![0.0; plane.width];
    let mut samples = [(); SAMPLES].map(|()| vec![[0.0; SAMPLES]; x.cells]);
    let mut cells = Vec::with_capacity(rows.size_hint().0 * x.cells);
    for row in rows {
        for (y, samples) in (SAMPLES * row..).zip(&mut samples) {
            down.down(
                y,
                &plane.levels[span.start..],
                plane.width,
                &mut line[span.clone()],
            );
            across.across(&line, samples.as_flattened_mut());
        }
        cells.extend((0..x.cells).map(|x| {
            let rows = [samples[0][x], samples[1][x], samples[2][x]];
            let [[_, a, b], [c, d, e], [f, g, h]] = both_ways(rows, transform);
            [a, b, c, d, e, f, g, h]
        }));
    }
    cells
}

/// Hands `take` each row of the change in brightness that adds `cells` to what [`measure`] finds.
pub fn lay(cells: &[Slots], columns: usize, mut take: impl FnMut(usize, &[f32])) {
    let pulse = Pulse::plain();
    let spreader = |cells: usize| {
        let centres = (0..CELL * cells).map(|n| (n as f64 + 0.5) * SAMPLES as f64 / CELL as f64);
        Filter::new(SAMPLES * cells, centres, (REACH, 1.0), |t| pulse.at(t))
    };
    let (width, rows) = (CELL * columns, cells.len() / columns);
    let (across, down) = (spreader(columns), spreader(rows));
    let mut samples = [(); SAMPLES].map(|()| vec![[0.0; SAMPLES]; columns]);
    let mut lines = vec![0.0; SAMPLES * rows * width];
    for (cells, lines) in cells.chunks(columns).zip(lines.chunks_mut(SAMPLES * width)) {
        for (x, &[a, b, c, d, e, f, g, h]) in cells.iter().enumerate() {
            [samples[0][x], samples[1][x], samples[2][x]] =
                both_ways([[0.0, a, b], [c, d, e], [f, g, h]], restore);
        }
        for (samples, line) in samples.iter().zip(lines.chunks_mut(width)) {
            across.across(samples.as_flattened(), line);
        }
    }
    let mut line = vec![0.0; width];
    for y in 0..CELL * rows {
        down.down(y, &lines, width, &mut line);
        take(y, &line);
    }
}
