//! GALLERY.EXE: a program with over 300 KB of art, for the tests. It is not shipped.

#![no_main]
#![no_std]

use pokets_dos::{
    clock,
    graphics::{Frame, Sprite},
    music::{self, Instrument, Tune},
    println, sample,
    samples::{self, Sample},
    sprite, tune,
};

pokets_dos::program!(main, stack = 4096);

/// Pixels that repeat every 251, so that no two rows are alike. Every `gap`th is a hole.
const fn screen(gap: usize) -> [u8; 64_000] {
    let (mut pattern, mut at) = ([0; 251], 0);
    while at < 251 {
        pattern[at] = if at % gap == gap - 1 { 0 } else { at as u8 + 1 };
        at += 1;
    }
    repeated(&pattern)
}

const fn repeated<const N: usize>(pattern: &[u8]) -> [u8; N] {
    let mut all = [0; N];
    let mut rest = all.as_mut_slice();
    while !rest.is_empty() {
        let len = if rest.len() < pattern.len() {
            rest.len()
        } else {
            pattern.len()
        };
        let part;
        (part, rest) = rest.split_at_mut(len);
        part.copy_from_slice(pattern.split_at(len).0);
    }
    all
}

static SCREENS: [(usize, Sprite); 3] = [
    (999, sprite!(320, &screen(999))),
    // Its runs take more than one segment.
    (20, sprite!(320, &screen(20))),
    (500, sprite!(320, &screen(500))),
];

/// 654 Hz, close to an E, for 3.6 seconds. It must cross a multiple of 64 KiB.
static LONG: Sample = sample!(19_608, &repeated::<70_588>(&SQUARE));
/// The same levels are 197 Hz at this rate, close to a G.
static LOW: Sample = sample!(5900, &repeated::<40_000>(&SQUARE));
const SQUARE: [u8; 30] = {
    let mut levels = [96; 30];
    levels.split_at_mut(15).0.copy_from_slice(&[160; 15]);
    levels
};

/// A plain sine wave that would never die away.
const SINE: Instrument = Instrument {
    modulator: [0x21, 0x3F, 0x00, 0x0F, 0],
    carrier: [0x21, 0x00, 0xF0, 0x00, 0],
    connection: 0,
};
static DRONE: Tune = tune! { tempo 30, SINE => "a1" };

fn main(command_line: &[u8]) -> u8 {
    match pokets_dos::arguments(command_line).next() {
        Some(b"SCREENS") => screens(),
        Some(b"SAMPLES") => sounds(),
        Some(b"WAIT") => wait(500),
        _ => return 2,
    }
    0
}

/// Prints how many pixels are wrong in each screen, as it is and turned over both ways.
fn screens() {
    // Were the art not kept from DOS, this would be put on top of it.
    let mut frame = Frame::new().unwrap();
    let wrong = SCREENS.map(|(gap, sprite)| {
        let colour = |at: usize| (at % 251 % gap != gap - 1).then_some((at % 251) as u8 + 1);
        [false, true].map(|turned| {
            frame.clear(0);
            frame.draw_sprite(
                (0, 0),
                &if turned {
                    sprite.flipped().upside_down()
                } else {
                    sprite
                },
            );
            let place = |at: usize| if turned { 63_999 - at } else { at };
            let is_wrong = |&at: &usize| frame.bytes().get(place(at)) != colour(at).unwrap_or(0);
            (0..64_000).filter(is_wrong).count()
        })
    });
    println!("{wrong:?}");
}

/// Plays one sample to its end over a tune, prints its tenths of a second, and ends during another.
fn sounds() {
    music::use_adlib();
    music::repeat(&DRONE);
    samples::play(&LOW);
    wait(500);
    let (start, has_card) = (clock::millis(), samples::play(&LONG));
    while samples::is_playing() {
        clock::idle();
    }
    println!("{has_card} {}", (clock::millis() - start + 50) / 100);
    wait(500);
    samples::play(&LOW);
    wait(500);
}

fn wait(ms: u32) {
    let start = clock::millis();
    while clock::millis() - start < ms {
        clock::idle();
    }
}
