//! MENDED.EXE: code that works only as `cargo pokets` mends it, for the tests. It is not shipped.

#![no_main]
#![no_std]

use core::hint::black_box;

use pokets_dos::{graphics::Graphics, println};

pokets_dos::program!(main, stack = 4096);

fn main(command_line: &[u8]) -> u8 {
    let _screen = Graphics::open();
    let result = match command_line.trim_ascii() {
        b"SWAP" => return swap(),
        b"CHAIN" => link(|| link(|| link(|| 1))),
        b"SHORT" => link(|| link(|| 1)),
        b"DEEP" => sum_to(black_box(5000)),
        b"SHALLOW" => sum_to(black_box(50)),
        b"POINTER" => through_a_pointer(),
        _ => return 2,
    };
    println!("{result}");
    0
}

/// Takes 1,500 bytes of stack, and calls `next`. No two of these are one function.
#[inline(never)]
fn link(next: impl Fn() -> u32) -> u32 {
    let mut bytes = [1u8; 1500];
    black_box(&mut bytes);
    next() + u32::from(black_box(&bytes)[0])
}

fn sum_to(last: u32) -> u32 {
    match last {
        0 => 0,
        _ => black_box(sum_to(last - 1)) + last,
    }
}

fn through_a_pointer() -> u32 {
    static NEXT: [fn() -> u32; 1] = [through_a_pointer];
    black_box(black_box(&NEXT)[0]())
}

fn swap() -> u8 {
    let all = black_box(0x0102_0304_0506_0708_090A_0B0C_0D0E_0F10_u128);
    let read = u32::from_be_bytes(black_box(*b"\xCA\xFE\xF0\x0D"));
    println!(
        "{:x} {:x} {read:x}",
        all.swap_bytes(),
        black_box(0x0102_0304_u32).swap_bytes()
    );
    0
}
