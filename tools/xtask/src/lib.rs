//! The project's automation. `cargo xtask` is its command line, and the
//! end-to-end tests use it to build and run what is shipped.

#[cfg(feature = "all-tasks")]
pub mod bench;
#[cfg(feature = "all-tasks")]
pub mod browser;
#[cfg(feature = "all-tasks")]
pub mod checks;
pub mod cross;
pub mod dist;
#[cfg(feature = "all-tasks")]
pub mod pictures;
pub mod play;
#[cfg(feature = "all-tasks")]
pub mod release;
pub mod setup;
pub mod shell;
#[cfg(feature = "all-tasks")]
pub mod size;
#[cfg(feature = "all-tasks")]
pub mod web;
#[cfg(feature = "all-tasks")]
pub mod workflows;

#[cfg(feature = "all-tasks")]
pub use pokets_rig as rig;
