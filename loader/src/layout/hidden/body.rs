//! What follows the header: the file's name, then its bytes, deflated if that is shorter.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::header::Header;
use crate::{Crc32, Payload};

const DEFLATE_LEVEL: u8 = 9;

pub fn pack(payload: &Payload) -> (Header, Vec<u8>) {
    let name = payload.name().unwrap_or_default().as_bytes();
    let compressed = compress_to_vec(payload.bytes(), DEFLATE_LEVEL);
    let deflated = compressed.len() < payload.bytes().len();
    let body = [
        name,
        if deflated {
            &compressed
        } else {
            payload.bytes()
        },
    ]
    .concat();
    let header = Header {
        deflated,
        name_length: name.len() as u8,
        length: payload.bytes().len(),
        crc32: payload.crc32(),
        body_length: body.len(),
        body_crc32: Crc32::of(&body),
    };
    (header, body)
}

/// The payload, if the body and what comes out of it are all that the header says.
pub fn unpack(header: &Header, body: &[u8]) -> Option<Payload> {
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
    (payload.bytes().len() == header.length && payload.crc32() == header.crc32).then_some(payload)
}
