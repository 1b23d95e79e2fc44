//! Special gems firing, and firing one another.

use super::board::Board;
use super::cells::Cells;
use super::gem::{Cell, Colour, Gem, SIZE};
use crate::rng::Rng;

/// What set a special gem off. Only lightning cares.
#[derive(Clone, Copy)]
pub(crate) enum Cause {
    /// A swap partner or a cross of this colour.
    Colour(Colour),
    Bomb,
    /// A line, or a swap with its own kind.
    Other,
}

/// The specials waiting to fire, the next one last. Each enters once, so the
/// board's size bounds it; recursion would need a stack that DOS cannot spare.
struct Waiting {
    gems: [(Cell, Cause); (SIZE * SIZE) as usize],
    count: usize,
}

impl Waiting {
    /// Puts `cells` ahead of all the others, in reading order.
    fn add(&mut self, cells: Cells, cause: Cause) {
        let start = self.count;
        for cell in cells.iter() {
            let mut at = self.count;
            while at > start && self.gems[at - 1].0 < cell {
                self.gems[at] = self.gems[at - 1];
                at -= 1;
            }
            self.gems[at] = (cell, cause);
            self.count += 1;
        }
    }

    fn next(&mut self) -> Option<(Cell, Cause)> {
        self.count = self.count.checked_sub(1)?;
        Some(self.gems[self.count])
    }
}

/// Fires the specials among `marked`, and returns `marked` with all they hit.
pub(crate) fn fire(board: &Board, mut marked: Cells, cause: Cause, rng: &mut Rng) -> Cells {
    let specials = board.specials();
    if !(marked & specials).any() {
        return marked;
    }
    let mut waiting = Waiting {
        gems: [(Cell { row: 0, column: 0 }, Cause::Other); _],
        count: 0,
    };
    waiting.add(marked & specials, cause);
    while let Some((cell, cause)) = waiting.next() {
        let (area, effect) = match (board.gem(cell), cause) {
            (Some(Gem::Cross(colour)), _) => (row_and_column(cell), Cause::Colour(colour)),
            (Some(Gem::Bomb), _) => (square(cell), Cause::Bomb),
            (_, Cause::Colour(colour)) => (board.of_colour(colour), Cause::Other),
            (_, Cause::Bomb) => (board.of_colour(Colour::random(rng)), Cause::Other),
            (_, Cause::Other) => continue,
        };
        waiting.add((area & specials) - marked, effect);
        marked |= area;
    }
    marked & board.gems()
}

pub(crate) fn row_and_column(Cell { row, column }: Cell) -> Cells {
    Cells::block(row, 0, row + 1, SIZE) | Cells::block(0, column, SIZE, column + 1)
}

pub(crate) fn square(Cell { row, column }: Cell) -> Cells {
    Cells::block(
        row.saturating_sub(2),
        column.saturating_sub(2),
        row + 3,
        column + 3,
    )
}
