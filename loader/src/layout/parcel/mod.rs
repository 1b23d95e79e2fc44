//! A payload packed for the hidden or the sturdy layout: a header, and then the body, which is the
//! file's name and its bytes, deflated if that is shorter.

mod header;

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, TDEFLStatus, compress, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::decompress_to_vec_with_limit;

pub use header::{Header, LENGTH as HEADER, Reading, VERSION};

use crate::{Crc32, Payload, Result};

const DEFLATE_LEVEL: i32 = 9;

pub struct Parcel {
    pub header: Header,
    pub body: Vec<u8>,
}

impl Parcel {
    /// Gives up as soon as the payload proves to take more than `limit` bytes.
    pub fn pack(payload: &Payload, limit: usize) -> Option<Self> {
        let name = payload.name().unwrap_or_default().as_bytes();
        let bytes = payload.bytes();
        let compressed = deflate(bytes, bytes.len().saturating_sub(1).min(limit));
        let packed = compressed.as_deref().unwrap_or(bytes);
        let body = (packed.len() <= limit).then(|| [name, packed].concat())?;
        let header = Header {
            deflated: compressed.is_some(),
            name_length: name.len() as u8,
            length: bytes.len(),
            crc32: payload.crc32(),
            body_length: body.len(),
            body_crc32: Crc32::of(&body),
        };
        Some(Self { header, body })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.header.to_bytes(), &self.body[..]].concat()
    }

    /// `None` unless `bytes` start with a sound header.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>> {
        let (header, body) = bytes.split_at(HEADER.min(bytes.len()));
        Ok(match Header::parse(header)? {
            Reading::Sound(header) => Some(Self {
                header,
                body: body.to_vec(),
            }),
            Reading::Absent | Reading::Damaged => None,
        })
    }

    /// The payload, if the body and what comes out of it are all that the header says.
    pub fn unpack(&self) -> Option<Payload> {
        let Self { header, body } = self;
        if Crc32::of(body) != header.body_crc32 {
            return None;
        }
        let (name, packed) = body.split_at_checked(header.name_length.into())?;
        let bytes = if header.deflated {
            decompress_to_vec_with_limit(packed, header.length).ok()?
        } else {
            packed.to_vec()
        };
        let payload = Payload::new(&String::from_utf8_lossy(name), bytes).ok()?;
        (payload.bytes().len() == header.length && payload.crc32() == header.crc32)
            .then_some(payload)
    }
}

/// Raw Deflate, if it fits in `room` bytes.
fn deflate(bytes: &[u8], room: usize) -> Option<Vec<u8>> {
    let mut compressor =
        CompressorOxide::new(create_comp_flags_from_zip_params(DEFLATE_LEVEL, 0, 0));
    let mut output = vec![0; room];
    let (status, _, written) = compress(&mut compressor, bytes, &mut output, TDEFLFlush::Finish);
    output.truncate(written);
    (status == TDEFLStatus::Done).then_some(output)
}
