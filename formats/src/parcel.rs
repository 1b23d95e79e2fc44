//! The fixed-size record that comes first in a parcel.

use crate::{MAX_PAYLOAD, crc32};

const MAGIC: u32 = u32::from_le_bytes(*b"PKTS");
/// The only version so far.
pub const VERSION: u8 = 1;
/// The bytes of a record: the magic, the fields, and the CRC32 of both.
pub const LENGTH: usize = 28;
const CHECKED: usize = LENGTH - 4;

/// The [`compression`](Record::compression) of bytes as they are.
pub const STORED: u8 = 0;
/// The [`compression`](Record::compression) of raw Deflate.
pub const DEFLATE: u8 = 1;
/// The [`compression`](Record::compression) of raw LZMA2.
pub const LZMA2: u8 = 2;

/// The byte is reserved for an error-correcting code over the body.
const NO_CORRECTION: u8 = 0;

/// Describes the body: the name, then the payload as packed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    /// How the payload is packed.
    pub compression: u8,
    /// The name's length.
    pub name_length: u8,
    /// The payload's length.
    pub length: usize,
    /// The payload's checksum.
    pub crc32: u32,
    /// The body's length.
    pub body_length: usize,
    /// The body's checksum.
    pub body_crc32: u32,
}

/// Why some bytes are no record to go by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// They lack the magic.
    Absent,
    /// They fail their checksum, or contradict themselves.
    Damaged,
    /// They name a version, a compression or a correction of a later release.
    Unknown,
    /// They announce more than [`MAX_PAYLOAD`].
    TooLarge,
}

impl Record {
    /// The record as stored.
    pub fn to_bytes(self) -> [u8; LENGTH] {
        let words = [
            MAGIC,
            u32::from_le_bytes([VERSION, self.compression, NO_CORRECTION, self.name_length]),
            self.length as u32,
            self.crc32,
            self.body_length as u32,
            self.body_crc32,
        ];
        let mut bytes = [0; LENGTH];
        let (fields, check) = bytes.split_at_mut(CHECKED);
        fields.copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
        check.copy_from_slice(&crc32::of(fields).to_le_bytes());
        bytes
    }

    /// Reads exactly [`LENGTH`] bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self, Refusal> {
        let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]);
        if bytes.len() != LENGTH || word(0) != MAGIC {
            return Err(Refusal::Absent);
        }
        if word(6) != crc32::of(&bytes[..CHECKED]) {
            return Err(Refusal::Damaged);
        }
        let [VERSION, compression @ ..=LZMA2, NO_CORRECTION, name_length] = word(1).to_le_bytes()
        else {
            return Err(Refusal::Unknown);
        };
        let record = Self {
            compression,
            name_length,
            length: word(2) as usize,
            crc32: word(3),
            body_length: word(4) as usize,
            body_crc32: word(5),
        };
        match record.body_length.checked_sub(name_length.into()) {
            Some(packed) if packed.max(record.length) > MAX_PAYLOAD => Err(Refusal::TooLarge),
            Some(_) => Ok(record),
            None => Err(Refusal::Damaged),
        }
    }
}
