//! Pairing rows of contacts into corners of a frame. One corner is enough to read from.

use super::contacts::{self, Contacts};
use super::plane::{Axis, Plane};

/// From the centre line of a row of contacts to the field, in cells.
const SETBACK: f64 = 1.5;

/// The cells between two rows of contacts, counted from the copy's top left.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub axes: [Axis; 2],
    /// For each axis, whether the field's edge is at its end and not at its origin.
    pub at_end: [bool; 2],
    /// Whether both rows run right up to the corner, which chance seldom arranges.
    pub whole: bool,
}

impl Corner {
    /// The likeliest corners, largest first: a cover may itself look like a frame.
    pub fn find(plane: &Plane) -> Vec<Self> {
        let across = contacts::find(plane, 0);
        if across.is_empty() {
            return Vec::new();
        }
        let down = contacts::find(plane, 1);
        let pairs = across
            .iter()
            .flat_map(|across| down.iter().map(move |down| (across, down)));
        let mut corners: Vec<_> = pairs
            .filter(|(across, down)| (0.8..1.25).contains(&(across.period / down.period)))
            .filter_map(|(across, down)| {
                let (x, y) = (side(across, down)?, side(down, across)?);
                let corner = Self {
                    axes: [x.axis, y.axis],
                    at_end: [x.at_end, y.at_end],
                    whole: x.gap.max(y.gap) < 9.0,
                };
                let length = |row: &Contacts| row.last() - row.first;
                Some((length(across) * length(down), corner))
            })
            .collect();
        corners.sort_by(|a, b| b.0.total_cmp(&a.0));
        corners.into_iter().map(|(_, corner)| corner).collect()
    }

    /// Whether its middle lies among these cells.
    pub fn is_in(&self, field: &[Axis; 2]) -> bool {
        self.axes.iter().zip(field).all(|(own, other)| {
            let [low, high] = other.ends();
            (low..high).contains(&own.at(own.cells as f64 / 2.0))
        })
    }
}

struct Side {
    axis: Axis,
    at_end: bool,
    /// The cells from the field's edge to the nearest contact seen.
    gap: f64,
}

/// The cells along `row`, if `other` crosses its line where a frame's next side would.
fn side(row: &Contacts, other: &Contacts) -> Option<Side> {
    let pitch = row.period / 2.0;
    let (start, end) = (row.first - pitch / 2.0, row.last() + pitch / 2.0);
    let at_end = other.line > end;
    let distance = if at_end {
        other.line - end
    } else {
        start - other.line
    };
    let gap = distance / pitch - SETBACK;
    let seen = 2 * row.periods + 1;
    let on_the_grid = (gap - gap.round()).abs() < 0.15 + 0.7 / pitch;
    (gap > -0.5 && gap < 2.0 * seen as f64 && on_the_grid).then(|| Side {
        axis: Axis {
            origin: if at_end {
                start
            } else {
                start - gap.round() * pitch
            },
            pitch,
            cells: seen + gap.round() as usize,
        },
        at_end,
        gap,
    })
}
