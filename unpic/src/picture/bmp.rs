//! BMPs of 8 bits a pixel, plain or in runs.

use pokets_formats::bmp::{BmpHeader, RLE8, UNCOMPRESSED};

use super::{Grid, Order};
use crate::Read;
use crate::report::{Failure, Result};
use crate::stream::{Input, Output};

/// The longest header, and a palette.
const LONGEST_START: usize = 14 + 124 + 4 * 256;

/// Fills in `grid`, and says whether the rows are uncompressed.
#[inline(never)]
pub fn read_header(file: &mut dyn Read, grid: &mut Grid) -> Result<bool> {
    let (mut start, length) = ([0; LONGEST_START], file.length()?);
    file.read_at(0, &mut start)?;
    let header = BmpHeader::parse(&start).ok_or(Failure::Corrupt)?;
    if header.depth != 8 || !matches!(header.compression, UNCOMPRESSED | RLE8) {
        return Err(Failure::OtherFormat);
    }
    grid.set_size(header.width as usize, header.height.unsigned_abs() as usize)?;
    (grid.start, grid.stride) = (header.pixels_at, grid.width.next_multiple_of(4));
    if header.height > 0 {
        grid.order = Order::BottomFirst;
    }
    let is_plain = header.compression == UNCOMPRESSED;
    let rows = if is_plain {
        grid.stride * grid.height
    } else {
        0
    };
    let table = start.get(header.palette_at..header.pixels_at.min(LONGEST_START));
    let table = table.filter(|_| header.pixels_at.saturating_add(rows) <= length);
    let entries = table
        .ok_or(Failure::Corrupt)?
        .chunks_exact(header.entry_length);
    for (colour, bgr) in grid.palette.iter_mut().zip(entries) {
        *colour = [bgr[2], bgr[1], bgr[0]];
    }
    Ok(is_plain)
}

/// Pixels that the runs skip get index 0, and those that lie past a row's end are dropped.
pub fn decode_runs(input: &mut Input, grid: &Grid, output: &mut Output) -> Result {
    let (mut x, mut y, mut written) = (0usize, 0, 0);
    while y < grid.height {
        match [input.byte()?, input.byte()?] {
            [0, 0] => (x, y) = (0, y + 1),
            [0, 1] => y = grid.height,
            [0, 2] => {
                x = x.saturating_add(input.byte()?.into());
                y += usize::from(input.byte()?);
            }
            [count, second] => {
                let (count, repeated) = match count {
                    0 => (second, None),
                    _ => (count, Some(second)),
                };
                for _ in 0..count {
                    let index = repeated.map_or_else(|| input.byte(), Ok)?;
                    if x < grid.width {
                        output.push(index)?;
                        (x, written) = (x + 1, written + 1);
                    }
                }
                // A list of pixels is padded to an even length.
                if repeated.is_none() && count % 2 == 1 {
                    input.byte()?;
                }
            }
        }
        let reached = y.min(grid.height) * grid.width + x.min(grid.width);
        while written < reached.min(grid.area()) {
            output.push(0)?;
            written += 1;
        }
    }
    Ok(())
}
