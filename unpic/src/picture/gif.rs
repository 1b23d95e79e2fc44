//! The first image of a GIF.

use super::{Grid, Order};
use crate::report::{Failure, Result};
use crate::stream::{BLOCK, Input, Output, Source};

const EXTENSION: u8 = b'!';
const IMAGE: u8 = b',';
const TRAILER: u8 = b';';
const HAS_PALETTE: u8 = 0x80;
const INTERLACED: u8 = 0x40;

const WIDEST_CODE: u32 = 12;
const TABLE: usize = 1 << WIDEST_CODE;

/// Writes the image's rows in the order in which they are stored, and fills in `grid`.
pub fn decode(input: &mut Input, grid: &mut Grid, output: &mut Output) -> Result {
    let mut buffer = [0; BLOCK];
    input.fill(&mut buffer[..b"GIF89a".len()])?;
    let screen = (input.bits(16)?, input.bits(16)?);
    let (flags, _background_and_aspect) = (input.byte()?, input.bits(16)?);
    read_palette(input, flags, grid)?;
    loop {
        match input.byte()? {
            EXTENSION => {
                let _label = input.byte()?;
                while SubBlocks(input).read(&mut buffer)? > 0 {}
            }
            IMAGE => break,
            TRAILER => return Err(Failure::Corrupt),
            // Browsers forgive stray bytes between blocks.
            _ => {}
        }
    }

    let corner = (input.bits(16)?, input.bits(16)?);
    grid.set_size(input.bits(16)?, input.bits(16)?)?;
    if corner != (0, 0) || grid.width < screen.0 || grid.height < screen.1 {
        return Err(Failure::InParts);
    }
    let flags = input.byte()?;
    if flags & INTERLACED != 0 {
        grid.order = Order::Interlaced;
    }
    read_palette(input, flags, grid)?;
    let literal_bits @ 1..WIDEST_CODE = input.byte()?.into() else {
        return Err(Failure::Corrupt);
    };
    let mut blocks = SubBlocks(input);
    let mut codes = Input::new(&mut blocks, &mut buffer);
    expand(&mut codes, literal_bits, grid.area(), output)
}

fn read_palette(input: &mut Input, flags: u8, grid: &mut Grid) -> Result {
    if flags & HAS_PALETTE == 0 {
        return Ok(());
    }
    let bytes = grid.palette.as_flattened_mut();
    bytes.fill(0);
    input.fill(&mut bytes[..6 << (flags & 7)])
}

/// The contents of a block, which come in parts of up to 255 bytes.
struct SubBlocks<'a, 'b>(&'a mut Input<'b>);

impl Source for SubBlocks<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let length = self.0.byte()?.into();
        self.0.fill(&mut buffer[..length])?;
        Ok(length)
    }
}

/// Undoes LZW, up to `length` pixels. Each string of its table is an earlier one and one more byte.
#[inline(never)]
fn expand(codes: &mut Input, literal_bits: u32, mut length: usize, output: &mut Output) -> Result {
    let (mut earlier, mut last, mut string) = ([0u16; TABLE], [0; TABLE], [0; TABLE]);
    let clear = 1 << literal_bits;
    let fresh = (clear + 2, literal_bits + 1, false);
    // The table's length, the width of a code, and whether the newest string is still being made.
    let (mut next, mut width, mut is_open) = fresh;
    while length > 0 {
        let code = codes.bits(width)?;
        if code == clear {
            (next, width, is_open) = fresh;
            continue;
        }
        if code == clear + 1 || code >= next {
            return Err(Failure::Corrupt);
        }
        let (mut link, mut start) = (code, TABLE - 1);
        while link > clear {
            (string[start], link) = (last[link], earlier[link].into());
            start -= 1;
        }
        let first = link as u8;
        string[start] = first;
        if is_open {
            last[next - 1] = first;
        }
        is_open = next < TABLE;
        if is_open {
            // Should the next code be this very string, it ends as it starts.
            (earlier[next], last[next]) = (code as u16, first);
            width += u32::from(next == 1 << width);
            next += 1;
        }
        let count = length.min(TABLE - start);
        output.extend(&string[start..][..count])?;
        length -= count;
    }
    Ok(())
}
