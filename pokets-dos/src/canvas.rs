//! The one screen that a program draws on. With a single fixed address, the
//! drawing code needs no pointer to it and is shorter and quicker.

use pokets_runtime::screen::Screen;

static mut SCREEN: Screen = Screen::ZEROED;
static mut LENT: bool = false;

/// Clears the screen and lends it to `draw`, which must not ask for it again.
pub fn with_cleared(draw: impl FnOnce(&mut Screen)) {
    // SAFETY: DOS has one thread, no interrupt handler draws, and `LENT` rules out
    // a second reference. A `RefCell` would hide the address from the optimiser.
    let screen = unsafe {
        assert!(!LENT);
        LENT = true;
        (&raw mut SCREEN).as_mut_unchecked()
    };
    screen.clear();
    draw(screen);
    // SAFETY: as above.
    unsafe { LENT = false };
}
