//! Pixels to a file's bytes. Each layout writes them as it goes, and its caller checks them.

mod band;
pub mod classic;
pub mod hidden;
pub mod unmarked;

use crate::name::ShortName;

/// What a picture says of the bytes that were written.
#[derive(Clone, Copy)]
pub struct Claim {
    pub name: Option<ShortName>,
    pub length: usize,
    pub crc32: u32,
}
