//! Text, in the 8 by 8 letters of the VGA's ROM, so that no font is in the EXE.

use core::fmt;

use super::{
    area::{Area, WIDTH},
    frame::Frame,
};
use crate::{
    assembly::asm,
    far::{self, Far},
};

/// The width and the height of a letter, in pixels.
pub const LETTER_SIZE: i32 = 8;
/// How far a line of text lies below the one before.
pub const LINE_HEIGHT: i32 = 10;

/// A byte for each row, with the leftmost pixel in the top bit.
type Glyph = [u8; LETTER_SIZE as usize];

static mut FONT: [Glyph; 256] = [[0; _]; _];
static mut FONT_READ: bool = false;

/// Four bits of a glyph as four pixels, with 0xFF for ink.
static MASKS: [u32; 16] = {
    let (mut masks, mut bits) = ([0; 16], 0);
    while bits < 16 {
        masks[bits as usize] =
            u32::from_le_bytes([bits >> 3, bits >> 2 & 1, bits >> 1 & 1, bits & 1]) * 0xFF;
        bits += 1;
    }
    masks
};

impl Frame {
    /// Writes ASCII, or bytes of code page 437, with the first letter's top left corner at a
    /// place. What lies behind the letters stays, and `\n` starts a new line.
    pub fn draw_text(&mut self, place: (i32, i32), text: impl AsRef<[u8]>, colour: u8) {
        Pen::new(self, place, colour).write(text.as_ref());
    }

    /// Like [`draw_text`](Self::draw_text), for `format_args!("Score {score}")`.
    pub fn print(&mut self, place: (i32, i32), text: fmt::Arguments, colour: u8) {
        let _ = fmt::write(&mut Pen::new(self, place, colour), text);
    }
}

struct Pen<'a> {
    frame: &'a mut Frame,
    place: (i32, i32),
    margin: i32,
    colour: u8,
}

impl<'a> Pen<'a> {
    fn new(frame: &'a mut Frame, place: (i32, i32), colour: u8) -> Self {
        Self {
            frame,
            place,
            margin: place.0,
            colour,
        }
    }

    fn write(&mut self, mut text: &[u8]) {
        while let Some(end) = text.iter().position(|&letter| letter == b'\n') {
            self.write_line(&text[..end]);
            self.place = (self.margin, self.place.1.saturating_add(LINE_HEIGHT));
            text = &text[end + 1..];
        }
        self.write_line(text);
    }

    fn write_line(&mut self, line: &[u8]) {
        let ((mut x, y), width) = (self.place, line.len() as i32 * LETTER_SIZE);
        self.place.0 = x.saturating_add(width);
        let Some(area) = Area::visible((x, y), (width, LETTER_SIZE)) else {
            return;
        };
        self.frame.drawn.mark(&area);
        let (font, origin) = (font(), self.frame.address(0));
        for &letter in line {
            let glyph = &font[usize::from(letter)];
            if (0..=WIDTH - LETTER_SIZE).contains(&x) && area.size().1 == LETTER_SIZE {
                let corner = Far(origin.0 + (y * WIDTH + x) as u32);
                // SAFETY: all of the letter lies within the frame.
                unsafe { stamp(corner, glyph, self.colour) };
            } else if (-LETTER_SIZE..WIDTH).contains(&x) {
                self.draw_clipped((x, y), glyph);
            }
            x += LETTER_SIZE;
        }
    }

    fn draw_clipped(&mut self, (x, y): (i32, i32), glyph: &Glyph) {
        for (row, bits) in (y..).zip(glyph) {
            for column in (0..LETTER_SIZE).filter(|column| bits << column & 0x80 != 0) {
                self.frame.set_pixel((x + column, row), self.colour);
            }
        }
    }
}

/// Draws a letter, four pixels at a time.
///
/// # Safety
/// All of it must lie within a frame that is the caller's to change.
#[inline(always)]
unsafe fn stamp(corner: Far, glyph: &Glyph, colour: u8) {
    // SAFETY: the caller vouches for the place, and every register is put back.
    unsafe {
        asm!(
            "pushad", "push es", "push ecx", "pop di", "pop es",
            "mov si, ax", "mov cx, 8", "xor eax, eax", "xor ebx, ebx",
            "2: lodsb", "mov bl, al", "shr bl, 4", "jz 3f",
            // Set every bit of the inked pixels, then clear those that the colour lacks.
            "mov ebp, [{masks} + 4 * ebx]", "or es:[di], ebp", "and ebp, edx", "xor es:[di], ebp",
            "3: and al, 15", "jz 4f",
            "mov ebp, [{masks} + 4 * eax]", "or es:[di + 4], ebp", "and ebp, edx", "xor es:[di + 4], ebp",
            "4: add di, {WIDTH}", "loop 2b",
            "pop es", "popad",
            masks = sym MASKS, WIDTH = const WIDTH,
            in("ax") glyph.as_ptr(), in("ecx") corner.0,
            in("edx") u32::from(!colour) * 0x0101_0101,
        );
    }
}

impl fmt::Write for Pen<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text.as_bytes());
        Ok(())
    }
}

/// The ROM's font, which is copied into our segment on first use.
fn font() -> &'static [Glyph; 256] {
    const HALF: u16 = 128 * size_of::<Glyph>() as u16;
    // SAFETY: the targets are the two halves of `FONT`, which is not lent before it is read.
    // DOS has one thread.
    unsafe {
        if !FONT_READ {
            let font = Far::near(&raw mut FONT);
            far::copy(find_in_rom(3), font, HALF);
            far::copy(find_in_rom(4), Far(font.0 + u32::from(HALF)), HALF);
            FONT_READ = true;
        }
        (&raw const FONT).as_ref_unchecked()
    }
}

/// Where the BIOS has a table of glyphs: 3 is the first 128 of 8 by 8, and 4 the rest.
fn find_in_rom(table: u8) -> Far {
    let (segment, offset);
    // SAFETY: the BIOS points ES:BP at the table, or leaves that at the start of our segment.
    // It changes only CX and DX besides.
    unsafe {
        asm!(
            "push es", "push bp", "xor bp, bp", "int 0x10", "mov ax, es", "mov bx, bp", "pop bp", "pop es",
            inout("ax") 0x1130u16 => segment, inout("bx") u16::from(table) << 8 => offset,
            out("cx") _, out("dx") _,
        );
    }
    Far::new(segment, offset)
}
