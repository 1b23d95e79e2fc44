//! How POKETS looks, the same on DOS and in a terminal.

mod blocks;
mod messages;
mod play;
mod title;

pub use messages::{demo_banner, message, name_entry, pause};
pub use play::game;
pub use title::title;
