//! Standard input and output. [`read`] and [`write()`] pass bytes unchanged, so their lines
//! need `\r\n`; [`print!`](crate::print) and its kin see to that themselves.

use core::fmt;

use pokets_runtime::{screen::Screen, store::Fault};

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
    Ok(dos::read(0, buffer)?)
}

/// Whether standard input is the keyboard, and not a file, a pipe or another device.
pub fn input_is_console() -> bool {
    dos::is_console(0)
}

/// Whether `stream` goes to the screen.
pub fn is_console(stream: Stream) -> bool {
    dos::is_console(stream as u16)
}

/// Writes `bytes`, and returns whether they were all taken.
pub fn write(stream: Stream, bytes: &[u8]) -> bool {
    dos::write(stream as u16, bytes).is_ok()
}

/// For `write!`, which unlike [`print!`](crate::print) tells when the disk is full.
impl fmt::Write for Stream {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        dos::write_text(*self as u16, text)
    }
}

/// Inlined, so that a program which prints only fixed text has no formatting code.
#[doc(hidden)]
#[inline(always)]
pub fn print(mut stream: Stream, text: fmt::Arguments) {
    let _ = match text.as_str() {
        Some(text) => dos::write_text(stream as u16, text),
        None => fmt::write(&mut stream, text),
    };
}

/// Prints to standard output, as `std::print!` does. `\n` becomes `\r\n`, and errors are ignored.
///
/// DOS does not know UTF-8, so keep to ASCII. [`write()`](crate::stdio::write) takes the
/// bytes of a code page, such as an argument.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {
        $crate::stdio::print($crate::stdio::Stream::Output, ::core::format_args!($($text)*))
    };
}

/// Like [`print!`], and then ends the line.
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => { $crate::print!("{}\n", ::core::format_args!($($text)*)) };
}

/// Like [`print!`], to standard error.
#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => {
        $crate::stdio::print($crate::stdio::Stream::Error, ::core::format_args!($($text)*))
    };
}

/// Like [`println!`], to standard error.
#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($text:tt)*) => { $crate::eprint!("{}\n", ::core::format_args!($($text)*)) };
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
