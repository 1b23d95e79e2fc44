//! The rules of POKETS. They know nothing of screens, messages or records.

mod game;
mod piece;
mod position;
mod snapshot;
#[cfg(test)]
pub mod tests;
mod well;

pub use game::{Game, Status};
pub use piece::{Kind, Piece, SHAPES};
pub use position::{POCKETS, Position, Prize, WINNING_SCORE, landing_points};
pub use snapshot::Snapshot;
pub use well::{Cell, HEIGHT, ROWS, STRIDE, WIDTH, Well};
