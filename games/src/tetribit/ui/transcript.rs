//! The printed form of a game: every frame, then the score.

use core::fmt::{self, Write};

use crate::input::Input;
use crate::tetribit::player::{Error, Playback};
use crate::tetribit::rules::{Frame, MOST_FRAMES};

const LINE: usize = 9;
const FRAME: usize = 8 * LINE + 1;

/// The smallest buffer that [`transcribe`] takes: room for one move. With it,
/// each move is written before the next is read.
pub const LEAST_BUFFER: usize = MOST_FRAMES * FRAME;

/// The text of every possible row.
static ROWS: [[u8; 8]; 256] = {
    let mut rows = [[b'.'; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        let (row, column) = (cell / 8, cell % 8);
        if row & (0x80 >> column) != 0 {
            rows[row][column] = b'#';
        }
        cell += 1;
    }
    rows
};

/// Why a transcript is not whole.
#[derive(Debug, PartialEq, Eq)]
pub enum Stop<E> {
    /// The script is bad. The frames before the fault have been written.
    Script(Error),
    /// Writing failed.
    Output(E),
}

/// Plays the script `input` and hands the transcript to `write`, in pieces
/// that it gathers in `buffer`.
///
/// # Errors
/// At the first fault in the script, or the first error from `write`.
///
/// # Panics
/// If `buffer` is shorter than [`LEAST_BUFFER`].
pub fn transcribe<E>(
    input: impl Input,
    buffer: &mut [u8],
    mut write: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), Stop<E>> {
    assert!(buffer.len() >= LEAST_BUFFER);
    let mut playback = Playback::new(input);
    let mut text = Text { buffer, length: 0 };
    let fault = loop {
        match playback.next_frames() {
            Ok(Some(frames)) => text.add_frames(frames),
            Ok(None) => break None,
            Err(error) => break Some(error),
        }
        if text.buffer.len() - text.length < LEAST_BUFFER {
            write(text.take()).map_err(Stop::Output)?;
        }
    };
    if fault.is_none() {
        // The longest score has 312 characters, so there is room.
        let _ = writeln!(text, "GAME OVER!\nScore:{}", playback.score());
    }
    write(text.take()).map_err(Stop::Output)?;
    fault.map_or(Ok(()), |error| Err(Stop::Script(error)))
}

struct Text<'a> {
    buffer: &'a mut [u8],
    length: usize,
}

impl Text<'_> {
    #[inline]
    fn add_frames(&mut self, frames: &[Frame]) {
        let (room, _) = self.buffer[self.length..].as_chunks_mut::<FRAME>();
        for (frame, text) in frames.iter().zip(room) {
            let map = frame.map();
            for (row, line) in text.as_chunks_mut::<LINE>().0.iter_mut().enumerate() {
                let cells = (map >> (56 - 8 * row)) as u8;
                line[..8].copy_from_slice(&ROWS[usize::from(cells)]);
                line[8] = b'\n';
            }
            text[FRAME - 1] = b'\n';
        }
        self.length += frames.len() * FRAME;
    }

    fn take(&mut self) -> &[u8] {
        &self.buffer[..core::mem::take(&mut self.length)]
    }
}

impl Write for Text<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.buffer[self.length..].get_mut(..text.len());
        room.ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.length += text.len();
        Ok(())
    }
}
