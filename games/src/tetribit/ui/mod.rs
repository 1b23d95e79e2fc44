//! A game as people see it: printed, or animated.

mod transcript;
mod watch;

pub use transcript::{LEAST_BUFFER, Stop, transcribe};
pub use watch::Watch;
