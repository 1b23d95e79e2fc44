//! The rules. They know nothing of keys, pictures or sound, and take 70 steps a second.

use crate::level::{CELL, COLUMNS, Cell, Level, ROWS, Tile};

/// Places and speeds are in parts of a pixel, so that things can move slowly.
const PIXEL: i32 = 256;
const RUN: i32 = 3 * PIXEL / 2;
const GRAVITY: i32 = PIXEL / 8;
/// Just enough for three cells.
const JUMP: i32 = 930;
const FASTEST_FALL: i32 = 4 * PIXEL;
/// The steps after a start or a bite in which no bat can bite.
const GRACE: u32 = 140;
const MOST_BATS: usize = 10;

#[derive(Clone, Copy)]
pub struct Controls {
    pub left: bool,
    pub right: bool,
    pub jump: bool,
}

#[derive(Clone, Copy)]
pub enum Event {
    Jumped,
    TookGem(Cell),
    Cleared,
    Bitten,
    Lost,
}

/// The hero or a bat: a square the size of a cell, and its speed.
#[derive(Clone, Copy, Default)]
pub struct Body {
    x: i32,
    y: i32,
    pub dx: i32,
    pub dy: i32,
}

impl Body {
    fn at((column, row): Cell) -> Self {
        Self {
            x: column * CELL * PIXEL,
            y: row * CELL * PIXEL,
            ..Self::default()
        }
    }

    /// Its top left corner, in pixels.
    pub fn place(&self) -> (i32, i32) {
        (self.x / PIXEL, self.y / PIXEL)
    }

    fn cell_at(&self, (x, y): (i32, i32)) -> Cell {
        let (left, top) = self.place();
        ((left + x).div_euclid(CELL), (top + y).div_euclid(CELL))
    }

    /// Moves unless rock is in the way, and returns whether it did.
    fn try_move(&mut self, dx: i32, dy: i32, cave: &Level) -> bool {
        /// The hero is thinner than his picture, which makes gaps easier to hit.
        const CORNERS: [(i32, i32); 4] = [(4, 2), (11, 2), (4, 15), (11, 15)];
        let moved = Self {
            x: self.x + dx,
            y: self.y + dy,
            ..*self
        };
        let free = |&corner| cave.tile(moved.cell_at(corner)) != Tile::Rock;
        CORNERS.iter().all(free).then(|| *self = moved).is_some()
    }

    /// Flies over rock too, and turns at the cave's edges.
    fn fly(&mut self) {
        if !(0..(COLUMNS - 1) * CELL * PIXEL).contains(&(self.x + self.dx)) {
            self.dx = -self.dx;
        }
        if !(0..(ROWS - 1) * CELL * PIXEL).contains(&(self.y + self.dy)) {
            self.dy = -self.dy;
        }
        (self.x, self.y) = (self.x + self.dx, self.y + self.dy);
    }

    fn touches(&self, other: &Self) -> bool {
        (self.x - other.x).abs() < 9 * PIXEL && (self.y - other.y).abs() < 9 * PIXEL
    }
}

pub struct World<'a> {
    level: &'a Level,
    /// The level, less the gems that have been taken.
    pub cave: Level,
    pub hero: Body,
    pub facing_left: bool,
    bats: [Body; MOST_BATS],
    /// Each cave that is cleared comes again, with another bat.
    round: usize,
    pub score: u32,
    pub lives: u32,
    pub grace: u32,
    pub steps: u32,
}

impl<'a> World<'a> {
    pub fn new(level: &'a Level, mut seed: u32) -> Self {
        let mut random = |limit: i32| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 16) as i32 % limit
        };
        let bats = core::array::from_fn(|_| Body {
            dx: PIXEL / 2 + random(PIXEL / 2),
            dy: PIXEL / 4 + random(PIXEL / 2),
            ..Body::at((random(COLUMNS - 1), 0))
        });
        Self {
            level,
            cave: level.clone(),
            hero: Body::at(level.start),
            facing_left: false,
            bats,
            round: 1,
            score: 0,
            lives: 3,
            grace: GRACE,
            steps: 0,
        }
    }

    pub fn bats(&self) -> &[Body] {
        &self.bats[..MOST_BATS.min(self.round + 1)]
    }

    /// Lets a seventieth of a second pass, and returns what mattered most in it.
    pub fn step(&mut self, controls: Controls) -> Option<Event> {
        self.steps += 1;
        self.bats.iter_mut().for_each(Body::fly);
        if self.lives == 0 {
            return None;
        }
        let jumped = self.move_hero(controls);
        self.meet_bats().or_else(|| self.take_gem()).or(jumped)
    }

    fn move_hero(&mut self, controls: Controls) -> Option<Event> {
        let (hero, cave) = (&mut self.hero, &self.cave);
        hero.dx = RUN * (i32::from(controls.right) - i32::from(controls.left));
        if hero.dx != 0 {
            self.facing_left = hero.dx < 0;
            hero.try_move(hero.dx, 0, cave);
        }
        // Letting go of the key cuts a jump short.
        let pull = if hero.dy < 0 && !controls.jump { 3 } else { 1 };
        hero.dy = FASTEST_FALL.min(hero.dy + pull * GRAVITY);
        if hero.try_move(0, hero.dy, cave) {
            return None;
        }
        // He has met a floor or a ceiling: close the gap to it.
        while hero.try_move(0, hero.dy.signum() * PIXEL, cave) {}
        let jumps = hero.dy > 0 && controls.jump;
        // From the very bottom of his pixel, the next step's fall meets the floor again.
        hero.y |= PIXEL - 1;
        hero.dy = if jumps { -JUMP } else { 0 };
        jumps.then_some(Event::Jumped)
    }

    fn meet_bats(&mut self) -> Option<Event> {
        self.grace = self.grace.saturating_sub(1);
        if self.grace > 0 || !self.bats().iter().any(|bat| bat.touches(&self.hero)) {
            return None;
        }
        (self.lives, self.grace) = (self.lives - 1, GRACE);
        match self.lives {
            0 => Some(Event::Lost),
            _ => Some(Event::Bitten),
        }
    }

    fn take_gem(&mut self) -> Option<Event> {
        let cell = self.hero.cell_at((CELL / 2, CELL / 2));
        if self.cave.tile(cell) != Tile::Gem {
            return None;
        }
        self.cave.empty(cell);
        self.score += 10 * self.round as u32;
        if self.cave.has_gems() {
            return Some(Event::TookGem(cell));
        }
        (self.cave, self.hero) = (self.level.clone(), Body::at(self.level.start));
        (self.round, self.grace) = (self.round + 1, GRACE);
        Some(Event::Cleared)
    }
}
