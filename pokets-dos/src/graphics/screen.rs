//! The VGA itself: its memory, its palette and its retrace.

use core::ops::{Deref, DerefMut};

use super::{area::PIXELS, frame::Frame};
use crate::{clock, far_buffer::FarBuffer, interrupts, mouse, port, video};

const PALETTE_INDEX: u16 = 0x3C8;
const PALETTE_DATA: u16 = 0x3C9;
const STATUS: u16 = 0x3DA;
const IN_RETRACE: u8 = 0b1000;
/// The beam is between two rows or two pictures.
const BLANK: u8 = 0b0001;

const FRAMES_A_SECOND: u32 = 70;
/// A longer gap means that the program was busy, and the player must not pay for that.
const MOST_FRAMES: u32 = 4;

/// The screen in mode 13h, which is a [`Frame`] too. Dropping it brings back the text screen.
#[derive(Debug)]
pub struct Graphics {
    frame: Frame,
    /// When `wait_for_frame` last returned.
    last_frame: Option<u32>,
    _claim: video::Claim,
}

impl Graphics {
    /// Switches to a black screen with the BIOS's palette, or returns `None` without a VGA.
    pub fn open() -> Option<Self> {
        let screen = Self {
            frame: Frame::over(FarBuffer::video(PIXELS as u16)),
            last_frame: None,
            _claim: video::Claim::new(),
        };
        video::take_over_for_graphics().then_some(screen)
    }

    /// Sets the red, green and blue of a colour, each up to 255. The VGA keeps their top six bits.
    pub fn set_colour(&mut self, colour: u8, rgb: [u8; 3]) {
        // SAFETY: these ports only change the palette.
        unsafe {
            port::write(PALETTE_INDEX, colour);
            for level in rgb {
                port::write(PALETTE_DATA, level >> 2);
            }
        }
    }

    /// Sets the first colours, up to all 256.
    pub fn set_palette(&mut self, palette: &[[u8; 3]]) {
        for (colour, &rgb) in (0..=255).zip(palette) {
            self.set_colour(colour, rgb);
        }
    }

    /// Waits until the monitor is between two pictures, which happens 70 times a second.
    pub fn wait_for_retrace(&self) {
        // SAFETY: reading the status changes nothing that is in use.
        let status = || unsafe { port::read(STATUS) };
        while status() & IN_RETRACE != 0 {}
        while status() & (IN_RETRACE | BLANK) == BLANK {}
        // The retrace lasts 64 microseconds, and a handler can take longer. So none may
        // start once the beam has left the picture, which is 380 microseconds before.
        let retrace_follows = || loop {
            let status = status();
            if status & (IN_RETRACE | BLANK) != BLANK {
                break status & IN_RETRACE != 0;
            }
        };
        while !interrupts::without(retrace_follows) {}
    }

    /// Waits for the retrace, and returns how many frames have passed since the last call:
    /// 1 if the program keeps up, and never more than 4. A game that takes that many steps
    /// has the same speed on a slow machine.
    pub fn wait_for_frame(&mut self) -> u32 {
        self.wait_for_retrace();
        let now = clock::millis();
        let passed = now.wrapping_sub(self.last_frame.replace(now).unwrap_or(now));
        (passed.saturating_mul(FRAMES_A_SECOND) / 500)
            .div_ceil(2)
            .clamp(1, MOST_FRAMES)
    }

    /// Copies `frame` to the screen.
    pub fn show(&mut self, frame: &Frame) {
        mouse::out_of_the_way(|| self.copy_from(frame));
    }
}

impl Deref for Graphics {
    type Target = Frame;

    fn deref(&self) -> &Frame {
        &self.frame
    }
}

impl DerefMut for Graphics {
    fn deref_mut(&mut self) -> &mut Frame {
        &mut self.frame
    }
}
