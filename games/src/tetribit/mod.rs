//! TetriBit: Tetris on an 8x8 map that is one `u64`, played from a script.
//!
//! ```
//! use pokets_games::tetribit::Playback;
//!
//! // Six cells on the floor, and a domino that fills the row.
//! let mut game = Playback::new("252 1  3 0 0 0 0 0 0 0 0".as_bytes());
//! while game.next_frames()?.is_some() {}
//! assert_eq!(game.score().to_string(), "9.25");
//! # Ok::<(), pokets_games::tetribit::Error>(())
//! ```

mod player;
mod rules;
mod ui;

pub use player::{Error, Playback};
pub use rules::{Frame, Game, Move, Score};
pub use ui::{EXAMPLE, LEAST_BUFFER, Stop, Watch, Welcome, explain, transcribe};
