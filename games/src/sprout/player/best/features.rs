//! What the network is told about a forecast.

use super::goal::Goal;
use crate::sprout::rules::blast::{row_and_column, square};
use crate::sprout::rules::{board::Board, cells::Cells, gem::Colour, moves::Axis};

/// The number of features.
pub const FEATURES: usize = 40;

/// A forecast in numbers, each scaled to lie mostly between 0 and 256.
pub type Features = [i16; FEATURES];

const LOWER_HALF: Cells = Cells::block(5, 0, 10, 10);
const MIDDLE: Cells = Cells::block(2, 2, 8, 8);

/// The lines that are one swap, one fall or one new gem away.
#[derive(Default)]
struct Chances {
    /// The cells where a swap makes a line, a four, a five, or an L or T.
    threes: Cells,
    fours: Cells,
    fives: Cells,
    corners: Cells,
    /// The cells, holes included, where the right colour would make a line.
    wanted: Cells,
    /// Those where it would make four or more.
    wanted_badly: Cells,
    /// The gems whose removal would join a line in their column.
    wedges: Cells,
    /// The cells where a fall of one row, or of three, completes a line.
    short_falls: Cells,
    long_falls: Cells,
    /// The crosses that a swap could line up.
    crosses: Cells,
    /// The gems that some lightning could be swapped to remove.
    targets: Cells,
    /// How unevenly the colours share the board; cascades thrive on that.
    imbalance: u32,
    commonest: u32,
}

impl Chances {
    fn on(board: &Board) -> Self {
        let mut found = Self::default();
        let coloured = board.coloured();
        let by_lightning = board.lightning().neighbours();
        let fair_share = coloured.count() / 5;
        for colour in Colour::ALL {
            let gems = board.of_colour(colour);
            found.add_lines(gems, coloured - gems);
            if (gems & by_lightning).any() {
                found.targets |= gems;
            }
            let count = gems.count();
            found.imbalance += count.abs_diff(fair_share).pow(2);
            found.commonest = found.commonest.max(count);
        }
        found.crosses &= board.crosses();
        found
    }

    /// Adds the chances of one colour's `gems`, which can swap with `others`.
    fn add_lines(&mut self, gems: Cells, others: Cells) {
        let [column, row] = &Axis::both(gems);
        for (axis, other) in [(column, row), (row, column)] {
            let fed = (other.next[0] | other.next[1]) & others;
            let four = (axis.pair[0] & axis.next[1]) | (axis.pair[1] & axis.next[0]);
            self.wanted |= axis.threes();
            self.wanted_badly |= four;
            self.fours |= four & fed;
            self.fives |= axis.pair[0] & axis.pair[1] & fed;
            self.corners |= four & other.threes() & others;
            let threes = (four & others) | (axis.threes() & fed);
            self.threes |= threes;
            self.crosses |= threes.neighbours() & gems;
        }
        let level = row.threes() & others;
        self.wedges |=
            ((column.pair[0] & column.next[1]) | (column.pair[1] & column.next[0])) & others;
        self.short_falls |= level & column.next[1];
        self.long_falls |= level & ((column.next[1] & Cells::ALL).down() & Cells::ALL).down();
    }
}

/// How the special gems stand to one another.
#[derive(Default)]
struct Chains {
    /// The cells that some cross or bomb would hit.
    reach: Cells,
    /// The specials that another would fire.
    linked: Cells,
}

impl Chains {
    fn on(board: &Board) -> Self {
        let mut found = Self::default();
        let (crosses, specials) = (board.crosses(), board.specials());
        for cell in (crosses | board.bombs()).iter() {
            let area = if crosses.has(cell) {
                row_and_column(cell)
            } else {
                square(cell)
            };
            found.reach |= area;
            found.linked |= (area & specials) - Cells::of(cell);
        }
        found
    }
}

/// Describes the `board` that `waves` have left, with `goal` still to reach.
pub(super) fn describe(board: &Board, waves: u32, goal: Goal) -> Features {
    let holes = board.holes();
    let coloured = board.coloured();
    let pairs = board.pairs();
    let chances = Chances::on(board);
    let chains = Chains::on(board);
    let mut list = List([0; _], 0);
    list.count(&holes, 8);
    list.count(&(holes & holes.down() & holes.down().down()), 12);
    list.count(&(holes & holes.left() & holes.left().left()), 10);
    list.count(&(holes.neighbours() - holes), 10);
    list.count(&(holes & chances.wanted), 32);
    list.count(&(holes & chances.wanted_badly), 96);
    list.count(&(chances.wanted & Cells::ALL), 4);
    list.count(&(chances.wanted_badly & coloured), 24);
    list.count(&chances.wedges, 32);
    list.count(&chances.short_falls, 16);
    list.count(&chances.long_falls, 16);
    list.count(&chances.targets, 4);
    list.count(&(chances.targets & board.crosses()), 128);
    list.count(&pairs.upward, 8);
    list.count(&pairs.rightward, 8);
    list.count(&chances.threes, 8);
    list.count(&(chances.threes & LOWER_HALF), 12);
    list.count(&chances.fours, 48);
    list.count(&chances.fives, 128);
    list.count(&chances.corners, 64);
    list.count(&chances.crosses, 96);
    list.count(&board.crosses(), 64);
    list.count(&board.lightning(), 128);
    list.count(&board.bombs(), 96);
    list.count(&(board.bombs() & MIDDLE), 96);
    list.count(&(board.specials() & LOWER_HALF), 64);
    list.count(&(board.specials() & holes.neighbours()), 64);
    list.count(&chains.reach, 4);
    list.count(&chains.linked, 64);
    list.count(&(chains.linked & board.lightning()), 128);
    list.count(&(chains.linked & board.bombs()), 96);
    list.count(&(chains.reach & chances.threes), 16);
    list.count(&((chances.fours | chances.corners) & LOWER_HALF), 64);
    list.add(waves * 32);
    list.add(chances.imbalance / 2);
    list.add(chances.commonest * 8);
    let aim = match goal {
        Goal::Steps(left) => [
            left.min(1) * 128,
            left.min(2) * 96,
            left.min(4) * 48,
            left * 24,
        ],
        Goal::Points(gap) => [
            gap.min(1_000) / 4,
            gap.min(3_000) / 12,
            gap.min(8_000) / 32,
            gap / 64,
        ],
    };
    aim.into_iter().for_each(|value| list.add(value));
    list.0
}

/// The features so far, and their number.
struct List(Features, usize);

impl List {
    fn add(&mut self, value: u32) {
        self.0[self.1] = value.min(1_024) as i16;
        self.1 += 1;
    }

    fn count(&mut self, cells: &Cells, scale: u32) {
        self.add(cells.count() * scale);
    }
}
