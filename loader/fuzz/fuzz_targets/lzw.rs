//! Our LZW decoder against the one that the `gif` crate uses.
#![no_main]

#[path = "../../src/picture/codec/lzw.rs"]
mod lzw;

use libfuzzer_sys::fuzz_target;
use weezl::{BitOrder, decode::Decoder};

fuzz_target!(|input: (u16, &[u8])| {
    let (length, stream) = input;
    let ours = lzw::decode(stream, length.into());
    if let [literal_bits @ 2..=8, codes @ ..] = stream {
        let mut theirs = Vec::new();
        let _ = Decoder::new(BitOrder::Lsb, *literal_bits)
            .into_vec(&mut theirs)
            .decode(codes);
        assert_eq!(ours.as_deref(), theirs.get(..length.into()));
    }
});
