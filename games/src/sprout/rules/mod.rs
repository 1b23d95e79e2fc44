//! The board, its moves and their waves, and a whole game.

pub(super) mod blast;
pub(super) mod board;
pub(super) mod cascade;
pub(super) mod cells;
pub(super) mod game;
pub(super) mod gem;
pub(super) mod moves;
pub(super) mod oracle;
#[cfg(test)]
mod tests;
