//! Finding all the legal moves at once.

use super::board::Board;
use super::cells::Cells;
use super::gem::{Cell, Colour, Gem, Move};

/// A set of moves, each known by its upper or left cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moves {
    downward: Cells,
    rightward: Cells,
}

impl Moves {
    pub fn contains(&self, swap: Move) -> bool {
        let [first, second] = swap.cells;
        let upright = first.column == second.column;
        (if upright {
            self.downward
        } else {
            self.rightward
        })
        .has(first)
    }
}

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let (first, down, right) = match self.downward.pop() {
            Some(cell) => (cell, 1, 0),
            None => (self.rightward.pop()?, 0, 1),
        };
        let second = Cell {
            row: first.row + down,
            column: first.column + right,
        };
        Some(Move {
            cells: [first, second],
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = (self.downward.count() + self.rightward.count()) as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Moves {}

/// What one colour's gems offer along one axis, as seen from each cell.
pub(crate) struct Axis {
    /// The next cell on each side has the colour.
    pub next: [Cells; 2],
    /// So do both of the next two cells on that side.
    pub pair: [Cells; 2],
}

impl Axis {
    /// The column (below, above) and the row (left, right).
    pub fn both(gems: Cells) -> [Self; 2] {
        let (below, above) = (gems.up(), gems.down());
        let (left, right) = (gems.right(), gems.left());
        [
            Self {
                next: [below, above],
                pair: [below & below.up(), above & above.down()],
            },
            Self {
                next: [left, right],
                pair: [left & left.right(), right & right.left()],
            },
        ]
    }

    /// The cells where a gem would complete a line along this axis.
    pub fn threes(&self) -> Cells {
        self.pair[0] | self.pair[1] | (self.next[0] & self.next[1])
    }

    /// The cells where a gem that comes from `side` completes a line, given
    /// the `threes` of the other axis.
    pub fn fed_from(&self, side: usize, across: Cells) -> Cells {
        self.next[side] & (self.pair[1 - side] | across)
    }
}

/// Each colour, and then none.
fn kinds() -> impl Iterator<Item = Option<Colour>> {
    (0..Colour::ALL.len() + 1).map(|at| Colour::ALL.get(at).copied())
}

impl Board {
    /// The legal moves. The board of a game always has one.
    pub fn legal_moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone + use<> {
        self.moves()
    }

    /// Whether `swap` makes a line or sets off a lightning gem or a bomb.
    pub fn is_legal(&self, swap: Move) -> bool {
        let colours = swap
            .cells
            .iter()
            .map(|&cell| self.gem(cell).and_then(Gem::colour));
        let mut moves = Moves::default();
        for colour in colours {
            self.add_moves(colour, &mut moves);
        }
        moves.contains(swap)
    }

    pub(crate) fn moves(&self) -> Moves {
        let mut moves = Moves::default();
        for colour in kinds() {
            self.add_moves(colour, &mut moves);
        }
        moves
    }

    /// Whether no move is legal. One colour is nearly always enough to tell.
    pub(crate) fn is_dead(&self) -> bool {
        let mut moves = Moves::default();
        kinds().all(|colour| {
            self.add_moves(colour, &mut moves);
            !(moves.downward | moves.rightward).any()
        })
    }

    /// Adds the moves that make a line of `colour`; with none, those that use
    /// lightning or a bomb.
    fn add_moves(&self, colour: Option<Colour>, moves: &mut Moves) {
        let coloured = self.coloured();
        if let Some(colour) = colour {
            let [column, row] = &Axis::both(self.of_colour(colour));
            let (in_column, in_row) = (column.threes(), row.threes());
            moves.downward |= column.fed_from(0, in_row) & coloured;
            moves.downward |= (column.fed_from(1, in_row) & coloured).up();
            moves.rightward |= (row.fed_from(0, in_column) & coloured).left();
            moves.rightward |= row.fed_from(1, in_column) & coloured;
            return;
        }
        // They go with anything but each other.
        for kind in [self.lightning(), self.bombs()] {
            let partners = coloured | kind;
            moves.downward |= (kind & partners.up()) | (partners & kind.up());
            moves.rightward |= (kind & partners.left()) | (partners & kind.left());
        }
    }
}
