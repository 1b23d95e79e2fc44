//! What a text-mode game and its platform share: keys, a screen, sound and record files.
//!
//! A game is an [`App`](app::App): keys and elapsed time go in, and a
//! [`Screen`](screen::Screen) comes out. Nothing here touches a clock, a file
//! or a device, so the same game runs on DOS, in a terminal and in a test.

#![cfg_attr(not(any(test, feature = "mock")), no_std)]
#![forbid(unsafe_code)]

pub mod app;
pub mod held;
pub mod input;
pub mod layout;
pub mod options;
pub mod screen;
pub mod sound;
pub mod store;
