//! A parcel's header in the loader's own types. [`pokets_formats::parcel`] knows its bytes.

pub use pokets_formats::parcel::{LENGTH, VERSION};
use pokets_formats::parcel::{Record, Refusal};

use super::compression::Compression;
use crate::{Crc32, Error, Result};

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

/// What the header's bytes turned out to hold.
#[derive(Debug, PartialEq)]
pub enum Parsed {
    Absent,
    Damaged,
    Sound(Header),
}

impl Header {
    pub fn to_bytes(self) -> [u8; LENGTH] {
        let record = Record {
            compression: self.compression as u8,
            name_length: self.name_length,
            length: self.length,
            crc32: self.crc32.0,
            body_length: self.body_length,
            body_crc32: self.body_crc32.0,
        };
        record.to_bytes()
    }

    pub fn parse(bytes: &[u8]) -> Result<Parsed> {
        match Record::parse(bytes) {
            Ok(record) => Ok(Parsed::Sound(Self {
                compression: Compression::ALL[usize::from(record.compression)],
                name_length: record.name_length,
                length: record.length,
                crc32: Crc32(record.crc32),
                body_length: record.body_length,
                body_crc32: Crc32(record.body_crc32),
            })),
            Err(Refusal::Absent) => Ok(Parsed::Absent),
            Err(Refusal::Damaged) => Ok(Parsed::Damaged),
            Err(Refusal::Unknown) => Err(Error::UnknownVersion),
            Err(Refusal::TooLarge) => Err(Error::PayloadTooLarge),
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
            Parsed::Sound(HEADER)
        );
        for bit in 0..8 * LENGTH {
            let mut bytes = HEADER.to_bytes();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let expected = if bit < 32 {
                Parsed::Absent
            } else {
                Parsed::Damaged
            };
            assert_eq!(Header::parse(&bytes).unwrap(), expected);
        }
    }

    #[test]
    fn features_of_later_releases_are_named_as_such() {
        let (version, compression, correction) = (4, 5, 6);
        for (at, later) in [(version, 2), (compression, 9), (correction, 1)] {
            let mut bytes = HEADER.to_bytes();
            bytes[at] = later;
            let (fields, check) = bytes.split_at_mut(LENGTH - 4);
            check.copy_from_slice(&Crc32::of(fields).0.to_le_bytes());
            assert!(matches!(Header::parse(&bytes), Err(Error::UnknownVersion)));
        }
    }
}
