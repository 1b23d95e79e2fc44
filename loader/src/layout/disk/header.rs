//! The header that every tile repeats: all that is needed to read the rest.

use bytemuck::{Pod, Zeroable};

use super::code;
use super::density::{DENSITIES, Density, FULLEST_OF_VERSION_1};
use super::field::{DiskField, SIDES};
use crate::frame::tile::Fields;
use crate::{Error, Result};

/// The version that is written. The first is read too.
pub const VERSION: u8 = 2;
const MAGIC: u8 = b'D';

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DiskHeader {
    pub version: u8,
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
struct DiskRecord {
    magic: u8,
    version: u8,
    cells: u8,
    density: u8,
    length: u32,
    zero: u32,
}

impl DiskHeader {
    pub fn fields(self) -> Fields {
        bytemuck::cast(DiskRecord {
            magic: MAGIC,
            version: self.version,
            cells: self.cells as u8,
            density: self.density as u8,
            length: (self.length as u32).to_le(),
            zero: 0,
        })
    }

    /// `None` unless the fields are a disk's.
    pub fn parse(fields: Fields) -> Result<Option<Self>> {
        let record: DiskRecord = bytemuck::cast(fields);
        if record.magic != MAGIC {
            return Ok(None);
        }
        let header = Self {
            version: record.version,
            cells: record.cells.into(),
            density: record.density.into(),
            length: u32::from_le(record.length) as usize,
        };
        let is_known = (1..=VERSION).contains(&header.version) && record.zero == 0;
        if !is_known || header.density >= DENSITIES.len() {
            return Err(Error::UnknownVersion);
        }
        let possible = SIDES.contains(&header.cells)
            && (1..=code::capacity(&DiskField::new(header.cells), header.density()))
                .contains(&header.length);
        Ok(possible.then_some(header))
    }

    pub fn density(self) -> &'static Density {
        match (self.version, self.density) {
            (1, 4) => &FULLEST_OF_VERSION_1,
            (_, density) => &DENSITIES[density],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_could_have_been_written_is_accepted() {
        let parse = |cells, density, length| {
            DiskHeader::parse(
                DiskHeader {
                    version: VERSION,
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
        let later = DiskHeader {
            version: VERSION + 1,
            cells: 154,
            density: 0,
            length: 9,
        };
        assert!(matches!(
            DiskHeader::parse(later.fields()),
            Err(Error::UnknownVersion)
        ));
    }
}
