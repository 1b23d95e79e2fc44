//! How far a wave's height, as measured, can be believed.
//!
//! JPEG rounds each wave, so its error is spread evenly within hard limits, while other wear has
//! long tails. The pilots tell the size and the shape of each wave's error in this copy.

use std::f32::consts::PI;

use super::density::{Carrier, MOST_BITS};

/// A measured height is kept as a byte. This many steps of it make the wave's usual size.
const STEPS: f32 = 40.0;
/// The shares of the error's variance that may be rounding.
const SHAPES: [f32; 4] = [0.5, 0.8, 0.92, 0.97];
/// However far off a height is, it is never less likely than this.
const FLOOR: f32 = 2e-5;

pub struct Trust {
    /// From a height to steps.
    scale: f32,
    /// For each bit, its leaning at each step.
    pub leanings: [[f32; 256]; MOST_BITS],
}

impl Trust {
    /// Each of `pilots` is a height as written and as measured.
    pub fn learn(carrier: &Carrier, pilots: &[[f32; 2]]) -> Self {
        let mean = |of: &dyn Fn(f32, f32) -> f32| {
            pilots
                .iter()
                .map(|&[written, seen]| of(written, seen))
                .sum::<f32>()
                / pilots.len().max(1) as f32
        };
        let scale = STEPS / mean(&|_, seen| seen * seen).sqrt().max(0.01);
        let gain = scale * mean(&|written, seen| written * seen)
            / mean(&|written, _| written * written).max(0.01);
        let error = |written: f32, seen: f32| scale * seen - gain * written;
        let variance = mean(&|written, seen| error(written, seen).powi(2)) + 1.0;
        let spreads = SHAPES.map(|share| {
            let spread = Spread::new(variance, share);
            (
                mean(&|written, seen| spread.at(error(written, seen)).ln()),
                spread,
            )
        });
        let (_, spread) = spreads
            .iter()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("there are shapes");

        let mut leanings = [[0.0; 256]; MOST_BITS];
        for step in 0..256 {
            let mut odds = [[0.0; 2]; MOST_BITS];
            for (value, height) in carrier.heights[..1 << carrier.bits].iter().enumerate() {
                let likelihood = spread.at(step as f32 - 127.5 - gain * height);
                for (bit, odds) in odds[..carrier.bits].iter_mut().rev().enumerate() {
                    odds[value >> bit & 1] += likelihood;
                }
            }
            for (leanings, [zero, one]) in leanings[..carrier.bits].iter_mut().zip(odds) {
                leanings[step] = (zero / one).ln();
            }
        }
        Self { scale, leanings }
    }

    #[inline]
    pub fn step(&self, height: f32) -> u8 {
        (height * self.scale + 128.0) as u8
    }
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
