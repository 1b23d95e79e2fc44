//! Rectangles, cut down to the screen.

use core::ops::Range;

/// The pixels in a row.
pub const WIDTH: i32 = 320;
/// The rows.
pub const HEIGHT: i32 = 200;

pub const PIXELS: usize = (WIDTH * HEIGHT) as usize;

/// A rectangle that is not empty and lies within the screen. Drawing relies on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl Area {
    pub const ALL: Self = Self {
        left: 0,
        top: 0,
        right: WIDTH,
        bottom: HEIGHT,
    };

    /// What can be seen of a rectangle, given its top left corner and its size.
    #[inline(always)]
    pub fn visible((x, y): (i32, i32), (width, height): (i32, i32)) -> Option<Self> {
        let (columns, rows) = (clip(x, width, WIDTH)?, clip(y, height, HEIGHT)?);
        Some(Self {
            left: columns.start,
            top: rows.start,
            right: columns.end,
            bottom: rows.end,
        })
    }

    /// The rectangle, if all of it can be seen. This is quicker to tell than what part can.
    #[inline(always)]
    pub fn whole((x, y): (i32, i32), (width, height): (u16, u8)) -> Option<Self> {
        let (right, bottom) = (x.wrapping_add(width.into()), y.wrapping_add(height.into()));
        // As unsigned numbers, negative ones are too large.
        let fits =
            |start: i32, end: i32, limit| (start as u32) < end as u32 && end as u32 <= limit as u32;
        (fits(x, right, WIDTH) && fits(y, bottom, HEIGHT)).then_some(Self {
            left: x,
            top: y,
            right,
            bottom,
        })
    }

    pub fn corner(&self) -> (i32, i32) {
        (self.left, self.top)
    }

    pub fn size(&self) -> (i32, i32) {
        (self.right - self.left, self.bottom - self.top)
    }

    /// The last pixel, opposite the corner.
    pub fn far_corner(&self) -> (i32, i32) {
        (self.right - 1, self.bottom - 1)
    }

    /// The index of the corner's pixel.
    pub fn start(&self) -> u16 {
        (self.top * WIDTH + self.left) as u16
    }
}

/// The index of the pixel at a place, if that is on the screen.
pub fn index((x, y): (i32, i32)) -> Option<usize> {
    ((0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y)).then(|| (y * WIDTH + x) as usize)
}

/// The part of `len` pixels from `start` that lies in `0..limit`, if any does.
#[inline(always)]
pub fn clip(start: i32, len: i32, limit: i32) -> Option<Range<i32>> {
    if len <= 0 || start >= limit {
        return None;
    }
    // The sum cannot be too low, so one that wraps was too high.
    let end = start.checked_add(len).unwrap_or(limit);
    let end = if end < limit { end } else { limit };
    (end > 0).then_some(if start < 0 { 0 } else { start }..end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_keeps_what_is_inside() {
        assert_eq!(clip(10, 5, WIDTH), Some(10..15));
        assert_eq!(clip(-3, 5, WIDTH), Some(0..2));
        assert_eq!(clip(318, i32::MAX, WIDTH), Some(318..320));
        for (start, len) in [(10, -5), (10, 0), (-5, 5), (320, 5), (i32::MIN, 5)] {
            assert_eq!(clip(start, len, WIDTH), None);
        }
        assert_eq!(index((319, 199)), Some(63_999));
        assert_eq!([(320, 0), (0, 200), (-1, 1)].map(index), [None; 3]);
    }
}
