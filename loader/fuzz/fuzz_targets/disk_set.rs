//! The shares of a set, spoilt anywhere, with their checksums mended so that the fuzzer gets past them.
#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../src/parcel/mod.rs"]
mod parcel;

#[path = "../../src/parallel.rs"]
mod parallel;

mod error;

use error::{Error, Result};
use libfuzzer_sys::fuzz_target;
use parcel::{Compression, HEADER, MAX_DISKS, Parcel, Share};
use pokets_loader::{Crc32, MAX_PAYLOAD, Payload};

/// The bytes with which a share of version 2 starts: a mark, and the digest.
const DIGEST: usize = 33;

/// Which share to take, and whether as version 1 would have written it.
type Pick = (u8, bool);
/// A place in a share, and the bits to flip there.
type Flip = (u16, u8);

/// Makes the last four bytes the CRC32 of the others.
fn mend(bytes: &mut [u8]) {
    let (bytes, check) = bytes.split_last_chunk_mut().unwrap();
    *check = Crc32::of(bytes).0.to_le_bytes();
}

fuzz_target!(|input: (u8, u8, Vec<Pick>, Vec<Flip>, Vec<u8>)| {
    let (count, spare, chosen, flips, file) = input;
    let count = usize::from(count) % MAX_DISKS + 1;
    let needed = count - usize::from(spare) % count;
    let payload = Payload::new("A", [&b"MZ"[..], &file].concat()).unwrap();
    let parcel = Parcel::pack(&payload, Compression::Lzma2, MAX_PAYLOAD).unwrap();
    let written = Share::split(&payload, &parcel, needed, count - needed);

    let mut shares: Vec<Share> = Vec::new();
    for (number, is_version_1) in chosen {
        let mut bytes = written[usize::from(number) % count].to_bytes();
        for &(place, bits) in &flips {
            let place = usize::from(place) % bytes.len();
            bytes[place] ^= bits;
        }
        mend(&mut bytes[DIGEST + 3..][..HEADER]);
        if is_version_1 {
            bytes.drain(..DIGEST);
        }
        mend(&mut bytes);
        if let Ok(Some(share)) = Share::parse(&bytes)
            && shares
                .iter()
                .all(|own| own.goes_with(&share) && *own != share)
        {
            shares.push(share);
        }
    }
    let Some(first) = shares.first() else { return };
    match Share::open(&shares) {
        Ok(found) => {
            assert_eq!(
                (found.bytes().len(), found.crc32()),
                (first.header.length, first.header.crc32)
            );
            // The file's own digest lets no other file through, whatever else was spoilt.
            if first.to_bytes()[..DIGEST] == written[0].to_bytes()[..DIGEST] {
                assert_eq!(found.bytes(), payload.bytes());
            }
        }
        Err(_) => assert!(!flips.is_empty() || shares.len() < needed),
    }
    // The stream itself, which a body's CRC32 keeps the fuzzer from.
    let expanded = Compression::Lzma2.expand(&file, 5000);
    assert!(expanded.is_none_or(|bytes| bytes.len() <= 5000));
});
