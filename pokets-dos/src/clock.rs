//! The PC's timer: [`ticks`] 18.2 times a second, or [`millis`].

pub use crate::interrupts::idle;
use crate::{far, keyboard, timer};

/// The time between ticks.
pub const TICK_MS: u32 = 55;

/// The low half of the count of ticks since midnight. Compare two with `wrapping_sub`.
pub fn ticks() -> u16 {
    far::bios_word(0x6C)
}

/// The milliseconds since the first call, or since the first tune or frame if that was earlier.
/// Compare two with `wrapping_sub`. [`ticks`] and the time of day go on as before.
pub fn millis() -> u32 {
    timer::start();
    timer::millis()
}

/// A seed that differs from run to run.
pub fn seed() -> u32 {
    u32::from(far::bios_word(0x6E)) << 16 | u32::from(ticks())
}

/// Waits for `ms` milliseconds, give or take a tick. Ctrl-C ends the program meanwhile.
pub fn sleep(ms: u32) {
    // Counting changes, not subtracting, is right at midnight too.
    for _ in 0..ms.div_ceil(TICK_MS) {
        let before = ticks();
        while ticks() == before {
            keyboard::check_interrupt();
            idle();
        }
    }
}
