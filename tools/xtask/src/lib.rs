//! The project's automation. `cargo xtask` is its command line, and the
//! end-to-end tests use it to build and run what is shipped.

pub mod bench;
pub mod checks;
pub mod cross;
pub mod dist;
pub mod mz;
pub mod pictures;
pub mod rig;
pub mod setup;
pub mod shell;
pub mod size;

mod art;
