//! Signals and job control.

use std::{
    io,
    sync::{Mutex, Once, mpsc},
    thread,
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, poll},
    io::retry_on_intr,
    process::{Signal, getpgrp, getsid, kill_current_process_group},
    termios::tcgetpgrp,
};
use signal_hook::{
    consts::*,
    iterator,
    low_level::{emulate_default_handler, raise},
};

use super::Request;
use crate::raw_mode;

/// How long a game has to save and end. It may be stuck, reading a script from a pipe.
const GRACE: Duration = Duration::from_secs(3);

/// The way to the latest game's loop.
static GAME: Mutex<Option<mpsc::Sender<Request>>> = Mutex::new(None);

/// While this lives, signals become requests; afterwards they have their usual effect.
pub struct Signals(mpsc::Receiver<Request>);

impl Signals {
    pub fn listen() -> Self {
        static THREADS: Once = Once::new();
        THREADS.call_once(|| {
            let ours = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT];
            if let Ok(mut signals) = iterator::Signals::new(ours) {
                thread::spawn(move || signals.forever().for_each(forward));
                thread::spawn(watch_for_hang_up);
            }
        });
        let (sender, receiver) = mpsc::channel();
        *GAME.lock().expect("no holder panics") = Some(sender);
        Self(receiver)
    }

    pub fn take(&self) -> Option<Request> {
        self.0.try_recv().ok()
    }
}

fn forward(signal: i32) {
    let request = match signal {
        SIGTSTP => Request::Suspend,
        SIGCONT => Request::Resume,
        _ => Request::End(signal),
    };
    let ending = matches!(request, Request::End(_));
    let game = GAME.lock().expect("no holder panics").clone();
    if game.is_some_and(|game| game.send(request).is_ok()) {
        // The one way to wake the loop: crossterm takes this for a new size.
        let _ = raise(SIGWINCH);
        if !ending {
            return;
        }
        thread::sleep(GRACE);
    }
    die(signal);
}

/// No SIGHUP comes if the terminal was not the controlling one, or its shell passes none on.
/// crossterm would then read the end of its input over and over.
fn watch_for_hang_up() {
    let output = io::stdout();
    let mut terminal = [PollFd::new(&output, PollFlags::empty())];
    if retry_on_intr(|| poll(&mut terminal, None)).is_ok()
        && terminal[0].revents().contains(PollFlags::HUP)
    {
        let _ = raise(SIGHUP);
    }
}

/// Restores the terminal and lets `signal` have its usual effect.
pub fn die(signal: i32) {
    let _no_more_frames = io::stdout().lock();
    raw_mode::restore();
    let _ = emulate_default_handler(signal);
}

/// What Ctrl-Z does outside raw mode: it signals the whole job, if a shell could resume it.
pub fn ask_to_suspend() {
    if getsid(None) != Ok(getpgrp()) {
        let _ = kill_current_process_group(Signal::TSTP);
    }
}

/// Returns when the program is continued.
pub fn stop() {
    let _ = emulate_default_handler(SIGTSTP);
}

/// Whether the terminal is ours to take: after `bg` it is still the shell's.
pub fn in_foreground() -> bool {
    tcgetpgrp(io::stdout()).map_or(true, |group| group == getpgrp())
}
