//! The sturdy header, with its checksum and code mended so that the fuzzer gets past them, and the
//! decoding of whatever field it announces.
#![no_main]
#![allow(dead_code)]

#[path = "../../src/layout/sturdy/code.rs"]
mod code;
#[path = "../../src/layout/sturdy/header.rs"]
mod header;
#[path = "../../src/layout/sturdy/tile.rs"]
mod tile;

/// What those modules take from their neighbours.
mod grain {
    pub const CELL: usize = 8;
    pub const SLOTS: usize = 8;
    pub type Cell = [f32; SLOTS];
}
const VERSION: u8 = 1;
/// Less than the real limit, for speed.
const LONGEST_MESSAGE: usize = 2000;

use header::Header;
use labrador_ldpc::LDPCCode;
use libfuzzer_sys::fuzz_target;
use pokets_loader::{Crc32, Error, Result};

fuzz_target!(|input: ([u8; 12], Vec<i8>)| {
    let (fields, noise) = input;
    let record = [&fields[..], &Crc32::of(&fields).0.to_le_bytes()].concat();
    let word = code::encode(LDPCCode::TC256, &record);
    let bits = std::array::from_fn(|n| code::bit(&word, n));
    let Ok(Some(header)) = Header::read(&bits.map(tile::sign)) else {
        return;
    };
    assert_eq!(header.bits(), bits);

    let message = vec![0xA5; header.length];
    let mut leanings: Vec<_> = code::spell(header, &message)
        .iter()
        .map(|bits| bits.map(tile::sign))
        .collect();
    for (leaning, noise) in leanings.as_flattened_mut().iter_mut().zip(&noise) {
        *leaning = f32::from(*noise) / 128.0;
    }
    let found = code::recover(header, &leanings);
    if noise.len() < 100 && code::slots_free(header.cells) >= code::slots_needed(header.length) {
        assert_eq!(found.unwrap().0, message);
    }
});
