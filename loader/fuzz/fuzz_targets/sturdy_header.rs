//! The sturdy header, and the decoding of whatever field it announces.
#![no_main]
#![allow(dead_code)]

#[path = "../../src/layout/sturdy/code.rs"]
mod code;
#[path = "../../src/layout/sturdy/header.rs"]
mod header;
#[path = "../../src/frame/tile.rs"]
pub mod tile;

#[path = "../../src/correction/mod.rs"]
mod correction;

/// What those modules take from their neighbours.
mod grain {
    pub const SLOTS: usize = 8;
    pub type Slots = [f32; SLOTS];
}
mod frame {
    pub use crate::tile;
    pub const CELL: usize = 8;
}
mod parcel {
    pub const HEADER: usize = 28;
}

use header::SturdyHeader;
use libfuzzer_sys::fuzz_target;
use pokets_loader::{Crc32, Error, Result};

fuzz_target!(|input: ([u8; 12], Vec<i8>)| {
    let (fields, noise) = input;
    let Ok(Some(header)) = SturdyHeader::parse(fields) else {
        return;
    };
    assert_eq!(header.fields(), fields);
    // A longer one would only be slower.
    if header.length > 2000 {
        return;
    }

    let message = vec![0xA5; header.length];
    let mut leanings: Vec<_> = code::spell(header, &message)
        .iter()
        .map(|bits| bits.map(correction::sign))
        .collect();
    for (leaning, noise) in leanings.as_flattened_mut().iter_mut().zip(&noise) {
        *leaning = f32::from(*noise) / 128.0;
    }
    let found = code::recover(header, &leanings);
    if noise.len() < 100 && code::slots_free(header.cells) >= code::slots_needed(header.length) {
        assert_eq!(found.unwrap().0, message);
    }
});
