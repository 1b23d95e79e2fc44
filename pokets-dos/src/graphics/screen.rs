//! The VGA itself: its memory, its palette and its retrace.

use core::ops::{Deref, DerefMut};

use super::{area::PIXELS, frame::Frame, patches::Patches};
use crate::{
    clock,
    far::{self, Far},
    far_buffer::{FarBuffer, VIDEO_SEGMENT},
    interrupts, mouse, port, video,
};

/// Takes a register's number and then its value, once the status has been read.
const ATTRIBUTES: u16 = 0x3C0;
/// That of the pixels to skip at the left, with the bit that keeps the screen on.
const PANNING: u8 = 0x13 | 0x20;
/// Takes a register's number. The next port takes its value.
const CRTC: u16 = 0x3D4;
const START_HIGH: u8 = 0x0C;
const START_LOW: u8 = 0x0D;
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
        // SAFETY: it is video memory, which holds nothing of Rust's.
        let pixels = unsafe { FarBuffer::borrowed(Far::new(VIDEO_SEGMENT, 0), PIXELS as u16) };
        let screen = Self {
            frame: Frame::over(pixels, Patches::all()),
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
        wait_for_picture();
        at_retrace(|| {});
    }

    /// Waits for the retrace, and returns how many frames have passed since the last call:
    /// 1 if the program keeps up, and never more than 4. A game that takes that many steps
    /// has the same speed on a slow machine.
    pub fn wait_for_frame(&mut self) -> u32 {
        self.wait_for_retrace();
        self.count_frames()
    }

    /// Like `wait_for_frame`, and the next picture starts this many bytes into video memory.
    pub(super) fn wait_to_show_from(&mut self, start: u16) -> u32 {
        // The card takes a new start, in fours of pixels, as a retrace begins. So it is given one
        // while the beam is in the picture, and the rest, which acts at once, in that very retrace.
        let [low, high] = (start / 4).to_le_bytes();
        let set_start = || {
            let in_picture = status() & BLANK == 0;
            if in_picture {
                for (register, value) in [(START_HIGH, high), (START_LOW, low)] {
                    // SAFETY: these registers only choose what is shown.
                    unsafe {
                        port::write(CRTC, register);
                        port::write(CRTC + 1, value);
                    }
                }
            }
            in_picture
        };
        while !interrupts::without(set_start) {}
        // SAFETY: as above, and the status has just been read.
        at_retrace(|| unsafe {
            port::write(ATTRIBUTES, PANNING);
            port::write(ATTRIBUTES, start as u8 % 4 * 2);
        });
        self.count_frames()
    }

    fn count_frames(&mut self) -> u32 {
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

/// Whether the picture can start at any byte. Bochs misreads the start in this mode, and no
/// register shows that, so it is known by the name in its ROM.
pub fn can_start_anywhere() -> bool {
    let mut rom = [0; 256];
    // SAFETY: a VGA has its ROM there.
    unsafe { far::read(Far::new(0xC000, 0), &mut rom) };
    !rom.windows(5).any(|word| word == b"Bochs")
}

fn status() -> u8 {
    // SAFETY: reading the status changes nothing that is in use.
    unsafe { port::read(STATUS) }
}

/// Waits until the beam is past any retrace that has begun.
fn wait_for_picture() {
    while status() & IN_RETRACE != 0 {}
    while status() & (IN_RETRACE | BLANK) == BLANK {}
}

/// Waits for the next retrace, and calls `work` in it.
fn at_retrace(work: impl Fn()) {
    // The retrace lasts 64 microseconds, and a handler can take longer. So none may
    // start once the beam has left the picture, which is 380 microseconds before.
    let retrace_follows = || loop {
        let status = status();
        if status & IN_RETRACE != 0 {
            work();
            break true;
        } else if status & BLANK == 0 {
            break false;
        }
    };
    while !interrupts::without(retrace_follows) {}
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
