//! The loop that runs a game.

use pokets_runtime::app::{App, LONGEST_STEP_MS};

use crate::{StaticCell, canvas, clock, interrupts, keyboard, video};

/// Runs `app` on the whole screen until it has finished, then restores the screen.
///
/// # Panics
/// The second time: a program has one game.
pub fn run(app: &mut impl App) {
    static STARTED: StaticCell<()> = StaticCell::new();
    STARTED.init(());
    keyboard::take_over();
    interrupts::hook_keys();
    video::take_over();

    let mut last_tick = clock::ticks();
    let mut changed = true;
    while !app.finished() {
        if changed {
            canvas::with_cleared(|screen| {
                app.draw(screen);
                video::show(screen);
            });
        } else {
            clock::idle();
        }
        let ticks = clock::ticks().wrapping_sub(last_tick);
        last_tick = last_tick.wrapping_add(ticks);
        changed = app.advance((u32::from(ticks) * clock::TICK_MS).min(LONGEST_STEP_MS));
        // All waiting keys before one drawing, so that a slow machine does not fall behind.
        while !app.finished()
            && let Some(key) = keyboard::poll()
        {
            app.key(key);
            changed = true;
        }
    }
    video::restore();
}
