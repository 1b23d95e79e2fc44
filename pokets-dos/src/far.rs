//! Memory outside our segment. A Rust pointer cannot reach it: an offset past
//! 0xFFFF faults on a real 386.

use crate::assembly::asm;

/// A segment and an offset, laid out as in the interrupt table.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Far(pub u32);

impl Far {
    pub const fn new(segment: u16, offset: u16) -> Self {
        Self((segment as u32) << 16 | offset as u32)
    }

    /// A variable of the BIOS.
    pub const fn bios(offset: u16) -> Self {
        Self::new(0, 0x400 + offset)
    }

    /// An address in our own segment.
    pub fn near<T>(pointer: *const T) -> Self {
        Self::new(own_segment(), pointer.expose_provenance() as u16)
    }

    /// The address as a device sees it.
    pub fn physical(self) -> u32 {
        (self.0 >> 16 << 4) + (self.0 & 0xFFFF)
    }
}

pub fn own_segment() -> u16 {
    let segment;
    // SAFETY: only reads a register.
    unsafe { asm!("mov {:x}, cs", out(reg) segment, options(pure, nomem, nostack)) };
    segment
}

/// The segment of the 256 bytes that DOS puts just below a program.
pub fn prefix_segment() -> u16 {
    own_segment() - 0x10
}

/// Room for the text of an 80x50 screen.
pub const ANNEX_LEN: u16 = 80 * 50 * 2;
/// The paragraphs of a program's prefix, segment and annex.
pub const PROGRAM_PARAGRAPHS: u16 = 0x10 + 0x1000 + ANNEX_LEN / 16;

/// [`ANNEX_LEN`] bytes just above our segment, unless DOS was too short of memory to give them.
pub fn annex() -> Option<Far> {
    let prefix = prefix_segment();
    // SAFETY: the prefix is ours. This word of it is the first segment that is not.
    let end = unsafe { peek(Far::new(prefix, 2)) };
    (end - prefix >= PROGRAM_PARAGRAPHS).then_some(Far::new(own_segment() + 0x1000, 0))
}

/// The word at `at`.
///
/// # Safety
/// Its offset must be below 0xFFFF.
pub unsafe fn peek(at: Far) -> u16 {
    let word;
    // SAFETY: the caller vouches for the address, and compiled code does not use FS.
    unsafe {
        asm!("push {:e}", "pop bx", "pop fs", "mov {:x}, fs:[bx]",
             in(reg) at.0, lateout(reg) word, out("bx") _, options(readonly));
    }
    word
}

/// A variable of the BIOS.
pub fn bios_word(offset: u8) -> u16 {
    // SAFETY: the BIOS's variables are plain memory.
    unsafe { peek(Far::bios(offset.into())) }
}

/// The handler of an interrupt.
pub fn vector(number: u8) -> Far {
    let at = u32::from(number) * 4;
    // SAFETY: the table is the first kilobyte of memory.
    unsafe { Far::new(peek(Far(at + 2)), peek(Far(at))) }
}

/// Fills `bytes` from `from`.
///
/// # Safety
/// As for the source of [`copy`].
pub unsafe fn read(from: Far, bytes: &mut [u8]) {
    // SAFETY: the caller vouches for the source, and the target is exactly `bytes`.
    unsafe { copy(from, Far::near(bytes.as_mut_ptr()), bytes.len() as u16) }
}

/// Copies `len` bytes.
///
/// # Safety
/// `from` must be memory, not a device's registers, and `to` memory that the caller may
/// write: video memory, or its own. Neither may run past offset 0xFFFF.
pub unsafe fn copy(from: Far, to: Far, len: u16) {
    // SAFETY: the caller vouches for both, and every register that is not an operand is put back.
    unsafe {
        asm!(
            "push ds", "push es", "pusha",
            "push {from:e}", "push {to:e}",
            "pop di", "pop es", "pop si", "pop ds",
            "shr cx, 1", "rep movsw", "adc cx, cx", "rep movsb",
            "popa", "pop es", "pop ds",
            from = in(reg) from.0, to = in(reg) to.0, in("cx") len,
        );
    }
}
