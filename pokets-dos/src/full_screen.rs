//! The loop that runs a game.

use pokets_runtime::app::{self, App, LONGEST_STEP_MS};

use crate::{
    StaticCell, canvas, clock, font, keyboard,
    mouse::{Button, Mouse},
    speaker, video,
};

/// Runs `app` on the whole screen until it has finished, then restores the screen.
/// Ctrl-C [closes](App::close) it and ends the program. The code for sound and for the
/// mouse is linked only if `app` uses them.
///
/// # Panics
/// The second time: a program has one game.
pub fn run(app: &mut impl App) {
    take_over();
    play(app);
}

/// Like [`run`], for a game that [draws Russian letters](pokets_runtime::screen::Screen::use_cyrillic).
/// A VGA is given them; an older card shows them if DOS has loaded code page 866.
pub fn run_with_cyrillic(app: &mut impl App) {
    take_over();
    font::show_cyrillic();
    play(app);
}

fn take_over() {
    static STARTED: StaticCell<()> = StaticCell::new();
    STARTED.init(());
    keyboard::take_over();
    // The program may have shown its title in graphics.
    video::restore();
    video::take_over();
}

fn play(app: &mut impl App) {
    let mut pointer = if app.wants_mouse() {
        Pointer::show()
    } else {
        None
    };
    let mut last_tick = clock::ticks();
    let mut sounding = 0;
    let mut changed = true;
    while !app.finished() {
        if app.tone() != sounding {
            sounding = app.tone();
            speaker::play(sounding);
        }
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
            && let Some(press) = keyboard::next_press()
        {
            if press.key == keyboard::CTRL_C {
                speaker::stop();
                app.close();
                keyboard::interrupt();
            }
            app.press(press);
            changed = true;
        }
        if let Some(pointer) = &mut pointer {
            while !app.finished()
                && let Some(event) = pointer.next_event()
            {
                app.mouse(event);
                changed = true;
            }
        }
    }
    speaker::stop();
    video::restore();
}

/// Turns what the driver counts into presses, drags and releases of the left button.
struct Pointer {
    mouse: Mouse,
    /// The cell last reported, while the game believes that the button is down.
    held_at: Option<(u8, u8)>,
}

impl Pointer {
    fn show() -> Option<Self> {
        let mouse = Mouse::find()?;
        mouse.show();
        Some(Self {
            mouse,
            held_at: None,
        })
    }

    fn next_event(&mut self) -> Option<app::Mouse> {
        let mouse = self.mouse;
        let (cell, held) = match self.held_at {
            None => (mouse.take_press(Button::Left)?.cell(), true),
            // The driver's last release may be an older one, but not once the button is up.
            Some(cell) if !mouse.is_down(Button::Left) => {
                let place = mouse.take_release(Button::Left);
                (place.map_or(cell, |place| place.cell()), false)
            }
            Some(cell) => (Some(mouse.place().cell()).filter(|now| *now != cell)?, true),
        };
        self.held_at = held.then_some(cell);
        Some(app::Mouse::new(cell.0, cell.1, held))
    }
}
