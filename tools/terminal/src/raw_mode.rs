//! Takes the terminal over, and gives it back on every way out.

use std::{
    io::{self, IsTerminal},
    panic,
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
    },
};

use crossterm::{event, execute, terminal};

use crate::output;

static TAKEN: AtomicBool = AtomicBool::new(false);
static MOUSE: AtomicBool = AtomicBool::new(false);

/// The terminal is raw, on its second screen, until this is dropped.
pub struct RawMode(());

impl RawMode {
    pub fn enter(with_mouse: bool) -> io::Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(io::Error::other(
                "the game needs a terminal, but its output is redirected",
            ));
        }
        static HOOKS: Once = Once::new();
        HOOKS.call_once(|| {
            // Before the message, or it would vanish with the second screen.
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                restore();
                report(info);
            }));
        });

        // Held so that a signal finds the terminal either untouched or wholly taken.
        let mut stdout = io::stdout().lock();
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        let guard = Self(());
        output::enter()?;
        if with_mouse {
            MOUSE.store(true, Ordering::SeqCst);
            execute!(stdout, event::EnableMouseCapture)?;
        }
        Ok(guard)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored: a terminal that has gone needs no restoring.
pub fn restore() {
    if MOUSE.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), event::DisableMouseCapture);
    }
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = output::leave();
        let _ = terminal::disable_raw_mode();
    }
}
