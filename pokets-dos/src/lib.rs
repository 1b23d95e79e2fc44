//! Real-mode DOS on a 386, as one safe function a service.
//!
//! A program names its entry point with `program!` and is cross-built by
//! `cargo xtask`. On any other target this crate is empty.

#![no_std]
#![cfg(target_os = "none")]
#![expect(
    unsafe_code,
    reason = "this is the one crate that talks to the machine"
)]

mod canvas;
pub mod clock;
mod dos;
mod far;
mod folder;
mod full_screen;
mod interrupts;
mod keyboard;
mod mem;
pub mod probe;
mod process;
mod static_cell;
pub mod stdio;
mod video;

pub use folder::RecordFolder;
pub use full_screen::run;
pub use keyboard::check_interrupt;
#[doc(hidden)]
pub use process::enter;
pub use static_cell::StaticCell;
