//! The loop that runs a game.

use std::{
    io,
    time::{Duration, Instant},
};

use crossterm::{
    event::{self, Event},
    terminal,
};
use pokets_games::{
    app::{App, Key, LONGEST_STEP_MS},
    screen::Screen,
};

use crate::{keys, painter::Painter, raw_mode::RawMode};

const FRAME: Duration = Duration::from_millis(15);

/// Runs `app` on the whole terminal until it has finished, then restores the terminal.
///
/// # Errors
/// [`io::ErrorKind::Interrupted`] after Ctrl-C; others if there is no terminal or it fails.
pub fn run(app: &mut impl App) -> io::Result<()> {
    let _raw_mode = RawMode::enter()?;
    // Resizes are reported only from the first poll on, so ask the size after it.
    event::poll(Duration::ZERO)?;
    let mut painter = Painter::new(terminal::size()?);
    let mut screen = Screen::new();
    let start = Instant::now();
    let (mut reported_ms, mut changed) = (0, true);

    while !app.finished() {
        if !painter.fits() {
            app.pause();
        }
        if changed {
            screen.clear();
            app.draw(&mut screen);
            painter.paint(&screen)?;
        }

        let event = event::poll(FRAME)?.then(event::read).transpose()?;
        let now_ms = start.elapsed().as_millis();
        let elapsed_ms = (now_ms - reported_ms).min(LONGEST_STEP_MS.into()) as u32;
        reported_ms = now_ms;
        changed = painter.fits() && app.advance(elapsed_ms);

        match event {
            Some(Event::Resize(columns, rows)) => {
                (painter, changed) = (Painter::new((columns, rows)), true)
            }
            Some(Event::Key(event)) if keys::is_interrupt(&event) => {
                return Err(io::ErrorKind::Interrupted.into());
            }
            Some(Event::Key(event)) if !event.is_release() && !app.finished() => {
                let key = keys::translate(&event);
                if painter.fits() {
                    app.key(key);
                    changed = true;
                } else if key == Key::ESC {
                    break;
                }
            }
            _ => {}
        }
    }
    Ok(())
}
