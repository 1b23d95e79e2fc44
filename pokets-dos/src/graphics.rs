//! Mode 13h of the VGA: 320 by 200 pixels, each one of 256 colours.
//!
//! Draw straight on the [`Graphics`] screen, or on a [`Frame`] that is shown when it is whole:
//!
//! ```no_run
//! use pokets_dos::graphics::{Frame, Graphics};
//!
//! let mut frame = Frame::new().expect("64,000 bytes of memory");
//! let mut screen = Graphics::open().expect("a VGA");
//! screen.set_colour(1, [255, 128, 0]);
//! frame.fill_rectangle((10, 10), (100, 50), 1);
//! screen.wait_for_retrace();
//! screen.show(&frame);
//! pokets_dos::keyboard::wait();
//! ```

use core::ops::{Deref, DerefMut, Range};

use crate::{FarBuffer, mouse, port, video};

/// The pixels in a row.
pub const WIDTH: i32 = 320;
/// The rows.
pub const HEIGHT: i32 = 200;

const PIXELS: usize = (WIDTH * HEIGHT) as usize;

const PALETTE_INDEX: u16 = 0x3C8;
const PALETTE_DATA: u16 = 0x3C9;
const STATUS: u16 = 0x3DA;
const IN_RETRACE: u8 = 0b1000;

/// A screenful of pixels. The top left one is `(0, 0)`, and what falls outside is left out.
#[derive(Debug)]
pub struct Frame(FarBuffer);

impl Frame {
    /// A frame of colour 0, or `None` if DOS has no room for its 64,000 bytes.
    pub fn new() -> Option<Self> {
        FarBuffer::new(PIXELS).map(Self)
    }

    /// Its bytes, row by row from the top.
    pub fn bytes(&mut self) -> &mut FarBuffer {
        &mut self.0
    }

    /// The colour at a place, if that is inside.
    pub fn pixel(&self, place: (i32, i32)) -> Option<u8> {
        index(place).map(|index| self.0.get(index))
    }

    /// Colours one pixel.
    pub fn set_pixel(&mut self, place: (i32, i32), colour: u8) {
        if let Some(index) = index(place) {
            self.0.set(index, colour);
        }
    }

    /// Colours every pixel.
    pub fn clear(&mut self, colour: u8) {
        self.0.fill(0..PIXELS, colour);
    }

    /// Colours a rectangle, given its top left corner and its size.
    pub fn fill_rectangle(&mut self, (x, y): (i32, i32), (width, height): (i32, i32), colour: u8) {
        let columns = clip(x, width, WIDTH);
        for row in clip(y, height, HEIGHT) {
            let start = row * WIDTH as usize;
            self.0
                .fill(start + columns.start..start + columns.end, colour);
        }
    }

    /// Puts a run of pixels in one row, from a place rightwards.
    pub fn draw_row(&mut self, (x, y): (i32, i32), pixels: &[u8]) {
        let columns = clip(x, pixels.len() as i32, WIDTH);
        if !columns.is_empty()
            && let Some(start) = index((columns.start as i32, y))
        {
            let hidden = (columns.start as i32 - x) as usize;
            self.0.write(start, &pixels[hidden..][..columns.len()]);
        }
    }
}

fn index((x, y): (i32, i32)) -> Option<usize> {
    ((0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y)).then(|| (y * WIDTH + x) as usize)
}

/// The part of `len` pixels from `start` that lies in `0..limit`.
fn clip(start: i32, len: i32, limit: i32) -> Range<usize> {
    let end = start.saturating_add(len.max(0));
    start.clamp(0, limit) as usize..end.clamp(0, limit) as usize
}

/// The screen in mode 13h, which is a [`Frame`] too. Dropping it brings back the text screen.
#[derive(Debug)]
pub struct Graphics(Frame);

impl Graphics {
    /// Switches to a black screen with the BIOS's palette, or returns `None` without a VGA.
    pub fn open() -> Option<Self> {
        let screen = Self(Frame(FarBuffer::video(PIXELS as u16)));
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
        for wanted in [0, IN_RETRACE] {
            // SAFETY: reading the status changes nothing that is in use.
            while unsafe { port::read(STATUS) } & IN_RETRACE != wanted {}
        }
    }

    /// Copies `frame` to the screen.
    pub fn show(&mut self, frame: &Frame) {
        mouse::out_of_the_way(|| self.bytes().copy_from(0, &frame.0, 0..PIXELS));
    }
}

impl Deref for Graphics {
    type Target = Frame;

    fn deref(&self) -> &Frame {
        &self.0
    }
}

impl DerefMut for Graphics {
    fn deref_mut(&mut self) -> &mut Frame {
        &mut self.0
    }
}

impl Drop for Graphics {
    fn drop(&mut self) {
        video::restore();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_keeps_what_is_inside() {
        assert_eq!(clip(10, 5, WIDTH), 10..15);
        assert_eq!(clip(-3, 5, WIDTH), 0..2);
        assert_eq!(clip(318, i32::MAX, WIDTH), 318..320);
        assert_eq!(clip(10, -5, WIDTH), 10..10);
        assert_eq!(clip(i32::MIN, 5, WIDTH), 0..0);
        assert_eq!(index((319, 199)), Some(63_999));
        assert_eq!([(320, 0), (0, 200), (-1, 1)].map(index), [None; 3]);
    }
}
