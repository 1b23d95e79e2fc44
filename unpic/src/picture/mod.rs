//! A picture's file as rows of palette indices on disk, which can be read in any order.

mod bmp;
mod gif;

use pokets_formats::gif::PASSES;
use pokets_formats::{MAX_PIXELS, Rgb};

use crate::report::{Failure, Result};
use crate::stream::{BLOCK, Cursor, Input, LONGEST_WRITE, Output, Task};
use crate::{Console, Fault, Read, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Gif,
    Bmp,
}

impl Format {
    pub fn of(file: &mut dyn Read) -> Result<Option<Self>> {
        let mut start = [0xFF; 18];
        file.read_at(0, &mut start)?;
        Ok(match start {
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Self::Gif),
            // Two letters are too weak a signature, so these are the top of the header's length.
            [b'B', b'M', .., 0, 0, 0] => Some(Self::Bmp),
            _ => None,
        })
    }
}

/// Reads a BMP's header into `grid`, and says whether its rows can be read where they are.
pub fn has_plain_rows(file: &mut dyn Read, format: Format, grid: &mut Grid) -> Result<bool> {
    Ok(format == Format::Bmp && bmp::read_header(file, grid)?)
}

/// Writes the rows of a compressed picture to `rows`, and completes `grid`.
#[inline(never)]
pub fn decode(
    console: &dyn Console,
    file: &mut dyn Read,
    format: Format,
    grid: &mut Grid,
    rows: &mut dyn Write,
) -> Result {
    let mut cursor = Cursor::to_end(file, grid.start, Task(console, "Decoding"))?;
    let (mut read, mut written) = ([0; BLOCK], [0; LONGEST_WRITE]);
    let input = &mut Input::new(&mut cursor, &mut read);
    let output = &mut Output::new(rows, &mut written);
    match format {
        Format::Gif => gif::decode(input, grid, output)?,
        Format::Bmp => bmp::decode_runs(input, grid, output)?,
    }
    (grid.start, grid.stride) = (0, grid.width);
    output.flush()
}

#[derive(Clone, Copy)]
enum Order {
    TopFirst,
    BottomFirst,
    Interlaced,
}

/// A picture's size and colours, and where its rows lie in a file.
pub struct Grid {
    pub width: usize,
    pub height: usize,
    palette: [Rgb; 256],
    start: usize,
    /// From one row's start to the next.
    stride: usize,
    order: Order,
}

impl Grid {
    pub const EMPTY: Self = Self {
        width: 0,
        height: 0,
        palette: [[0; 3]; _],
        start: 0,
        stride: 0,
        order: Order::TopFirst,
    };

    fn set_size(&mut self, width: usize, height: usize) -> Result {
        (self.width, self.height) = (width, height);
        match width.saturating_mul(height) {
            0 => Err(Failure::Corrupt),
            1..=MAX_PIXELS => Ok(()),
            _ => Err(Failure::TooLarge),
        }
    }

    pub fn area(&self) -> usize {
        self.width * self.height
    }

    /// What each palette index stands for, in a layout that reads a colour as `meaning` does.
    pub fn meanings(&self, meaning: fn(Rgb) -> u8) -> [u8; 256] {
        let mut meanings = [0; _];
        for (entry, &colour) in meanings.iter_mut().zip(&self.palette) {
            *entry = meaning(colour);
        }
        meanings
    }

    /// How many rows come before row `y` in the file.
    fn place(&self, y: usize) -> usize {
        match self.order {
            Order::TopFirst => y,
            Order::BottomFirst => self.height - 1 - y,
            Order::Interlaced => {
                let mut before = 0;
                for (first, step) in PASSES {
                    if y % step == first {
                        return before + y / step;
                    }
                    before += self.height.saturating_sub(first).div_ceil(step);
                }
                unreachable!("the passes have every row")
            }
        }
    }
}

pub struct Raster<'a> {
    pub rows: &'a mut dyn Read,
    pub grid: &'a Grid,
}

impl Raster<'_> {
    /// Fills `indices` from a pixel on, counting row by row from the top left.
    pub fn read(
        &mut self,
        mut pixel: usize,
        mut indices: &mut [u8],
    ) -> core::result::Result<(), Fault> {
        let Grid {
            width,
            start,
            stride,
            ..
        } = *self.grid;
        while !indices.is_empty() {
            let (x, y) = (pixel % width, pixel / width);
            let (part, rest) = indices.split_at_mut(indices.len().min(width - x));
            self.rows
                .read_at(start + self.grid.place(y) * stride + x, part)?;
            (pixel, indices) = (pixel + part.len(), rest);
        }
        Ok(())
    }
}
