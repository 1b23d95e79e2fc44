//! A copy's field, brought back to the pixels in which it was written.

use std::f32::consts::PI;

use crate::frame::{Axis, CELL, Plane};
use crate::picture::filter::Filter;

/// The pixels that are kept outside the field on each side.
pub const MARGIN: usize = CELL / 2;
/// How many pixels away the resampling kernel ends. The texture is fine, so it is a long one.
const REACH: f32 = 4.0;

pub struct Raster {
    pub side: usize,
    pub levels: Vec<f32>,
    /// Whether these are the copy's own pixels, which needed no resampling.
    pub is_exact: bool,
}

impl Raster {
    pub fn of(plane: &Plane, axes: [Axis; 2]) -> Self {
        let side = CELL * axes[0].cells + 2 * MARGIN;
        let centres = |axis: Axis| {
            (0..side).map(move |n| axis.at((n as f64 + 0.5 - MARGIN as f64) / CELL as f64))
        };
        let is_on_pixels = |axis: Axis| {
            (axis.pitch.abs() - CELL as f64).abs() < 0.01
                && centres(axis).all(|centre| (centre.rem_euclid(1.0) - 0.5).abs() < 0.15)
        };
        let is_exact = axes.into_iter().all(is_on_pixels);
        let mut levels = Vec::with_capacity(side * side);
        if is_exact {
            let pixel = |centre: f64, length: usize| (centre as usize).min(length - 1);
            let columns = Vec::from_iter(centres(axes[0]).map(|x| pixel(x, plane.width)));
            for y in centres(axes[1]) {
                let row = &plane.levels[pixel(y, plane.height) * plane.width..];
                levels.extend(columns.iter().map(|&x| f32::from(row[x])));
            }
        } else {
            let filter = |axis: Axis, length| {
                // Averaging a much larger copy quietens it. A little larger, it would only be blurred.
                let stretch = (axis.pitch.abs() / CELL as f64 / 1.3).max(1.0);
                Filter::new(length, centres(axis), (REACH, stretch), lanczos).averaging()
            };
            let (across, down) = (filter(axes[0], plane.width), filter(axes[1], plane.height));
            let (span, mut line) = (across.span(), vec![0.0; plane.width]);
            levels.resize(side * side, 0.0);
            for (y, row) in levels.chunks_mut(side).enumerate() {
                down.down(
                    y,
                    &plane.levels[span.start..],
                    plane.width,
                    &mut line[span.clone()],
                );
                across.across(&line, row);
            }
        }
        Self {
            side,
            levels,
            is_exact,
        }
    }
}

fn lanczos(t: f32) -> f32 {
    let x = PI * t.max(1e-4);
    if t < REACH {
        REACH * x.sin() * (x / REACH).sin() / (x * x)
    } else {
        0.0
    }
}

/// The slopes across and down each cell, row by row. They need no more than a rough place, and
/// cost far less than a raster.
pub fn slopes(plane: &Plane, [x, y]: [Axis; 2]) -> Vec<[f32; 2]> {
    let columns = Vec::from_iter((0..x.cells).map(|cell| weights(x, cell, plane.width)));
    let mut slopes = Vec::with_capacity(x.cells * y.cells);
    for cell in 0..y.cells {
        let (mut means, mut falls) = (vec![0.0; plane.width], vec![0.0; plane.width]);
        for (row, [flat, sloped]) in weights(y, cell, plane.height) {
            let levels = &plane.levels[row * plane.width..];
            for ((mean, fall), &level) in means.iter_mut().zip(&mut falls).zip(levels) {
                *mean += flat * f32::from(level);
                *fall += sloped * f32::from(level);
            }
        }
        slopes.extend(columns.iter().map(|weights| {
            weights
                .iter()
                .fold([0.0; 2], |[across, down], &(x, [flat, sloped])| {
                    [across + sloped * means[x], down + flat * falls[x]]
                })
        }));
    }
    slopes
}

/// The pixels that a cell covers along an axis, each with its part in the mean and in the slope.
fn weights(axis: Axis, cell: usize, length: usize) -> Vec<(usize, [f32; 2])> {
    let [start, end] = [cell, cell + 1].map(|cell| axis.at(cell as f64));
    let pixels = start as usize..(end.ceil() as usize).min(length);
    let weigh = |pixel: usize| {
        let [from, to] = [pixel, pixel + 1]
            .map(|edge| ((edge as f64 - start) / axis.pitch).clamp(0.0, 1.0) as f32);
        (pixel, [to - from, (PI * to).sin() - (PI * from).sin()])
    };
    pixels.map(weigh).collect()
}
