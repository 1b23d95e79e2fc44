//! A frame in a copy, and the copy as a layout wants it: level, and as bright as it was written.

use std::borrow::Cow;
use std::f32::consts::PI;

use super::map::Map;
use super::outline::Outline;
use super::plane::{Axis, Plane};

/// The brightness of the rim as written, and by how much the contacts exceed it.
const RIM: f64 = 29.0;
const CONTRAST: f64 = 130.0;
/// No field has more cells than this, or is longer.
const MOST_CELLS: f64 = 320_000.0;
const LONGEST: f64 = 1300.0;

/// Cells of a field, counted from the copy's top left.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub axes: [Axis; 2],
    /// For each axis, whether the field's edge is at its end and not at its origin.
    pub at_end: [bool; 2],
}

/// A copy in which one frame is level.
pub struct View<'a> {
    plane: Cow<'a, Plane>,
    /// Where the outline's cells lie in the copy, and in `plane`.
    map: Map,
    grid: [Axis; 2],
    /// The cells that the outline vouches for, in `plane`.
    pub axes: [Axis; 2],
    at_end: [Option<bool>; 2],
    levels: [f64; 2],
}

impl<'a> View<'a> {
    pub fn new(copy: &'a Plane, outline: &mut Outline) -> Option<Self> {
        let map = outline.map()?;
        let extents = [0, 1].map(|axis| outline.extent(axis));
        let (plane, grid) = if outline.is_level() {
            let (origin, pitch) = (map.at([0.0; 2]), map.pitches([0.0; 2]));
            let grid = [0, 1].map(|axis| Axis::new(origin[axis], pitch[axis], 0));
            (Cow::Borrowed(copy), grid)
        } else if outline.sides().len() > 1 {
            let (plane, grid) = straightened(copy, &map, reach(copy, &map, outline))?;
            (Cow::Owned(plane), grid)
        } else {
            // Any fence has such a row, and straightening is too slow to try on each.
            return None;
        };
        let axes = [0, 1].map(|axis| {
            let (grid, [low, high]) = (grid[axis], extents[axis]);
            let size = [plane.width, plane.height][axis] as f64;
            let shown = [0.0, size].map(|pixel| (pixel - grid.origin) / grid.pitch);
            let low = low + (shown[0] - low).max(0.0).floor();
            let cells = (high.min(shown[1]) - low).round();
            Axis::new(grid.at(low), grid.pitch, cells as usize)
        });
        let cells = axes.map(|axis| axis.cells as f64);
        (cells[0].min(cells[1]) >= 8.0 && cells[0] * cells[1] <= MOST_CELLS).then(|| Self {
            plane,
            map,
            grid,
            axes,
            at_end: outline.at_end,
            levels: outline.levels(&map),
        })
    }

    /// The ways to take its brightness, likeliest first. What is measured is a few per cent off, and
    /// most copies have not changed or are exactly inverted.
    pub fn planes(&self) -> impl Iterator<Item = Cow<'_, Plane>> {
        let [rim, contrast] = self.levels;
        let gain = CONTRAST / contrast;
        let change = gain.abs().ln().abs();
        let gains = [
            (change < 0.4).then(|| gain.signum()),
            (change > 0.04).then_some(gain),
        ];
        let mut gains: Vec<f64> = gains.into_iter().flatten().collect();
        if change > 0.1 {
            gains.reverse();
        }
        gains.into_iter().map(move |gain| {
            if gain == 1.0 {
                return Cow::Borrowed(&*self.plane);
            }
            let restored = |level: usize| (RIM + (level as f64 - rim) * gain).round() as u8;
            Cow::Owned(self.plane.through(&std::array::from_fn(restored)))
        })
    }

    /// Whether its light has been multiplied so far that much of a texture would be clipped.
    pub fn is_overexposed(&self) -> bool {
        self.levels[1] > 1.15 * CONTRAST
    }

    /// Where to read from. If neither end of an axis shows, either may be the nearer.
    pub fn corners(&self) -> Vec<Corner> {
        let ends = |axis: usize| self.at_end[axis].map_or(vec![false, true], |end| vec![end]);
        let pairs = ends(0)
            .into_iter()
            .flat_map(|x| ends(1).into_iter().map(move |y| [x, y]));
        let axes = self.axes;
        pairs.map(|at_end| Corner { axes, at_end }).collect()
    }

    /// Where a pixel of the view lies in the copy.
    pub fn in_copy(&self, pixel: [f64; 2]) -> [f64; 2] {
        let cell = |axis: usize| (pixel[axis] - self.grid[axis].origin) / self.grid[axis].pitch;
        self.map.at([cell(0), cell(1)])
    }

    /// Says of a pixel of the copy whether it lies in the field that has these axes, or on its frame.
    pub fn bounds(&self, field: [Axis; 2]) -> impl Fn([f64; 2]) -> bool + use<> {
        let (to_cells, grid) = (self.map.inverse(), self.grid);
        move |pixel| {
            (0..2).all(|axis| {
                let ([low, high], rim) = (field[axis].ends(), 3.0 * grid[axis].pitch);
                (low - rim..high + rim).contains(&grid[axis].at(to_cells.at(pixel)[axis]))
            })
        }
    }
}

/// The cells that a field could take up, with its rim: to the copy's edge where no side shows.
fn reach(copy: &Plane, map: &Map, outline: &Outline) -> [[f64; 2]; 2] {
    let [width, height] = [copy.width as f64, copy.height as f64];
    let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]];
    let corners = corners.map(|pixel| map.inverse().at(pixel));
    [0, 1].map(|axis| {
        let ([low, high], places) = (outline.edges[axis], corners.map(|cell| cell[axis]));
        let least = places.into_iter().fold(0.0, f64::min).max(-LONGEST).floor() - 0.5;
        let most = places.into_iter().fold(0.0, f64::max).min(LONGEST);
        [low.unwrap_or(least) - 3.0, high.unwrap_or(most) + 3.0]
    })
}

/// The part of `copy` that shows these cells, resampled so that they are level and as large as they were.
fn straightened(copy: &Plane, map: &Map, reach: [[f64; 2]; 2]) -> Option<(Plane, [Axis; 2])> {
    /// The pixels that each sample takes in, each way, and the steps in which its place is told.
    const TAPS: usize = 6;
    const PHASES: usize = 64;
    // More pixels than these hold nothing more of the picture.
    let pitches = map.pitches(reach.map(|[low, high]| (low + high) / 2.0));
    let pitches = pitches.map(|pitch| pitch.min(16.0));
    let grid = [0, 1].map(|axis| Axis::new(-reach[axis][0] * pitches[axis], pitches[axis], 0));
    let [width, height] = [0, 1].map(|axis| grid[axis].at(reach[axis][1]) as usize);
    if !(1..=4 * copy.levels.len()).contains(&width.saturating_mul(height)) {
        return None;
    }

    let lanczos = |t: f32| 3.0 * (PI * t).sin() * (PI * t / 3.0).sin() / (PI * t).powi(2);
    let kernels: [[f32; TAPS]; PHASES] = std::array::from_fn(|phase| {
        let past = (phase as f32 + 0.5) / PHASES as f32;
        let weights: [_; TAPS] = std::array::from_fn(|tap| lanczos(tap as f32 - 2.0 - past));
        weights.map(|weight| weight / weights.iter().sum::<f32>())
    });
    let sample = |pixel: [f64; 2]| {
        let [x, y] =
            pixel.map(|place| usize::try_from(((place - 2.5) * PHASES as f64) as i64).ok());
        let (x, y) = (x?, y?);
        let (left, top) = (x / PHASES, y / PHASES);
        if left + TAPS > copy.width || top + TAPS > copy.height {
            return None;
        }
        let mut columns = [0.0; TAPS];
        for (row, weight) in (top..).zip(kernels[y % PHASES]) {
            let levels = &copy.levels[row * copy.width + left..][..TAPS];
            for (sum, &level) in columns.iter_mut().zip(levels) {
                *sum += weight * f32::from(level);
            }
        }
        let weighed = columns.iter().zip(kernels[x % PHASES]);
        Some((weighed.map(|(sum, weight)| sum * weight).sum::<f32>() + 0.5) as u8)
    };
    let mut levels = Vec::with_capacity(width * height);
    for y in 0..height {
        let cell =
            |axis: usize, pixel: usize| reach[axis][0] + (pixel as f64 + 0.5) / pitches[axis];
        let row = cell(1, y);
        // What lies outside the copy is flat, and so says nothing.
        levels.extend((0..width).map(|x| sample(map.at([cell(0, x), row])).unwrap_or(128)));
    }
    Some((
        Plane {
            width,
            height,
            levels,
        },
        grid,
    ))
}
