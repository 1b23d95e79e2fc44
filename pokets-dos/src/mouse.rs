//! The mouse, through its driver. It is reset when the program ends.
//!
//! ```no_run
//! use pokets_dos::{TextScreen, mouse::{Button, Mouse}};
//!
//! let screen = TextScreen::open();
//! if let Some(mouse) = Mouse::find() {
//!     mouse.show();
//!     while mouse.take_press(Button::Left).is_none() {
//!         pokets_dos::clock::idle();
//!     }
//! }
//! ```

use crate::{assembly::asm, far};

const DRIVER: u8 = 0x33;

/// The driver's functions that we use. None takes a pointer.
#[derive(Clone, Copy)]
enum Function {
    Reset = 0,
    Show = 1,
    Hide = 2,
    State = 3,
    Presses = 5,
    Releases = 6,
}

static mut IN_USE: bool = false;
/// The driver counts how often the pointer is hidden; we keep that count at 0 or 1.
static mut SHOWN: bool = false;

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The left one.
    Left,
    /// The right one.
    Right,
}

/// A place on the screen, as the driver counts: 640 by 200 in every mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    x: u16,
    y: u16,
}

impl Place {
    /// The column and row on the text screen.
    pub fn cell(self) -> (u8, u8) {
        ((self.x / 8) as u8, (self.y / 8) as u8)
    }

    /// The x and y on the [graphics](crate::graphics) screen.
    pub fn pixel(self) -> (i32, i32) {
        ((self.x / 2).into(), self.y.into())
    }
}

/// Proof that there is a mouse and a driver for it.
#[derive(Clone, Copy, Debug)]
pub struct Mouse(());

impl Mouse {
    /// Resets the mouse, if there is one, with its pointer hidden. Open the screen first,
    /// because the driver looks at the video mode now.
    pub fn find() -> Option<Self> {
        // Before DOS 3 an unused vector is null; later it leads to an `iret`.
        if far::vector(DRIVER).0 == 0 {
            return None;
        }
        let found = Self(()).call(Function::Reset, 0).0 == 0xFFFF;
        // SAFETY: DOS has one thread, and no interrupt handler writes these.
        unsafe { (IN_USE, SHOWN) = (found, false) };
        found.then_some(Self(()))
    }

    /// Shows the driver's pointer. The text screen and [`Graphics::show`] draw around it;
    /// hide it for any other drawing, or it leaves marks.
    ///
    /// [`Graphics::show`]: crate::graphics::Graphics::show
    pub fn show(self) {
        self.set_shown(true);
    }

    /// Hides the driver's pointer.
    pub fn hide(self) {
        self.set_shown(false);
    }

    /// Where the pointer is.
    pub fn place(self) -> Place {
        self.call(Function::State, 0).2
    }

    /// Whether `button` is held now.
    pub fn is_down(self, button: Button) -> bool {
        self.call(Function::State, 0).1 >> button as u16 & 1 != 0
    }

    /// Where `button` last went down, if it has since the last call. No click is too short for this.
    pub fn take_press(self, button: Button) -> Option<Place> {
        let (_, count, place) = self.call(Function::Presses, button as u16);
        (count != 0).then_some(place)
    }

    /// Where `button` was last let go, if it has been since the last call.
    pub fn take_release(self, button: Button) -> Option<Place> {
        let (_, count, place) = self.call(Function::Releases, button as u16);
        (count != 0).then_some(place)
    }

    fn set_shown(self, shown: bool) {
        // SAFETY: as in `find`.
        if unsafe { (&raw mut SHOWN).replace(shown) } != shown {
            match shown {
                true => self.call(Function::Show, 0),
                false => self.call(Function::Hide, 0),
            };
        }
    }

    /// Returns AX, BX and the place in CX and DX.
    fn call(self, function: Function, mut bx: u16) -> (u16, u16, Place) {
        let (ax, x, y);
        // SAFETY: the vector is set, and these functions change only the registers named.
        unsafe {
            asm!("int 0x33", inout("ax") function as u16 => ax, inout("bx") bx, out("cx") x, out("dx") y);
        }
        (ax, bx, Place { x, y })
    }
}

/// Runs `draw` with the pointer off the screen, since the driver remembers what is under it.
pub(crate) fn out_of_the_way(draw: impl FnOnce()) {
    // SAFETY: as in `Mouse::find`.
    let shown = unsafe { IN_USE && SHOWN };
    if shown {
        Mouse(()).hide();
    }
    draw();
    if shown {
        Mouse(()).show();
    }
}

/// Takes the pointer off a screen that is about to go.
pub(crate) fn hide() {
    // SAFETY: as in `Mouse::find`.
    if unsafe { IN_USE } {
        Mouse(()).hide();
    }
}

/// Resets the mouse, if it has been used, which also takes its pointer off the screen.
pub(crate) fn restore() {
    // SAFETY: as in `Mouse::find`.
    unsafe {
        if IN_USE {
            IN_USE = false;
            Mouse(()).call(Function::Reset, 0);
        }
    }
}
