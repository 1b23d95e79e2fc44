//! Tunes that play by themselves while the program goes on, on the speaker or on an AdLib.
//!
//! ```no_run
//! use pokets_dos::{music::{self, Instrument, Tune}, tune};
//!
//! static THEME: Tune = tune! {
//!     tempo 120,
//!     Instrument::LEAD => "l8 c e g >c  <g4 r4",
//!     Instrument::BASS => "o2 c2 g2",
//! };
//! static COIN: Tune = tune! { tempo 200, Instrument::BELL => "o6 e16 b8" };
//!
//! music::use_adlib();
//! music::repeat(&THEME);
//! music::play(&COIN);
//! ```
//!
//! Two tunes can sound at once: one that [repeats](repeat), and an effect that [plays](play) once.
//! An AdLib plays every voice of both. The speaker has one voice, so it plays the first voice of
//! the effect while that lasts, and otherwise that of the repeating tune.

mod adlib;
mod pitch;
mod player;
mod track;
mod tune;

pub use adlib::Instrument;
pub(crate) use player::restore;
pub use player::{is_playing, play, repeat, stop, use_adlib};
pub use tune::Tune;
#[doc(hidden)]
pub use tune::{Step, count_steps, parse_steps};
