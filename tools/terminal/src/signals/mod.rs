//! What the system asks of a game: to end, to stop for a while, or to go on.

/// A request that has reached the game's loop.
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
pub enum Request {
    /// Save, restore the terminal, and [`die`] by this signal.
    End(i32),
    /// Give the terminal back and [`stop`].
    Suspend,
    /// The program was stopped, and another may have used the terminal.
    Resume,
}

cfg_select! {
    unix => {
        mod unix;
        pub use unix::{Signals, ask_to_suspend, die, in_foreground, stop};
    }
    _ => {
        pub struct Signals;

        impl Signals {
            pub fn listen() -> Self {
                Self
            }

            pub fn take(&self) -> Option<Request> {
                None
            }
        }

        pub fn ask_to_suspend() {}
        pub fn die(_signal: i32) {}
        pub fn stop() {}
        pub fn in_foreground() -> bool {
            true
        }
    }
}
