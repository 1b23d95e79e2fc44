//! What can be wrong with a script.

use core::fmt;

use crate::numbers::Flaw;

/// The number that was being read. Moves and shifts count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Map,
    Count,
    Piece { of_move: u64 },
    Shift { of_move: u64, number: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Flaw(Flaw),
    Negative,
    PastBits(u8),
    Zero,
}

/// A script that cannot be played. It is displayed as its line and its cause,
/// in printable ASCII whatever the script held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    pub(super) line: u64,
    pub(super) field: Field,
    pub(super) cause: Cause,
}

impl Error {
    /// The line of the script, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Map => f.write_str("the map"),
            Self::Count => f.write_str("the number of moves"),
            Self::Piece { of_move } => write!(f, "the piece of move {of_move}"),
            Self::Shift { of_move, number } => write!(f, "shift {number} of move {of_move}"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, field, cause } = self;
        write!(f, "line {line}: ")?;
        match *cause {
            Cause::Flaw(flaw) => flaw.describe(field, f),
            Cause::Negative => write!(f, "{field} is negative"),
            Cause::PastBits(bits) => write!(f, "{field} does not fit in {bits} bits"),
            Cause::Zero => write!(f, "{field} is 0, which has no cells"),
        }
    }
}

impl core::error::Error for Error {}
