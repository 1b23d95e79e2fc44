//! Running a DOS program in the user's DOSBox.

mod emulator;
mod session;

pub use emulator::{Emulator, Ending};
pub use session::{Job, Session};
