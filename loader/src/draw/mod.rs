//! Drawing: palettes, scaling, lettering and labels. Nothing here knows what the pixels carry.

pub mod banner;
pub mod dither;
pub mod floppy;
pub mod label;
pub mod lettering;
pub mod link;
pub mod palette;
pub mod scale;
pub mod shell;
