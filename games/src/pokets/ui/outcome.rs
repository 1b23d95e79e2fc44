//! The result line.

use core::fmt::{self, Write};

use crate::{screen::Screen, text};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The score reached a million.
    Victory,
    /// A piece had no room to enter.
    GameOver,
    /// Neither: it was left, or reached its limit of pieces.
    Stopped,
}

/// A game's totals. It displays as `VICTORY score=N prizes=N lines=N pieces=N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// The score.
    pub score: u32,
    /// Prizes won.
    pub prizes: u32,
    /// Lines cleared in the whole game.
    pub lines: u32,
    /// Pieces landed.
    pub pieces: u32,
}

impl Outcome {
    /// Draws the result line at the pen.
    pub fn print(&self, line: &mut Screen) {
        line.write(match self.ending {
            Ending::Victory => b"VICTORY",
            Ending::GameOver => b"GAMEOVER",
            Ending::Stopped => b"STOPPED",
        });
        let values = [self.score, self.prizes, self.lines, self.pieces];
        line.print(text!(" score={n} prizes={n} lines={n} pieces={n}"), &values);
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Screen::new();
        self.print(&mut line);
        line.written()
            .iter()
            .try_for_each(|cell| f.write_char(cell.glyph.into()))
    }
}
