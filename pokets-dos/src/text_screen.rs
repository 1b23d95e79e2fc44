//! The text screen, for a program that has its own loop.

use pokets_runtime::screen::Screen;

use crate::{canvas, video};

/// The whole screen as 80 by 25 cells, without a cursor. Dropping it brings back what was there.
///
/// ```no_run
/// use pokets_dos::{TextScreen, keyboard, runtime::screen::Colour};
///
/// let mut display = TextScreen::open();
/// display.draw(|screen| {
///     screen.at(33, 12);
///     screen.set_attribute(Colour::White.on(Colour::Navy));
///     screen.write(b" Press any key ");
/// });
/// keyboard::wait();
/// ```
#[derive(Debug)]
pub struct TextScreen {
    _claim: video::Claim,
}

impl TextScreen {
    /// Takes the screen over. Nothing changes on it until the first [`draw`](Self::draw).
    pub fn open() -> Self {
        let _claim = video::Claim::new();
        video::forget_shown();
        video::take_over();
        Self { _claim }
    }

    /// Shows what `draw` puts on a cleared screen. Only cells that change are written.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Screen)) {
        canvas::with_cleared(|screen| {
            draw(screen);
            video::show(screen);
        });
    }
}
