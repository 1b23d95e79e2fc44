//! The first DMA controller, which feeds a device from memory without the processor.
//! Interrupts must be off for all of this, since a count passes through its port in two halves.

use crate::port;

const MASK: u16 = 0x0A;
const MASKED: u8 = 0b100;
const MODE: u16 = 0x0B;
/// From memory, upwards, a byte at each request, once.
const PLAY_ONCE: u8 = 0x48;
/// Makes the next half the low one.
const FIRST_HALF: u16 = 0x0C;
const PAGES: [u8; 4] = [0x87, 0x83, 0x81, 0x82];

/// Offers the bytes from a physical `address` on, of which `last` is the last. They must not
/// cross a multiple of 64 KiB.
pub fn offer(channel: u8, address: u32, last: u16) {
    let [low, high, page, _] = address.to_le_bytes();
    let [last_low, last_high] = last.to_le_bytes();
    let (place, count) = (u16::from(channel) * 2, count_port(channel));
    for (port, byte) in [
        (MASK, MASKED | channel),
        (MODE, PLAY_ONCE | channel),
        (PAGES[usize::from(channel)].into(), page),
        (FIRST_HALF, 0),
        (place, low),
        (place, high),
        (count, last_low),
        (count, last_high),
        (MASK, channel),
    ] {
        // SAFETY: in this mode the channel only reads memory.
        unsafe { port::write(port, byte) };
    }
}

/// Whether the last byte on offer has been taken.
pub fn is_done(channel: u8) -> bool {
    // SAFETY: reading the count changes nothing.
    unsafe {
        port::write(FIRST_HALF, 0);
        port::read(count_port(channel)) & port::read(count_port(channel)) == 0xFF
    }
}

pub fn stop(channel: u8) {
    // SAFETY: the channel is the card's.
    unsafe { port::write(MASK, MASKED | channel) };
}

fn count_port(channel: u8) -> u16 {
    u16::from(channel) * 2 + 1
}
