//! Where the falling piece should go, and which piece should come next.

use core::mem;

use super::tiling::Tiler;
use crate::pokets::rules::{
    Cell, Kind, POCKETS, Piece, Position, Prize, SHAPES, STRIDE, WIDTH, WINNING_SCORE, Well,
    landing_points,
};

// What a place costs. Tried on seeds from 100,000 up; none of the values is delicate.
const HOLE: i32 = 60;
const ROW_ABOVE_HOLE: i32 = 5;
const HEIGHT_SQUARED: i32 = 2;
const STEP: i32 = 2;
const EARLY_PRIZE: i32 = 500;
/// Taken off for each piece of a kind in hand: spending what is plentiful keeps the pockets varied.
const PLENTY: i32 = 40;
/// The cost of a well that the pieces in hand can empty at the goal.
const SOLVED: i32 = -1_000_000;

/// The small first prize is given up after this many pieces.
const OPENING_PIECES: u32 = 11;

/// Tiling is tried once this few cells are left to fill: nine pieces.
const TILING_GAPS: i32 = 36;
/// Pieces that the tiler may try for one place, and for all places of one choice.
const BUDGET_A_PLACE: u32 = 60;
const BUDGET_A_CHOICE: u32 = 1000;

/// What to do with one piece.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Where the falling piece should land.
    pub place: Piece,
    /// The pocket to swap the next piece with.
    pub pocket: Option<u8>,
    /// The level to be at when it lands.
    pub level: u32,
}

impl Plan {
    pub fn new(position: &Position) -> Self {
        let mut search = Search::new(position);
        let place = search.best(position.falling).1;
        let rows = search.well.land(place);
        search.rows_left -= rows as i32;

        let mut best = (i32::MAX, position.next);
        (search.budget, search.flush_only) = (BUDGET_A_CHOICE, true);
        for kind in SHAPES[..7].iter().map(|shape| shape.kind) {
            let count = search.tiler.stock[kind as usize];
            if count > 0 {
                search.tiler.stock[kind as usize] = count - 1;
                let cost = search.best(Piece::entering(kind)).0 - PLENTY * i32::from(count);
                search.tiler.stock[kind as usize] = count;
                if cost < best.0 {
                    best = (cost, kind);
                }
            }
        }

        let mut level = cruising_level(position);
        if search.well.blocks == 0 {
            level = Prize::richest(position.lines + rows, position.prizes).level;
        }
        let mut pocket = pocket_holding(position, None);
        if pocket.is_none() && best.1 != position.next {
            pocket = pocket_holding(position, Some(best.1));
        }
        Self {
            place,
            pocket,
            level: level.max(position.level),
        }
    }
}

/// The level to play at until the last piece.
pub fn cruising_level(position: &Position) -> u32 {
    if position.pieces < OPENING_PIECES && position.prizes == 0 {
        // Three lines from ten or eleven pieces pay 30,000 at this level. That
        // spares the great prize four lines, which take thirteen pieces.
        return 2;
    }
    // Level 10 has every pocket and pays only for an empty well. A long round
    // keeps the level near enough to the lines for one fall to close the gap.
    position.lines.max(110) - 100
}

/// The first open pocket that holds `content`.
pub fn pocket_holding(position: &Position, content: Option<Kind>) -> Option<u8> {
    (0..POCKETS)
        .find(|&i| position.is_open(i) && position.pockets[i] == content)
        .map(|i| i as u8)
}

/// Whether planning, which looks two pieces ahead, will include the slow tiling search.
pub fn needs_thought(position: &Position) -> bool {
    gaps(&position.well, rows_to_goal(position)) <= TILING_GAPS + 2 * 4
}

/// How many more lines to clear before emptying the well: the fewest whose prize wins the game.
fn rows_to_goal(position: &Position) -> i32 {
    let mut rows = position.well.height.max(1) as u32;
    loop {
        let gaps = rows * WIDTH as u32 - position.well.blocks;
        let prize = Prize::richest(position.lines + rows, position.prizes);
        let score = position.score + landing_points(gaps / 4, rows) + prize.pays();
        if gaps.is_multiple_of(4) && prize.level >= position.level && score >= WINNING_SCORE {
            return rows as i32;
        }
        rows += 1;
    }
}

fn gaps(well: &Well, rows: i32) -> i32 {
    rows * WIDTH as i32 - well.blocks as i32
}

#[repr(C)] // The well last, so that short instructions reach the rest.
struct Search {
    tiler: Tiler,
    /// Lines still to clear before the well should be empty.
    rows_left: i32,
    /// Pieces that the tiler may still try, over all places.
    budget: u32,
    /// Among seven kinds one will fit well, so the places that do not are skipped to save time.
    flush_only: bool,
    well: Well,
}

impl Search {
    fn new(position: &Position) -> Self {
        let mut stock = [0; 7];
        stock[position.next as usize] = 1;
        for kind in position.pockets.iter().flatten() {
            stock[*kind as usize] += 1;
        }
        let (rows_left, well) = (rows_to_goal(position), position.well.clone());
        Self {
            tiler: Tiler { stock, budget: 0 },
            rows_left,
            budget: BUDGET_A_CHOICE,
            flush_only: false,
            well,
        }
    }

    /// The cheapest place that `piece` reaches by turning, sliding and dropping.
    fn best(&mut self, mut piece: Piece) -> (i32, Piece) {
        let mut best = (i32::MAX / 2, piece);
        let first_turn = piece.shape.turned;
        for _ in 0..4 {
            let mut slider = piece;
            while self.well.shift(&mut slider, Well::LEFT) {}
            while self.well.fits(slider) {
                let place = self.well.dropped(slider);
                if !self.flush_only || self.is_flush(place) {
                    let cost = self.cost(place);
                    if cost < best.0 {
                        best = (cost, place);
                    }
                }
                slider = slider.shifted(Well::RIGHT);
            }
            self.well.turn(&mut piece);
            if piece.shape.turned == first_turn {
                break;
            }
        }
        best
    }

    /// Whether `place` leaves no gap under itself.
    fn is_flush(&self, place: Piece) -> bool {
        let mut previous = usize::MAX;
        place.cells().all(|index| {
            let below = index.wrapping_add_signed(Well::DOWN);
            // A column's cells come bottom up, so only the previous one can be below.
            mem::replace(&mut previous, index) == below
                || !matches!(self.well.cells.get(below), Some(Cell::Empty))
        })
    }

    fn cost(&mut self, place: Piece) -> i32 {
        let mut well = self.well.clone();
        let rows_left = self.rows_left - well.land(place) as i32;
        let (mut cost, mut holes, mut last_height) = (0, 0, 0);
        for column in 0..WIDTH {
            let mut height = 0;
            for row in (0..well.height).rev() {
                if !matches!(well.cells[row * STRIDE + column], Cell::Empty) {
                    height = height.max(row as i32 + 1);
                } else if height > 0 {
                    holes += 1;
                    cost += HOLE + ROW_ABOVE_HOLE * (height - row as i32);
                }
            }
            cost += HEIGHT_SQUARED * height * height;
            if column > 0 {
                cost += STEP * (height - last_height).abs();
            }
            last_height = height;
        }

        if well.blocks == 0 && rows_left > 0 {
            // A prize now would be too small to win, and would use up a line of the next.
            cost += EARLY_PRIZE;
        } else if holes == 0
            && well.height as i32 <= rows_left
            && gaps(&well, rows_left) <= TILING_GAPS
        {
            let allowed = self.budget.min(BUDGET_A_PLACE);
            self.tiler.budget = allowed;
            let solved = self.tiler.can_fill(&mut well, rows_left as usize);
            self.budget -= allowed - self.tiler.budget;
            if solved {
                self.budget = 0;
                return SOLVED;
            }
        }
        cost
    }
}
