//! The timer's interrupt, sped up from 18.2 to 1,000 a second.

use crate::{
    assembly::{asm, naked_asm},
    interrupts::{self, SAVED, TIMER},
    port,
};

/// How fast the timer's channels count.
pub const HZ: u32 = 1_193_182;
pub const COMMAND: u16 = 0x43;
const CHANNEL_0: u16 = 0x40;
/// Channel 0 tells its mode at the next read.
const ASK_MODE: u8 = 0xE2;
/// Channel 0 runs in mode 2; its divisor follows, low byte first.
const SET_MODE: u8 = 0x34;
/// In both of those, the bit that makes mode 3 of mode 2. BIOSes differ, so we keep it.
const SQUARE_WAVE: u8 = 0b10;

const DIVISOR: u16 = (HZ / 1000) as u16;
/// That divisor is a little short: of 65,536 interrupts, this many must not count.
const EXCESS: u32 = (HZ % 1000 * 65_536 + HZ / 2) / HZ;

static mut RUNNING: bool = false;
static mut MILLIS: u32 = 0;
static mut EXCESS_SUM: u16 = 0;
/// The timer's counts since the BIOS's last tick. It is owed one for every 65,536.
/// Each change of speed drops a part of a tick, so the BIOS gets one at once for the two parts.
static mut COUNTS: u16 = u16::MAX;

/// Speeds the timer up, unless that has happened.
pub fn start() {
    // SAFETY: `on_interrupt` is an interrupt routine, and no handler uses `RUNNING`.
    unsafe {
        if !RUNNING {
            RUNNING = true;
            interrupts::hook(TIMER, on_interrupt);
            set_divisor(DIVISOR);
        }
    }
}

/// Undoes [`start`], if that has happened.
pub fn restore() {
    // SAFETY: as in `start`.
    if unsafe { RUNNING } {
        set_divisor(0); // 65,536
    }
}

/// The milliseconds since [`start`].
pub fn millis() -> u32 {
    let millis;
    // SAFETY: one instruction, so the handler cannot change half of it.
    unsafe { asm!("mov {:e}, [{}]", out(reg) millis, sym MILLIS, options(nostack)) };
    millis
}

fn set_divisor(divisor: u16) {
    let [low, high] = divisor.to_le_bytes();
    // SAFETY: interrupts go on, and none comes between the bytes to use the same ports.
    interrupts::without(|| unsafe {
        port::write(COMMAND, ASK_MODE);
        port::write(COMMAND, SET_MODE | port::read(CHANNEL_0) & SQUARE_WAVE);
        port::write(CHANNEL_0, low);
        port::write(CHANNEL_0, high);
    });
}

/// Counts a millisecond, and passes the BIOS its ticks at their usual rate.
// SAFETY: changes no register, and either it or the BIOS acknowledges the interrupt.
#[unsafe(naked)]
pub unsafe extern "C" fn on_interrupt() {
    naked_asm!(
        "add word ptr cs:[{excess_sum}], {excess}",
        "cmc",
        "adc dword ptr cs:[{millis}], 0",
        "add word ptr cs:[{counts}], {divisor}",
        "jc 2f",
        "push ax", "mov al, 0x20", "out 0x20, al", "pop ax", // end of interrupt
        "iret",
        "2: .byte 0x2E, 0xFF, 0x2E", // a 16-bit `jmp far cs:[...]`
        ".short {saved} + 4 * {vector}",
        excess_sum = sym EXCESS_SUM,
        excess = const EXCESS,
        millis = sym MILLIS,
        counts = sym COUNTS,
        divisor = const DIVISOR,
        saved = sym SAVED,
        vector = const TIMER,
    )
}
