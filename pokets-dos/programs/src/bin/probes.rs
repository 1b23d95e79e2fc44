//! PROBES.EXE: what the tests need done inside DOS. It is not shipped. Its name
//! is as long as the games' so that DOS loads it at the same address.

#![no_main]
#![no_std]

use pokets_dos::{
    clock, probe,
    stdio::{self, Stream},
};
use pokets_games::{
    app::{App, Key},
    options::Words,
    screen::{Colour, Screen},
    text,
};

pokets_dos::program!(main);

fn main(command_line: &[u8]) -> u8 {
    let mut words = Words::new(command_line);
    match words.next() {
        Some(b"GLYPHS") => pokets_dos::run(&mut Glyphs),
        Some(b"MONO") => probe::set_video_mode(7, false),
        Some(b"ROWS50") => probe::set_video_mode(3, true),
        Some(b"PAINT") => probe::paint_free_memory(),
        Some(b"STACK") => {
            let Some(data_end) = words.number() else {
                return 2;
            };
            print_number(probe::deepest_stack_use(data_end as u16));
        }
        Some(b"TICKS") => print_number(clock::ticks()),
        Some(b"STATE") => print_state(),
        _ => return 2,
    }
    0
}

fn print_number(number: u16) {
    stdio::print_line(Stream::Output, |line| {
        line.print(text!("{n}"), &[number.into()])
    });
}

/// Prints all that a game must leave as it found it.
fn print_state() {
    probe::unhook();
    let values = probe::state();
    let text = text!("mode={n} rows={n} cursor={n} shape={n} screen={n} vectors={n} speaker={n}");
    stdio::print_line(Stream::Output, |line| line.print(text, &values));
}

/// Shows the whole font, from which the tests learn to read the screen. Any key panics.
struct Glyphs;

impl App for Glyphs {
    fn key(&mut self, _: Key) {
        panic!("asked to");
    }

    fn advance(&mut self, _: u32) -> bool {
        false
    }

    fn draw(&self, screen: &mut Screen) {
        screen.set_attribute(Colour::White.on(Colour::Navy));
        for glyph in 0..=255 {
            screen.put(glyph);
        }
    }

    fn finished(&self) -> bool {
        false
    }
}
