//! Finding the sides of frames: rows of squares, evenly spaced along a bare band.
//!
//! Nothing here assumes how bright they are, or that the row is level.

use std::f64::consts::{PI, TAU};

use super::plane::{Plane, Turned};
use super::rhythm::{self, Beat};
use crate::Picture;

/// The fewest contacts that make a side.
const FEWEST: usize = 8;
/// The least by which contacts differ from the rim. It is 130 as written.
const FAINTEST: f64 = 24.0;
/// A picture full of dots must not keep the search busy.
const MOST_SIDES: usize = 200;
/// The side of the squares in which followed rows are ticked off, in pixels.
const PATCH: usize = 4;

/// An unbroken row of contacts. Its places are given along its axis, and then across it.
pub struct Side {
    /// 0 if it runs across the picture, and 1 if down it.
    pub axis: usize,
    pub contacts: Vec<Contact>,
    /// Of a contact, roughly.
    pub thickness: f64,
    /// The brightness of the rim.
    pub rim: f64,
    /// Whether another such row runs beside it, as in a pattern.
    pub has_twin: bool,
}

#[derive(Clone, Copy)]
pub struct Contact {
    /// How many periods it lies from where the row was found.
    pub number: f64,
    pub centre: [f64; 2],
    /// How much brighter it is than the rim, times the area of two cells. Blur hardly changes it.
    pub mass: f64,
}

impl Side {
    /// The sides that are about level, longest first.
    pub fn level(plane: &Plane) -> Vec<Self> {
        Self::more(plane, rhythm::LEVEL, Vec::new())
    }

    /// The `level` sides and those at any other angle, if there are any such.
    pub fn with_sloping(plane: &Plane, level: Vec<Self>) -> Option<Vec<Self>> {
        let count = level.len();
        Some(Self::more(plane, rhythm::SLOPING, level)).filter(|all| all.len() > count)
    }

    fn more(plane: &Plane, slopes: &[f64], mut sides: Vec<Self>) -> Vec<Self> {
        for axis in 0..2 {
            let view = plane.turned(axis);
            let mut followed = Patches::new(view.size);
            for side in sides.iter().filter(|side| side.axis == axis) {
                followed.add(side);
            }
            rhythm::find(view, slopes, |beat| {
                if !followed.has(beat.edge)
                    && let Some(square) = Square::at(view, beat)
                    && let Some(side) = square.follow(axis)
                {
                    followed.add(&side);
                    sides.push(side);
                }
            });
        }
        sides.sort_by(|a, b| b.length().total_cmp(&a.length()));
        sides.truncate(MOST_SIDES);
        sides
    }

    pub fn ends(&self) -> [Contact; 2] {
        [self.contacts[0], self.contacts[self.contacts.len() - 1]]
    }

    pub fn middle(&self) -> Contact {
        self.contacts[self.contacts.len() / 2]
    }

    pub fn length(&self) -> f64 {
        let [first, last] = self.ends();
        last.centre[0] - first.centre[0]
    }

    /// From one contact to the next. It is taken from the means of the row's halves, as any one
    /// contact may be a little off.
    pub fn step(&self) -> [f64; 2] {
        step_of(&self.contacts)
    }

    pub fn is_inverted(&self) -> bool {
        self.middle().mass < 0.0
    }

    /// Whether it is a lone row of gold on a dark band, which is all that a lost side can show.
    pub fn looks_like_ours(&self, picture: &Picture) -> bool {
        let colour = picture.colour_at(self.flip(self.middle().centre));
        let [red, green, blue] = colour.map(f64::from);
        !self.has_twin && self.rim < 60.0 && red > green && green > blue + 25.0
    }

    /// A place on this side as x and y, or the other way round.
    pub fn flip(&self, place: [f64; 2]) -> [f64; 2] {
        [place[self.axis], place[1 - self.axis]]
    }
}

pub fn step_of(contacts: &[Contact]) -> [f64; 2] {
    let (before, after) = contacts.split_at(contacts.len() / 2);
    let change = |value: &dyn Fn(&Contact) -> f64| {
        let mean = |half: &[Contact]| half.iter().map(value).sum::<f64>() / half.len() as f64;
        mean(after) - mean(before)
    };
    [0, 1].map(|axis| change(&|contact| contact.centre[axis]) / change(&|contact| contact.number))
}

/// What seems to be one contact of a row.
#[derive(Clone, Copy)]
struct Square<'a> {
    view: Turned<'a>,
    centre: [f64; 2],
    period: f64,
    slope: f64,
    thickness: f64,
    rim: f64,
    contrast: f64,
}

impl<'a> Square<'a> {
    /// The bright half of the beat is tried first, and then the dark one, for an inverted copy.
    fn at(view: Turned<'a>, beat: Beat) -> Option<Self> {
        [(0.25, 1.0), (0.75, -1.0)]
            .into_iter()
            .find_map(|(phase, sign)| {
                let place = |periods: f64| {
                    let along = (phase + periods) * beat.period;
                    [beat.edge[0] + along, beat.edge[1] + along * beat.slope]
                };
                let level = |periods| view.at(place(periods));
                let rim = (level(-0.5)? + level(0.5)?) / 2.0;
                let square = Self {
                    view,
                    centre: place(0.0),
                    period: beat.period,
                    slope: beat.slope,
                    thickness: 0.0,
                    rim,
                    contrast: level(0.0)? - rim,
                };
                (sign * square.contrast >= FAINTEST).then(|| square.centred())?
            })
    }

    /// How much the pixel so far from the centre is like a contact: 1 for one, and 0 for the rim
    /// and for all outside the picture.
    fn likeness(&self, periods: f64, across: f64) -> f64 {
        let place = [
            self.centre[0] + periods * self.period,
            self.centre[1] + periods * self.period * self.slope + across,
        ];
        let level = self.view.at(place);
        level.map_or(0.0, |level| (level - self.rim) / self.contrast)
    }

    /// Moves to the middle of the square, unless it is a stripe, a check, a letter or a leaf.
    fn centred(mut self) -> Option<Self> {
        // Stretched to twice its height, a contact is a period thick.
        let most = (1.05 * self.period + 1.0) as usize;
        let [above, below] = [-1.0, 1.0].map(|way| {
            let inside = |&step: &usize| self.likeness(0.0, way * step as f64) > 0.5;
            (1..=most).take_while(inside).count()
        });
        self.centre[1] += (below as f64 - above as f64) / 2.0;
        self.thickness = (above + below + 1) as f64;
        let bare =
            |periods, across: f64| self.likeness(periods, across * self.thickness).abs() < 0.35;
        let is_square = (0.22 * self.period..=most as f64).contains(&self.thickness)
            && [0.0, -0.5, 0.5]
                .iter()
                .all(|&x| bare(x, -1.0) && bare(x, 1.0))
            && [-1.0, 0.0, 1.0]
                .iter()
                .all(|&x| (0.6..1.5).contains(&self.likeness(x, 0.0)));
        (is_square && !(self.has_twin(-1.0) && self.has_twin(1.0))).then_some(self)
    }

    fn has_twin(&self, way: f64) -> bool {
        (-3..=3).all(|n| {
            let likeness = self.likeness(f64::from(n) / 2.0, way * 2.0 * self.thickness);
            (likeness - f64::from(n % 2 == 0)).abs() < 0.3
        })
    }

    /// Goes from contact to contact, both ways, until two in a row are missing.
    fn follow(&self, axis: usize) -> Option<Side> {
        /// The contacts that show where the next will be. In perspective, farther ones would not.
        const RECENT: usize = 8;
        let first_step = [self.period, self.period * self.slope];
        let start = self.measure(0.0, self.centre, first_step);
        let mut contacts = vec![self.measure(0.0, start.centre, first_step)];
        for way in [-1.0, 1.0] {
            let mut leap = 1.0;
            while leap <= 2.0 {
                let step = match contacts.len() {
                    1 => first_step,
                    count => step_of(&contacts[count.saturating_sub(RECENT)..]),
                };
                if !(0.5..2.0).contains(&(step[0] / self.period)) {
                    return None;
                }
                let last = contacts[contacts.len() - 1];
                let guess = [0, 1].map(|n| last.centre[n] + way * leap * step[n]);
                let next = self.measure(last.number + way * leap, guess, step);
                let slack = if contacts.len() < 4 { 0.5 } else { 0.15 };
                let is_near =
                    |n: usize, size: f64| (next.centre[n] - guess[n]).abs() < 0.4 + slack * size;
                if is_near(0, self.period / 2.0)
                    && is_near(1, self.thickness)
                    && (0.75..1.33).contains(&(next.mass / last.mass))
                    && self.view.at(guess).is_some()
                {
                    contacts.push(next);
                    leap = 1.0;
                } else {
                    leap += 1.0;
                }
            }
            // After a gap, one alone may be chance.
            while let [.., before, last] = contacts[..]
                && (last.number - before.number).abs() > 1.5
            {
                contacts.pop();
            }
            contacts.reverse();
        }
        contacts.reverse();
        (contacts.len() >= FEWEST).then(|| Side {
            axis,
            thickness: self.thickness,
            rim: self.rim_beside(&contacts),
            has_twin: self.has_twin(-1.0) || self.has_twin(1.0),
            contacts,
        })
    }

    /// Finds the contact near `guess` to a small part of a pixel.
    fn measure(&self, number: f64, guess: [f64; 2], [period, climb]: [f64; 2]) -> Contact {
        let skip = (period / 32.0).ceil();
        // In perspective, thickness changes as the root of the period.
        let reach = 1.25 * self.thickness * (period / self.period).sqrt();
        let pixels = |middle: f64, reach: f64| {
            let first = (middle - reach).round() + 0.5;
            (0..(2.0 * reach / skip).round() as usize).map(move |n| first + n as f64 * skip)
        };
        let (mut real, mut imaginary, mut moment) = (0.0, 0.0, 0.0);
        for x in pixels(guess[0], period) {
            let periods = (x - guess[0]) / period;
            let line = guess[1] + periods * climb;
            let (mut sum, mut leaning) = (0.0, 0.0);
            for y in pixels(line, reach) {
                let weight = (3.0 * (1.0 - (y - line).abs() / reach)).clamp(0.0, 1.0);
                let level = self.view.at([x, y]).map_or(0.0, |level| level - self.rim);
                sum += weight * level;
                leaning += weight * level * (y - line);
            }
            // Over two periods, this window hears the contacts' own frequency and not its multiples.
            let (sine, cosine) = (PI * periods).sin_cos();
            let window = (1.0 + cosine) / 2.0;
            let in_step = window * (cosine * cosine - sine * sine);
            real += sum * in_step;
            imaginary += sum * window * 2.0 * sine * cosine;
            moment += leaning * in_step;
        }
        let sign = self.contrast.signum();
        let periods = (sign * imaginary).atan2(sign * real) / TAU;
        // A tilted square has soft edges along the axis, so less of it is at that frequency.
        let tilt = (PI / 2.0 * (climb / period).abs()).clamp(1e-6, PI / 2.0);
        Contact {
            number,
            centre: [
                guess[0] + periods * period,
                guess[1] + periods * climb + moment / real,
            ],
            mass: sign * PI * real.hypot(imaginary) * skip * skip * tilt / tilt.sin(),
        }
    }

    /// The usual brightness at the places that are farthest from both contacts and edges.
    fn rim_beside(&self, contacts: &[Contact]) -> f64 {
        let places = contacts.windows(2).flat_map(|pair| {
            let [x, y] = [0, 1].map(|n| (pair[0].centre[n] + pair[1].centre[n]) / 2.0);
            [-0.7, 0.7].map(|across| [x, y + across * self.thickness])
        });
        let mut levels: Vec<_> = places.filter_map(|place| self.view.at(place)).collect();
        levels.sort_by(f64::total_cmp);
        levels.get(levels.len() / 2).copied().unwrap_or(self.rim)
    }
}

/// The parts of a picture where a row has been followed already.
struct Patches {
    size: [usize; 2],
    marks: Vec<bool>,
}

impl Patches {
    fn new(pixels: [usize; 2]) -> Self {
        let size = pixels.map(|pixels| pixels.div_ceil(PATCH));
        let marks = vec![false; size[0] * size[1]];
        Self { size, marks }
    }

    fn number(&self, axis: usize, place: f64) -> usize {
        (place as usize / PATCH).min(self.size[axis] - 1)
    }

    fn has(&self, [x, y]: [f64; 2]) -> bool {
        self.marks[self.number(1, y) * self.size[0] + self.number(0, x)]
    }

    fn add(&mut self, side: &Side) {
        let reach = [1.5 * side.step()[0], 0.75 * side.thickness];
        for contact in &side.contacts {
            let [[left, right], [top, bottom]] = [0, 1]
                .map(|n| [-1.0, 1.0].map(|way| self.number(n, contact.centre[n] + way * reach[n])));
            for y in top..=bottom {
                self.marks[y * self.size[0]..][left..=right].fill(true);
            }
        }
    }
}
