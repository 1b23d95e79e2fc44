//! The hidden layout's header and body, with their checksums mended so that the fuzzer gets past them.
#![no_main]

#[path = "../../src/layout/hidden/body.rs"]
mod body;
#[path = "../../src/layout/hidden/header.rs"]
mod header;

use header::{Header, Reading};
use libfuzzer_sys::fuzz_target;
use pokets_loader::{Crc32, Error, MAX_PAYLOAD, Payload, Result};

fuzz_target!(|input: ([u8; 16], &[u8])| {
    let (fields, bytes) = input;
    let mut record = [&b"PKTS"[..], &fields, &Crc32::of(bytes).0.to_le_bytes()].concat();
    record.extend(Crc32::of(&record).0.to_le_bytes());
    let Ok(Reading::Sound(header)) = Header::parse(&record) else {
        return;
    };
    assert!(header.length <= MAX_PAYLOAD && header.to_bytes()[..] == record);
    if let Some(payload) = body::unpack(&header, bytes) {
        assert_eq!(
            (payload.bytes().len(), payload.crc32()),
            (header.length, header.crc32)
        );
        let (header, body) = body::pack(&payload);
        assert_eq!(body::unpack(&header, &body), Some(payload));
    }
});
