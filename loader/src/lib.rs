//! Put a file in a picture, take it out again and verify it.
//!
//! A [`Payload`] goes into a [`Picture`] with [`Embed`] and comes back with [`extract`], which
//! returns it only when its CRC32 holds. Every [layout](Layout) is read from colours, not palette
//! indices, so a picture survives any lossless re-save. The sturdy one and the disk survive lossy
//! ones too. A large game is a set of disks, which a [`Pile`] gathers again from any files.
//!
//! ```
//! use pokets_loader::{Embed, Format, Payload, Picture, extract};
//!
//! let payload = Payload::new("HELLO.TXT", b"Hello from a GIF".to_vec())?;
//! let gif = Embed::new(&payload).picture()?.encode(Format::Gif)?;
//!
//! let found = extract(&Picture::decode(&gif)?)?;
//! assert_eq!(found.bytes(), b"Hello from a GIF");
//! # Ok::<(), pokets_loader::Error>(())
//! ```
//!
//! Pictures made by others for DOS's `DEBUG` are the business of [`legacy`]. Nothing that is
//! documented here prints or exits. The library checks [`MAX_PIXELS`] and [`MAX_PAYLOAD`] before it allocates.

#![forbid(unsafe_code)]

pub mod cartridge;
mod correction;
mod crc;
mod dos;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod dosbox;
mod draw;
mod embed;
mod error;
mod format;
mod frame;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod host;
pub mod launch;
mod layout;
pub mod legacy;
mod open;
mod parallel;
mod parcel;
mod payload;
mod picture;
pub mod sfv;

pub use crc::{Crc32, NotACrc32};
pub use dos::mz::MzHeader;
pub use embed::{Embed, Embedded};
pub use error::diagnosis::{Harm, Suspect};
pub use error::{Error, Result};
pub use format::Format;
pub use layout::{Bearing, DISK_SIZES, Layout, MAX_STURDY, Manifest, Reading, Rect, Warning};
pub use open::{Choice, Finding, Origin, Pile, Reason, Seen, Set};
pub use open::{extract, is_album, manifest, pictures_in, read, read_all};
pub use parcel::{Disk, MAX_DISKS};
pub use payload::{MAX_PAYLOAD, Payload};
pub use picture::{MAX_PIXELS, Picture};
