//! The hidden layout: how pixels spell the bits of a [parcel].
//!
//! Every colour has a 6-bit label. The reader visits pixels in a scattered order, adds each label,
//! scrambled, to a 6-bit running sum, and shifts the bits that are due out of the bottom of that
//! sum. A bit thus depends on several pixels, and the writer may change whichever shows least.
//!
//! For the order, the picture is cut into 16 equal lanes, and a column is one pixel from each.
//! Successive pixels are then far apart, so a flat sky can lean on a busy foreground, and yet
//! memory is read in 16 plain streams.

use core::ops::Range;

use crate::{MAX_PAYLOAD, Rgb, parcel};

/// The values that a label or the running sum can take.
pub const STATES: usize = 64;
/// The most bits that one pixel may carry.
pub const MAX_DEPTH: usize = 4;
/// The pixels of a column.
pub const LANES: usize = 16;
/// The header takes one pixel a bit.
pub const HEADER_COLUMNS: usize = 8 * parcel::LENGTH / LANES;
/// From one pixel of a column to the next, this many lanes on.
const LANE_STEP: usize = 7;
/// Thinner than this, bits are no less visible, only slower to write and read.
const LEAST_BITS_A_COLUMN: usize = 2;

/// Ignores the low two bits of each channel, and gives nearby colours different labels.
#[inline]
pub fn label(colour: Rgb) -> u8 {
    let [red, green, blue] = colour.map(|channel| u32::from(channel >> 2));
    ((red + 6 * green + 19 * blue) % STATES as u32) as u8
}

/// The bytes of name and packed payload that fit in this many pixels.
pub fn capacity(area: usize) -> usize {
    ((area / LANES).saturating_sub(HEADER_COLUMNS) * LANES * MAX_DEPTH / 8).min(MAX_PAYLOAD)
}

/// Evenly spaced columns that carry some bytes.
#[derive(Clone, Copy)]
pub struct Stretch {
    lane_length: usize,
    first: usize,
    spacing: usize,
    pixels: usize,
    bits: usize,
}

/// One visit to a pixel.
#[derive(Clone, Copy, Default)]
pub struct Step {
    /// Its number, from the top left.
    pub pixel: usize,
    /// How many bits leave the sum after this pixel.
    pub bits: u32,
    noise: u32,
}

impl Step {
    /// What a label adds to the sum. The multiplier is odd, so labels that differ in their low
    /// bits still do; the offset keeps patterns in the payload from showing in the picture.
    #[inline]
    pub fn term(self, label: u8) -> usize {
        let (multiplier, offset) = (self.noise >> 26 | 1, self.noise >> 20);
        (u32::from(label) * multiplier + offset) as usize % STATES
    }

    /// Adds a label to the running `sum`, and returns the bits that leave it.
    #[inline]
    pub fn read(self, label: u8, sum: &mut usize) -> usize {
        let before = (*sum + self.term(label)) % STATES;
        *sum = before >> self.bits;
        before ^ *sum << self.bits
    }
}

impl Stretch {
    /// Where the parcel's header lies in a picture of `area` pixels, if it fits.
    pub fn header(area: usize) -> Option<Self> {
        Self::new(area, 0..HEADER_COLUMNS, parcel::LENGTH)
    }

    /// Where a body of so many `bytes` lies, if it fits.
    pub fn body(area: usize, bytes: usize) -> Option<Self> {
        Self::new(area, HEADER_COLUMNS..area / LANES, bytes)
    }

    /// Spreads `bytes` over `columns` of a picture of `area` pixels, if they fit.
    fn new(area: usize, columns: Range<usize>, bytes: usize) -> Option<Self> {
        let (lane_length, bits) = (area / LANES, 8 * bytes);
        let spacing = (columns.len() * LEAST_BITS_A_COLUMN / bits.max(1)).max(1);
        let pixels = columns.len() / spacing * LANES;
        let fits = columns.start.max(columns.end) <= lane_length && bits <= pixels * MAX_DEPTH;
        fits.then_some(Self {
            lane_length,
            first: columns.start,
            spacing,
            pixels,
            bits,
        })
    }

    /// How many bytes it carries. Each is filled from its lowest bit.
    pub fn length(self) -> usize {
        self.bits / 8
    }

    /// How many pixels it visits.
    pub fn pixels(self) -> usize {
        self.pixels
    }

    /// The most bits that any pixel carries.
    pub fn depth(self) -> usize {
        self.bits.div_ceil(self.pixels.max(1))
    }

    /// The steps, a column at a time: loops of a fixed length compile to much faster code.
    #[inline]
    pub fn columns(self) -> impl Iterator<Item = [Step; LANES]> {
        // Bits fall due evenly, as the pixels of Bresenham's line do.
        let (whole, fraction) = (
            self.bits / self.pixels.max(1),
            self.bits % self.pixels.max(1),
        );
        let mut owed = 0;
        (0..self.pixels / LANES).map(move |column| {
            let mut steps = [Step::default(); LANES];
            for (visit, step) in steps.iter_mut().enumerate() {
                let lane = visit * LANE_STEP % LANES;
                let pixel = lane * self.lane_length + self.first + column * self.spacing;
                owed += fraction;
                let extra = owed >= self.pixels;
                owed -= if extra { self.pixels } else { 0 };
                *step = Step {
                    pixel,
                    bits: whole as u32 + u32::from(extra),
                    noise: scramble(pixel as u32),
                };
            }
            steps
        })
    }
}

#[inline]
fn scramble(pixel: u32) -> u32 {
    let mixed = pixel.wrapping_mul(0x9E37_79B9);
    (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_pixel_is_visited_twice_and_every_bit_falls_due() {
        for (area, bytes) in [
            (64, 8),
            (1000, 0),
            (1000, 1),
            (1000, 472),
            (30_030, 40),
            (30_030, 5000),
        ] {
            let stretch = Stretch::new(area, 3..area / LANES, bytes).unwrap();
            let pixels: HashSet<usize> =
                stretch.columns().flatten().map(|step| step.pixel).collect();
            assert_eq!(pixels.len(), stretch.pixels());
            assert!(
                pixels
                    .iter()
                    .all(|pixel| *pixel < area && pixel % (area / LANES) >= 3)
            );
            assert_eq!(
                stretch
                    .columns()
                    .flatten()
                    .map(|step| step.bits as usize)
                    .sum::<usize>(),
                8 * bytes
            );
            assert!(
                stretch
                    .columns()
                    .flatten()
                    .all(|step| step.bits as usize <= stretch.depth())
            );
        }
    }

    #[test]
    fn a_byte_too_many_does_not_fit() {
        assert!(Stretch::new(1000, 3..1000 / LANES, 473).is_none());
    }
}
