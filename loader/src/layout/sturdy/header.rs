//! The header that every tile repeats: all that is needed to read the rest.

use bytemuck::{Pod, Zeroable};

use crate::frame::CELL;
use crate::frame::tile::{Fields, TILE};
use crate::{Error, Result, parcel};

/// The most bytes that the sturdy layout stores, after compression: 128 KiB.
pub const MAX_STURDY: usize = 128 << 10;
pub const LONGEST_MESSAGE: usize = parcel::HEADER + u8::MAX as usize + MAX_STURDY;
pub const VERSION: u8 = 1;
const MAGIC: u8 = b'S';

/// The most cells that a picture may have. The longest message needs fewer.
const MOST_CELLS: usize = 300_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SturdyHeader {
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
}

impl SturdyHeader {
    pub fn fields(self) -> Fields {
        bytemuck::cast(Record {
            magic: MAGIC,
            version: VERSION,
            cells: self.cells.map(|cells| (cells as u16).to_le()),
            inset: (self.inset as u16).to_le(),
            length: (self.length as u32).to_le(),
        })
    }

    /// `None` unless the fields are a sturdy picture's.
    pub fn parse(fields: Fields) -> Result<Option<Self>> {
        let record: Record = bytemuck::cast(fields);
        if record.magic != MAGIC {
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

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: SturdyHeader = SturdyHeader {
        cells: [171, 129],
        inset: 3,
        length: 10_276,
    };

    #[test]
    fn a_later_version_is_named_as_such() {
        let mut later = HEADER.fields();
        later[1] = 2;
        assert!(matches!(
            SturdyHeader::parse(later),
            Err(Error::UnknownVersion)
        ));
    }

    #[test]
    fn impossible_sizes_are_refused() {
        for header in [
            SturdyHeader {
                cells: [0, 129],
                ..HEADER
            },
            SturdyHeader {
                cells: [0xFFFF; 2],
                ..HEADER
            },
            SturdyHeader {
                inset: 4 * 129,
                ..HEADER
            },
            SturdyHeader {
                length: 0,
                ..HEADER
            },
            SturdyHeader {
                length: LONGEST_MESSAGE + 1,
                ..HEADER
            },
        ] {
            assert_eq!(SturdyHeader::parse(header.fields()).unwrap(), None);
        }
    }
}
