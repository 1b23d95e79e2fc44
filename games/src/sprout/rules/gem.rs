//! The words of the game: colours, gems, cells and moves.

use core::fmt;

use crate::rng::Rng;

/// The number of rows, and of columns, on the board.
pub const SIZE: u8 = 10;

/// The colour of a gem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Red, written `r`.
    Ruby,
    /// Blue, written `l`.
    Lapiz,
    /// Green, written `e`.
    Emerald,
    /// Yellow, written `a`.
    Amber,
    /// Purple, written `m`.
    Amethyst,
}

impl Colour {
    /// The five colours.
    pub const ALL: [Self; 5] = [
        Self::Ruby,
        Self::Lapiz,
        Self::Emerald,
        Self::Amber,
        Self::Amethyst,
    ];

    pub(crate) fn random(rng: &mut Rng) -> Self {
        // A match, because a table would put a load between each draw and its gem.
        match rng.below(5) {
            0 => Self::Ruby,
            1 => Self::Lapiz,
            2 => Self::Emerald,
            3 => Self::Amber,
            _ => Self::Amethyst,
        }
    }

    pub(crate) fn letter(self) -> char {
        b"rleam"[self as usize].into()
    }
}

/// What a cell holds.
///
/// It is displayed as two characters, the colour's letter and the kind:
/// `ro`, `e+`, ` z`, ` Q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gem {
    /// `o`: an ordinary gem.
    Plain(Colour),
    /// `+`: matches like a plain gem, and takes its row and column with it.
    Cross(Colour),
    /// `z`: removes every gem of one colour.
    Lightning,
    /// `Q`: removes the 5x5 square around it.
    Bomb,
}

impl Gem {
    /// The gem's colour; lightning and bombs have none.
    pub fn colour(self) -> Option<Colour> {
        match self {
            Self::Plain(colour) | Self::Cross(colour) => Some(colour),
            Self::Lightning | Self::Bomb => None,
        }
    }

    pub(crate) fn glyph(self) -> u8 {
        match self {
            Self::Plain(_) => b'o',
            Self::Cross(_) => b'+',
            Self::Lightning => b'z',
            Self::Bomb => b'Q',
        }
    }
}

impl fmt::Display for Gem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.colour().map_or(' ', Colour::letter);
        write!(f, "{letter}{}", char::from(self.glyph()))
    }
}

/// A place on the board. Cells are ordered as a page is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub(crate) row: u8,
    pub(crate) column: u8,
}

impl Cell {
    /// The cell at `row` (0 is the top) and `column` (0 is the left), if that
    /// is on the board.
    pub fn new(row: u8, column: u8) -> Option<Self> {
        (row < SIZE && column < SIZE).then_some(Self { row, column })
    }

    /// Every cell, in reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIZE * SIZE).map(|n| Self {
            row: n / SIZE,
            column: n % SIZE,
        })
    }

    /// The row, from 0 at the top to 9.
    pub fn row(self) -> u8 {
        self.row
    }

    /// The column, from 0 at the left to 9.
    pub fn column(self) -> u8 {
        self.column
    }
}

/// Two cells that share an edge. It is displayed as `row col row col`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) cells: [Cell; 2],
}

impl Move {
    /// The move between `a` and `b`, in either order, if they are neighbours.
    pub fn new(a: Cell, b: Cell) -> Option<Self> {
        let distance = a.row.abs_diff(b.row) + a.column.abs_diff(b.column);
        let cells = if a < b { [a, b] } else { [b, a] };
        (distance == 1).then_some(Self { cells })
    }

    /// The two cells, in reading order.
    pub fn cells(self) -> [Cell; 2] {
        self.cells
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.cells;
        write!(f, "{} {} {} {}", a.row, a.column, b.row, b.column)
    }
}
