//! The PC speaker: one square wave at a time. It falls silent when the program ends.

use crate::{clock, port, timer};

const TIMER_CHANNEL_2: u16 = 0x42;
/// Channel 2 makes a square wave; its divisor follows, low byte first.
const SQUARE_WAVE: u8 = 0xB6;
const SYSTEM_CONTROL: u16 = 0x61;
/// The bits of that port which start the channel and connect the speaker to it.
const SPEAKER_ON: u8 = 0b11;

/// The lowest tone that the timer can make.
pub const LOWEST_HZ: u16 = 19;

static mut SOUNDING: bool = false;

/// Starts a tone and returns at once. It lasts until the next tone or [`stop`].
/// Anything below [`LOWEST_HZ`], such as 0, is silence.
pub fn play(hz: u16) {
    if hz < LOWEST_HZ {
        return stop();
    }
    // SAFETY: DOS has one thread, and no interrupt handler uses this.
    unsafe { SOUNDING = true };
    connect(timer::HZ / u32::from(hz));
}

/// Ends the tone, if there is one.
pub fn stop() {
    // SAFETY: as in `play`.
    unsafe {
        if SOUNDING {
            disconnect();
            SOUNDING = false;
        }
    }
}

/// Sounds the timer's frequency divided by `divisor`.
pub(crate) fn connect(divisor: u32) {
    let [low, high, ..] = divisor.to_le_bytes();
    // SAFETY: channel 2 drives only the speaker, and the other control bits are kept.
    unsafe {
        port::write(timer::COMMAND, SQUARE_WAVE);
        port::write(TIMER_CHANNEL_2, low);
        port::write(TIMER_CHANNEL_2, high);
        port::write(SYSTEM_CONTROL, port::read(SYSTEM_CONTROL) | SPEAKER_ON);
    }
}

pub(crate) fn disconnect() {
    // SAFETY: as in `connect`.
    unsafe { port::write(SYSTEM_CONTROL, port::read(SYSTEM_CONTROL) & !SPEAKER_ON) };
}

/// Sounds a tone for about `ms` milliseconds, and waits for it to end.
pub fn beep(hz: u16, ms: u32) {
    play(hz);
    clock::sleep(ms);
    stop();
}
