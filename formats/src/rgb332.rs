//! The fixed palette of the classic layout and the banner: the byte `rrrgggbb` is a colour.

use crate::Rgb;

/// For red, green and blue: the distance between levels, the top level, and its place in a byte.
const CHANNELS: [(u32, u32, u32); 3] = [(36, 7, 5), (36, 7, 2), (84, 3, 0)];
/// The lowest level of every channel.
const FLOOR: u32 = 2;
/// Rounding thresholds are in 32nds of the distance between levels.
const HALF_WAY: u32 = 16;
const BAYER: [[u32; 4]; 4] = [
    [1, 17, 5, 21],
    [25, 9, 29, 13],
    [7, 23, 3, 19],
    [31, 15, 27, 11],
];

/// The colour of a byte.
#[inline]
pub fn colour_of(byte: u8) -> Rgb {
    CHANNELS.map(|(step, top, shift)| ((u32::from(byte) >> shift & top) * step + FLOOR) as u8)
}

/// The byte for a colour. A colour of the palette gives its own byte at any threshold.
#[inline]
fn round(colour: Rgb, threshold: u32) -> u8 {
    let fields = colour
        .into_iter()
        .zip(CHANNELS)
        .map(|(value, (step, top, shift))| {
            let level = (u32::from(value).saturating_sub(FLOOR) + step * threshold / 32) / step;
            level.min(top) << shift
        });
    fields.sum::<u32>() as u8
}

/// The byte of the nearest colour.
#[inline]
pub fn byte_of(colour: Rgb) -> u8 {
    round(colour, HALF_WAY)
}

/// The byte for the colour of the pixel at `x`, `y`, in an ordered dither.
#[inline]
pub fn dither(colour: Rgb, x: usize, y: usize) -> u8 {
    round(colour, BAYER[y % 4][x % 4])
}

/// Whether the palette has this very colour.
#[inline]
pub fn is_own_colour(colour: Rgb) -> bool {
    colour_of(byte_of(colour)) == colour
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn palette_colours_are_never_dithered() {
        for byte in 0..=255 {
            for threshold in BAYER.into_iter().flatten().chain([HALF_WAY]) {
                assert_eq!(round(colour_of(byte), threshold), byte);
            }
        }
    }

    #[test]
    fn the_palette_is_3_3_2() {
        assert_eq!(
            [0, 0b0010_1011, 255].map(colour_of),
            [[2, 2, 2], [38, 74, 254], [254, 254, 254]]
        );
    }
}
