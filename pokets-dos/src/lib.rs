//! Real-mode DOS on a 386, as one safe function a service.
//!
//! ```no_run
//! #![no_main]
//! #![no_std]
//!
//! pokets_dos::program!(main);
//!
//! fn main(_command_line: &[u8]) -> u8 {
//!     pokets_dos::println!("Hello from DOS!");
//!     0
//! }
//! ```
//!
//! `cargo pokets build` makes an EXE of that. It holds only the services that it uses.
//!
//! | For | Use |
//! |---|---|
//! | the entry point, the stack's size, a heap for `Vec` and `String` | [`program!`] |
//! | the command line, the way out | [`arguments`], [`exit`] |
//! | standard input and output | [`print!`], [`println!`], [`eprintln!`], [`stdio`] |
//! | files | [`fs`] |
//! | keys, typed or held | [`keyboard`] |
//! | the 80x25 text screen | [`TextScreen`], or [`run`] for a whole game |
//! | 320x200 in 256 colours, with sprites, text and maps that scroll | [`graphics`], [`sprite!`] |
//! | time | [`clock`] |
//! | a tone, or tunes that play by themselves | [`speaker`], [`music`], [`tune!`] |
//! | recorded sounds | [`samples`] |
//! | the mouse, a joystick | [`mouse`], [`joystick`] |
//! | memory beyond the program's 64 KiB | [`FarBuffer`] |
//!
//! However a program ends, by returning, by a panic or by Ctrl-C, the screen, the keyboard and
//! the timer are put back, all sound stops and the mouse is reset.
//!
//! On other targets this crate compiles, for the sake of tools, but its services panic.

#![cfg_attr(not(test), no_std)]
#![expect(
    unsafe_code,
    reason = "this is the one crate that talks to the machine"
)]
#![cfg_attr(
    not(target_os = "none"),
    allow(unused, reason = "the assembly is left out")
)]

mod art;
mod assembly;
mod canvas;
pub mod clock;
mod dos;
mod far;
mod far_buffer;
mod folder;
mod font;
pub mod fs;
mod full_screen;
pub mod graphics;
mod heap;
mod interrupts;
pub mod joystick;
pub mod keyboard;
#[cfg(target_os = "none")]
mod mem;
pub mod mouse;
pub mod music;
mod port;
#[doc(hidden)]
pub mod probe;
mod process;
mod program;
pub mod samples;
pub mod speaker;
mod static_cell;
pub mod stdio;
mod temp_file;
mod text_screen;
mod timer;
mod video;

#[doc(hidden)]
pub use art::Art;
pub use far_buffer::FarBuffer;
pub use folder::RecordFolder;
pub use full_screen::{run, run_with_cyrillic};
#[doc(hidden)]
pub use heap::Heap;
pub use keyboard::check_interrupt;
pub use pokets_runtime::{self as runtime, text};
#[doc(hidden)]
pub use process::enter;
pub use process::{arguments, exit};
pub use static_cell::StaticCell;
pub use text_screen::TextScreen;
