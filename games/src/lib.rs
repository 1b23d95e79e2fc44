//! Rules and drawing of POKETS, TetriBit and Sprout Crush.
//!
//! Nothing here touches a clock, a file or a device, so a seed and the same
//! inputs give the same game on DOS and on the host.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

pub mod app;
pub mod input;
mod numbers;
pub mod options;
pub mod pokets;
pub mod rng;
pub mod screen;
pub mod sprout;
pub mod store;
pub mod tetribit;
