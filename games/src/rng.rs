//! The seeded generator behind every game.

/// A Weyl sequence passed through an integer hash. It needs only 32-bit
/// multiplies, which a 386 has, and every seed is a good one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rng(u32);

impl Rng {
    /// The generator that `seed` names.
    pub const fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// The seed that names the generator as it is now.
    pub(crate) fn state(&self) -> u32 {
        self.0
    }

    /// The next 32 random bits.
    pub fn next_u32(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        let mut x = self.0;
        x = (x ^ (x >> 16)).wrapping_mul(0x21F0_AAAD);
        x = (x ^ (x >> 15)).wrapping_mul(0x735A_2D97);
        x ^ (x >> 15)
    }

    /// A number in `0..bound`, uniform to within `bound` parts in 2^32.
    ///
    /// # Panics
    /// If `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.next_u32() % bound
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_seeds_give_unrelated_numbers() {
        let agreeing = (0..7000)
            .filter(|&seed| Rng::new(seed).below(7) == Rng::new(seed + 1).below(7))
            .count();
        assert!((880..1120).contains(&agreeing), "{agreeing}");
    }
}
