//! The way out: from files to whole games, sets that wait for disks, and reasons.

pub mod find;
pub mod pile;
