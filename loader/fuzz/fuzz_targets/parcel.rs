//! A parcel's header and body, with their checksums mended so that the fuzzer gets past them.
#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../src/parcel/mod.rs"]
mod parcel;

#[path = "../../src/parallel.rs"]
mod parallel;

mod error;

use error::{Error, Result};
use libfuzzer_sys::fuzz_target;
use parcel::Parcel;
use pokets_loader::{Crc32, MAX_PAYLOAD, Payload};

fuzz_target!(|input: ([u8; 16], &[u8])| {
    let (fields, bytes) = input;
    let mut record = [&b"PKTS"[..], &fields, &Crc32::of(bytes).0.to_le_bytes()].concat();
    record.extend(Crc32::of(&record).0.to_le_bytes());
    record.extend(bytes);
    let Ok(Some(parcel)) = Parcel::parse(&record) else {
        return;
    };
    assert!(parcel.header.length <= MAX_PAYLOAD && parcel.to_bytes() == record);
    if let Some(payload) = parcel.unpack() {
        assert_eq!(
            (payload.bytes().len(), payload.crc32()),
            (parcel.header.length, parcel.header.crc32)
        );
        let again = Parcel::pack(&payload, parcel::Compression::Deflate, MAX_PAYLOAD).unwrap();
        assert_eq!(again.unpack(), Some(payload));
    }
});
