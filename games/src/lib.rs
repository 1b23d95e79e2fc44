//! Rules and drawing of POKETS, TetriBit and Sprout Crush.
//!
//! Nothing here touches a clock, a file or a device, so a seed and the same
//! inputs give the same game on DOS and on the host.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod numbers;
pub mod pokets;
pub mod rng;
pub mod sprout;
#[cfg(test)]
mod tests;
pub mod tetribit;

pub use pokets_runtime::{app, input, options, screen, store, text};
