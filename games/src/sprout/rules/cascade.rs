//! Resolving a move, one wave at a time.

use super::blast::{self, Cause};
use super::board::{Board, Pairs};
use super::cells::Cells;
use super::gem::{Gem, Move};
use crate::rng::Rng;

const GEM_POINTS: u32 = 100;

/// What a move came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The points of all its waves.
    pub points: u32,
    /// How many waves there were; the last one's combo is one less.
    pub waves: u32,
    /// Whether it left no legal move, so that the board was redrawn.
    pub redrawn: bool,
}

/// A move in progress.
#[derive(Clone)]
pub(crate) struct Cascade {
    pub board: Board,
    /// The waves so far.
    pub outcome: Outcome,
    /// The cells where a new special gem may appear.
    moved: Cells,
    /// The lightning or bombs that the move used, until the first wave.
    used: Cells,
    cause: Cause,
}

/// What a wave took from the board.
#[derive(Clone, Copy)]
pub(crate) struct Wave {
    pub removed: Cells,
    /// The removed cells that no new special gem took.
    pub gaps: Cells,
    pub points: u32,
}

impl Cascade {
    /// Starts `swap`, which must be legal.
    pub fn new(board: &Board, swap: Move) -> Self {
        let [a, b] = swap.cells.map(Cells::of);
        let mut cascade = Self {
            board: *board,
            outcome: Outcome::default(),
            moved: a | b,
            used: (a | b) & board.colourless(),
            cause: Cause::Other,
        };
        if !cascade.used.any() {
            cascade.board.swap(a, b);
        } else if let Some(partner) = (cascade.moved - cascade.used).pop() {
            let colour = board.gem(partner).and_then(Gem::colour);
            cascade.cause = colour.map_or(Cause::Other, Cause::Colour);
        }
        cascade
    }

    /// Removes and scores the next wave and places its new special gems,
    /// or returns `None` when the move has settled.
    pub fn wave(&mut self, rng: &mut Rng) -> Option<Wave> {
        let before = self.board;
        let pairs = before.pairs();
        let lines = pairs.lines();
        let marked = lines | core::mem::take(&mut self.used);
        if !marked.any() {
            return None;
        }
        let removed = blast::fire(&before, marked, self.cause, rng);
        self.board.remove(removed);

        let mut gaps = removed;
        let mut gems = removed.count();
        // A lone three is by far the commonest wave, and makes nothing.
        let mut rest = if gems > 3 { lines } else { Cells::NONE };
        while rest.any() {
            let group = Group::around(rest.one(), lines, &pairs);
            rest -= group.cells;
            if let Some(special) = group.special(&before) {
                let place = pick(group.cells & self.moved, rng);
                self.board.put(place, special);
                gaps -= place;
                gems += 1;
            }
        }

        let points = GEM_POINTS / 10 * gems * (10 + self.outcome.waves);
        self.outcome.points += points;
        self.outcome.waves += 1;
        self.moved = gaps.and_above();
        Some(Wave {
            removed,
            gaps,
            points,
        })
    }

    /// Runs every wave. Without `refill` the holes stay open.
    pub fn settle(&mut self, rng: &mut Rng, refill: bool) {
        while let Some(Wave { mut gaps, .. }) = self.wave(rng) {
            while gaps.any() {
                gaps = self.board.sink(gaps);
            }
            if refill {
                self.board.refill(rng);
            }
        }
    }
}

/// Gems in lines that share a colour and touch.
struct Group {
    cells: Cells,
}

impl Group {
    fn around(mut cells: Cells, lines: Cells, pairs: &Pairs) -> Self {
        loop {
            let upright = (cells & pairs.upward).up() | (cells.down() & pairs.upward);
            let level = (cells & pairs.rightward).right() | (cells.left() & pairs.rightward);
            let more = ((upright | level) & lines) - cells;
            if !more.any() {
                return Self { cells };
            }
            cells |= more;
        }
    }

    fn special(&self, board: &Board) -> Option<Gem> {
        let (mut upright, mut level) = (self.cells, self.cells);
        let mut longest = 0;
        while (upright | level).any() {
            upright &= upright.down();
            level &= level.left();
            longest += 1;
        }
        match longest {
            5.. => Some(Gem::Lightning),
            4 => board
                .gem(self.cells.iter().next()?)?
                .colour()
                .map(Gem::Cross),
            _ => (self.cells.count() >= 5).then_some(Gem::Bomb),
        }
    }
}

/// One of `cells`, each equally likely.
fn pick(mut cells: Cells, rng: &mut Rng) -> Cells {
    for _ in 0..rng.below(cells.count()) {
        cells ^= cells.one();
    }
    cells.one()
}

impl Board {
    /// Plays `swap` to its end, with new gems drawn from `rng`. An illegal
    /// move changes nothing and gives `None`.
    pub fn play(&mut self, swap: Move, rng: &mut Rng) -> Option<Outcome> {
        if !self.is_legal(swap) {
            return None;
        }
        let mut cascade = Cascade::new(self, swap);
        cascade.settle(rng, true);
        *self = cascade.board;
        cascade.outcome.redrawn = self.is_dead();
        if cascade.outcome.redrawn {
            self.redraw(rng);
        }
        Some(cascade.outcome)
    }

    /// What `swap` does with the gems in sight: the waves that need no new
    /// gem, and the board they leave, holes and all. `None` if it is illegal.
    ///
    /// Where the rules draw lots, this takes one fixed draw.
    pub fn forecast(&self, swap: Move) -> Option<(Outcome, Board)> {
        let cascade = self.is_legal(swap).then(|| self.foresee(swap))?;
        Some((cascade.outcome, cascade.board))
    }

    /// [`Self::forecast`] for a move that is known to be legal.
    pub(crate) fn foresee(&self, swap: Move) -> Cascade {
        let mut cascade = Cascade::new(self, swap);
        cascade.settle(&mut Rng::new(0), false);
        cascade
    }
}
