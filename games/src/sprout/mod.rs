//! Sprout Crush: match three on a 10x10 board, for people and for programs.
//!
//! [`Game`] holds the rules. To write a computer player, start at [`Player`].

mod best;
mod blast;
mod board;
mod cascade;
mod cells;
pub mod contest;
mod game;
mod gem;
mod moves;
mod oracle;
mod player;
mod script;
#[cfg(test)]
mod tests;
mod ui;

pub use best::Best;
pub use board::Board;
pub use cascade::Outcome;
pub use game::{Game, Mode, Position};
pub use gem::{Cell, Colour, Gem, Move, SIZE};
pub use player::{Greedy, Player, Random};
pub use script::{Script, ScriptError};
pub use ui::{Refusal, Settings, Sprout};

/// For this project's trainer and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use super::best::features::{FEATURES, Features};
    pub use super::best::judge::{Appraisal, Goal, favourite, imagine};
    pub use super::best::net::{FRACTION_BITS, Net, POINTS, UNITS, Unit};
    pub use super::oracle::Grid;
}
