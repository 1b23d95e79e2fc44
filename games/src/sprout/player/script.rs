//! Moves as text: `row col row col`.

use core::fmt;

use crate::input::Input;
use crate::numbers::{Flaw, Numbers};
use crate::sprout::rules::gem::{Cell, Move};

const NAMES: [&str; 4] = [
    "the first row",
    "the first column",
    "the second row",
    "the second column",
];

/// Reads moves from UTF-8, or from UTF-16 with a byte-order mark. It never
/// waits for more than the move that it returns, so the writer may wait for an answer.
///
/// Four numbers that name no two neighbouring cells give `Ok(None)`: that is
/// an illegal move, not a fault in the text.
pub struct Script<I>(Numbers<I>);

/// Text that is not a move. It is displayed as its line and its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptError {
    line: u64,
    /// How many of the move's numbers had been read.
    read: usize,
    flaw: Flaw,
}

impl<I: Input> Script<I> {
    /// The moves in `input`.
    pub fn new(input: I) -> Self {
        Self(Numbers::new(input))
    }
}

impl<I: Input> Iterator for Script<I> {
    type Item = Result<Option<Move>, ScriptError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut coordinates, mut line) = ([0; 4], 0);
        for (read, coordinate) in coordinates.iter_mut().enumerate() {
            let mut number = Err(Flaw::End);
            if read == 0 || self.0.next_line == line {
                number = self.0.next();
            }
            if read == 0 {
                line = self.0.line;
            } else if self.0.line != line {
                // Borrowing from the next line would garble every later move.
                number = Err(Flaw::End);
            }
            match number {
                Ok(number) => *coordinate = u8::try_from(number).unwrap_or(u8::MAX),
                Err(Flaw::End) if read == 0 => return None,
                Err(flaw) => return Some(Err(ScriptError { line, read, flaw })),
            }
        }
        let [a, b, c, d] = coordinates;
        let cells = Cell::new(a, b).zip(Cell::new(c, d));
        Some(Ok(
            cells.and_then(|(first, second)| Move::new(first, second))
        ))
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: ", self.line)?;
        match self.flaw {
            Flaw::End => write!(f, "{} is missing", NAMES[self.read]),
            flaw => flaw.describe(NAMES[self.read], f),
        }?;
        f.write_str("; a move is `row col row col`")
    }
}

impl core::error::Error for ScriptError {}
