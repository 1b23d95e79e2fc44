//! The well, and how pieces move in it.

use super::{Kind, Piece};

pub const WIDTH: usize = 13;
pub const HEIGHT: usize = 20;
/// The well and the two rows above it, through which pieces enter.
pub const ROWS: usize = HEIGHT + 2;
/// Cells from one row to the next. Those past [`WIDTH`] are wall, and serve as
/// the left wall of the next row too, so a move is one addition.
pub const STRIDE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Block(Kind),
    Wall,
    Empty,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)] // The counts first, where shorter instructions reach them.
pub struct Well {
    /// How many blocks there are.
    pub blocks: u32,
    /// How many rows hold a block.
    pub height: usize,
    /// A bit for each row that the last piece cleared, where it was then, until a screen takes them.
    pub cleared: u32,
    /// Bottom row first.
    pub cells: [Cell; ROWS * STRIDE],
}

impl Well {
    pub const LEFT: isize = -1;
    pub const RIGHT: isize = 1;
    pub const DOWN: isize = -(STRIDE as isize);

    /// A well with nothing in it, not even walls. [`empty`](Self::empty) it before use.
    pub const UNBUILT: Self = Self {
        blocks: 0,
        height: 0,
        cleared: 0,
        cells: [Cell::Empty; _],
    };

    pub fn empty(&mut self) {
        (self.blocks, self.height, self.cleared) = (0, 0, 0);
        for (index, cell) in self.cells.iter_mut().enumerate() {
            *cell = if index % STRIDE < WIDTH {
                Cell::Empty
            } else {
                Cell::Wall
            };
        }
    }

    pub fn fits(&self, piece: Piece) -> bool {
        for index in piece.cells() {
            if !matches!(self.cells.get(index), Some(Cell::Empty)) {
                return false;
            }
        }
        true
    }

    /// Moves `piece` one step if there is room, and tells whether there was.
    pub fn shift(&self, piece: &mut Piece, step: isize) -> bool {
        let fits = self.fits(piece.shifted(step));
        if fits {
            *piece = piece.shifted(step);
        }
        fits
    }

    /// Turns `piece` clockwise, nudging it sideways if it needs the room.
    pub fn turn(&self, piece: &mut Piece) {
        // Only the I reaches two cells from its pivot, and only to the right.
        let nudges: &[i8] = if piece.shape.kind == Kind::I {
            &[0, 1, -1, -2]
        } else {
            &[0, 1, -1]
        };
        let mut turned = piece.turned();
        if nudges
            .iter()
            .any(|&nudge| self.shift(&mut turned, nudge.into()))
        {
            *piece = turned;
        }
    }

    /// Where `piece` comes to rest if it falls straight down.
    pub fn dropped(&self, mut piece: Piece) -> Piece {
        // Skip the empty rows: no cell is more than two below the pivot.
        piece.at = piece.at.min((self.height + 2) * STRIDE + piece.column());
        while self.shift(&mut piece, Self::DOWN) {}
        piece
    }

    /// Writes `cell` where `piece` is, and nothing else.
    pub fn paint(&mut self, piece: Piece, cell: Cell) {
        for index in piece.cells() {
            self.cells[index] = cell;
        }
    }

    /// Leaves `piece` where it is and removes the full lines. Returns how many there were.
    pub fn land(&mut self, piece: Piece) -> u32 {
        self.paint(piece, Cell::Block(piece.shape.kind));
        self.blocks += 4;
        let mut lines = 0;
        (self.height, self.cleared) = (0, 0);
        while let Some(row) = self
            .cells
            .get(self.height * STRIDE..)
            .and_then(<[_]>::first_chunk::<WIDTH>)
        {
            match row
                .iter()
                .filter(|cell| matches!(cell, Cell::Empty))
                .count()
            {
                WIDTH => break,
                0 => {
                    self.remove_row(self.height);
                    self.cleared |= 1 << (self.height as u32 + lines);
                    lines += 1;
                }
                _ => self.height += 1,
            }
        }
        lines
    }

    fn remove_row(&mut self, row: usize) {
        self.cells.copy_within((row + 1) * STRIDE.., row * STRIDE);
        self.cells[(ROWS - 1) * STRIDE..][..WIDTH].fill(Cell::Empty);
        self.blocks -= WIDTH as u32;
    }
}
