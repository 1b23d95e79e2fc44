//! The header that every tile repeats: all that is needed to read the rest.

use bytemuck::{Pod, Zeroable};

use super::code;
use super::density::{DENSITIES, Density};
use super::field::{Field, SIDES};
use crate::frame::tile::Fields;
use crate::{Error, Result};

pub const VERSION: u8 = 1;
const MAGIC: u8 = b'D';

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Header {
    /// Along each side of the field.
    pub cells: usize,
    /// Which of the [`DENSITIES`] it has.
    pub density: usize,
    /// The message's length in bytes.
    pub length: usize,
}

/// The header as stored, numbers little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    magic: u8,
    version: u8,
    cells: u8,
    density: u8,
    length: u32,
    zero: u32,
}

impl Header {
    pub fn fields(self) -> Fields {
        bytemuck::cast(Record {
            magic: MAGIC,
            version: VERSION,
            cells: self.cells as u8,
            density: self.density as u8,
            length: (self.length as u32).to_le(),
            zero: 0,
        })
    }

    /// `None` unless the fields are a disk's.
    pub fn parse(fields: Fields) -> Result<Option<Self>> {
        let record: Record = bytemuck::cast(fields);
        if record.magic != MAGIC {
            return Ok(None);
        }
        let header = Self {
            cells: record.cells.into(),
            density: record.density.into(),
            length: u32::from_le(record.length) as usize,
        };
        if record.version != VERSION || record.zero != 0 || header.density >= DENSITIES.len() {
            return Err(Error::UnknownVersion);
        }
        let possible = SIDES.contains(&header.cells)
            && (1..=code::capacity(&Field::new(header.cells), header.density()))
                .contains(&header.length);
        Ok(possible.then_some(header))
    }

    pub fn density(self) -> &'static Density {
        &DENSITIES[self.density]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_could_have_been_written_is_accepted() {
        let parse = |cells, density, length| {
            Header::parse(
                Header {
                    cells,
                    density,
                    length,
                }
                .fields(),
            )
        };
        assert!(matches!(parse(154, 4, 180 << 10), Ok(Some(_))));
        for (cells, density, length) in [
            (73, 0, 9),
            (155, 0, 9),
            (154, 4, 0),
            (154, 0, 1 << 16),
            (154, 4, 1 << 31),
        ] {
            assert!(matches!(parse(cells, density, length), Ok(None)));
        }
        assert!(matches!(parse(154, 5, 9), Err(Error::UnknownVersion)));
    }
}
