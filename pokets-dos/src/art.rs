//! Sprites, maps and samples, which live outside the program's segment.
//!
//! Their statics are in the section `.art`, which `link.ld` gives addresses of its own. `cargo pokets`
//! appends it to the EXE, and `art.s` reads it into memory. No pointer to it may be followed.

use crate::{
    assembly::asm,
    far::{self, Far},
};

/// The paragraphs from the start of our segment to the art, which follows the annex.
const START: u16 = far::PROGRAM_PARAGRAPHS - 0x10;

#[cfg(target_os = "none")]
core::arch::global_asm!(
    include_str!("art.s"),
    program = const far::PROGRAM_PARAGRAPHS,
    start = const START,
);

/// Makes an [`Art`] of a reference to an array of bytes.
#[doc(hidden)]
#[macro_export]
macro_rules! art {
    ($bytes:expr) => {{
        #[cfg_attr(target_os = "none", unsafe(link_section = ".art"))]
        static ART_BYTES: [u8; $bytes.len()] = *$bytes;
        // SAFETY: it is in that section.
        unsafe { $crate::Art::new(&ART_BYTES) }
    }};
}

/// Some bytes of the art.
#[derive(Clone, Copy, Debug)]
pub struct Art {
    start: Address,
    len: usize,
}

/// Where the linker put a byte of the art.
#[derive(Clone, Copy, Debug)]
pub struct Address(*const u8);

// SAFETY: the art is static, and never written.
unsafe impl Send for Address {}
// SAFETY: as above.
unsafe impl Sync for Address {}

impl Art {
    /// # Safety
    /// `bytes` must be a static in the section `.art`.
    pub const unsafe fn new(bytes: &'static [u8]) -> Self {
        Self {
            start: Address(bytes.as_ptr()),
            len: bytes.len(),
        }
    }

    pub(crate) const fn len(&self) -> usize {
        self.len
    }

    pub(crate) const fn start(&self) -> Address {
        self.start
    }

    /// The word at this many words from the start. This works on any target, so that a game's
    /// rules can be tested there.
    pub(crate) fn word(&self, index: usize) -> u16 {
        assert!(index < self.len / 2);
        // SAFETY: both bytes are ours, and `far` gives an offset below 16.
        unsafe {
            match cfg!(target_os = "none") {
                true => far::peek(self.start.far(2 * index)),
                false => u16::from_le_bytes(self.start.0.add(2 * index).cast::<[u8; 2]>().read()),
            }
        }
    }
}

impl Address {
    pub(crate) fn plus(self, offset: usize) -> Self {
        Self(self.0.wrapping_add(offset))
    }

    /// Where the byte `offset` further on is in memory. The far address has an offset below 16.
    #[inline(always)]
    pub(crate) fn far(self, offset: usize) -> Far {
        let address = self.0.expose_provenance() + offset;
        // The cast drops the high bit by which `link.ld` sets these addresses apart.
        Far::new(segment() + (address >> 4) as u16, address as u16 & 15)
    }
}

#[inline(always)]
fn segment() -> u16 {
    let segment: u16;
    // SAFETY: only reads a register. The relocation changes no byte, but makes the linker keep `art.s`.
    unsafe {
        asm!(".reloc ., R_386_NONE, __load_art", "mov {:x}, cs", out(reg) segment,
             options(pure, nomem, nostack));
    }
    segment + START
}
