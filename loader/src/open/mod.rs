//! The way out: from files to whole games, sets that wait for disks, and reasons.
//!
//! [`read`](mod@read) looks into one picture, and [`scan`] into one file of any kind. A [`Pile`] sorts
//! what they find into [`Set`]s.

mod finding;
mod pile;
mod read;
mod scan;
mod set;

pub use finding::{Finding, Reason, Seen};
pub use pile::{Choice, Pile};
pub use read::{extract, manifest, read, read_all};
pub use scan::is_album;
pub use set::{Origin, Set};
