//! Deflate, as RFC 1951 has it. The libraries want their window and their tables in one segment,
//! where this program has no room for them.
//!
//! A CRC32 judges the result, so a stream is refused here only where it cannot be followed.

use crate::report::{Failure, Result};
use crate::stream::{Input, Output};
use crate::{WINDOW, Window};

const LONGEST_CODE: usize = 15;
const END_OF_BLOCK: usize = 256;
/// The symbols for bytes, the block's end and lengths; then those for distances.
const LITERALS: usize = 288;
const DISTANCES: usize = 32;
/// A block's own codes are described in a third one, whose lengths come in this order.
const ORDER: [u8; 19] = [
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
];

/// Unpacks `input`, which may hold at most `room` bytes.
#[inline(never)]
pub fn inflate(
    input: &mut Input,
    room: usize,
    window: &mut dyn Window,
    output: &mut Output,
) -> Result {
    let mut history = History {
        window,
        output,
        length: 0,
        room,
    };
    loop {
        let is_last = input.bits(1)? == 1;
        let mut lengths = [0; LITERALS + DISTANCES];
        match input.bits(2)? {
            0 => stored_block(input, &mut history)?,
            1 => {
                for (from, length) in [(0, 8), (144, 9), (256, 7), (280, 8), (LITERALS, 5)] {
                    lengths[from..].fill(length);
                }
                coded_block(input, lengths.split_at(LITERALS), &mut history)?;
            }
            2 => {
                let lengths = read_lengths(input, &mut lengths)?;
                coded_block(input, lengths, &mut history)?;
            }
            _ => return Err(Failure::Corrupt),
        }
        if is_last {
            return Ok(());
        }
    }
}

/// What has been unpacked so far.
struct History<'a, 'b> {
    window: &'a mut dyn Window,
    output: &'a mut Output<'b>,
    length: usize,
    room: usize,
}

impl History<'_, '_> {
    fn push(&mut self, byte: u8) -> Result {
        if self.length == self.room {
            return Err(Failure::Corrupt);
        }
        self.window.set(self.length % WINDOW, byte);
        self.length += 1;
        self.output.push(byte)
    }

    fn repeat(&mut self, distance: usize, count: usize) -> Result {
        let from = self.length.checked_sub(distance).ok_or(Failure::Corrupt)?;
        (from..from + count).try_for_each(|at| self.push(self.window.get(at % WINDOW)))
    }
}

fn stored_block(input: &mut Input, history: &mut History) -> Result {
    input.align();
    let (length, _complement) = (input.bits(16)?, input.bits(16)?);
    (0..length).try_for_each(|_| history.push(input.byte()?))
}

fn coded_block(input: &mut Input, lengths: (&[u8], &[u8]), history: &mut History) -> Result {
    let (literals, distances) = (Code::new(lengths.0), Code::new(lengths.1));
    loop {
        let count = match literals.symbol(input)? {
            byte @ ..END_OF_BLOCK => {
                history.push(byte as u8)?;
                continue;
            }
            END_OF_BLOCK => return Ok(()),
            285 => 258,
            symbol => 3 + number(input, symbol - END_OF_BLOCK - 1, 4)?,
        };
        let symbol = distances.symbol(input)?;
        history.repeat(1 + number(input, symbol, 2)?, count)?;
    }
}

/// Lengths and distances are like floating-point numbers: the first two groups of symbols stand
/// for themselves, and each later group takes one more extra bit.
fn number(input: &mut Input, symbol: usize, group: usize) -> Result<usize> {
    if symbol < group {
        return Ok(symbol);
    }
    let extra = symbol / group - 1;
    Ok(((group + symbol % group) << extra) + input.bits(extra as u32)?)
}

/// The lengths of a block's own codes for literals and for distances.
fn read_lengths<'a>(input: &mut Input, room: &'a mut [u8]) -> Result<(&'a [u8], &'a [u8])> {
    let (literals, distances) = (257 + input.bits(5)?, 1 + input.bits(5)?);
    let mut third = [0; ORDER.len()];
    for &symbol in &ORDER[..4 + input.bits(4)?] {
        third[usize::from(symbol)] = input.bits(3)? as u8;
    }
    let (third, lengths) = (Code::new(&third), &mut room[..literals + distances]);
    let (mut at, mut last) = (0, 0);
    while at < lengths.len() {
        let count;
        (last, count) = match third.symbol(input)? {
            16 => (last, 3 + input.bits(2)?),
            17 => (0, 3 + input.bits(3)?),
            18 => (0, 11 + input.bits(7)?),
            length => (length as u8, 1),
        };
        lengths
            .get_mut(at..at + count)
            .ok_or(Failure::Corrupt)?
            .fill(last);
        at += count;
    }
    Ok(lengths.split_at(literals))
}

/// A canonical Huffman code: the words of one length are consecutive numbers.
struct Code {
    /// How many words have each length, from 1 up.
    counts: [u16; LONGEST_CODE],
    /// In the order of their words.
    symbols: [u16; LITERALS],
}

impl Code {
    fn new(lengths: &[u8]) -> Self {
        let (mut code, mut total) = (
            Self {
                counts: [0; _],
                symbols: [0; _],
            },
            0,
        );
        for wanted in 0..LONGEST_CODE {
            for (symbol, &length) in lengths.iter().enumerate() {
                if usize::from(length) == wanted + 1 {
                    code.symbols[total] = symbol as u16;
                    code.counts[wanted] += 1;
                    total += 1;
                }
            }
        }
        code
    }

    fn symbol(&self, input: &mut Input) -> Result<usize> {
        // How far the bits so far lie past the words that are shorter, and how many those are.
        let (mut past, mut shorter) = (0, 0);
        for &count in &self.counts {
            let count = usize::from(count);
            past = 2 * past + input.bits(1)?;
            if past < count {
                return Ok(self.symbols[shorter + past].into());
            }
            (past, shorter) = (past - count, shorter + count);
        }
        Err(Failure::Corrupt)
    }
}
