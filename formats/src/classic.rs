//! The band of the classic layout: a marker, the payload and its name, one byte a pixel.

use crate::{MAX_PAYLOAD, crc32};

/// Green then magenta: no photograph starts with those side by side.
const MAGIC: [u8; 2] = [0x1C, 0xE3];
/// The only version so far.
pub const VERSION: u8 = 1;
/// The pixels before the payload, which `W 540` skips.
pub const MARKER: usize = 10;
/// The length shares a 32-bit word with the version, which lies above it.
const LENGTH_BITS: u32 = 28;
/// The most bytes that a name takes in the band: its length, itself and its check.
pub const LONGEST_NAME: usize = 1 + u8::MAX as usize + 4;

/// What the first pixels say. They have no checksum of their own.
#[derive(Clone, Copy)]
pub struct Marker {
    /// The version of the layout.
    pub version: u8,
    /// The payload's length.
    pub length: usize,
    /// The payload's checksum.
    pub crc32: u32,
}

impl Marker {
    /// The marker as stored.
    pub fn to_bytes(self) -> [u8; MARKER] {
        let word = self.length as u32 | u32::from(self.version) << LENGTH_BITS;
        let mut bytes = [0; MARKER];
        bytes[..2].copy_from_slice(&MAGIC);
        bytes[2..6].copy_from_slice(&word.to_le_bytes());
        bytes[6..].copy_from_slice(&self.crc32.to_le_bytes());
        bytes
    }

    /// The marker at the start of `band`, if there is one.
    pub fn parse(band: &[u8]) -> Option<Self> {
        let (&MAGIC, rest) = band.split_first_chunk()? else {
            return None;
        };
        let (word, rest) = rest.split_first_chunk()?;
        let word = u32::from_le_bytes(*word);
        Some(Self {
            version: (word >> LENGTH_BITS) as u8,
            length: (word % (1 << LENGTH_BITS)) as usize,
            crc32: u32::from_le_bytes(*rest.first_chunk()?),
        })
    }

    /// The four bytes that follow the payload's `name`.
    pub fn name_check(self, name: &[u8]) -> [u8; 4] {
        (crc32::of(name) ^ self.crc32).to_le_bytes()
    }

    /// The name in the bytes `after` the payload, unless those are padding, art or damaged.
    pub fn name(self, after: &[u8]) -> Option<&[u8]> {
        let (&length, rest) = after.split_first()?;
        let (name, rest) = rest.split_at_checked(length.into())?;
        (*rest.first_chunk()? == self.name_check(name)).then_some(name)
    }
}

/// The bytes of payload that fit in this many pixels.
pub fn capacity(area: usize) -> usize {
    area.saturating_sub(MARKER).min(MAX_PAYLOAD)
}
