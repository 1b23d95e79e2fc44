//! The way out: from files to whole games, sets that wait for disks, and reasons.
//!
//! [`read`](mod@read) looks into one picture, and [`scan`] into one file of any kind. [`album`] tells
//! a folder or a ZIP of pictures from a game. A [`Pile`] sorts what they find into [`Set`]s.

mod album;
mod finding;
mod pile;
mod read;
mod scan;
mod set;

pub use album::{is_album, pictures_in};
pub use finding::{Finding, Reason, Seen};
pub use pile::{Choice, Pile};
pub use read::{extract, manifest, read, read_all};
pub use set::{Origin, Set};
