//! What the `pokets` command and `cargo pokets` need from the system that they run on.

mod display;
pub mod interrupt;

pub use display::has_display;
