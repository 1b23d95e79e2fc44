//! The fixed-size record that comes first in a parcel.

use bytemuck::{Pod, Zeroable};

use super::compression::Compression;
use crate::{Crc32, Error, MAX_PAYLOAD, Result};

const MAGIC: [u8; 4] = *b"PKTS";
pub const VERSION: u8 = 1;
/// The magic, the fields, and the CRC32 of both.
pub const LENGTH: usize = size_of::<Record>();

const NO_CORRECTION: u8 = 0;

/// Describes the body: the name, then the payload as packed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Header {
    pub compression: Compression,
    pub name_length: u8,
    pub length: usize,
    pub crc32: Crc32,
    pub body_length: usize,
    pub body_crc32: Crc32,
}

/// The header as stored, numbers little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    magic: [u8; 4],
    version: u8,
    compression: u8,
    /// Reserved for an error-correcting code over the body.
    correction: u8,
    name_length: u8,
    length: u32,
    crc32: u32,
    body_length: u32,
    body_crc32: u32,
    check: u32,
}

impl Record {
    fn checksum(&self) -> u32 {
        Crc32::of(&bytemuck::bytes_of(self)[..LENGTH - 4]).0.to_le()
    }
}

/// What the header's bytes turned out to hold.
#[derive(Debug, PartialEq)]
pub enum Reading {
    Absent,
    Damaged,
    Sound(Header),
}

impl Header {
    pub fn to_bytes(self) -> [u8; LENGTH] {
        let record = Record {
            magic: MAGIC,
            version: VERSION,
            compression: self.compression as u8,
            correction: NO_CORRECTION,
            name_length: self.name_length,
            length: (self.length as u32).to_le(),
            crc32: self.crc32.0.to_le(),
            body_length: (self.body_length as u32).to_le(),
            body_crc32: self.body_crc32.0.to_le(),
            check: 0,
        };
        bytemuck::cast(Record {
            check: record.checksum(),
            ..record
        })
    }

    pub fn parse(bytes: &[u8]) -> Result<Reading> {
        let record: Record = match bytemuck::try_pod_read_unaligned(bytes) {
            Ok(record @ Record { magic: MAGIC, .. }) => record,
            _ => return Ok(Reading::Absent),
        };
        if record.check != record.checksum() {
            return Ok(Reading::Damaged);
        }
        let compression = Compression::ALL.get(usize::from(record.compression));
        let (VERSION, Some(&compression), NO_CORRECTION) =
            (record.version, compression, record.correction)
        else {
            return Err(Error::UnknownVersion);
        };
        let header = Self {
            compression,
            name_length: record.name_length,
            length: u32::from_le(record.length) as usize,
            crc32: Crc32(u32::from_le(record.crc32)),
            body_length: u32::from_le(record.body_length) as usize,
            body_crc32: Crc32(u32::from_le(record.body_crc32)),
        };
        match header.body_length.checked_sub(header.name_length.into()) {
            Some(packed) if packed.max(header.length) > MAX_PAYLOAD => Err(Error::PayloadTooLarge),
            Some(_) => Ok(Reading::Sound(header)),
            None => Ok(Reading::Damaged),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: Header = Header {
        compression: Compression::Deflate,
        name_length: 3,
        length: 900,
        crc32: Crc32(1),
        body_length: 40,
        body_crc32: Crc32(2),
    };

    #[test]
    fn any_flipped_bit_is_noticed() {
        assert_eq!(
            Header::parse(&HEADER.to_bytes()).unwrap(),
            Reading::Sound(HEADER)
        );
        for bit in 0..8 * LENGTH {
            let mut bytes = HEADER.to_bytes();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let expected = if bit < 32 {
                Reading::Absent
            } else {
                Reading::Damaged
            };
            assert_eq!(Header::parse(&bytes).unwrap(), expected);
        }
    }

    #[test]
    fn features_of_later_releases_are_named_as_such() {
        let known: Record = bytemuck::cast(HEADER.to_bytes());
        for later in [
            Record {
                version: 2,
                ..known
            },
            Record {
                compression: 9,
                ..known
            },
            Record {
                correction: 1,
                ..known
            },
        ] {
            let record = Record {
                check: later.checksum(),
                ..later
            };
            assert!(matches!(
                Header::parse(bytemuck::bytes_of(&record)),
                Err(Error::UnknownVersion)
            ));
        }
    }
}
