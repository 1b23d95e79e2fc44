//! SPRITES.EXE: the cycles that drawing a sprite takes in DOSBox at 3,000 cycles.
//! `cargo xtask bench platform` also builds this with a platform that kept sprites in the segment.

#![no_main]
#![no_std]

use core::hint::black_box;

use pokets_dos::{
    clock::millis,
    graphics::{Frame, Sprite},
    println, sprite,
};

pokets_dos::program!(main, stack = 4096);

/// A disc of `SIZE` pixels each way, with a hole in it.
const fn ring<const SIZE: usize, const PIXELS: usize>() -> [u8; PIXELS] {
    let (mut pixels, mut at, size) = ([0; PIXELS], 0, SIZE as i32);
    while at < PIXELS {
        let (x, y) = (
            (at % SIZE) as i32 * 2 + 1 - size,
            (at / SIZE) as i32 * 2 + 1 - size,
        );
        pixels[at] =
            (x * x + y * y <= size * size && 64 * (x * x + y * y) >= 9 * size * size) as u8;
        at += 1;
    }
    pixels
}

static TINY: Sprite = sprite!(4, &ring::<4, 16>());
static SMALL: Sprite = sprite!(16, &ring::<16, 256>());
static LARGE: Sprite = sprite!(128, &ring::<128, 16_384>());

fn main(_command_line: &[u8]) -> u8 {
    let Some(mut frame) = Frame::new() else {
        return 1;
    };
    for (what, sprite, x) in [
        ("4x4", &TINY, 9),
        ("16x16", &SMALL, 9),
        ("16x16, half over an edge", &SMALL, -8),
        ("128x128", &LARGE, 9),
    ] {
        let start = millis();
        (0..1000).for_each(|_| draw(&mut frame, black_box((x, 9)), sprite));
        println!("{what}: {}", (millis() - start) * 3);
    }
    0
}

/// In a game the place and the sprite change from call to call, so no work may move out of the loop.
#[inline(never)]
fn draw(frame: &mut Frame, place: (i32, i32), sprite: &Sprite) {
    frame.draw_sprite(place, sprite);
}
