//! TETRIBIT.EXE

#![no_main]
#![no_std]

use core::fmt;

use pokets_dos::{
    eprintln, keyboard,
    stdio::{self, Stream},
};
use pokets_games::{
    options::{Words, is},
    tetribit::{self, LEAST_BUFFER, Stop, Welcome},
};

pokets_dos::program!(main);

const USAGE: &[u8] = b"TetriBit: Tetris on an 8x8 map that is one 64-bit number

TETRIBIT < FILE

FILE has the map, the number of moves, and for each move a piece and eight
shifts, all as decimal numbers. Every frame is printed, and then the score.

With nothing redirected it explains itself. /DEMO animates a built-in game.
";

fn main(command_line: &[u8]) -> u8 {
    match Words::new(command_line).next() {
        None if stdio::input_is_console() && stdio::is_console(Stream::Output) => welcome(false),
        None => play(),
        Some(word) if is(word, b"/DEMO") => welcome(true),
        Some(b"/?") => print(USAGE).map_or(2, |()| 0),
        Some(_) => fail(format_args!(
            "the game is read from standard input: TETRIBIT < FILE"
        )),
    }
}

fn welcome(demo: bool) -> u8 {
    let mut welcome = Welcome::default();
    if demo {
        welcome.show_example();
    }
    pokets_dos::run(&mut welcome);
    if !welcome.wants_to_type() {
        return 0;
    }
    let errorlevel = play();
    // Started from a picture, the window would close on the score.
    eprintln!("Press a key.");
    keyboard::wait();
    errorlevel
}

fn play() -> u8 {
    if stdio::input_is_console() {
        eprintln!("Type the map, the number of moves, and the moves.");
    }
    let mut unreadable = false;
    let input = |buffer: &mut [u8]| {
        stdio::read(buffer)
            .inspect_err(|_| unreadable = true)
            .unwrap_or(0)
    };
    let result = tetribit::transcribe(input, &mut [0; LEAST_BUFFER], |text| {
        // DOS itself looks for Ctrl-C only while it reads or writes the console.
        pokets_dos::check_interrupt();
        print(text)
    });
    match result {
        _ if unreadable => fail(format_args!("cannot read the input")),
        Ok(()) => 0,
        Err(Stop::Script(error)) => fail(format_args!("{error}")),
        Err(Stop::Output(_)) => fail(format_args!("cannot write the output; is the disk full?")),
    }
}

/// Writes `text` with DOS's line ends, in few calls, since each is slow.
fn print(text: &[u8]) -> fmt::Result {
    const PIECE: usize = 256;
    for piece in text.chunks(PIECE) {
        let (mut converted, mut length) = ([b'\r'; 2 * PIECE], 0);
        for &byte in piece {
            length += usize::from(byte == b'\n');
            converted[length] = byte;
            length += 1;
        }
        if !stdio::write(Stream::Output, &converted[..length]) {
            return Err(fmt::Error);
        }
    }
    Ok(())
}

fn fail(message: fmt::Arguments) -> u8 {
    eprintln!("TETRIBIT: {message}");
    2
}
