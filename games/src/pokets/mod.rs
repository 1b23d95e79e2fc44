//! POKETS: a finite Tetris with prizes and pockets.
//!
//! A front end makes a [`Session`] and drives it as an [`App`](crate::app::App).
//!
//! ```
//! use pokets_games::pokets::{Ending, Options, Session};
//! use pokets_games::store::NoFolder;
//!
//! let mut options = Options::new(7);
//! options.demo = true;
//! let mut session = Session::new(options, NoFolder);
//! session.play_out();
//! assert_eq!(session.outcome().ending, Ending::Victory);
//! ```

mod player;
mod rules;
mod ui;

pub use ui::{Ending, Options, Outcome, Session};
