//! The AdLib's OPL2 chip, which every Sound Blaster has too.

use super::pitch::Pitch;
use crate::{interrupts, port, timer};

/// Takes a register's number, and gives the status. The next port takes its value.
const PORT: u16 = 0x388;

const ALLOW_WAVEFORMS: (u8, u8) = (0x01, 0x20);
const TIMER_COUNT: u8 = 0x02;
const TIMER_CONTROL: u8 = 0x04;
const RHYTHM: u8 = 0xBD;
/// These have a register for each channel.
const FREQUENCY_LOW: u8 = 0xA0;
const FREQUENCY_HIGH: u8 = 0xB0;
const CONNECTION: u8 = 0xC0;
/// These have one for each operator.
const SUSTAIN_AND_RELEASE: u8 = 0x80;
const OPERATOR_REGISTERS: [u8; 5] = [0x20, 0x40, 0x60, SUSTAIN_AND_RELEASE, 0xE0];

const KEY_ON: u8 = 0x20;
const CHANNELS: u8 = 9;
const SAMPLES_A_SECOND: u32 = 49_716;

/// What each channel's `FREQUENCY_HIGH` holds, without `KEY_ON`. The chip cannot be read.
static mut HIGH: [u8; CHANNELS as usize] = [0; _];

/// How a voice sounds on an AdLib: the eleven bytes of an instrument in an `.SBI` file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instrument {
    /// The registers 20h, 40h, 60h, 80h and E0h of the operator that gives the timbre.
    pub modulator: [u8; 5],
    /// Those of the operator that is heard.
    pub carrier: [u8; 5],
    /// Register C0h: feedback, and how the two are connected.
    pub connection: u8,
}

impl Instrument {
    /// Hollow and steady, for a melody.
    pub const LEAD: Self = Self {
        modulator: [0x22, 0x1C, 0xF2, 0x36, 0],
        carrier: [0x21, 0x06, 0xF2, 0x28, 0],
        connection: 0x0A,
    };
    /// A plucked string, for low notes.
    pub const BASS: Self = Self {
        modulator: [0x21, 0x14, 0xF4, 0x56, 0],
        carrier: [0x21, 0x04, 0xF3, 0x38, 0],
        connection: 0x08,
    };
    /// A chime that dies away.
    pub const BELL: Self = Self {
        modulator: [0x07, 0x20, 0xF4, 0x35, 0],
        carrier: [0x01, 0x02, 0xF3, 0x35, 0],
        connection: 0x00,
    };
    /// A burst of noise, for drums and blows.
    pub const NOISE: Self = Self {
        modulator: [0x2E, 0x00, 0xF0, 0x04, 0],
        carrier: [0x00, 0x06, 0xF6, 0xF7, 0],
        connection: 0x0E,
    };
}

/// Resets the card and returns whether there is one, which shows in that its timer runs.
pub fn find() -> bool {
    const FLAGS: u8 = 0xE0;
    const FIRST_TIMER_RAN_OUT: u8 = 0xC0;
    let stop_timers = || {
        write(TIMER_CONTROL, 0x60);
        write(TIMER_CONTROL, 0x80);
    };
    stop_timers();
    let before = status() & FLAGS;
    write(TIMER_COUNT, 0xFF); // 80 microseconds
    write(TIMER_CONTROL, 0x21);
    timer::start();
    let start = timer::millis();
    while timer::millis().wrapping_sub(start) < 2 {}
    let found = before == 0 && status() & FLAGS == FIRST_TIMER_RAN_OUT;
    stop_timers();
    if found {
        silence();
        write(ALLOW_WAVEFORMS.0, ALLOW_WAVEFORMS.1);
        write(RHYTHM, 0);
    }
    found
}

/// Gives a channel its instrument.
pub fn load(channel: u8, instrument: &Instrument) {
    let modulator = channel / 3 * 8 + channel % 3;
    for (index, register) in OPERATOR_REGISTERS.iter().enumerate() {
        write(register + modulator, instrument.modulator[index]);
        write(register + modulator + 3, instrument.carrier[index]);
    }
    write(CONNECTION + channel, instrument.connection);
}

/// Starts a note, slides to it from the one that is sounding, or at a rest lets that die away.
pub fn sound(channel: u8, pitch: Pitch) {
    // SAFETY: the reference lives only while no handler can run.
    interrupts::without(|| unsafe {
        let high = &mut (&raw mut HIGH).as_mut_unchecked()[usize::from(channel)];
        let mut key = 0;
        if pitch != Pitch::REST {
            // The chip takes the octave apart, so the number is the same in each.
            let [low, top, ..] = ((pitch.top_hz() << 12) / SAMPLES_A_SECOND).to_le_bytes();
            write(FREQUENCY_LOW + channel, low);
            (*high, key) = (pitch.octave() << 2 | top, KEY_ON);
        }
        write(FREQUENCY_HIGH + channel, *high | key);
    });
}

/// Ends every note at once, even of an instrument that would ring for ever.
pub fn silence() {
    for operator in 0..0x16 {
        write(SUSTAIN_AND_RELEASE + operator, 0xFF);
    }
    for channel in 0..CHANNELS {
        sound(channel, Pitch::REST);
    }
}

fn status() -> u8 {
    // SAFETY: reading the status changes nothing.
    unsafe { port::read(PORT) }
}

/// The chip needs 3.3 microseconds after a number and 23 after a value. A read of its port
/// takes about one on any machine, so reads are the way to wait.
fn write(register: u8, value: u8) {
    interrupts::without(|| {
        for (port, byte, reads) in [(PORT, register, 6), (PORT + 1, value, 35)] {
            // SAFETY: the chip only makes sound.
            unsafe { port::write(port, byte) };
            for _ in 0..reads {
                status();
            }
        }
    });
}
