//! Reading and writing through small buffers.

use core::ops::Range;

use crate::report::{Failure, Result};
use crate::{Console, Read, Write};

/// The bytes that are read at a time.
pub const BLOCK: usize = 2048;
/// The most bytes that an [`Output`] takes at a time.
pub const LONGEST_WRITE: usize = 4096;

/// Bytes that come in order.
pub trait Source {
    /// Puts some at the start of `buffer`, and returns how many: 0 at the end.
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize>;
}

/// Work that shows its progress.
#[derive(Clone, Copy)]
pub struct Task<'a>(pub &'a dyn Console, pub &'static str);

impl Task<'_> {
    pub fn reach(&self, done: usize, total: usize) {
        self.0.progress(self.1, (done / (total / 100 + 1)) as u8);
    }
}

/// A range of some bytes, from its start to its end.
pub struct Cursor<'a> {
    pub bytes: &'a mut dyn Read,
    pub rest: Range<usize>,
    pub task: Task<'a>,
}

impl<'a> Cursor<'a> {
    pub fn to_end(bytes: &'a mut dyn Read, start: usize, task: Task<'a>) -> Result<Self> {
        let rest = start..bytes.length()?;
        Ok(Self { bytes, rest, task })
    }
}

impl Source for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let count = buffer.len().min(self.rest.len());
        self.task
            .reach(self.rest.start, self.rest.end.max(self.rest.start));
        self.bytes.read_at(self.rest.start, &mut buffer[..count])?;
        self.rest.start += count;
        Ok(count)
    }
}

/// A source, by the byte or by the bit. To need more than it has is [`Failure::Corrupt`].
pub struct Input<'a> {
    source: &'a mut dyn Source,
    buffer: &'a mut [u8; BLOCK],
    unread: Range<usize>,
    /// What is left of the last bytes that were taken as bits, and how many bits that is.
    pending: u32,
    count: u32,
}

impl<'a> Input<'a> {
    pub fn new(source: &'a mut dyn Source, buffer: &'a mut [u8; BLOCK]) -> Self {
        Self {
            source,
            buffer,
            unread: 0..0,
            pending: 0,
            count: 0,
        }
    }

    pub fn is_at_end(&mut self) -> Result<bool> {
        if self.unread.is_empty() {
            self.unread = 0..self.source.read(self.buffer)?;
        }
        Ok(self.unread.is_empty())
    }

    pub fn byte(&mut self) -> Result<u8> {
        if self.unread.start == self.unread.end && self.is_at_end()? {
            return Err(Failure::Corrupt);
        }
        self.unread.start += 1;
        Ok(self.buffer[self.unread.start - 1])
    }

    pub fn fill(&mut self, mut bytes: &mut [u8]) -> Result {
        while !bytes.is_empty() {
            if self.is_at_end()? {
                return Err(Failure::Corrupt);
            }
            let (part, rest) = bytes.split_at_mut(bytes.len().min(self.unread.len()));
            part.copy_from_slice(&self.buffer[self.unread.start..][..part.len()]);
            self.unread.start += part.len();
            bytes = rest;
        }
        Ok(())
    }

    /// A number of up to 16 bits, the lowest first, as both GIF and Deflate have them.
    pub fn bits(&mut self, count: u32) -> Result<usize> {
        while self.count < count {
            self.pending |= u32::from(self.byte()?) << self.count;
            self.count += 8;
        }
        let number = self.pending & ((1 << count) - 1);
        (self.pending, self.count) = (self.pending >> count, self.count - count);
        Ok(number as usize)
    }

    /// Skips the bits that are left of a byte.
    pub fn align(&mut self) {
        (self.pending, self.count) = (0, 0);
    }
}

/// A file that is being written. [`flush`](Self::flush) it at the end.
pub struct Output<'a> {
    file: &'a mut dyn Write,
    buffer: &'a mut [u8; LONGEST_WRITE],
    filled: usize,
}

impl<'a> Output<'a> {
    pub fn new(file: &'a mut dyn Write, buffer: &'a mut [u8; LONGEST_WRITE]) -> Self {
        Self {
            file,
            buffer,
            filled: 0,
        }
    }

    pub fn push(&mut self, byte: u8) -> Result {
        if self.filled == LONGEST_WRITE {
            self.flush()?;
        }
        self.buffer[self.filled] = byte;
        self.filled += 1;
        Ok(())
    }

    pub fn extend(&mut self, bytes: &[u8]) -> Result {
        if self.filled + bytes.len() > LONGEST_WRITE {
            self.flush()?;
        }
        self.buffer[self.filled..][..bytes.len()].copy_from_slice(bytes);
        self.filled += bytes.len();
        Ok(())
    }

    /// Adds all that `source` has left.
    pub fn copy(&mut self, source: &mut dyn Source) -> Result {
        loop {
            self.flush()?;
            self.filled = source.read(self.buffer)?;
            if self.filled == 0 {
                return Ok(());
            }
        }
    }

    pub fn flush(&mut self) -> Result {
        let filled = core::mem::take(&mut self.filled);
        self.file
            .write(&self.buffer[..filled])
            .map_err(Failure::Write)
    }
}
