//! Bringing a copy's grain into focus: undoing its blur, and placing it to a twentieth of a pixel.
//!
//! The fit to the lattice tells better from worse without knowing a single bit.

use super::grain::{self, Pulse, Slots};
use super::lattice::Calm;
use crate::frame::{Axis, CELL, Plane};

/// About how many cells each trial looks at.
const SAMPLE: usize = 3000;
/// A copy at full size that fits this well is unlikely to need help.
const SHARP: f32 = 0.3;

/// What may be adjusted: the two kinds of blur, the contrast, and then for each axis the place of
/// its middle and of its ends, in pixels as written.
type Tuning = [f32; 7];
/// The first step by which each is tried.
const STEPS: Tuning = [0.04, 0.03, 0.02, 0.12, 0.12, 0.12, 0.12];

/// The broad blurs to try first: none, as in a plain copy, and then those of usual resizers at this pitch.
pub fn likely_blurs(axes: [Axis; 2]) -> impl Iterator<Item = f32> {
    let [x, y] = axes.map(|axis| (CELL as f64 / axis.pitch.abs()).max(1.0));
    let coarseness = (x * y) as f32;
    [0.0, 0.04, 0.08].map(|blur| blur * coarseness).into_iter()
}

/// The rows of cells that a trial looks at.
fn sample_rows([x, y]: [Axis; 2]) -> impl Iterator<Item = usize> {
    (1..y.cells).step_by((x.cells * y.cells).div_ceil(SAMPLE).min(y.cells / 8))
}

/// The mean fit of cells to the lattice.
fn fit(cells: &[Slots]) -> f32 {
    let calm = Calm::of(cells);
    let fits = cells
        .iter()
        .map(|cell| calm.restore(cell).fits().iter().sum::<f32>());
    fits.sum::<f32>() / cells.as_flattened().len() as f32
}

/// The values of all the field's cells, if the copy seems to be in focus as it is.
pub fn cells_if_sharp(plane: &Plane, axes: [Axis; 2]) -> Option<Vec<Slots>> {
    let full_size = axes
        .iter()
        .all(|axis| (axis.pitch.abs() - CELL as f64).abs() < 0.004);
    let cells = full_size.then(|| measure(plane, axes, [0.0; 7], 0..axes[1].cells))?;
    (fit(&cells) > SHARP).then_some(cells)
}

/// The values of all the field's cells, as nearly as they were written as can be.
pub fn cells(plane: &Plane, axes: [Axis; 2]) -> Vec<Slots> {
    let trial = |settings| {
        (
            fit(&measure(plane, axes, settings, sample_rows(axes))),
            settings,
        )
    };
    let better = |a: (f32, Tuning), b: (f32, Tuning)| if b.0 > a.0 { b } else { a };

    let mut best = trial([0.0; 7]);
    let strongest = likely_blurs(axes).fold(0.0, f32::max) + 0.1;
    let blurs = (-2..=8).map(|n| [n as f32 * strongest / 8.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    best = blurs.map(trial).fold(best, better);
    for scale in [1.0, 0.4] {
        for (setting, step) in STEPS.into_iter().enumerate() {
            for way in [scale * step, -scale * step] {
                let start = best.0;
                for _ in 0..6 {
                    let mut next = best.1;
                    next[setting] += way;
                    let next = trial(next);
                    if next.0 <= best.0 {
                        break;
                    }
                    best = next;
                }
                if best.0 > start {
                    break;
                }
            }
        }
    }
    measure(plane, axes, best.1, 0..axes[1].cells)
}

fn measure(
    plane: &Plane,
    [x, y]: [Axis; 2],
    settings: Tuning,
    rows: impl Iterator<Item = usize>,
) -> Vec<Slots> {
    let [broad, fine, contrast, x_middle, x_ends, y_middle, y_ends] = settings;
    let moved = |axis: Axis, middle: f32, ends: f32| Axis {
        origin: axis.at(f64::from(middle - ends) / CELL as f64),
        pitch: axis.pitch * (1.0 + f64::from(2.0 * ends) / (CELL * axis.cells) as f64),
        ..axis
    };
    let axes = [moved(x, x_middle, x_ends), moved(y, y_middle, y_ends)];
    let mut cells = grain::measure(plane, axes, &Pulse::sharpened([broad, fine]), rows);
    cells
        .as_flattened_mut()
        .iter_mut()
        .for_each(|slot| *slot *= 1.0 + contrast);
    cells
}
