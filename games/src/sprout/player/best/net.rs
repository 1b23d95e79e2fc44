//! A small integer network, so that every machine judges a board alike.

use super::features::{FEATURES, Features};

/// The number of hidden units.
pub const UNITS: usize = 16;

/// Weights are multiples of one over two to this power.
pub const FRACTION_BITS: u32 = 10;

/// One hidden unit: it adds `gain * max(0, bias + weights . features)`.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    /// One for each feature.
    pub weights: [i16; FEATURES],
    /// In the features' own scale.
    pub bias: i16,
    /// The unit's share of the result.
    pub gain: i16,
}

impl Unit {
    // Inlined, this is vectorised across the units, which is five times slower.
    #[inline(never)]
    fn activity(&self, features: &Features) -> i32 {
        let products = self.weights.iter().zip(features);
        let sum: i32 = products.map(|(&w, &x)| i32::from(w) * i32::from(x)).sum();
        ((sum >> FRACTION_BITS) + i32::from(self.bias)).max(0)
    }
}

/// A network with one hidden layer.
#[derive(Clone, Debug)]
pub struct Net {
    /// The hidden layer.
    pub units: [Unit; UNITS],
    /// Added to the result.
    pub bias: i32,
}

/// The result is in points: this many for each 1 in the features' scale.
pub const POINTS: i32 = 16;

impl Net {
    /// What the forecast with these features is worth, in points.
    pub fn judge(&self, features: &Features) -> i32 {
        let mut total = 0;
        for unit in &self.units {
            total += (unit.activity(features) * i32::from(unit.gain)) >> 4;
        }
        self.bias + ((total * POINTS) >> (FRACTION_BITS - 4))
    }
}
