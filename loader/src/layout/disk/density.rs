//! How many bits each wave carries, from the sturdiest choice to the fullest.
//!
//! JPEG keeps the slow waves most exactly, so they get the most levels, and shrinking loses the
//! quick ones, so the sturdier densities leave those out.

use super::cosine::WAVES;

pub struct Density {
    /// A digit for each wave: a group for each frequency down, and in it one for each across.
    bits: &'static str,
    spacing: Spacing,
    /// Whether the shell gives up some colour, so that less of the texture is clipped.
    pub is_faded: bool,
    /// The lowest JPEG quality that it bears at full size, from libjpeg or MozJPEG.
    pub least_quality: u8,
    /// The fewest pixels to a cell at which it bears libjpeg's quality 80.
    pub least_pitch: f64,
}

/// How far apart a wave's levels lie.
enum Spacing {
    /// All the waves are equally strong, and the texture has this standard deviation.
    Even(f32),
    /// Each wave has its own gap, at which the chats' rounding confuses the fewest levels.
    Fitted([[u8; 8]; 8]),
}

pub const DENSITIES: [Density; 5] = [
    Density {
        bits: "01110000 11110000 11110000 11100000 00000000 00000000 00000000 00000000",
        spacing: Spacing::Even(22.0),
        is_faded: false,
        least_quality: 20,
        least_pitch: 4.5,
    },
    Density {
        bits: "02221000 22221000 22221000 22211000 11110000 00000000 00000000 00000000",
        spacing: Spacing::Even(30.0),
        is_faded: false,
        least_quality: 30,
        least_pitch: 6.0,
    },
    Density {
        bits: "03322110 33222110 32221100 22221100 22111000 11110000 11000000 00000000",
        spacing: Spacing::Even(32.0),
        is_faded: false,
        least_quality: 40,
        least_pitch: 7.5,
    },
    Density {
        bits: "03333221 33332211 33322211 33222111 32221101 22211000 21110000 11111000",
        spacing: Spacing::Even(34.0),
        is_faded: false,
        least_quality: 65,
        least_pitch: 8.0,
    },
    Density {
        bits: "03333332 33333323 33333332 33333320 33333200 33332100 32320000 23200000",
        spacing: Spacing::Fitted([
            [0, 18, 20, 24, 20, 26, 25, 61],
            [18, 16, 21, 20, 26, 28, 50, 28],
            [20, 21, 24, 24, 20, 28, 25, 44],
            [24, 20, 24, 24, 24, 28, 39, 0],
            [20, 26, 20, 24, 23, 32, 0, 0],
            [26, 28, 28, 28, 32, 67, 0, 0],
            [25, 50, 25, 39, 0, 0, 0, 0],
            [61, 28, 44, 0, 0, 0, 0, 0],
        ]),
        is_faded: true,
        least_quality: 70,
        least_pitch: 8.0,
    },
];

/// Version 1 had this in the place of the last. It is lost in a second chat, so it is only read.
pub const FULLEST_OF_VERSION_1: Density = Density {
    bits: "03333222 33333222 33332222 33322222 33222212 22222112 22221111 22222211",
    spacing: Spacing::Even(35.0),
    is_faded: false,
    least_quality: 70,
    least_pitch: 8.0,
};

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
        let boost = (WAVES as f32 / used.len() as f32).sqrt();
        let carrier = |&(wave, bits): &(usize, u32)| {
            let levels = 1usize << bits;
            let unit = match self.spacing {
                Spacing::Even(strength) => {
                    strength * boost / ((levels * levels - 1) as f32 / 3.0).sqrt()
                }
                Spacing::Fitted(gaps) => f32::from(gaps.as_flattened()[wave]) / 2.0,
            };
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
            let carriers = density.carriers();
            for Carrier { wave, heights, .. } in &carriers {
                let turned = |other: &&Carrier| other.wave == wave % 8 * 8 + wave / 8;
                assert_eq!(carriers.iter().find(turned).unwrap().heights, *heights);
                assert!(heights[0] > 0.0);
            }
        }
    }
}
