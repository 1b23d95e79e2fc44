//! Joining sides into the outline of a frame. Any part of one will do, down to a single side.
//!
//! Cells are counted from the middle of a contact, so all contacts lie at whole numbers.

use super::map::{Freedom, Map, Sighting};
use super::side::{Side, step_of};

/// From the middle of a side's contacts to the field, in cells.
const SETBACK: f64 = 1.5;
/// No field has fewer cells along a side.
const NARROWEST: f64 = 32.0;
/// How far the field beside a single side is looked at, in cells.
const DEPTH: f64 = 64.0;
/// Sides that come this many cells near their corner seldom do so by chance.
const SNUG: f64 = 9.0;

/// A side, and the cell of its contact number 0.
#[derive(Clone, Copy)]
struct Member<'a> {
    side: &'a Side,
    origin: [f64; 2],
}

/// Where a side meets one that runs the other way.
#[derive(Clone, Copy)]
struct Joint<'a> {
    other: Member<'a>,
    /// For the first side and the other, whether they meet past its last contact and not its first.
    at_end: [bool; 2],
    /// The most cells by which either stops short.
    gap: f64,
}

#[derive(Clone)]
pub struct Outline<'a> {
    /// The first two are the surest.
    members: Vec<Member<'a>>,
    /// For each axis, the lower and higher edge of the field, where a side shows it.
    pub edges: [[Option<f64>; 2]; 2],
    /// For each axis, whether the surest edge is the higher, if there is any.
    pub at_end: [Option<bool>; 2],
    /// Whether two sides run right up to a corner.
    pub whole: bool,
}

impl<'a> Outline<'a> {
    /// The outlines that these sides may belong to, largest first: a cover may itself look like a frame.
    pub fn all(sides: &'a [Side]) -> Vec<Self> {
        let mut outlines: Vec<Self> = Vec::new();
        for side in sides {
            let in_a_frame = |outline: &Self| outline.whole && outline.has(side);
            if outlines.iter().any(in_a_frame) {
                continue;
            }
            let origin = [0.0; 2];
            let base = Member { side, origin };
            let cornered = Self::cornered(base, sides);
            if !cornered.as_ref().is_some_and(|outline| outline.whole) {
                outlines.extend(
                    [false, true]
                        .map(|end| Self::cornerless(base, end, sides))
                        .into_iter()
                        .flatten(),
                );
            }
            outlines.extend(cornered);
        }
        outlines.sort_by(|a, b| b.size().total_cmp(&a.size()));
        outlines
    }

    /// Goes round from `base`, taking the nearest side at each corner. A farther one is a neighbour's.
    fn cornered(base: Member<'a>, sides: &'a [Side]) -> Option<Self> {
        let nearest = |from: Member<'a>, suits: &dyn Fn([bool; 2]) -> bool| {
            let joints = sides.iter().filter_map(|side| from.joint(side));
            let suitable = joints.filter(|joint| suits(joint.at_end));
            suitable.min_by(|a, b| a.gap.total_cmp(&b.gap))
        };
        let first = nearest(base, &|_| true)?;
        let [along, across] = first.at_end;
        let second = nearest(base, &|at_end| at_end == [!along, across]);
        let far = |from: Joint<'a>| nearest(from.other, &|to| to == [!across, from.at_end[0]]);
        let opposites = [far(first), second.and_then(far)].into_iter().flatten();
        let opposite = opposites.min_by(|a, b| a.gap.total_cmp(&b.gap));

        let mut outline = Self::beside(base, across);
        outline.add(first.other, along);
        second.inspect(|joint| outline.add(joint.other, !along));
        opposite.inspect(|joint| outline.add(joint.other, !across));
        outline.whole = first.gap < SNUG;
        Some(outline)
    }

    /// Takes `base` as the higher or the lower edge, with the side that faces it if there is one.
    fn cornerless(base: Member<'a>, at_end: bool, sides: &'a [Side]) -> Option<Self> {
        let across = 1 - base.side.axis;
        let distance = |other: &Member| other.origin[across] * if at_end { -1.0 } else { 1.0 };
        let parallel = sides.iter().filter_map(|side| base.parallel(side));
        let facing = parallel
            .filter(|other| distance(other) > 0.0)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let mut outline = Self::beside(base, at_end);
        match facing {
            Some(other) if distance(&other) < NARROWEST => return None,
            Some(other) => outline.add(other, !at_end),
            None => {}
        }
        (2.0 * base.side.contacts.len() as f64 >= NARROWEST).then_some(outline)
    }

    fn beside(base: Member<'a>, at_end: bool) -> Self {
        let mut outline = Self {
            members: Vec::new(),
            edges: [[None; 2]; 2],
            at_end: [None; 2],
            whole: false,
        };
        outline.add(base, at_end);
        outline
    }

    fn add(&mut self, member: Member<'a>, at_end: bool) {
        let across = 1 - member.side.axis;
        let setback = if at_end { -SETBACK } else { SETBACK };
        self.edges[across][usize::from(at_end)] = Some(member.origin[across] + setback);
        self.at_end[across].get_or_insert(at_end);
        self.members.push(member);
    }

    fn has(&self, side: &Side) -> bool {
        self.sides().any(|own| std::ptr::eq(own, side))
    }

    pub fn sides(&self) -> impl ExactSizeIterator<Item = &'a Side> {
        self.members.iter().map(|member| member.side)
    }

    /// The side that it was built from.
    pub fn base(&self) -> &'a Side {
        self.members[0].side
    }

    /// Along an axis, the edges of the field, or else of as much as the contacts vouch for.
    pub fn extent(&self, axis: usize) -> [f64; 2] {
        let along = self
            .members
            .iter()
            .filter(|member| member.side.axis == axis);
        let ends =
            along.flat_map(|member| member.side.ends().map(|end| member.cell(end.number)[axis]));
        let seen = ends.clone().reduce(f64::min).zip(ends.reduce(f64::max));
        let (low, high) = match (seen, self.edges[axis]) {
            (Some((first, last)), _) => (first - 0.5, last + 0.5),
            (None, [Some(low), _]) => (low, low + DEPTH),
            (None, [None, high]) => (high.unwrap_or(0.0) - DEPTH, 0.0),
        };
        [
            self.edges[axis][0].unwrap_or(low),
            self.edges[axis][1].unwrap_or(high),
        ]
    }

    /// About its area in pixels. A single side counts as that of a square.
    fn size(&self) -> f64 {
        let base = self.base();
        let cells = |axis| self.extent(axis)[1] - self.extent(axis)[0];
        match self.members.len() {
            1 => base.length().powi(2) / 2.0,
            _ => cells(0) * cells(1) * base.step()[0] / 2.0 * base.thickness,
        }
    }

    pub fn is_level(&self) -> bool {
        self.sides()
            .all(|side| (side.step()[1] * side.contacts.len() as f64).abs() < 0.3)
    }

    /// Where its cells lie. Sides that do not agree with the first two are not of this frame, and are dropped.
    pub fn map(&mut self) -> Option<Map> {
        loop {
            // Two sides say little of the far corner, so they get no more freedom than they need.
            let freedoms: &[Freedom] = match self.members.len() {
                _ if self.is_level() => &[Freedom::Level],
                1 => &[Freedom::Tilted],
                2 => &[Freedom::Tilted, Freedom::Perspective],
                _ => &[Freedom::Perspective],
            };
            let (sightings, limit) = (self.sightings(), 0.25 + self.base().step()[0] / 16.0);
            let mut maps = freedoms
                .iter()
                .map(|&freedom| Map::fit(&sightings, freedom));
            if let Some(map) = maps.find(|map| map.usual_miss(&sightings) < limit) {
                return Some(map);
            }
            let stranger = self.members.pop().filter(|_| self.members.len() >= 2)?;
            let across = 1 - stranger.side.axis;
            self.edges[across][usize::from(self.at_end[across] == Some(false))] = None;
        }
    }

    fn sightings(&self) -> Vec<Sighting> {
        // Across a side, a contact that is partly cut off seems to have moved.
        let weights = [1.0, if self.is_level() { 1e-4 } else { 0.5 }];
        let mut sightings = Vec::new();
        let mut note = |side: &Side, cell, centre: [f64; 2]| {
            sightings.extend([0, 1].map(|n| Sighting {
                cell,
                axis: side.axis ^ n,
                pixel: centre[n],
                weight: weights[n],
            }));
        };
        for member in &self.members {
            for contact in &member.side.contacts {
                note(member.side, member.cell(contact.number), contact.centre);
            }
        }
        if let [Member { side, .. }] = self.members[..] {
            // With no more to go by, cells are square.
            let ([period, climb], middle) = (side.step(), side.middle());
            let [x, y] = middle.centre;
            note(
                side,
                side.flip([2.0 * middle.number, 2.0]),
                [x - climb, y + period],
            );
        }
        sightings
    }

    /// The brightness of the rim, and by how much the contacts exceed it.
    pub fn levels(&self, map: &Map) -> [f64; 2] {
        let median = |mut values: Vec<f64>| {
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        let contrasts = self.members.iter().flat_map(|member| {
            let contacts = member.side.contacts.iter();
            contacts.map(|contact| contact.mass / (2.0 * map.area(member.cell(contact.number))))
        });
        [
            median(self.sides().map(|side| side.rim).collect()),
            median(contrasts.collect()),
        ]
    }
}

impl<'a> Member<'a> {
    fn cell(&self, contact: f64) -> [f64; 2] {
        let mut cell = self.origin;
        cell[self.side.axis] += 2.0 * contact;
        cell
    }

    /// How `other` joins this side, if their lines cross where a frame's next side would.
    fn joint(&self, other: &'a Side) -> Option<Joint<'a>> {
        let own = self.side;
        // A contact has the area of a cell, however the copy was stretched or turned.
        let suits = |a: &Side, b: &Side| {
            let ([period, climb], [their_period, their_climb]) = (a.step(), b.step());
            let thickness = (their_period - their_climb * climb / period) / 2.0;
            (a.thickness - thickness).abs() < 1.0 + 0.4 * a.thickness.max(thickness)
        };
        if own.axis == other.axis
            || own.is_inverted() != other.is_inverted()
            || !(suits(own, other) && suits(other, own))
        {
            return None;
        }
        let (here, there) = (Stop::of(own, other)?, Stop::of(other, own)?);
        let moved = own.flip([here.cell, -there.cell]);
        Some(Joint {
            other: Member {
                side: other,
                origin: [0, 1].map(|axis| self.origin[axis] + moved[axis]),
            },
            at_end: [here.at_end, there.at_end],
            gap: here.gap.max(there.gap),
        })
    }

    /// Where `other` lies from this side, which is at the origin, if it could be the opposite one.
    fn parallel(&self, other: &'a Side) -> Option<Member<'a>> {
        let (own, [period, climb]) = (self.side, self.side.step());
        let (from, to) = (own.middle(), other.middle());
        let [x, y] = [0, 1].map(|n| to.centre[n] - from.centre[n]);
        let cells = 2.0 / (period * period + climb * climb);
        let (along, across) = (
            (x * period + y * climb) * cells,
            (y * period - x * climb) * cells,
        );
        let start = along + 2.0 * (from.number - to.number);
        let is_alike = own.axis == other.axis
            && (other.step()[0] - period).hypot(other.step()[1] - climb) < 0.005 * period
            && x.abs() < (own.length() + other.length()) / 2.0;
        is_alike.then(|| Member {
            side: other,
            origin: own.flip([start.round(), across.round()]),
        })
    }
}

/// Where a side's line reaches that of another.
struct Stop {
    /// Counted from its contact number 0.
    cell: f64,
    at_end: bool,
    /// The cells by which its contacts stop short.
    gap: f64,
}

impl Stop {
    /// In perspective, only its last few contacts show how a side goes on. A long gap needs more.
    fn of(side: &Side, other: &Side) -> Option<Self> {
        let snug = Self::by(6, side, other).filter(|stop| stop.gap < SNUG);
        snug.or_else(|| Self::by(24, side, other))
    }

    fn by(contacts: usize, side: &Side, other: &Side) -> Option<Self> {
        let end_near = |side: &Side, other: &Side| {
            let middles = [side, other].map(|side| (side.middle().centre, side.step()));
            let at_end = crossing(middles) > 0.0;
            let (count, all) = (contacts.min(side.contacts.len()), &side.contacts[..]);
            let part = if at_end {
                &all[all.len() - count..]
            } else {
                &all[..count]
            };
            (at_end, side.ends()[usize::from(at_end)], step_of(part))
        };
        let (at_end, end, step @ [period, _]) = end_near(side, other);
        let (_, their_end, their_step) = end_near(other, side);
        let cells = crossing([(end.centre, step), (their_end.centre, their_step)]);
        let gap = if at_end { cells } else { -cells } - 0.5 - SETBACK;
        let on_the_grid = (cells - cells.round()).abs() < 0.15 + 1.4 / period;
        let farthest = (4 * side.contacts.len()).max(80) as f64;
        (gap > -0.5 && gap < farthest && on_the_grid).then_some(Self {
            cell: 2.0 * end.number + cells.round(),
            at_end,
            gap,
        })
    }
}

/// The cells from a place on a side to the line of one that runs the other way. Each is given as a
/// place and a step, in its own terms.
fn crossing([(from, step), (to, their_step)]: [([f64; 2], [f64; 2]); 2]) -> f64 {
    let [x, y] = [0, 1].map(|n| to[1 - n] - from[n]);
    let ([period, climb], [their_period, their_climb]) = (step, their_step);
    2.0 * (x * their_period - y * their_climb) / (period * their_period - climb * their_climb)
}
