//! The rules a second time, on a plain array, one cell at a time.
//!
//! It shares no rule with the bitboard engine, which the tests hold to it and
//! the benchmark times beside it. It draws its lots in the engine's order.

use super::board::Board;
use super::cascade::Outcome;
use super::gem::{Cell, Colour, Gem, Move};
use crate::rng::Rng;

/// Row and column.
type At = (i32, i32);

/// One `T` for each cell; off the board there is only the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Table<T>([[T; 10]; 10]);

impl<T: Copy + Default> Table<T> {
    fn get(&self, (row, column): At) -> T {
        let cell = self
            .0
            .get(row as usize)
            .and_then(|row| row.get(column as usize));
        cell.copied().unwrap_or_default()
    }

    fn set(&mut self, (row, column): At, value: T) {
        self.0[row as usize][column as usize] = value;
    }
}

fn reading_order() -> impl Iterator<Item = At> {
    (0..10).flat_map(|row| (0..10).map(move |column| (row, column)))
}

fn dealing_order() -> impl Iterator<Item = At> {
    (0..10).flat_map(|column| (0..10).rev().map(move |row| (row, column)))
}

fn at(cell: Cell) -> At {
    (cell.row.into(), cell.column.into())
}

/// A board as an array of gems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid(Table<Option<Gem>>);

impl From<&Board> for Grid {
    fn from(board: &Board) -> Self {
        let mut gems = Table::default();
        Cell::all().for_each(|cell| gems.set(at(cell), board.gem(cell)));
        Self(gems)
    }
}

impl Grid {
    fn colour(&self, cell: At) -> Option<Colour> {
        self.0.get(cell)?.colour()
    }

    /// The longest straight run of one colour through `cell`.
    fn run(&self, (row, column): At) -> i32 {
        let Some(colour) = self.colour((row, column)) else {
            return 0;
        };
        let reach = |down: i32, right: i32| {
            let same = |n: &i32| self.colour((row + down * n, column + right * n)) == Some(colour);
            (1..).take_while(same).count() as i32
        };
        1 + (reach(0, -1) + reach(0, 1)).max(reach(-1, 0) + reach(1, 0))
    }

    fn swap(&mut self, a: At, b: At) {
        let first = self.0.get(a);
        self.0.set(a, self.0.get(b));
        self.0.set(b, first);
    }

    fn allows(&mut self, a: At, b: At) -> bool {
        match (self.0.get(a), self.0.get(b)) {
            (None, _) | (_, None) => false,
            (Some(x), Some(y)) if x.colour().is_none() && y.colour().is_none() => x == y,
            (Some(x), Some(y)) if x.colour().is_none() || y.colour().is_none() => true,
            _ => {
                self.swap(a, b);
                let line = self.run(a) >= 3 || self.run(b) >= 3;
                self.swap(a, b);
                line
            }
        }
    }

    fn is_dead(&mut self) -> bool {
        !reading_order().any(|(row, column)| {
            self.allows((row, column), (row + 1, column))
                || self.allows((row, column), (row, column + 1))
        })
    }

    /// As [`Board::play`].
    pub fn play(&mut self, swap: Move, rng: &mut Rng) -> Option<Outcome> {
        let [a, b] = swap.cells.map(at);
        if !self.allows(a, b) {
            return None;
        }
        let (mut marked, mut moved) = (Table::default(), Table::default());
        for cell in [a, b] {
            moved.set(cell, true);
            marked.set(cell, self.colour(cell).is_none());
        }
        let partner = self.colour(a).or(self.colour(b));
        if marked == Table::default() {
            self.swap(a, b);
        }

        let mut outcome = Outcome::default();
        while let Some(base) = self.wave(marked, &moved, partner, rng) {
            outcome.points += base * (10 + outcome.waves) / 10;
            outcome.waves += 1;
            marked = Table::default();
            moved = self.fall(rng);
        }
        while self.is_dead() {
            outcome.redrawn = true;
            self.redraw(rng);
        }
        Some(outcome)
    }

    fn lines(&self) -> Table<bool> {
        let mut lines = Table::default();
        reading_order().for_each(|cell| lines.set(cell, self.run(cell) >= 3));
        lines
    }

    /// Returns the wave's base, if there is a wave.
    fn wave(
        &mut self,
        mut marked: Table<bool>,
        moved: &Table<bool>,
        partner: Option<Colour>,
        rng: &mut Rng,
    ) -> Option<u32> {
        let mut lines = self.lines();
        reading_order().for_each(|cell| marked.set(cell, marked.get(cell) || lines.get(cell)));
        if marked == Table::default() {
            return None;
        }
        let first = marked;
        for cell in reading_order().filter(|&cell| first.get(cell)) {
            self.fire(cell, partner.map(Gem::Plain), &mut marked, rng);
        }

        let (before, mut base) = (*self, 0);
        for cell in reading_order().filter(|&cell| marked.get(cell)) {
            self.0.set(cell, None);
            base += 100;
        }
        for cell in dealing_order() {
            let Some(colour) = before.colour(cell).filter(|_| lines.get(cell)) else {
                continue;
            };
            let mut group = Table::default();
            let (size, longest) = before.gather(cell, colour, &mut lines, &mut group);
            let special = match longest {
                5.. => Gem::Lightning,
                4 => Gem::Cross(colour),
                _ if size >= 5 => Gem::Bomb,
                _ => continue,
            };
            let places = || dealing_order().filter(|&cell| group.get(cell) && moved.get(cell));
            let place = places().nth(rng.below(places().count() as u32) as usize)?;
            self.0.set(place, Some(special));
            base += 100;
        }
        Some(base)
    }

    /// Moves a group from `lines` to `group`; returns its size and longest run.
    fn gather(
        &self,
        cell: At,
        colour: Colour,
        lines: &mut Table<bool>,
        group: &mut Table<bool>,
    ) -> (u32, i32) {
        if !lines.get(cell) || self.colour(cell) != Some(colour) {
            return (0, 0);
        }
        lines.set(cell, false);
        group.set(cell, true);
        let (mut size, mut longest) = (1, self.run(cell));
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let more = self.gather((cell.0 + down, cell.1 + right), colour, lines, group);
            (size, longest) = (size + more.0, longest.max(more.1));
        }
        (size, longest)
    }

    fn fire(&self, cell: At, hit_by: Option<Gem>, marked: &mut Table<bool>, rng: &mut Rng) {
        let gem = self.0.get(cell);
        let colour = match (gem, hit_by) {
            (Some(Gem::Plain(_)), _) | (Some(Gem::Lightning), None) => return,
            (Some(Gem::Lightning), Some(Gem::Bomb)) => Some(Colour::random(rng)),
            _ => hit_by.and_then(Gem::colour),
        };
        let in_area = |other: At| match gem {
            Some(Gem::Cross(_)) => other.0 == cell.0 || other.1 == cell.1,
            Some(Gem::Bomb) => (other.0 - cell.0).abs() <= 2 && (other.1 - cell.1).abs() <= 2,
            _ => self.colour(other) == colour,
        };
        let earlier = *marked;
        let newly_hit = || reading_order().filter(|&other| in_area(other) && !earlier.get(other));
        newly_hit().for_each(|other| marked.set(other, true));
        newly_hit().for_each(|other| self.fire(other, gem, marked, rng));
    }

    /// Drops the gems, fills the holes, and returns the cells that changed.
    fn fall(&mut self, rng: &mut Rng) -> Table<bool> {
        let mut moved = Table::default();
        for (row, column) in dealing_order() {
            if self.0.get((row, column)).is_none() {
                moved.set((row, column), true);
                match (0..row)
                    .rev()
                    .find(|&above| self.0.get((above, column)).is_some())
                {
                    Some(above) => self.swap((row, column), (above, column)),
                    None => self
                        .0
                        .set((row, column), Some(Gem::Plain(Colour::random(rng)))),
                }
            }
        }
        moved
    }

    fn redraw(&mut self, rng: &mut Rng) {
        let mut unwanted = Table([[true; 10]; 10]);
        while unwanted != Table::default() {
            for cell in dealing_order().filter(|&cell| unwanted.get(cell)) {
                let gem = match self.0.get(cell) {
                    Some(Gem::Plain(_)) => Gem::Plain(Colour::random(rng)),
                    Some(Gem::Cross(_)) => Gem::Cross(Colour::random(rng)),
                    _ => continue,
                };
                self.0.set(cell, Some(gem));
            }
            unwanted = self.lines();
        }
    }
}
