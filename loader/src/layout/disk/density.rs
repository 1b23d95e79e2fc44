//! How many bits each wave carries, from the sturdiest choice to the fullest.
//!
//! All the waves in use are equally strong. JPEG keeps the slow ones most exactly, so they get the
//! most levels, and shrinking loses the quick ones, so the sturdier densities leave those out.

use super::cosine::WAVES;

pub struct Density {
    /// A digit for each wave: a group for each frequency down, and in it one for each across.
    bits: &'static str,
    /// The standard deviation of the texture, in levels of brightness.
    strength: f32,
    /// The lowest JPEG quality that it bears at full size.
    pub least_quality: u8,
    /// The fewest pixels to a cell at which it bears JPEG 80.
    pub least_pitch: f64,
}

pub const DENSITIES: [Density; 5] = [
    Density {
        bits: "01110000 11110000 11110000 11100000 00000000 00000000 00000000 00000000",
        strength: 22.0,
        least_quality: 20,
        least_pitch: 4.5,
    },
    Density {
        bits: "02221000 22221000 22221000 22211000 11110000 00000000 00000000 00000000",
        strength: 30.0,
        least_quality: 30,
        least_pitch: 6.0,
    },
    Density {
        bits: "03322110 33222110 32221100 22221100 22111000 11110000 11000000 00000000",
        strength: 32.0,
        least_quality: 40,
        least_pitch: 7.5,
    },
    Density {
        bits: "03333221 33332211 33322211 33222111 32221101 22211000 21110000 11111000",
        strength: 34.0,
        least_quality: 60,
        least_pitch: 8.0,
    },
    Density {
        bits: "03333222 33333222 33332222 33322222 33222212 22222112 22221111 22222211",
        strength: 35.0,
        least_quality: 70,
        least_pitch: 8.0,
    },
];

/// The most bits that a wave carries.
pub const MOST_BITS: usize = 3;

/// A wave that is in use.
#[derive(Clone, Copy)]
pub struct Carrier {
    pub wave: usize,
    pub bits: usize,
    /// The height for each value of its bits. Neighbours differ in one bit, and the first is the sign.
    pub heights: [f32; 1 << MOST_BITS],
}

impl Density {
    pub fn carriers(&self) -> Vec<Carrier> {
        let digits = self.bits.chars().filter_map(|digit| digit.to_digit(10));
        let used = Vec::from_iter(digits.enumerate().filter(|&(_, bits)| bits > 0));
        let strength = self.strength * (WAVES as f32 / used.len() as f32).sqrt();
        let carrier = |&(wave, bits): &(usize, u32)| {
            let levels = 1usize << bits;
            let unit = strength / ((levels * levels - 1) as f32 / 3.0).sqrt();
            let mut heights = [0.0; 1 << MOST_BITS];
            for level in 0..levels {
                heights[level ^ level >> 1] = unit * ((levels - 1) as f32 - 2.0 * level as f32);
            }
            Carrier {
                wave,
                bits: bits as usize,
                heights,
            }
        };
        used.iter().map(carrier).collect()
    }

    pub fn bits_in_a_cell(&self) -> usize {
        self.carriers().iter().map(|carrier| carrier.bits).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_turn_changes_no_density() {
        for density in DENSITIES {
            let rows = Vec::from_iter(density.bits.split(' ').map(str::as_bytes));
            assert!((0..WAVES).all(|wave| rows[wave / 8][wave % 8] == rows[wave % 8][wave / 8]));
        }
    }
}
