//! A payload packed for a layout: a header, and then the body, which is the file's name and its
//! bytes, compressed if that is shorter.

mod compression;
mod header;
mod lzma2;
mod share;

pub use compression::Compression;
pub use header::{Header, LENGTH as HEADER, Parsed, VERSION};
pub use share::{Disk, MAX_DISKS, Share};

use crate::{Crc32, Payload, Result};

pub struct Parcel {
    pub header: Header,
    pub body: Vec<u8>,
}

impl Parcel {
    /// Gives up as soon as the payload proves to take more than `limit` bytes.
    pub fn pack(payload: &Payload, compression: Compression, limit: usize) -> Option<Self> {
        Self::pack_reporting(payload, compression, limit, &|_| {})
    }

    /// The same, and tells `progress` the share that is done.
    pub fn pack_reporting(
        payload: &Payload,
        compression: Compression,
        limit: usize,
        progress: &dyn Fn(f32),
    ) -> Option<Self> {
        let name = payload.name().unwrap_or_default().as_bytes();
        let (bytes, crc32) = (payload.bytes(), payload.crc32());
        let room = bytes.len().saturating_sub(1).min(limit);
        let Some(packed) = compression.compress(bytes, room, progress) else {
            return (bytes.len() <= limit).then(|| Self::plain(name, bytes, crc32));
        };
        let mut parcel = Self::plain(name, &packed, crc32);
        (parcel.header.compression, parcel.header.length) = (compression, bytes.len());
        Some(parcel)
    }

    /// Bytes as they are, which should have `crc32`.
    pub fn plain(name: &[u8], bytes: &[u8], crc32: Crc32) -> Self {
        let body = [name, bytes].concat();
        let header = Header {
            compression: Compression::None,
            name_length: name.len() as u8,
            length: bytes.len(),
            crc32,
            body_length: body.len(),
            body_crc32: Crc32::of(&body),
        };
        Self { header, body }
    }

    /// The name, and the file as it is packed.
    pub fn parts(&self) -> (&[u8], &[u8]) {
        let name_length = self.body.len().min(self.header.name_length.into());
        self.body.split_at(name_length)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.header.to_bytes(), &self.body[..]].concat()
    }

    /// `None` unless `bytes` start with a sound header.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>> {
        let (header, body) = bytes.split_at(HEADER.min(bytes.len()));
        Ok(match Header::parse(header)? {
            Parsed::Sound(header) => Some(Self {
                header,
                body: body.to_vec(),
            }),
            Parsed::Absent | Parsed::Damaged => None,
        })
    }

    /// The payload, if the body and what comes out of it are all that the header says.
    pub fn unpack(&self) -> Option<Payload> {
        let Self { header, body } = self;
        if Crc32::of(body) != header.body_crc32 {
            return None;
        }
        let (name, packed) = self.parts();
        let bytes = header.compression.expand(packed, header.length)?;
        let payload = Payload::new(&String::from_utf8_lossy(name), bytes).ok()?;
        (payload.bytes().len() == header.length && payload.crc32() == header.crc32)
            .then_some(payload)
    }
}
