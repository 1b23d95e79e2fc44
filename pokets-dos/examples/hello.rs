//! Prints a line.

#![no_main]
#![no_std]

use pokets_dos::println;

// `cargo doc --open -p pokets-dos` shows all that the platform offers.
pokets_dos::program!(main, stack = 12 * 1024);

/// Returns the errorlevel.
fn main(_command_line: &[u8]) -> u8 {
    println!("Hello from DOS!");
    0
}
