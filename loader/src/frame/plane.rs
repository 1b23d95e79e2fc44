//! A copy's brightness, and where cells lie in it.

use crate::picture::{Picture, Pixels, Rgb};

/// Brightness as JPEG and video define it, since that is what they keep best.
pub fn luma([red, green, blue]: Rgb) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
}

/// A picture's brightness.
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub levels: Vec<u8>,
}

impl Plane {
    pub fn of(picture: &Picture) -> Self {
        let levels = match &picture.pixels {
            Pixels::Direct(colours) => colours.iter().map(|&colour| luma(colour)).collect(),
            Pixels::Indexed {
                palette, indices, ..
            } => {
                let levels = palette.map(luma);
                indices
                    .iter()
                    .map(|&index| levels[usize::from(index)])
                    .collect()
            }
        };
        Self {
            width: picture.width,
            height: picture.height,
            levels,
        }
    }

    pub fn transposed(&self) -> Self {
        let column = |x| self.levels[x..].iter().step_by(self.width).copied();
        Self {
            width: self.height,
            height: self.width,
            levels: (0..self.width).flat_map(column).collect(),
        }
    }
}

/// Where a line of cells lies in a copy, in its pixels.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// Where the first cell starts.
    pub origin: f64,
    /// From one cell to the next; negative in a mirrored copy.
    pub pitch: f64,
    pub cells: usize,
}

impl Axis {
    pub fn at(&self, cells: f64) -> f64 {
        self.origin + cells * self.pitch
    }

    /// The lower and the higher of its ends.
    pub fn ends(&self) -> [f64; 2] {
        let end = self.at(self.cells as f64);
        [self.origin.min(end), self.origin.max(end)]
    }
}
