//! The first joystick of the game port, with its two buttons.
//!
//! ```no_run
//! use pokets_dos::joystick::{Button, Joystick};
//!
//! let mut joystick = Joystick::find();
//! // Once a frame. Without a joystick, the stick rests and no button is down.
//! let stick = joystick.as_mut().map(Joystick::read).unwrap_or_default();
//! let (running, jumping) = (stick.direction().0, stick.was_pressed(Button::First));
//! ```

use crate::{assembly::asm, interrupts, port, timer};

/// Writing to it raises a bit for each axis, which falls the later the further the stick is right
/// or down. A button's bit is clear while that is held.
const PORT: u16 = 0x201;
const AXES: u8 = 0b11;
/// By then the bits of any joystick have fallen.
const LONGEST_MS: u32 = 4;

/// A joystick's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The trigger.
    First = 0x10,
    /// The other one.
    Second = 0x20,
}

/// A joystick, and where its stick rests.
#[derive(Debug)]
pub struct Joystick {
    centre: (u16, u16),
    down: u8,
}

impl Joystick {
    /// The joystick, if one is plugged in. Wherever its stick is now counts as the centre.
    pub fn find() -> Option<Self> {
        timer::start();
        // SAFETY: the port only starts its timers.
        unsafe { port::write(PORT, 0) };
        let start = timer::millis();
        while timer::millis().wrapping_sub(start) <= LONGEST_MS {}
        let centre = (read_port() & AXES == 0).then(|| time_axes(u16::MAX))?;
        (centre.0 > 0 && centre.1 > 0).then_some(Self { centre, down: 0 })
    }

    /// Looks at the stick and the buttons. That takes up to a millisecond, so do it once a frame.
    pub fn read(&mut self) -> Stick {
        // Waiting for more than half as long again would make the clock lose time.
        let longest = self.centre.0.max(self.centre.1);
        let (x, y) = time_axes(longest.saturating_add(longest.div_ceil(2)));
        let lean =
            |time, centre| (i32::from(time) * 200 / i32::from(centre) - 200).clamp(-100, 100);
        let (down, before) = (!read_port(), self.down);
        self.down = down;
        Stick {
            lean: (lean(x, self.centre.0), lean(y, self.centre.1)),
            down,
            pressed: down & !before,
        }
    }
}

/// A joystick at one moment. The default is one that nobody touches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stick {
    lean: (i32, i32),
    down: u8,
    pressed: u8,
}

impl Stick {
    /// How far it leans to the right and downwards, each from -100 to 100.
    pub fn lean(&self) -> (i32, i32) {
        self.lean
    }

    /// The same as -1, 0 or 1, for a game that would use the arrows.
    pub fn direction(&self) -> (i32, i32) {
        (self.lean.0 / 60, self.lean.1 / 60)
    }

    /// Whether `button` is held.
    pub fn is_down(&self, button: Button) -> bool {
        self.down & button as u8 != 0
    }

    /// Whether `button` has gone down since the last reading.
    pub fn was_pressed(&self, button: Button) -> bool {
        self.pressed & button as u8 != 0
    }
}

fn read_port() -> u8 {
    // SAFETY: reading the port changes nothing.
    unsafe { port::read(PORT) }
}

/// For how many reads of the port, up to `most`, the bit of each axis stays up.
fn time_axes(most: u16) -> (u16, u16) {
    // SAFETY: the port only starts its timers.
    interrupts::without(|| unsafe {
        let (across, down): (u16, u16);
        asm!(
            "out dx, al",
            "2: in al, dx", "and al, {AXES}", "jz 3f",
            "shr al, 1", "adc bx, 0", "shr al, 1", "adc di, 0", "loop 2b",
            "3:",
            AXES = const AXES, in("dx") PORT, out("al") _, inout("cx") most => _,
            inout("bx") 0u16 => across, inout("di") 0u16 => down, options(nomem, nostack),
        );
        (across, down)
    })
}
