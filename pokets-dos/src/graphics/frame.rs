//! A screenful of pixels, and the fills and copies that all drawing rests on.

use super::{
    area::{self, Area, PIXELS, WIDTH},
    patches::{BANDS, Patches},
};
use crate::{assembly::asm, far::Far, far_buffer::FarBuffer};

/// A screenful of pixels. The top left one is `(0, 0)`, and what falls outside is left out.
#[derive(Debug)]
pub struct Frame {
    pixels: FarBuffer,
    /// What has been drawn on since a `Stage` or a `Scroller` last looked.
    pub(super) drawn: Patches,
}

impl Frame {
    /// A frame of colour 0, or `None` if DOS has no room for its 64,000 bytes.
    pub fn new() -> Option<Self> {
        Some(Self::over(FarBuffer::new(PIXELS)?, Patches::all()))
    }

    pub(super) fn over(pixels: FarBuffer, drawn: Patches) -> Self {
        Self { pixels, drawn }
    }

    /// Its bytes, row by row from the top.
    pub fn bytes(&mut self) -> &mut FarBuffer {
        self.drawn.fill();
        &mut self.pixels
    }

    /// The colour at a place, if that is inside.
    pub fn pixel(&self, place: (i32, i32)) -> Option<u8> {
        area::index(place).map(|index| self.pixels.get(index))
    }

    /// Colours one pixel.
    pub fn set_pixel(&mut self, place: (i32, i32), colour: u8) {
        if let Some(area) = Area::visible(place, (1, 1)) {
            self.drawn.mark(&area);
            self.pixels.set(area.start().into(), colour);
        }
    }

    /// Colours every pixel.
    pub fn clear(&mut self, colour: u8) {
        self.fill(&Area::ALL, colour);
    }

    /// Colours a rectangle, given its top left corner and its size.
    pub fn fill_rectangle(&mut self, corner: (i32, i32), size: (i32, i32), colour: u8) {
        if let Some(area) = Area::visible(corner, size) {
            self.fill(&area, colour);
        }
    }

    /// Puts a run of pixels in one row, from a place rightwards.
    pub fn draw_row(&mut self, place: (i32, i32), pixels: &[u8]) {
        if let Some(area) = Area::visible(place, (pixels.len() as i32, 1)) {
            self.drawn.mark(&area);
            let hidden = (area.corner().0 - place.0) as usize;
            let visible = &pixels[hidden..][..area.size().0 as usize];
            self.pixels.write(area.start().into(), visible);
        }
    }

    /// Copies every pixel of `source`.
    pub fn copy_from(&mut self, source: &Self) {
        self.drawn.fill();
        // SAFETY: both are whole frames.
        unsafe { copy_bytes(source.address(0), self.address(0), PIXELS) }
    }

    /// Copies the rectangle of `source` that has the corner `from` and this `size`, to the corner `to`.
    pub fn copy_rectangle(
        &mut self,
        to: (i32, i32),
        source: &Self,
        from: (i32, i32),
        size: (i32, i32),
    ) {
        // Where `place` lies when `origin` is moved to `target`.
        let moved = |place: (i32, i32), origin: (i32, i32), target: (i32, i32)| {
            let x = target.0.saturating_add(place.0 - origin.0);
            (x, target.1.saturating_add(place.1 - origin.1))
        };
        if let Some(inside) = Area::visible(from, size)
            && let to = moved(inside.corner(), from, to)
            && let Some(to_area) = Area::visible(to, inside.size())
            && let Some(start) = area::index(moved(to_area.corner(), to, inside.corner()))
        {
            self.drawn.mark(&to_area);
            let from = source.address(start as u16);
            let (to, (width, height)) = (self.address(to_area.start()), to_area.size());
            // SAFETY: the target is an `Area`, and the source a part of one.
            unsafe { copy_rows(from, to, width as usize, height as u8) }
        }
    }

    /// Copies `patches` of `source`, from the top down, without counting them as drawn.
    pub(super) fn copy_patches(&mut self, source: &Self, patches: &Patches) {
        // SAFETY: the segment of any frame has that many bands.
        unsafe { patches.copy::<BANDS>(source.segment(), self.segment()) }
    }

    /// Where the pixel with this index is.
    #[inline(always)]
    pub(super) fn address(&self, index: u16) -> Far {
        // Through `bytes`, a program could have swapped in a shorter buffer.
        assert!(self.pixels.len() >= PIXELS);
        Far(self.pixels.start().0 + u32::from(index))
    }

    pub(super) fn segment(&self) -> u16 {
        (self.address(0).0 >> 16) as u16
    }

    fn fill(&mut self, area: &Area, colour: u8) {
        self.drawn.mark(area);
        let (width, height) = area.size();
        // SAFETY: an `Area` lies within the frame and has rows. Every register is put back.
        unsafe {
            asm!(
                "pusha", "push es", "push ecx", "pop di", "pop es", "mov bp, {WIDTH}", "sub bp, bx",
                "mov dh, bl", "and dh, 3", "shr bx, 2",
                "2: mov cx, bx", "rep stosd", "mov cl, dh", "rep stosb",
                "add di, bp", "dec dl", "jnz 2b",
                "pop es", "popa",
                WIDTH = const WIDTH, in("eax") u32::from(colour) * 0x0101_0101,
                in("ecx") self.address(area.start()).0, in("bx") width, in("dx") height,
            );
        }
    }
}

/// Copies `len` bytes, four at a time.
///
/// # Safety
/// As for [`far::copy`](crate::far::copy).
pub unsafe fn copy_bytes(from: Far, to: Far, len: usize) {
    // SAFETY: the caller vouches for the memory.
    unsafe { copy_rows(from, to, len, 1) }
}

/// Copies `rows` runs of `width` bytes, which start a screen's row apart, four bytes at a time.
///
/// # Safety
/// There must be a row, and all must lie within frames, of which the target is the caller's to change.
#[inline(always)]
unsafe fn copy_rows(from: Far, to: Far, width: usize, rows: u8) {
    // SAFETY: the caller vouches for the memory, and every register is put back.
    unsafe {
        asm!(
            "pusha", "push ds", "push es",
            "push eax", "push ecx", "pop di", "pop es", "pop si", "pop ds",
            "mov bp, {WIDTH}", "sub bp, bx", "mov dh, bl", "and dh, 3", "shr bx, 2",
            "2: mov cx, bx", "rep movsd", "mov cl, dh", "rep movsb",
            "add si, bp", "add di, bp", "dec dl", "jnz 2b",
            "pop es", "pop ds", "popa",
            WIDTH = const WIDTH, in("eax") from.0, in("ecx") to.0, in("bx") width, in("dl") rows,
        );
    }
}
