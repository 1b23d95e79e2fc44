//! What the loader and UNPIC.EXE must agree on: headers, and the arithmetic of two layouts.
//!
//! Nothing here allocates or does I/O, so it suits a 64 KiB segment. Programs on a host should use
//! `pokets-loader`; this crate changes with it.
//!
//! Functions that run once a pixel are `#[inline]`, so that they are optimised as their caller is.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

pub mod bmp;
pub mod classic;
pub mod crc32;
pub mod gif;
pub mod hidden;
pub mod mz;
pub mod parcel;
pub mod rgb332;
pub mod sfv;
pub mod unmarked;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The most bytes that a payload may have: 16 MiB.
pub const MAX_PAYLOAD: usize = 16 << 20;
/// The most pixels that a picture may have: 100 million.
pub const MAX_PIXELS: usize = 100_000_000;
