//! What a front end and a game know of each other.

use crate::screen::Screen;

/// The most time that a front end reports at once. A longer gap means that
/// the machine was stopped, and the player must not pay for that.
pub const LONGEST_STEP_MS: u32 = 220;

/// How long a new message ignores keys: longer than a held key takes to start
/// repeating, which is 500 ms on DOS and 660 under X.
pub const GUARD_MS: u32 = 700;

/// A key: an ASCII character, or one of the named keys below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub u8);

#[expect(missing_docs, reason = "the names say it all")]
impl Key {
    pub const BACKSPACE: Self = Self(8);
    pub const TAB: Self = Self(b'\t');
    pub const ENTER: Self = Self(b'\r');
    pub const ESC: Self = Self(27);
    pub const SPACE: Self = Self(b' ');
    pub const UP: Self = Self::from_scan_code(0x48);
    pub const LEFT: Self = Self::from_scan_code(0x4B);
    pub const RIGHT: Self = Self::from_scan_code(0x4D);
    pub const DOWN: Self = Self::from_scan_code(0x50);
    pub const PAUSE: Self = Self::from_scan_code(0x45);
    /// Any key that has no name here and is not ASCII.
    pub const OTHER: Self = Self::from_scan_code(0);

    /// The key that has no character and this PC scan code.
    pub const fn from_scan_code(code: u8) -> Self {
        Self(0x80 | code)
    }
}

/// A game as a value: keys and elapsed time go in, a screen comes out.
pub trait App {
    /// Takes one key press. The front end redraws afterwards.
    fn key(&mut self, key: Key);

    /// Lets `ms` milliseconds pass, at most [`LONGEST_STEP_MS`].
    /// Returns whether the screen may have changed.
    fn advance(&mut self, ms: u32) -> bool;

    /// Stops play until the next key, because the player cannot see it.
    fn pause(&mut self) {}

    /// Draws everything on a cleared screen.
    fn draw(&self, screen: &mut Screen);

    /// Whether the program should end.
    fn finished(&self) -> bool;
}
