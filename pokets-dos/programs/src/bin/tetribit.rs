//! TETRIBIT.EXE

#![no_main]
#![no_std]

use core::fmt::{self, Write};

use pokets_dos::stdio::{self, Stream};
use pokets_games::{
    options::Words,
    tetribit::{self, LEAST_BUFFER, Stop},
};

pokets_dos::program!(main);

const USAGE: &[u8] = b"TetriBit: Tetris on an 8x8 map that is one 64-bit number

TETRIBIT < FILE

FILE has the map, the number of moves, and for each move a piece and eight
shifts, all as decimal numbers. Every frame is printed, and then the score.
";

fn main(command_line: &[u8]) -> u8 {
    match Words::new(command_line).next() {
        None => play(),
        Some(b"/?") => print(Stream::Output, USAGE).map_or(2, |()| 0),
        Some(_) => fail(format_args!(
            "the game is read from standard input: TETRIBIT < FILE"
        )),
    }
}

fn play() -> u8 {
    let mut unreadable = false;
    let input = |buffer: &mut [u8]| {
        stdio::read(buffer)
            .inspect_err(|_| unreadable = true)
            .unwrap_or(0)
    };
    let result = tetribit::transcribe(input, &mut [0; LEAST_BUFFER], |text| {
        // DOS itself looks for Ctrl-C only while it reads or writes the console.
        pokets_dos::check_interrupt();
        print(Stream::Output, text)
    });
    match result {
        _ if unreadable => fail(format_args!("cannot read the input")),
        Ok(()) => 0,
        Err(Stop::Script(error)) => fail(format_args!("{error}")),
        Err(Stop::Output(_)) => fail(format_args!("cannot write the output; is the disk full?")),
    }
}

/// Writes `text` with DOS's line ends, in few calls, since each is slow.
fn print(stream: Stream, text: &[u8]) -> fmt::Result {
    const PIECE: usize = 256;
    for piece in text.chunks(PIECE) {
        let (mut converted, mut length) = ([b'\r'; 2 * PIECE], 0);
        for &byte in piece {
            length += usize::from(byte == b'\n');
            converted[length] = byte;
            length += 1;
        }
        if !stdio::write(stream, &converted[..length]) {
            return Err(fmt::Error);
        }
    }
    Ok(())
}

fn fail(message: fmt::Arguments) -> u8 {
    struct Errors;
    impl Write for Errors {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            print(Stream::Error, text.as_bytes())
        }
    }
    let _ = writeln!(Errors, "TETRIBIT: {message}");
    2
}
