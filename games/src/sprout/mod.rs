//! Sprout Crush: match three on a 10x10 board, for people and for programs.
//!
//! [`Game`] holds the rules. To write a computer player, start at [`Player`].

mod player;
mod rules;
mod ui;

pub use player::best::Best;
pub use player::script::{Script, ScriptError};
pub use player::{Greedy, Player, Random, contest};
pub use rules::board::Board;
pub use rules::cascade::Outcome;
pub use rules::game::{Game, Mode, Position};
pub use rules::gem::{Cell, Colour, Gem, Move, SIZE};
pub use ui::{Refusal, Settings, Sprout};

/// For this project's trainer and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use super::player::best::features::{FEATURES, Features};
    pub use super::player::best::goal::Goal;
    pub use super::player::best::judge::{Appraisal, favourite, imagine};
    pub use super::player::best::net::{FRACTION_BITS, Net, POINTS, UNITS, Unit};
    pub use super::rules::oracle::Grid;
}
