//! Turns a program's output into the screen that a terminal would show.

use std::num::NonZero;

pub struct Emulator(vt100::Parser);

fn nonzero(value: u16) -> NonZero<u16> {
    NonZero::new(value).unwrap()
}

impl Emulator {
    pub fn new(columns: u16, rows: u16) -> Self {
        Self(vt100::Parser::new(nonzero(rows), nonzero(columns), 0))
    }

    /// Takes the next piece of output, which may end inside a character.
    pub fn feed(&mut self, output: &[u8]) {
        // Given more at once, vte 0.15 completes a cut "·" and drops the space after it.
        for byte in output.chunks(1) {
            self.0.process(byte);
        }
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.0
            .screen_mut()
            .set_size(nonzero(rows), nonzero(columns));
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.0.screen()
    }
}
