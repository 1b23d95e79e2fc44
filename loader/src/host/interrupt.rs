//! Putting off Ctrl-C and its kin while there is something to clean up.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts::signal::*, flag, low_level};

/// What people, timers and `ulimit` end a program with.
#[cfg(unix)]
fn signals() -> impl Iterator<Item = i32> {
    let always = [
        SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGXFSZ,
    ];
    always.into_iter().chain((!under_nohup()).then_some(SIGHUP))
}

#[cfg(not(unix))]
fn signals() -> [i32; 2] {
    [SIGINT, SIGTERM]
}

/// A handler would undo `nohup`. Only Linux tells safe code which signals are ignored.
#[cfg(unix)]
fn under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    ignored.is_some_and(|mask| mask & 1 << (SIGHUP - 1) != 0)
}

#[derive(Default)]
struct Flags {
    fatal: Arc<AtomicBool>,
    caught: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags::default();
    for signal in signals() {
        flag::register_conditional_default(signal, Arc::clone(&flags.fatal))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&flags.caught), signal as usize))
            .expect("these signals can be caught");
    }
    flags
});

/// While one lives, a signal is only noted. It ends the program when the outermost one is dropped,
/// so make this before the temporary files that it guards.
pub struct Deferred {
    outermost: bool,
}

impl Deferred {
    /// From now on, signals wait.
    #[expect(clippy::new_without_default, reason = "making one changes the process")]
    pub fn new() -> Self {
        static FIRST: AtomicBool = AtomicBool::new(true);
        Self {
            outermost: FLAGS.fatal.swap(false, SeqCst) | FIRST.swap(false, SeqCst),
        }
    }

    /// The signal that is waiting. Long work should ask, and give up.
    pub fn signal(&self) -> Option<u8> {
        Some(FLAGS.caught.load(SeqCst) as u8).filter(|&signal| signal != 0)
    }

    /// Takes the signal that is waiting, so that the program can end with a status of its own.
    pub fn dismiss(self) -> Option<u8> {
        self.signal().inspect(|_| FLAGS.caught.store(0, SeqCst))
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        if self.outermost {
            FLAGS.fatal.store(true, SeqCst);
            if let Some(signal) = self.signal() {
                let _ = low_level::emulate_default_handler(signal.into());
            }
        }
    }
}
