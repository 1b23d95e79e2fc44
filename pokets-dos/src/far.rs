//! Memory outside our segment. A Rust pointer cannot reach it: an offset past
//! 0xFFFF faults on a real 386.

use core::arch::asm;

/// A segment and an offset, laid out as in the interrupt table.
#[derive(Clone, Copy)]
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
}

pub fn own_segment() -> u16 {
    let segment;
    // SAFETY: only reads a register.
    unsafe { asm!("mov {:x}, cs", out(reg) segment, options(pure, nomem, nostack)) };
    segment
}

/// The word at `at`.
pub fn peek(at: Far) -> u16 {
    let word;
    // SAFETY: real-mode memory is all readable, and compiled code does not use FS.
    unsafe {
        asm!("push {:e}", "pop bx", "pop fs", "mov {:x}, fs:[bx]",
             in(reg) at.0, lateout(reg) word, out("bx") _, options(readonly));
    }
    word
}

/// Fills `bytes` from `from`.
pub fn read(from: Far, bytes: &mut [u8]) {
    // SAFETY: the target is exactly `bytes`.
    unsafe { copy(from, Far::near(bytes.as_mut_ptr()), bytes.len() as u16) }
}

/// Copies `len` bytes.
///
/// # Safety
/// `to` must be memory that the caller may write: video memory, or its own.
pub unsafe fn copy(from: Far, to: Far, len: u16) {
    // SAFETY: the caller vouches for `to`, and every register that is not an operand is put back.
    unsafe {
        asm!(
            "push ds", "push es", "pusha",
            "push {from:e}", "push {to:e}",
            "pop di", "pop es", "pop si", "pop ds",
            "rep movsb",
            "popa", "pop es", "pop ds",
            from = in(reg) from.0, to = in(reg) to.0, in("cx") len,
        );
    }
}
