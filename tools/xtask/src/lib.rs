//! The project's automation. `cargo xtask` is its command line, and the
//! end-to-end tests use it to build and run what is shipped.

pub mod bench;
pub mod browser;
pub mod checks;
pub mod cross;
pub mod dist;
pub mod pictures;
pub mod release;
pub mod setup;
pub mod shell;
pub mod size;
pub mod web;
pub mod workflows;

pub use pokets_rig as rig;
