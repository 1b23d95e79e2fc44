//! The board as four bit planes: dealing, lines and gravity.

use core::fmt;

use super::cells::Cells;
use super::gem::{Cell, Colour, Gem, SIZE};
use crate::rng::Rng;

// Planes 0 to 2 spell a cell's code: 0 is a hole, 1 to 5 are the colours.
// Plane 3 tells a cross from a plain gem.
const LIGHTNING: u8 = 6;
const BOMB: u8 = 7;
const CROSS: u8 = 8;

/// The gem of each code.
const GEMS: [Option<Gem>; 16] = {
    let mut gems = [None; 16];
    (gems[LIGHTNING as usize], gems[BOMB as usize]) = (Some(Gem::Lightning), Some(Gem::Bomb));
    let mut at = 0;
    while at < Colour::ALL.len() {
        gems[at + 1] = Some(Gem::Plain(Colour::ALL[at]));
        gems[at + 1 + CROSS as usize] = Some(Gem::Cross(Colour::ALL[at]));
        at += 1;
    }
    gems
};

/// Ten rows of ten gems. It is `Copy`, so trying a move costs nothing but time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    planes: [Cells; 4],
}

/// The cells whose gem has the colour of the one above, or to the right.
#[derive(Clone, Copy)]
pub(crate) struct Pairs {
    pub upward: Cells,
    pub rightward: Cells,
}

impl Pairs {
    /// Every gem in a run of three or more.
    pub fn lines(&self) -> Cells {
        let upward = self.upward & self.upward.down();
        let rightward = self.rightward & self.rightward.left();
        let middles = (upward.up(), rightward.right());
        upward | middles.0 | middles.0.up() | rightward | middles.1 | middles.1.right()
    }
}

impl Board {
    pub(crate) const EMPTY: Self = Self {
        planes: [Cells::NONE; 4],
    };

    /// A first board: plain gems, no line, and a move to make.
    pub(crate) fn deal(rng: &mut Rng) -> Self {
        let mut board = Self::EMPTY;
        board.refill(rng);
        board.redraw(rng);
        board
    }

    /// The gem in `cell`. Only a [forecast](Self::forecast) has cells without one.
    pub fn gem(&self, cell: Cell) -> Option<Gem> {
        let code = self.code(Cells::of(cell));
        GEMS[usize::from(code)]
    }

    fn code(&self, cell: Cells) -> u8 {
        let bits = self.planes.iter().rev();
        bits.fold(0, |code, &plane| code << 1 | u8::from((plane & cell).any()))
    }

    /// Puts `gem` in `holes`, which must be empty.
    pub(crate) fn put(&mut self, holes: Cells, gem: Gem) {
        let code = match gem {
            Gem::Plain(colour) => colour as u8 + 1,
            Gem::Cross(colour) => colour as u8 + 1 + CROSS,
            Gem::Lightning => LIGHTNING,
            Gem::Bomb => BOMB,
        };
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane |= holes.when(code >> bit & 1 == 1);
        }
    }

    pub(crate) fn remove(&mut self, cells: Cells) {
        for plane in &mut self.planes {
            *plane -= cells;
        }
    }

    /// Trades the gems of two cells.
    pub(crate) fn swap(&mut self, a: Cells, b: Cells) {
        let both = a | b;
        for plane in &mut self.planes {
            let differ = (*plane & a).any() != (*plane & b).any();
            *plane ^= both.when(differ);
        }
    }

    pub(crate) fn gems(&self) -> Cells {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    pub(crate) fn holes(&self) -> Cells {
        Cells::ALL - self.gems()
    }

    /// Lightning and bombs.
    pub(crate) fn colourless(&self) -> Cells {
        self.planes[1] & self.planes[2]
    }

    pub(crate) fn coloured(&self) -> Cells {
        self.gems() - self.colourless()
    }

    pub(crate) fn bombs(&self) -> Cells {
        self.colourless() & self.planes[0]
    }

    pub(crate) fn lightning(&self) -> Cells {
        self.colourless() - self.planes[0]
    }

    pub(crate) fn crosses(&self) -> Cells {
        self.planes[3]
    }

    pub(crate) fn specials(&self) -> Cells {
        self.colourless() | self.crosses()
    }

    pub(crate) fn of_colour(&self, colour: Colour) -> Cells {
        let code = colour as u8 + 1;
        let planes = self.planes[..3].iter().enumerate();
        planes.fold(Cells::ALL, |cells, (bit, &plane)| {
            cells - (plane ^ Cells::ALL.when(code >> bit & 1 == 1))
        })
    }

    /// Compares every gem with two of its neighbours, for all colours at once.
    pub(crate) fn pairs(&self) -> Pairs {
        let coloured = self.coloured();
        let mut pairs = Pairs {
            upward: coloured,
            rightward: coloured,
        };
        for &plane in &self.planes[..3] {
            pairs.upward -= plane ^ plane.down();
            pairs.rightward -= plane ^ plane.left();
        }
        pairs
    }

    /// Closes the lowest of `gaps` in each column by lowering what is above it
    /// one row, and returns the gaps that are left.
    pub(crate) fn sink(&mut self, gaps: Cells) -> Cells {
        let falling = gaps.and_above();
        for plane in &mut self.planes {
            *plane = (*plane - falling) | (plane.down() & falling);
        }
        gaps.down() & falling
    }

    /// Gives every hole a plain gem: column by column, from the bottom up.
    pub(crate) fn refill(&mut self, rng: &mut Rng) {
        let mut holes = self.holes();
        while holes.any() {
            let hole = holes.one();
            self.put(hole, Gem::Plain(Colour::random(rng)));
            holes ^= hole;
        }
    }

    /// Draws the colours again until there is no line and there is a move.
    pub(crate) fn redraw(&mut self, rng: &mut Rng) {
        let crosses = self.crosses();
        loop {
            // Drawing only the lines again takes a few rounds; starting afresh
            // each time would take hundreds, which DOS would feel.
            let mut unwanted = self.coloured();
            while unwanted.any() {
                self.remove(unwanted);
                self.refill(rng);
                unwanted = self.pairs().lines();
            }
            self.planes[3] = crosses;
            if !self.is_dead() {
                return;
            }
        }
    }
}

/// Ten rows under the column numbers, each gem as [`Gem`] displays it.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(" ")?;
        (0..SIZE).try_for_each(|column| write!(f, "{column:3}"))?;
        for cell in Cell::all() {
            if cell.column == 0 {
                write!(f, "\n{}", cell.row)?;
            }
            match self.gem(cell) {
                Some(gem) => write!(f, " {gem}")?,
                None => f.write_str("  .")?,
            }
        }
        Ok(())
    }
}
