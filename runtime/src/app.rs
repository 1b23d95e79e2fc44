//! What a front end and a game know of each other.

use crate::{layout, screen::Screen};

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

/// Whether a key has just gone down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// It has.
    Fresh,
    /// It is being held, and this is a repeat.
    Held,
    /// The keyboard does not tell, as in most terminals.
    Unknown,
}

/// A key with all that the front end knows of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(align(4))] // One register holds it.
pub struct Press {
    /// The key. A Russian letter counts as the Latin one on the same key cap.
    pub key: Key,
    /// What it types, in [code page 866](crate::screen::cp866); 0 for nothing.
    pub glyph: u8,
    /// Whether it has just gone down.
    pub stroke: Stroke,
}

impl Press {
    /// A named or ASCII key.
    pub const fn new(key: Key, stroke: Stroke) -> Self {
        let glyph = if matches!(key.0, b' '..=b'~') {
            key.0
        } else {
            0
        };
        Self { key, glyph, stroke }
    }

    /// A character of code page 866. Beyond ASCII, all but Russian letters are [`Key::OTHER`].
    pub fn typed(glyph: u8, stroke: Stroke) -> Self {
        match layout::latin(glyph) {
            Some(latin) => Self {
                key: Key(latin),
                glyph,
                stroke,
            },
            None if glyph.is_ascii() => Self::new(Key(glyph), stroke),
            None => Self::new(Key::OTHER, stroke),
        }
    }

    /// A Unicode character, as for [`typed`](Self::typed).
    pub fn from_char(c: char, stroke: Stroke) -> Self {
        let ascii = c.is_ascii().then_some(c as u8);
        match ascii.or(crate::screen::cp866::letter(c)) {
            Some(glyph) => Self::typed(glyph, stroke),
            None => Self::new(Key::OTHER, stroke),
        }
    }
}

/// The mouse: the cell that it points at, and its left button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mouse {
    /// From 0 at the left.
    pub column: u8,
    /// From 0 at the top.
    pub row: u8,
    /// Whether the button is down.
    pub held: bool,
}

impl Mouse {
    /// The mouse at a cell of the screen.
    pub const fn new(column: u8, row: u8, held: bool) -> Self {
        Self { column, row, held }
    }
}

/// From [`App::idle_ms`]: nothing will change until the player acts.
pub const UNTIL_INPUT: u32 = u32::MAX;

/// A game as a value: keys and elapsed time go in, a screen and a sound come out.
pub trait App {
    /// Takes one key press. The front end redraws afterwards.
    fn key(&mut self, key: Key);

    /// What front ends call for a key. A game overrides it to take Russian
    /// text, or to tell a [held](crate::held) key from a fresh one.
    fn press(&mut self, press: Press) {
        self.key(press.key);
    }

    /// Whether to show a pointer and call [`mouse`](Self::mouse). It is asked once.
    fn wants_mouse(&self) -> bool {
        false
    }

    /// The left button went down or up, or was dragged to another cell.
    /// The front end redraws afterwards.
    fn mouse(&mut self, _mouse: Mouse) {}

    /// Lets `ms` milliseconds pass, at most [`LONGEST_STEP_MS`].
    /// Returns whether the screen may have changed.
    fn advance(&mut self, ms: u32) -> bool;

    /// For how long [`advance`](Self::advance) will change neither screen nor
    /// sound, or [`UNTIL_INPUT`]. The front end may sleep that long. It then reports
    /// the time slept in the usual steps, which it need not do after `UNTIL_INPUT`.
    fn idle_ms(&self) -> u32 {
        0
    }

    /// The pitch to sound now, in hertz; 0 for silence. A front end may ignore it.
    fn tone(&self) -> u16 {
        0
    }

    /// The program is being ended from outside, as by Ctrl-C: the last chance to save.
    fn close(&mut self) {}

    /// Stops play until the next key, because the player cannot see it.
    fn pause(&mut self) {}

    /// Draws everything on a cleared screen.
    fn draw(&self, screen: &mut Screen);

    /// Whether the program should end.
    fn finished(&self) -> bool;
}
