//! A disk's header, and the decoding of whatever field it announces.
#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../src/layout/disk/code.rs"]
mod code;
#[path = "../../src/correction/mod.rs"]
mod correction;
#[path = "../../src/layout/disk/density.rs"]
mod density;
#[path = "../../src/layout/disk/field.rs"]
mod field;
#[path = "../../src/layout/disk/header.rs"]
mod header;
#[path = "../../src/draw/floppy/shape.rs"]
pub mod shape;
#[path = "../../src/frame/tile.rs"]
pub mod tile;

/// What those modules take from their neighbours.
mod cosine {
    pub const WAVES: usize = 64;
}
mod draw {
    pub use crate::shape as floppy;
}
mod frame {
    pub use crate::tile;
}

use header::DiskHeader;
use libfuzzer_sys::fuzz_target;
use pokets_loader::{Crc32, Error, Result};

fuzz_target!(|input: ([u8; 12], Vec<i8>)| {
    let (fields, noise) = input;
    let Ok(Some(header)) = DiskHeader::parse(fields) else {
        return;
    };
    assert_eq!(header.fields(), fields);
    // A longer one would only be slower.
    if header.length > 2000 {
        return;
    }

    let message = vec![0xA5; header.length];
    let slots = field::DiskField::new(header.cells).data.len() * header.density().bits_in_a_cell();
    let mut leanings = Vec::from_iter(code::spell(&message).take(slots).map(correction::sign));
    for (leaning, noise) in leanings.iter_mut().zip(&noise) {
        *leaning = f32::from(*noise) / 128.0;
    }
    let mut tally = code::Tally::new(header.length);
    tally.add(&leanings);
    let found = tally.recover();
    if noise.len() < 100 {
        assert_eq!(found.unwrap().0, message);
    }
});
