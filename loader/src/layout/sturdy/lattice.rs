//! How one number of a cell, a slot, carries one bit.
//!
//! A quarter of a step above any whole number of steps means 0, and a quarter below means 1. Zero
//! itself means neither, so a flat cover needs the least grain and flat paint says nothing.

use super::grain::{SLOTS, Slots};
use crate::picture::filter::dot;

/// In levels of brightness.
const STEP: f32 = 24.0;

/// The value nearest to `value` that means `bit`.
pub fn nearest(value: f32, bit: bool) -> f32 {
    value - STEP * wrap(value / STEP - if bit { -0.25 } else { 0.25 })
}

/// The distance from the nearest whole number, with its sign.
#[inline]
fn wrap(steps: f32) -> f32 {
    // Adding this leaves no room for a fraction; `round` would be a call on plain x86-64.
    const ROUNDER: f32 = (3 << 22) as f32;
    steps - ((steps + ROUNDER) - ROUNDER)
}

/// The cosine of whole turns, to four places.
#[inline]
fn cosine(turns: f32) -> f32 {
    let x = 0.25 - wrap(turns).abs();
    x * (6.281_28 + x * x * (-41.095_27 + x * x * 73.585_5))
}

/// The mean square of a cell's slots, in steps.
#[inline]
pub fn power(cell: &Slots) -> f32 {
    dot(cell, cell) / (SLOTS as f32 * STEP * STEP)
}

/// What the calm cells of a copy look like: those where the cover is flat, and all is grain.
///
/// A writer stops short of the right value, and a lossy save shrinks or swells faint detail, so they
/// have a scale of their own.
pub struct Calm {
    power: f32,
    /// Each slot's size, as a share of a quarter step.
    strength: Slots,
    /// The variance of their slots about that size, in steps.
    noise: f32,
}

impl Calm {
    pub fn of(cells: &[Slots]) -> Self {
        /// Grain alone is never stronger than this.
        const MOST_POWER: f32 = 0.07;
        /// The strength of a writer's grain, and how many cells must differ to be believed.
        const USUAL: (f32, f32) = (0.8, 50.0);
        let sample = || cells.iter().step_by((cells.len() / 3000) | 1);
        let mut powers: Vec<f32> = sample().map(power).collect();
        let quartile = powers.len() / 4;
        let low = powers
            .select_nth_unstable_by(quartile, f32::total_cmp)
            .1
            .min(MOST_POWER);
        let (mut sums, mut count) = ([USUAL.0 * USUAL.1; SLOTS], USUAL.1);
        let mut squares = 0.0;
        for cell in sample().filter(|cell| (0.3 * low..1.6 * low).contains(&power(cell))) {
            sums.iter_mut()
                .zip(cell)
                .for_each(|(sum, value)| *sum += 4.0 * value.abs() / STEP);
            squares += power(cell);
            count += 1.0;
        }
        let strength = sums.map(|sum| (sum / count).max(0.2));
        let grain = dot(&strength, &strength) / SLOTS as f32;
        let squares = (squares + USUAL.1 * USUAL.0 * USUAL.0 / 16.0) / count;
        Self {
            power: 1.3 * low,
            strength,
            noise: (squares / grain - 1.0 / 16.0).clamp(0.001, 0.008),
        }
    }

    /// Brings a cell to the scale of the lattice.
    #[inline]
    pub fn restore(&self, cell: &Slots) -> Restored {
        // The cover's own share of the power. The constants here were fitted to damaged copies.
        let cover = (power(cell) - self.power).max(0.0);
        let calmness = 0.05 / (cover + 0.05);
        let scale = |slot: usize| STEP * (1.0 + calmness * (self.strength[slot] - 1.0));
        Restored {
            steps: std::array::from_fn(|slot| cell[slot] / scale(slot)),
            strictness: self.noise / (cover + 0.01),
        }
    }
}

/// A cell of a copy, in steps.
pub struct Restored {
    steps: Slots,
    /// How unlikely the cover was to carry a slot past the two values nearest to zero.
    strictness: f32,
}

impl Restored {
    /// How near each slot is to meaning either bit, from -1 to 1. Noise alone gives a mean of 0.
    #[inline]
    pub fn fits(&self) -> Slots {
        self.steps.map(|steps| -cosine(2.0 * steps))
    }

    /// How much better each slot suits 0 than 1: 1 at the very value, and more in a calm cell beyond it.
    #[inline]
    pub fn leanings(&self) -> Slots {
        self.steps.map(|steps| {
            let cost = |written: f32| {
                let (miss, excess) = (steps - written, written.abs() - 0.25);
                miss * miss + self.strictness * excess * excess
            };
            let least_cost = |quarter: f32| {
                let nearest = steps - wrap(steps - quarter);
                cost(nearest).min(cost(nearest - 1f32.copysign(nearest)))
            };
            (4.0 * (least_cost(-0.25) - least_cost(0.25))).clamp(-2.0, 2.0)
        })
    }
}
