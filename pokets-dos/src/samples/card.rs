//! The Sound Blaster's processor, through only those commands that every model knows.

use crate::{
    far::{self, Far},
    port, timer,
};

/// Ports, from the card's first.
const RESET: u16 = 0x6;
const READ: u16 = 0xA;
const WRITE: u16 = 0xC;
const READ_STATUS: u16 = 0xE;
/// In the status of `READ` it says that a byte waits, and in that of `WRITE` that none is wanted.
const FULL: u8 = 0x80;
const READY: u8 = 0xAA;

const PLAY: u8 = 0x14;
const SET_RATE: u8 = 0x40;
const PAUSE: u8 = 0xD0;
const SPEAKER_ON: u8 = 0xD1;

/// Where a card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    port: u16,
    pub irq: u8,
    pub dma: u8,
}

impl Card {
    /// The card that the variable `BLASTER` names, if it answers.
    pub fn find() -> Option<Self> {
        // SAFETY: the prefix is ours, and so is the environment that it names. That is shorter than 32 KiB.
        let byte = |segment, offset| unsafe { far::peek(Far::new(segment, offset)) };
        let environment = byte(far::prefix_segment(), 0x2C);
        let card = Self::named_in((0..0x8000).map(|at| byte(environment, at) as u8))?;
        card.reset().then(|| card.send(&[SPEAKER_ON]))?;
        Some(card)
    }

    /// Reads a line such as `BLASTER=A220 I7 D1 H5 T6` of an `environment`.
    fn named_in(mut environment: impl Iterator<Item = u8>) -> Option<Self> {
        loop {
            let (mut line, mut len) = ([0; 64], 0);
            for byte in environment.by_ref().take_while(|&byte| byte != 0) {
                line[len] = byte.to_ascii_uppercase();
                len = (len + 1).min(line.len() - 1);
            }
            match line[..len].strip_prefix(b"BLASTER=") {
                Some(settings) => return Self::parse(settings),
                None if len == 0 => return None,
                None => {}
            }
        }
    }

    fn parse(settings: &[u8]) -> Option<Self> {
        let number = |letter, radix| {
            let mut words = settings.split(u8::is_ascii_whitespace);
            let digits = words.find_map(|word| word.strip_prefix(&[letter]))?;
            let add =
                |sum: u32, &digit| Some(sum % 0x1000 * radix + char::from(digit).to_digit(radix)?);
            digits.iter().try_fold(0, add)
        };
        // Anything else would be some other device's.
        match (number(b'A', 16)?, number(b'I', 10)?, number(b'D', 10)?) {
            (port @ 0x210..=0x280, irq @ (2..=5 | 7 | 9..=12 | 15), dma @ (0 | 1 | 3))
                if port % 16 == 0 =>
            {
                Some(Self {
                    port: port as u16,
                    // An AT passes line 2 on as line 9.
                    irq: if irq == 2 { 9 } else { irq as u8 },
                    dma: dma as u8,
                })
            }
            _ => None,
        }
    }

    /// Puts the card as it is after power-on, and returns whether it answered.
    pub fn reset(self) -> bool {
        // SAFETY: this only stops the card. A read takes a microsecond, and the signal needs three.
        unsafe {
            port::write(self.port + RESET, 1);
            (0..8).for_each(|_| _ = self.read(READ_STATUS));
            port::write(self.port + RESET, 0);
        }
        let start = timer::millis();
        while timer::millis().wrapping_sub(start) < 10 {
            if self.read(READ_STATUS) & FULL != 0 && self.read(READ) == READY {
                return true;
            }
        }
        false
    }

    pub fn set_rate(self, rate: u32) {
        let microseconds = (1_000_000 + rate / 2) / rate;
        self.send(&[SET_RATE, (256 - microseconds) as u8]);
    }

    /// Plays the levels that its DMA channel has ready, of which `last` is the last, and then interrupts.
    pub fn play(self, last: u16) {
        let [low, high] = last.to_le_bytes();
        self.send(&[PLAY, low, high]);
    }

    pub fn pause(self) {
        self.send(&[PAUSE]);
    }

    /// Lets it interrupt again.
    pub fn acknowledge(self) {
        self.read(READ_STATUS);
    }

    fn send(self, bytes: &[u8]) {
        for &byte in bytes {
            // A card that has stopped listening must not hang the program.
            _ = (0..2000).any(|_| self.read(WRITE) & FULL == 0);
            // SAFETY: no command of ours makes the card write to memory.
            unsafe { port::write(self.port + WRITE, byte) };
        }
    }

    fn read(self, register: u16) -> u8 {
        // SAFETY: the port is the card's.
        unsafe { port::read(self.port + register) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blaster_names_the_card_or_there_is_none() {
        let long = format!("PATH={}\0BLASTER=A220 I7 D1 H5 T6\0\0", "C:\\;".repeat(40));
        for (environment, card) in [
            (&*long, Some((0x220, 7, 1))),
            ("BLASTER= d3  i10 a240 \0\0", Some((0x240, 10, 3))),
            ("BLASTER=A220 I2 D0\0\0", Some((0x220, 9, 0))),
            ("XBLASTER=A220 I7 D1\0\0BLASTER=A220 I7 D1\0", None),
            ("BLASTER=A220 I7\0\0", None),
            ("BLASTER=A1F0 I7 D1\0\0", None),
            ("BLASTER=A220 I0 D1\0\0", None),
            ("BLASTER=A220 I7 D2\0\0", None),
        ] {
            let card = card.map(|(port, irq, dma)| Card { port, irq, dma });
            assert_eq!(Card::named_in(environment.bytes()), card, "{environment}");
        }
    }
}
