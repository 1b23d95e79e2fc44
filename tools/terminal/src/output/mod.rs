//! The second screen, and writing on it: by escape codes, or on Windows by the console's functions.

#[cfg(not(windows))]
mod ansi;
#[cfg(windows)]
mod console;

#[cfg(not(windows))]
pub use ansi::{Frame, enter, leave};
#[cfg(windows)]
pub use console::{Frame, enter, leave};
