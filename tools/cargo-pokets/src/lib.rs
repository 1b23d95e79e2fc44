//! The cross-build behind `cargo pokets`: from a crate that uses `pokets-dos` to a DOS EXE.
//!
//! ```no_run
//! let package = cargo_pokets::Package::find(".".as_ref(), None)?;
//! let program = package.program("hello")?;
//! std::fs::write(program.exe_name()?, package.build(program)?.exe()?)?;
//! # anyhow::Ok(())
//! ```
//!
//! The bytes depend on the source and the compiler, and not on where either lies.

#![forbid(unsafe_code)]

#[cfg(feature = "full")]
mod art;
#[cfg(feature = "full")]
mod code;
mod cross;
mod linked;
mod manifest;
pub mod mz;
mod name;
mod pack;
mod package;
mod platform;
#[doc(hidden)]
pub mod shell;
mod size;
mod toolchain;

pub use linked::Linked;
#[doc(hidden)]
pub use manifest::Settings;
pub use name::dos_name;
pub use package::{Package, Program};
pub use toolchain::{rust_source, with_rust_source};

#[cfg(not(feature = "full"))]
const NEEDS_FULL: &str = "this program needs the feature `full` of cargo-pokets";
