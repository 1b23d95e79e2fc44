//! The rules, in bit operators.
//!
//! A map has one byte a row. Bit 63 is the top left cell, bit 0 the bottom right.

mod decimal;
mod score;

use core::{hint::select_unpredictable, num::NonZero};

pub(super) use decimal::Hundredths;
pub use score::Score;

const ROWS: usize = 8;
const ROW_BITS: u32 = 8;
const RIGHT_COLUMN: u64 = 0x0101_0101_0101_0101;
const LEFT_WALL: u16 = 0x8080;
const RIGHT_WALL: u16 = 0x0101;

/// One for each row, and one for clearing rows or for ending the game.
pub(super) const MOST_FRAMES: usize = ROWS + 1;

/// A piece and its way down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The upper row in the high byte and the lower row in the low one.
    pub piece: NonZero<u16>,
    /// How far it slides on each row; left is negative.
    pub shifts: [i8; ROWS],
}

/// One picture of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// The cells that have landed.
    pub stack: u64,
    /// The cells of the falling piece.
    pub piece: u64,
}

impl Frame {
    /// Every filled cell.
    pub fn map(self) -> u64 {
        self.stack | self.piece
    }
}

/// A game of TetriBit.
#[derive(Clone, Debug)]
pub struct Game {
    map: u64,
    cleared: u64,
    over: bool,
    frames: [Frame; MOST_FRAMES],
    shown: usize,
}

impl Game {
    /// A game that starts from `map`, which is also its first frame.
    pub fn new(map: u64) -> Self {
        let mut game = Self {
            map,
            cleared: 0,
            over: false,
            frames: [Frame::default(); _],
            shown: 0,
        };
        game.show(0);
        game
    }

    /// The frames of the latest move; before any, the first map.
    pub fn frames(&self) -> &[Frame] {
        &self.frames[..self.shown]
    }

    /// Whether a piece has failed to enter the map.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The score if the game ended now.
    pub fn score(&self) -> Score {
        Score::new(self.map.count_zeros(), self.cleared)
    }

    /// Drops one piece. Once the game is over, a move has no frames.
    #[inline]
    pub fn play(&mut self, next: &Move) {
        self.shown = 0;
        if self.over {
            return;
        }
        let mut piece = next.piece.get();
        let height = if piece >> ROW_BITS == 0 { 1 } else { 2 };
        let mut resting = 0;
        for (row, &shift) in next.shifts.iter().enumerate() {
            // How far the lower row's byte is from bit 0. On row 0 this
            // pushes the upper row out of the `u64`, and so out of sight.
            let level = ROW_BITS * (ROWS - 1 - row) as u32;
            let beside = (self.map >> level) as u16;
            if piece & beside != 0 {
                self.over = row < height;
                break;
            }
            piece = slide(piece, shift, beside);
            resting = u64::from(piece) << level;
            self.show(resting);
        }
        self.map |= resting;
        if self.over || self.clear_full_rows() {
            self.show(0);
        }
    }

    #[inline]
    fn show(&mut self, piece: u64) {
        let stack = self.map;
        self.frames[self.shown] = Frame { stack, piece };
        self.shown += 1;
    }

    /// Returns whether any row went.
    #[inline]
    fn clear_full_rows(&mut self) -> bool {
        let before = self.cleared;
        while let Some(full) = NonZero::new(full_rows(self.map)) {
            let below = (1 << full.trailing_zeros()) - 1;
            self.map = (self.map & below) | ((self.map >> ROW_BITS) & !below);
            self.cleared += 1;
        }
        self.cleared != before
    }
}

/// Moves `piece` up to `shift` columns through the two rows `beside` it.
#[inline]
fn slide(piece: u16, shift: i8, beside: u16) -> u16 {
    // A piece can go no further when it covers one of the stops. Moving it
    // right is like moving the stops left. Both ways are worked out and one is
    // picked, because a branch on the direction would take longer.
    let leftward = shift < 0;
    let left = (piece, LEFT_WALL | beside >> 1);
    let right = (RIGHT_WALL | beside << 1, piece);
    let (moving, fixed) = select_unpredictable(leftward, left, right);
    let columns = room(moving, fixed).min(shift.unsigned_abs().into());
    select_unpredictable(leftward, piece << columns, piece >> columns)
}

/// How far `moving` goes left until it first covers a cell of `fixed`.
#[inline]
fn room(moving: u16, fixed: u16) -> u32 {
    // All eight distances are tried at once, each in 16 bits of a `u128`.
    let eight_copies = |rows: u16, apart: u32| {
        let two = u128::from(rows) | u128::from(rows) << apart;
        let four = two | two << (2 * apart);
        four | four << (4 * apart)
    };
    (eight_copies(moving, 17) & eight_copies(fixed, 16)).trailing_zeros() / 16
}

/// The rightmost cell of each full row.
#[inline]
fn full_rows(map: u64) -> u64 {
    let halves = map & map >> 4;
    let quarters = halves & halves >> 2;
    quarters & quarters >> 1 & RIGHT_COLUMN
}
