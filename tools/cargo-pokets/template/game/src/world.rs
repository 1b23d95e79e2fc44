//! The rules. They know nothing of keys, pictures or sound, and take 70 steps a second.

use pokets_dos::graphics::{Map, Object};

/// The hero, a gem and a bat are all this wide and high.
const SIZE: i32 = 16;
/// The hero's place and speed are in parts of a pixel, so that he can move slowly.
const PIXEL: i32 = 256;
const RUN: i32 = 3 * PIXEL / 2;
const GRAVITY: i32 = PIXEL / 8;
/// Just enough for three tiles.
const JUMP: i32 = 930;
const FASTEST_FALL: i32 = 4 * PIXEL;
/// The steps after a hurt in which nothing can hurt.
const GRACE: u32 = 140;
const MOST_GEMS: usize = 64;
const MOST_BATS: usize = 16;

/// A pixel of the map.
type Place = (i32, i32);

#[derive(Clone, Copy)]
pub enum Event {
    Jumped,
    TookGem,
    Hurt,
    Escaped,
    Lost,
}

pub struct World {
    map: &'static Map,
    pub hero: Hero,
    pub gems: [Option<Place>; MOST_GEMS],
    /// A bat flies to and fro in each of these rectangles.
    roosts: [Option<Object>; MOST_BATS],
    pub score: u32,
    pub lives: u32,
    pub escaped: bool,
    pub grace: u32,
    pub steps: i32,
}

impl World {
    pub fn new(map: &'static Map) -> Self {
        let all = |class| map.objects().filter(move |object| object.class == class);
        let (mut gems, mut roosts) = (all("gem"), all("bat"));
        let world = Self {
            map,
            hero: Hero::at(all("start").next().expect("the map needs a start").place),
            gems: core::array::from_fn(|_| Some(gems.next()?.place)),
            roosts: core::array::from_fn(|_| roosts.next()),
            score: 0,
            lives: 3,
            escaped: false,
            grace: 0,
            steps: 0,
        };
        assert!(
            gems.chain(roosts).count() == 0,
            "raise MOST_GEMS or MOST_BATS"
        );
        world
    }

    pub fn is_over(&self) -> bool {
        self.escaped || self.lives == 0
    }

    pub fn bats(&self) -> impl Iterator<Item = Place> {
        // Goes from 0 up to `far` and back, again and again.
        let swing = |time: i32, far: i32| (time % (2 * far.max(1)) - far).abs();
        self.roosts.iter().flatten().map(move |roost| {
            let x = roost.place.0 + swing(self.steps * 3 / 4, roost.size.0 - SIZE);
            (x, roost.place.1 + swing(self.steps / 4, 8))
        })
    }

    /// Lets a seventieth of a second pass, and returns what mattered most in it.
    pub fn step(&mut self, run: i32, jump: bool) -> Option<Event> {
        self.steps += 1;
        if self.is_over() {
            return None;
        }
        self.grace = self.grace.saturating_sub(1);
        let jumped = self.hero.step(self.map, run, jump);
        let (x, y) = self.hero.place();
        let touches = |other: Place| (other.0 - x).abs() < 11 && (other.1 - y).abs() < 11;
        let tile = class_at(self.map, self.hero.centre());

        if tile == "exit" {
            (self.escaped, self.score) = (true, self.score + 50 * self.lives);
            Some(Event::Escaped)
        } else if self.grace == 0 && (tile == "spikes" || self.bats().any(touches)) {
            (self.lives, self.grace) = (self.lives - 1, GRACE);
            Some(if self.lives == 0 {
                Event::Lost
            } else {
                Event::Hurt
            })
        } else if let Some(gem) = self.gems.iter_mut().find(|gem| gem.is_some_and(touches)) {
            (*gem, self.score) = (None, self.score + 10);
            Some(Event::TookGem)
        } else {
            jumped.then_some(Event::Jumped)
        }
    }
}

/// The class of the tile at a place. All around the map is rock.
fn class_at(map: &Map, place: Place) -> &'static str {
    let tile = map.tile(map.cell_at(place));
    tile.map_or("rock", |tile| tile.class())
}

#[derive(Default)]
pub struct Hero {
    x: i32,
    y: i32,
    fall: i32,
    pub faces_left: bool,
    pub is_running: bool,
}

impl Hero {
    fn at((x, y): Place) -> Self {
        Self {
            x: x * PIXEL,
            y: y * PIXEL,
            ..Self::default()
        }
    }

    /// His top left corner.
    pub fn place(&self) -> Place {
        (self.x / PIXEL, self.y / PIXEL)
    }

    pub fn centre(&self) -> Place {
        (self.x / PIXEL + SIZE / 2, self.y / PIXEL + SIZE / 2)
    }

    /// Runs and falls, and returns whether he has jumped.
    fn step(&mut self, map: &Map, run: i32, jump: bool) -> bool {
        self.is_running = run != 0;
        if self.is_running {
            self.faces_left = run < 0;
            self.try_move(map, run * RUN, 0);
        }
        // Letting go of the key cuts a jump short.
        let pull = if self.fall < 0 && !jump { 3 } else { 1 };
        self.fall = FASTEST_FALL.min(self.fall + pull * GRAVITY);
        if self.try_move(map, 0, self.fall) {
            return false;
        }
        // He has met a floor or a ceiling: close the gap to it.
        while self.try_move(map, 0, self.fall.signum() * PIXEL) {}
        let jumps = self.fall > 0 && jump;
        // From the very bottom of his pixel, the next step's fall meets the floor again.
        self.y |= PIXEL - 1;
        self.fall = if jumps { -JUMP } else { 0 };
        jumps
    }

    /// Moves unless rock is in the way, and returns whether he did.
    fn try_move(&mut self, map: &Map, dx: i32, dy: i32) -> bool {
        /// He is thinner than his picture, which makes gaps easier to hit.
        const CORNERS: [Place; 4] = [(4, 15), (11, 15), (4, 2), (11, 2)];
        let (x, y) = (self.x + dx, self.y + dy);
        let in_rock = |at: &Place| class_at(map, (x / PIXEL + at.0, y / PIXEL + at.1)) == "rock";
        let is_free = !CORNERS.iter().any(in_rock);
        if is_free {
            (self.x, self.y) = (x, y);
        }
        is_free
    }
}
