//! How far a wave's height, as measured, can be believed.
//!
//! JPEG rounds each wave, so its error is spread evenly within hard limits, while other wear has
//! long tails. The pilots tell the size and the shape of each wave's error in this copy.
//!
//! Rounding is also no accident: it takes one level to the same height in every cell. After two
//! chats that height may be nearer to another level, so the pilots that were measured near a height
//! have the last word on what it stands for.

use std::array::from_fn;
use std::f32::consts::PI;

use super::density::{Carrier, MOST_BITS};

/// A measured height is kept as a byte. This many steps of it make the wave's usual size.
const STEPS: f32 = 40.0;
/// The shares of the error's variance that may be rounding.
const SHAPES: [f32; 4] = [0.5, 0.8, 0.92, 0.97];
/// However far off a height is, it is never less likely than this.
const FLOOR: f32 = 2e-5;
/// How many steps away a pilot may stop counting as near.
const REACHES: [usize; 2] = [4, 8];
/// How many pilots the error's shape may be worth.
const WORTHS: [f32; 4] = [1.0, 4.0, 20.0, 400.0];

/// For each step, a weight for each value of the wave's bits.
type Odds = [[f32; 1 << MOST_BITS]; 256];

pub struct WaveTrust {
    /// From a height to steps.
    scale: f32,
    /// For each bit, its leaning at each step.
    pub leanings: [[f32; 256]; MOST_BITS],
}

impl WaveTrust {
    /// Each of `pilots` is the value that was written, and the height that was measured.
    pub fn learn(carrier: &Carrier, pilots: &[(usize, f32)]) -> Self {
        let size = mean(pilots, |&(_, seen)| seen * seen).sqrt();
        let mut trust = Self {
            scale: STEPS / size.max(0.01),
            leanings: [[0.0; 256]; MOST_BITS],
        };
        let in_steps = |&(value, seen): &(usize, f32)| (value, usize::from(trust.step(seen)));
        let pilots = Vec::from_iter(pilots.iter().map(in_steps));
        let odds = with_votes(&by_shape(carrier, &pilots), carrier, &pilots);
        for (bit, leanings) in trust.leanings[..carrier.bits].iter_mut().rev().enumerate() {
            *leanings = odds.map(|odds| {
                let mut sums = [0.0; 2];
                for (value, odds) in odds.into_iter().enumerate() {
                    sums[value >> bit & 1] += odds;
                }
                (sums[0] / sums[1]).ln()
            });
        }
        trust
    }

    #[inline]
    pub fn step(&self, height: f32) -> u8 {
        (height * self.scale + 128.0) as u8
    }
}

fn mean<T>(items: &[T], of: impl Fn(&T) -> f32) -> f32 {
    items.iter().map(of).sum::<f32>() / items.len().max(1) as f32
}

/// The chance of each value, if the error is alike for all. A pilot is a value and a step.
fn by_shape(carrier: &Carrier, pilots: &[(usize, usize)]) -> Odds {
    let (heights, seen) = (carrier.heights, |step: usize| step as f32 - 127.5);
    let gain = mean(pilots, |&(value, step)| heights[value] * seen(step))
        / mean(pilots, |&(value, _)| heights[value].powi(2)).max(0.01);
    let error = |&(value, step): &(usize, usize)| seen(step) - gain * heights[value];
    let variance = mean(pilots, |pilot| error(pilot).powi(2)) + 1.0;
    let spread = best(SHAPES.map(|share| Spread::new(variance, share)), |spread| {
        mean(pilots, |pilot| spread.at(error(pilot)).ln())
    });
    from_fn(|step| {
        let mut odds = [0.0; 1 << MOST_BITS];
        for (value, odds) in odds[..1 << carrier.bits].iter_mut().enumerate() {
            *odds = spread.at(error(&(value, step)));
        }
        let sum: f32 = odds.iter().sum();
        odds.map(|odds| odds / sum)
    })
}

/// Adds the votes of the pilots near each step, in the way that best foretells each pilot from the others.
fn with_votes(chances: &Odds, carrier: &Carrier, pilots: &[(usize, usize)]) -> Odds {
    let mut counts: Odds = [[0.0; 1 << MOST_BITS]; 256];
    for &(value, step) in pilots {
        counts[step][value] += 1.0;
        // The opposite level would have met the opposite fate.
        counts[255 - step][value ^ 1 << (carrier.bits - 1)] += 1.0;
    }
    let ballots: [Odds; _] = REACHES.map(|reach| {
        from_fn(|step| {
            let near = (step + 1).saturating_sub(reach)..(step + reach).min(256);
            near.fold([0.0; 1 << MOST_BITS], |votes, other| {
                let weight = 1.0 - step.abs_diff(other) as f32 / reach as f32;
                from_fn(|value| votes[value] + weight * counts[other][value])
            })
        })
    });
    let odds = |(votes, worth): (&Odds, f32), step: usize| -> [f32; 1 << MOST_BITS] {
        from_fn(|value| votes[step][value] + worth * chances[step][value])
    };
    let ways = ballots
        .iter()
        .flat_map(|votes| WORTHS.map(|worth| (votes, worth)));
    let way = best(ways, |&way| {
        mean(pilots, |&(value, step)| {
            let odds = odds(way, step);
            ((odds[value] - 1.0).max(FLOOR) / (odds.iter().sum::<f32>() - 1.0)).ln()
        })
    });
    from_fn(|step| odds(way, step))
}

fn best<T>(choices: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f32) -> T {
    let scored = choices.into_iter().map(|choice| (score(&choice), choice));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0));
    best.expect("there are choices").1
}

/// An even spread with soft edges.
struct Spread {
    half_width: f32,
    softness: f32,
}

impl Spread {
    fn new(variance: f32, even_share: f32) -> Self {
        Self {
            half_width: (3.0 * variance * even_share).sqrt(),
            softness: (3.0 * variance * (1.0 - even_share)).sqrt() / PI,
        }
    }

    fn at(&self, error: f32) -> f32 {
        let beyond = |edge: f32| 1.0 / (1.0 + ((error.abs() - edge) / self.softness).exp());
        (beyond(self.half_width) - beyond(-self.half_width)) / (2.0 * self.half_width) + FLOOR
    }
}
