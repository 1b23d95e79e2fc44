//! Standard input and output. Bytes pass unchanged, so lines need `\r\n`.

use pokets_games::{screen::Screen, store::Fault};

use crate::{canvas, dos};

/// Where output goes. `>` redirects only [`Stream::Output`].
#[derive(Clone, Copy)]
pub enum Stream {
    /// Standard output.
    Output = 1,
    /// Standard error.
    Error = 2,
}

/// Reads from standard input. Returns how many bytes came: 0 at the end.
pub fn read(buffer: &mut [u8]) -> Result<usize, Fault> {
    dos::read(0, buffer)
}

/// Writes `bytes`, and returns whether they were all taken.
pub fn write(stream: Stream, bytes: &[u8]) -> bool {
    bytes.is_empty() || dos::write(stream as u16, bytes) == Ok(bytes.len())
}

/// Prints what `draw` puts on an empty screen as one line.
pub fn print_line(stream: Stream, draw: impl FnOnce(&mut Screen)) {
    canvas::with_cleared(|screen| {
        draw(screen);
        screen.write(b"\r\n");
        for cell in screen.written() {
            write(stream, core::slice::from_ref(&cell.glyph));
        }
    });
}
