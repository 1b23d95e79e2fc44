//! The other tests' view of the screen must not depend on how reads cut the output.

#![cfg(unix)]

mod common;

use common::emulator::Emulator;

#[test]
fn output_cut_anywhere_gives_the_same_screen() {
    let output = "│ · · ·\x1b[38;5;227m█▓\x1b[0m ·│".as_bytes();
    for cut in 0..=output.len() {
        let mut emulator = Emulator::new(80, 25);
        emulator.feed(&output[..cut]);
        emulator.feed(&output[cut..]);
        assert_eq!(emulator.screen().contents(), "│ · · ·█▓ ·│", "cut at {cut}");
    }
}
