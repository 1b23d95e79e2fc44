//! What the `pokets` command and `cargo pokets` need from the system that they run on.

mod display;
pub mod interrupt;
mod replace;

pub use display::has_display;
pub(crate) use replace::replace_through;
pub use replace::{replace, replace_all};
