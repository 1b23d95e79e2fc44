//! The sixteen bytes that every tile repeats: all that is needed to read the rest.

use bytemuck::{Pod, Zeroable};
use labrador_ldpc::LDPCCode;

use super::code::{Decoder, bit, encode};
use super::grain::CELL;
use super::tile::TILE;
use super::{LONGEST_MESSAGE, VERSION};
use crate::{Crc32, Error, Result};

const CODE: LDPCCode = LDPCCode::TC256;
pub const BITS: usize = CODE.n();
const LENGTH: usize = size_of::<Record>();
const MAGIC: u8 = b'S';

/// The most cells that a picture may have. The longest message needs fewer.
const MOST_CELLS: usize = 300_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Header {
    /// The field's columns and rows of cells.
    pub cells: [usize; 2],
    /// The pixels between the cover and each of the field's two long sides.
    pub inset: usize,
    /// The message's length in bytes.
    pub length: usize,
}

/// The header as stored, numbers little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    magic: u8,
    version: u8,
    cells: [u16; 2],
    inset: u16,
    length: u32,
    check: u32,
}

impl Record {
    fn checksum(&self) -> u32 {
        Crc32::of(&bytemuck::bytes_of(self)[..LENGTH - 4]).0.to_le()
    }
}

impl Header {
    fn record(self) -> Record {
        Record {
            magic: MAGIC,
            version: VERSION,
            cells: self.cells.map(|cells| (cells as u16).to_le()),
            inset: (self.inset as u16).to_le(),
            length: (self.length as u32).to_le(),
            check: 0,
        }
    }

    pub fn bits(self) -> [bool; BITS] {
        coded(self.record())
    }

    /// Reads a header from the leanings of its bits, if they amount to one.
    pub fn read(leanings: &[f32; BITS]) -> Result<Option<Self>> {
        let mut decoder = Decoder::new(CODE);
        let Some(word) = decoder.decode(leanings) else {
            return Ok(None);
        };
        let record: Record = bytemuck::pod_read_unaligned(&word[..LENGTH]);
        if record.magic != MAGIC || record.check != record.checksum() {
            return Ok(None);
        }
        if record.version != VERSION {
            return Err(Error::UnknownVersion);
        }
        let header = Self {
            cells: record.cells.map(|cells| u16::from_le(cells).into()),
            inset: u16::from_le(record.inset).into(),
            length: u32::from_le(record.length) as usize,
        };
        let [columns, rows] = header.cells;
        let possible = columns.min(rows) >= TILE
            && columns * rows <= MOST_CELLS
            && 2 * header.inset < CELL * columns.min(rows)
            && (1..=LONGEST_MESSAGE).contains(&header.length);
        Ok(possible.then_some(header))
    }

    /// The inset along each axis.
    pub fn insets(self) -> [usize; 2] {
        if self.cells[0] < self.cells[1] {
            [self.inset, 0]
        } else {
            [0, self.inset]
        }
    }
}

fn coded(record: Record) -> [bool; BITS] {
    let check = record.checksum();
    let word = encode(CODE, bytemuck::bytes_of(&Record { check, ..record }));
    std::array::from_fn(|n| bit(&word, n))
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: Header = Header {
        cells: [171, 129],
        inset: 3,
        length: 10_276,
    };

    fn leanings(bits: [bool; BITS]) -> [f32; BITS] {
        bits.map(super::super::tile::sign)
    }

    #[test]
    fn damage_is_mended_or_noticed() {
        let mut random = fastrand::Rng::with_seed(1);
        for flips in (0..600).map(|case| case / 4) {
            let mut leanings = leanings(HEADER.bits());
            for _ in 0..flips {
                leanings[random.usize(..BITS)] *= -1.0;
            }
            match Header::read(&leanings).unwrap() {
                Some(header) => assert_eq!(header, HEADER),
                None => assert!(flips > 6, "{flips} wrong bits were not mended"),
            }
        }
    }

    #[test]
    fn a_later_version_is_named_as_such() {
        let later = Record {
            version: 2,
            ..HEADER.record()
        };
        assert!(matches!(
            Header::read(&leanings(coded(later))),
            Err(Error::UnknownVersion)
        ));
    }

    #[test]
    fn impossible_sizes_are_refused() {
        for header in [
            Header {
                cells: [0, 129],
                ..HEADER
            },
            Header {
                cells: [0xFFFF; 2],
                ..HEADER
            },
            Header {
                inset: 4 * 129,
                ..HEADER
            },
            Header {
                length: 0,
                ..HEADER
            },
            Header {
                length: LONGEST_MESSAGE + 1,
                ..HEADER
            },
        ] {
            assert_eq!(Header::read(&leanings(header.bits())).unwrap(), None);
        }
    }
}
