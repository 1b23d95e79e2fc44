//! The PC's timer, which ticks 18.2 times a second.

use core::arch::asm;

use crate::far::{self, Far};

/// The time between ticks.
pub const TICK_MS: u32 = 55;

/// The low half of the count of ticks since midnight.
pub fn ticks() -> u16 {
    far::peek(Far::bios(0x6C))
}

/// A seed that differs from run to run.
pub fn seed() -> u32 {
    u32::from(far::peek(Far::bios(0x6E))) << 16 | u32::from(ticks())
}

/// Rests the processor until the next interrupt: a tick or a key.
pub(crate) fn idle() {
    // SAFETY: interrupts are on, so the timer ends the wait.
    unsafe { asm!("sti", "hlt", options(nostack)) }
}
