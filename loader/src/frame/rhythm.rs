//! The first look at a copy: where, along lines across it or down it, does brightness rise at even steps?
//!
//! This sees every picture, with or without a frame, so it is made to be quick.

use super::plane::Turned;

/// Brightness has turned when it has moved by twice this. Contacts stand out by 130 as written.
const SLACK: u8 = 12;
/// The lines that are watched side by side, which lets the compiler use vector registers.
const LANES: usize = 32;

/// The slopes of lines to watch. A level line meets rows that are tilted by up to about 9 degrees.
pub const LEVEL: &[f64] = &[0.0];
/// With these too, along both axes, a row is met at any angle.
pub const SLOPING: &[f64] = &[-0.28, 0.28, -0.56, 0.56, -0.88, 0.88];
/// Sloping lines are this many times as far apart. A row is seldom just as steep, so it crosses some.
const SPARSER: usize = 8;

/// A place where a row of contacts may pass.
#[derive(Clone, Copy)]
pub struct Beat {
    /// Where brightness rose, with a whole period before and after.
    pub edge: [f64; 2],
    pub period: f64,
    pub slope: f64,
}

pub fn find(view: Turned, slopes: &[f64], mut take: impl FnMut(Beat)) {
    // Contacts are four pixels thick in the smallest copy that can be read.
    let skip = if view.levels.len() < 1 << 21 { 2 } else { 3 };
    for &slope in slopes {
        let skip = if slope == 0.0 { skip } else { SPARSER * skip };
        along(view, slope, skip, &mut take);
    }
}

/// A line that leaves the picture on one side comes in again on the other.
fn along(view: Turned, slope: f64, skip: usize, take: &mut impl FnMut(Beat)) {
    let [length, lines] = view.size;
    let drop = |place| ((place as f64 * slope) as isize).rem_euclid(lines as isize) as usize;
    let drops = Vec::from_iter((0..length).map(drop));
    let wrapped = |line: usize| if line < lines { line } else { line - lines };
    for first in (0..lines).step_by(LANES * skip) {
        let line = |lane: usize| first + lane * skip;
        let starts: [_; LANES] = std::array::from_fn(|lane| line(lane).min(lines - 1));
        let (mut watch, mut offsets) = (Watch::default(), [0; LANES]);
        for (place, &drop) in drops.iter().enumerate() {
            if place == 0 || drop != drops[place - 1] {
                offsets = starts.map(|start| wrapped(start + drop) * view.strides[1]);
            }
            let levels = &view.levels[place * view.strides[0]..];
            let periods = watch.step(offsets.map(|offset| levels[offset]));
            if periods == [0; LANES] {
                continue;
            }
            for (lane, &period) in periods.iter().enumerate() {
                if period > 0 && line(lane) < lines {
                    let here = [place as f64, wrapped(line(lane) + drop) as f64 + 0.5];
                    let back = 2.0 * f64::from(period);
                    take(Beat {
                        edge: [here[0] - back, here[1] - back * slope],
                        period: period.into(),
                        slope,
                    });
                }
            }
        }
    }
}

/// What is remembered of each line. A condition is a byte of all ones or all zeros, as a
/// photograph would defeat any branch.
#[derive(Default)]
struct Watch {
    /// Follows the brightness, with [`SLACK`].
    held: [u8; LANES],
    fell_last: [u8; LANES],
    /// The pixels since the last rise, and between the two before.
    since: [u8; LANES],
    gap: [u8; LANES],
    /// The sum of the gaps in a row that were like the one before them.
    run: [u8; LANES],
}

impl Watch {
    /// Takes the next pixel of each line, and gives the period of those that keep time, else 0.
    ///
    /// Three gaps are enough, since a tilted row soon leaves the line. Short ones are easier to
    /// come by, so it takes more of them.
    #[inline]
    fn step(&mut self, levels: [u8; LANES]) -> [u8; LANES] {
        let mask = |condition: bool| u8::from(condition).wrapping_neg();
        let mut periods = [0; LANES];
        for (n, level) in levels.into_iter().enumerate() {
            let (low, high) = (level.saturating_sub(SLACK), level.saturating_add(SLACK));
            let (rises, falls) = (mask(self.held[n] < low), mask(self.held[n] > high));
            let edge = rises & self.fell_last[n];
            self.held[n] = self.held[n].max(low).min(high);
            self.fell_last[n] = falls | self.fell_last[n] & !rises;

            let (since, gap, run) = (self.since[n].saturating_add(1), self.gap[n], self.run[n]);
            let even = mask(since.abs_diff(gap) <= 1 + (gap >> 4)) & mask(since < u8::MAX);
            let needed = 7 | mask(since < 7) & 16;
            periods[n] = since & edge & even & mask(run >= needed);
            self.run[n] = edge & even & run.saturating_add(since) | !edge & run;
            self.gap[n] = edge & since | !edge & gap;
            self.since[n] = !edge & since;
        }
        periods
    }
}
