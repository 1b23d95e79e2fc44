//! Playing a script: the map, the number of moves, and nine numbers a move.

mod error;

use core::num::NonZero;

use super::rules::{Frame, Game, Move, Score};
use crate::input::Input;
use crate::numbers::Numbers;
pub use error::Error;
use error::{Cause, Field};

/// A game that reads its moves as it goes, so its size does not grow with them.
pub struct Playback<I> {
    numbers: Numbers<I>,
    game: Game,
    /// The number of moves, once it has been read.
    moves: Option<u64>,
    played: u64,
}

impl<I: Input> Playback<I> {
    /// The game whose script is `input`: UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(input: I) -> Self {
        Self {
            numbers: Numbers::new(input),
            game: Game::new(0),
            moves: None,
            played: 0,
        }
    }

    /// The first map, then the frames of each move, then `None`. Whatever
    /// follows the end of the game is ignored.
    ///
    /// # Errors
    /// If the next part of the script is malformed or missing.
    #[inline]
    pub fn next_frames(&mut self) -> Result<Option<&[Frame]>, Error> {
        match self.moves {
            None => {
                self.game = Game::new(self.unsigned(Field::Map, 64)?);
                self.moves = Some(self.unsigned(Field::Count, 64)?);
            }
            Some(moves) if self.played == moves || self.game.is_over() => return Ok(None),
            Some(_) => {
                let next = self.read_move(self.played + 1)?;
                self.game.play(&next);
                self.played += 1;
            }
        }
        Ok(Some(self.game.frames()))
    }

    /// The score so far.
    pub fn score(&self) -> Score {
        self.game.score()
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The moves played, and the moves in the script.
    pub(super) fn progress(&self) -> (u64, u64) {
        (self.played, self.moves.unwrap_or(0))
    }

    #[inline]
    fn read_move(&mut self, of_move: u64) -> Result<Move, Error> {
        let field = Field::Piece { of_move };
        let piece = NonZero::new(self.unsigned(field, 16)? as u16);
        let piece = piece.ok_or_else(|| self.error(field, Cause::Zero))?;
        let mut shifts = [0; _];
        for (number, shift) in (1..).zip(&mut shifts) {
            // Any shift of seven or more ends against something.
            *shift = self.number(Field::Shift { of_move, number })?.clamp(-7, 7) as i8;
        }
        Ok(Move { piece, shifts })
    }

    #[inline]
    fn unsigned(&mut self, field: Field, bits: u8) -> Result<u64, Error> {
        match self.number(field)? {
            ..0 => Err(self.error(field, Cause::Negative)),
            number if number >> bits == 0 => Ok(number as u64),
            _ => Err(self.error(field, Cause::PastBits(bits))),
        }
    }

    #[inline]
    fn number(&mut self, field: Field) -> Result<i128, Error> {
        let number = self.numbers.next();
        number.map_err(|flaw| self.error(field, Cause::Flaw(flaw)))
    }

    fn error(&self, field: Field, cause: Cause) -> Error {
        let line = self.numbers.line;
        Error { line, field, cause }
    }
}
