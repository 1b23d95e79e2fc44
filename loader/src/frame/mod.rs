//! The frame: gold contacts on a dark rim, from which a reader learns the place and size of the
//! field of cells inside it, in any copy.
//!
//! To find one, [`rhythm`] watches for even steps, [`side`] follows each row of contacts,
//! [`outline`] joins the rows, and [`map`] says where their cells lie. A [`view`] is the copy made
//! level again, in which [`orient`] reads the [`tile`]s.

mod map;
mod orient;
mod outline;
mod plane;
mod rhythm;
mod side;
pub mod tile;
mod view;

pub use orient::{Field, Tiles};
pub use outline::Outline;
pub use plane::{Axis, Plane, luma};
pub use side::Side;
pub use view::{Corner, View};

/// A cell's side in pixels, as written.
pub const CELL: usize = 8;
/// The rim on every side of the field: a cell of contacts between two bare ones.
pub const BORDER: usize = 3 * CELL;

/// The top left corner of each contact around a field of so many cells, counted from the rim's.
pub fn contacts(cells: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    let [right, bottom] = cells.map(|cells| BORDER + CELL * cells);
    let along = |end| (BORDER..end).step_by(2 * CELL);
    let across = along(right).flat_map(move |x| [[x, CELL], [x, bottom + CELL]]);
    across.chain(along(bottom).flat_map(move |y| [[CELL, y], [right + CELL, y]]))
}
