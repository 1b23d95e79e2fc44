//! The loop that runs a game.

use std::{
    io, thread,
    time::{Duration, Instant},
};

use crossterm::{
    event::{self, Event},
    terminal,
};
use pokets_games::{
    app::{App, Key, LONGEST_STEP_MS, UNTIL_INPUT},
    screen::Screen,
};

use crate::{
    keys,
    painter::Painter,
    raw_mode::RawMode,
    signals::{self, Request, Signals},
};

const FRAME_MS: u32 = 15;
/// The shortest wait in which crossterm looks for an event; in none at all it does not.
const GLANCE: Duration = Duration::from_micros(200);
/// A shell does not tell a running job that `fg` has given it the terminal.
const BACKGROUND_NAP: Duration = Duration::from_millis(200);

/// Runs `app` on the whole terminal until it has finished, then restores the terminal.
/// If it is ended in any other way, it is [closed](App::close) first.
///
/// # Errors
/// [`io::ErrorKind::Interrupted`] after Ctrl-C; others if there is no terminal or it fails.
pub fn run(app: &mut impl App) -> io::Result<()> {
    let signals = Signals::listen();
    let ending = take_turns(app, &signals);
    if !app.finished() {
        app.close();
    }
    if let Some(signal) = ending? {
        signals::die(signal);
    }
    Ok(())
}

/// Plays whenever the terminal is ours. Returns the signal that ended the game, if one did.
fn take_turns(app: &mut impl App, signals: &Signals) -> io::Result<Option<i32>> {
    loop {
        let request = if signals::in_foreground() {
            let _raw_mode = RawMode::enter(app.wants_mouse())?;
            play(app, signals)?
        } else {
            thread::sleep(BACKGROUND_NAP);
            signals.take().or(Some(Request::Resume))
        };
        match request {
            None => return Ok(None),
            Some(Request::End(signal)) => return Ok(Some(signal)),
            Some(Request::Resume) => app.pause(),
            Some(Request::Suspend) => {
                app.pause();
                signals::stop();
            }
        }
    }
}

/// Plays until the game or the player ends it, or the system makes a request.
fn play(app: &mut impl App, signals: &Signals) -> io::Result<Option<Request>> {
    // Resizes are reported only from the first poll on, so ask the size after it.
    event::poll(Duration::ZERO)?;
    let mut painter = Painter::new(terminal::size()?);
    let mut screen = Screen::new();
    let start = Instant::now();
    let (mut reported_ms, mut changed) = (0, true);

    while !app.finished() {
        if let Some(request) = signals.take() {
            return Ok(Some(request));
        }
        if !painter.fits() {
            app.pause();
        }
        if changed {
            screen.clear();
            app.draw(&mut screen);
            painter.paint(&screen)?;
        }

        let idle_ms = if painter.fits() {
            app.idle_ms()
        } else {
            UNTIL_INPUT
        };
        let mut waiting = event::poll(Duration::from_millis(idle_ms.max(FRAME_MS).into()))?;
        let now_ms = start.elapsed().as_millis();
        changed = painter.fits() && advance(app, now_ms - reported_ms, idle_ms);
        reported_ms = now_ms;

        // All waiting events before one drawing, so that its time cannot pass for a key's repeat.
        while waiting && !app.finished() {
            match event::read()? {
                Event::Resize(columns, rows) => {
                    (painter, changed) = (Painter::new((columns, rows)), true);
                }
                Event::Key(event) if event.is_release() => {}
                Event::Key(event) if keys::is_control(&event, b'c') => {
                    return Err(io::ErrorKind::Interrupted.into());
                }
                Event::Key(event) if keys::is_control(&event, b'z') => {
                    app.pause();
                    signals::ask_to_suspend();
                    changed = true;
                }
                Event::Key(event) if painter.fits() => {
                    app.press(keys::translate(&event));
                    changed = true;
                }
                Event::Key(event) if keys::translate(&event).key == Key::ESC => return Ok(None),
                Event::Mouse(event) => {
                    if let Some(mouse) = painter.corner().and_then(|at| keys::mouse(&event, at)) {
                        app.mouse(mouse);
                        changed = true;
                    }
                }
                _ => {}
            }
            waiting = event::poll(GLANCE)?;
        }
    }
    Ok(None)
}

/// Reports the time of a sleep of up to `idle_ms`. Much more means that the machine was stopped.
fn advance(app: &mut impl App, elapsed_ms: u128, idle_ms: u32) -> bool {
    let most_ms = if idle_ms == UNTIL_INPUT { 0 } else { idle_ms };
    let mut left_ms = elapsed_ms.min(u128::from(most_ms) + u128::from(LONGEST_STEP_MS));
    let mut changed = false;
    loop {
        let step_ms = left_ms.min(LONGEST_STEP_MS.into());
        changed |= app.advance(step_ms as u32);
        left_ms -= step_ms;
        if left_ms == 0 {
            return changed;
        }
    }
}
