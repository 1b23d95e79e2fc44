//! The disk layout: a picture of a floppy disk, whose shell has the data for its texture.
//!
//! Each cell of the [`field`] is a sum of JPEG's own [`cosine`] waves. The [`density`] says how many
//! bits the height of each wave carries, and [`header`] and [`code`] say what the bits are.
//!
//! To [`mod@read`] a copy, [`raster`] brings it back to its own pixels, a [`lens`] measures the
//! waves, and [`trust`] weighs their bits for the decoder.

mod code;
mod cosine;
mod density;
mod field;
mod header;
mod lens;
pub mod look;
mod raster;
mod read;
mod trust;
mod write;

use std::ops::RangeInclusive;

pub use read::read_at;
pub use write::DiskWriter;

/// The sides in pixels that a disk may have. The largest is what most chats keep.
pub const DISK_SIZES: RangeInclusive<u32> = 640..=1280;
