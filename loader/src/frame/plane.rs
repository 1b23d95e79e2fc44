//! A copy's brightness, and where cells lie in it.

use crate::picture::{Picture, Pixels, Rgb};

/// Brightness as JPEG and video define it, since that is what they keep best.
pub fn luma([red, green, blue]: Rgb) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
}

/// A picture's brightness.
#[derive(Clone)]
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

    /// The same, with each level looked up in `table`.
    pub fn through(&self, table: &[u8; 256]) -> Self {
        let levels = self.levels.iter().map(|&level| table[usize::from(level)]);
        Self {
            levels: levels.collect(),
            ..*self
        }
    }

    /// A way to look at it in which `axis` comes first: 0 for across, and 1 for down.
    pub fn turned(&self, axis: usize) -> Turned<'_> {
        Turned {
            levels: &self.levels,
            size: [[self.width, self.height], [self.height, self.width]][axis],
            strides: [[1, self.width], [self.width, 1]][axis],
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

/// A plane, with either of its axes first.
#[derive(Clone, Copy)]
pub struct Turned<'a> {
    pub levels: &'a [u8],
    pub size: [usize; 2],
    pub strides: [usize; 2],
}

impl Turned<'_> {
    /// The brightness at a point, if that is in the picture.
    #[inline]
    pub fn at(&self, [along, across]: [f64; 2]) -> Option<f64> {
        let (x, y) = (along as u32 as usize, across as u32 as usize);
        (along >= 0.0 && across >= 0.0 && x < self.size[0] && y < self.size[1])
            .then(|| self.levels[x * self.strides[0] + y * self.strides[1]].into())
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
    pub fn new(origin: f64, pitch: f64, cells: usize) -> Self {
        Self {
            origin,
            pitch,
            cells,
        }
    }

    pub fn at(&self, cells: f64) -> f64 {
        self.origin + cells * self.pitch
    }

    /// The lower and the higher of its ends.
    pub fn ends(&self) -> [f64; 2] {
        let end = self.at(self.cells as f64);
        [self.origin.min(end), self.origin.max(end)]
    }
}
