//! A progress bar, for work that turns out to take over a second on a terminal.

use std::io::{IsTerminal, stderr};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

/// Whoever holds this has the terminal. It has the bar that was drawn last.
static DRAWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Does `work` with no bar in its way.
pub fn hidden<T>(work: impl FnOnce() -> T) -> T {
    match DRAWN.lock().as_deref() {
        Ok(Some(bar)) => bar.suspend(work),
        _ => work(),
    }
}

/// Does `work`, which may report the share done, from 0 to 1. Until it does, a spinner shows.
pub fn show<T>(doing: &'static str, work: impl FnOnce(&dyn Fn(f32)) -> T) -> T {
    if !stderr().is_terminal() {
        return work(&|_| {});
    }
    let bar = &ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden())
        .with_message(doing);
    thread::scope(|scope| {
        // Dropping the sender, however `work` ends, wakes the painter and sends it home.
        let (_working, finished) = channel::<()>();
        scope.spawn(move || {
            let mut wait = PATIENCE;
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let mut drawn = DRAWN.lock();
                if let Ok(drawn) = &mut drawn {
                    **drawn = Some(bar.clone());
                }
                let template = match bar.position() {
                    0 => "{spinner} {msg} {elapsed}",
                    _ => "{spinner} {msg} {wide_bar} {percent}%",
                };
                bar.set_style(
                    ProgressStyle::with_template(template).expect("the template is valid"),
                );
                if wait == PATIENCE {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    wait = FRAME;
                }
                bar.tick();
            }
            bar.finish_and_clear();
        });
        work(&|share| bar.set_position((share * STEPS as f32) as u64))
    })
}
