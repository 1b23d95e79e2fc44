//! A game as people see it: printed, or animated.

mod transcript;
mod watch;
mod welcome;

pub use transcript::{LEAST_BUFFER, Stop, transcribe};
pub use watch::Watch;
pub use welcome::{EXAMPLE, Welcome, explain};
