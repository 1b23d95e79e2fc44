//! Bytes outside the program's segment.

use core::ops::Range;

use crate::{
    assembly::asm,
    far::{self, Far},
};

const VIDEO_SEGMENT: u16 = 0xA000;

/// Up to 65,535 bytes from the rest of DOS's 640 KB. No reference can point there, so bytes
/// are copied in and out. Like a slice, it panics at an index that is out of range.
///
/// ```no_run
/// let mut level = pokets_dos::FarBuffer::new(64_000).expect("enough memory");
/// level.write(63_990, b"far");
/// assert_eq!(level.get(63_991), b'a');
/// ```
#[derive(Debug)]
pub struct FarBuffer {
    segment: u16,
    len: u16,
}

impl FarBuffer {
    /// `len` zeros, or `None` if that is too long or DOS has no room. Dropping it frees the memory.
    pub fn new(len: usize) -> Option<Self> {
        let len = u16::try_from(len).ok()?;
        let (segment, failed): (u16, u8);
        // SAFETY: DOS gave the program all memory. Function 4Ah hands back what lies past our
        // annex, and 48h takes a new block. ES is put back.
        unsafe {
            asm!(
                "push es", "mov es, {prefix:x}", "push bx", "mov bx, {keep}",
                "mov ah, 0x4A", "int 0x21", "pop bx", "pop es",
                "mov ah, 0x48", "int 0x21", "setc cl",
                prefix = in(reg) far::prefix_segment(), keep = const far::PROGRAM_PARAGRAPHS,
                inout("bx") len / 16 + 1 => _, out("ax") segment, out("cl") failed,
            );
        }
        if failed != 0 {
            return None;
        }
        let mut buffer = Self { segment, len };
        buffer.fill(0..len.into(), 0);
        Some(buffer)
    }

    /// The memory of the graphics modes.
    pub(crate) const fn video(len: u16) -> Self {
        Self {
            segment: VIDEO_SEGMENT,
            len,
        }
    }

    pub(crate) fn segment(&self) -> u16 {
        self.segment
    }

    /// How many bytes it holds.
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The byte at `index`.
    pub fn get(&self, index: usize) -> u8 {
        let byte;
        self.check(index, 1);
        // SAFETY: the index is in range, and compiled code does not use FS.
        unsafe {
            asm!("mov fs, {:x}", "mov {}, fs:[bx]", in(reg) self.segment, lateout(reg_byte) byte,
                 in("bx") index, options(readonly, nostack));
        }
        byte
    }

    /// Sets the byte at `index`.
    pub fn set(&mut self, index: usize, byte: u8) {
        self.check(index, 1);
        // SAFETY: as in `get`.
        unsafe {
            asm!("mov fs, {:x}", "mov fs:[bx], {}", in(reg) self.segment, in(reg_byte) byte,
                 in("bx") index, options(nostack));
        }
    }

    /// Fills `bytes` from `start` on.
    pub fn read(&self, start: usize, bytes: &mut [u8]) {
        // SAFETY: the source is in range.
        unsafe { far::read(self.check(start, bytes.len()), bytes) }
    }

    /// Puts `bytes` at `start`.
    pub fn write(&mut self, start: usize, bytes: &[u8]) {
        let to = self.check(start, bytes.len());
        // SAFETY: the target is in range.
        unsafe { far::copy(Far::near(bytes.as_ptr()), to, bytes.len() as u16) }
    }

    /// Puts the bytes in `range` of `source` at `start`.
    pub fn copy_from(&mut self, start: usize, source: &Self, range: Range<usize>) {
        let len = range.end.wrapping_sub(range.start);
        let (from, to) = (source.check(range.start, len), self.check(start, len));
        // SAFETY: both ends are in range.
        unsafe { far::copy(from, to, len as u16) }
    }

    /// Sets every byte in `range`.
    pub fn fill(&mut self, range: Range<usize>, byte: u8) {
        let len = range.end.wrapping_sub(range.start);
        self.check(range.start, len);
        // SAFETY: the target is in range, and ES is put back.
        unsafe {
            asm!(
                "push es", "mov es, {:x}", "mov ah, al",
                "shr cx, 1", "rep stosw", "adc cx, cx", "rep stosb", "pop es",
                in(reg) self.segment, inout("ax") u16::from(byte) => _,
                inout("di") range.start => _, inout("cx") len => _,
            );
        }
    }

    /// The address of `len` bytes at `start`, which must all be ours.
    fn check(&self, start: usize, len: usize) -> Far {
        assert!(start <= self.len() && len <= self.len() - start);
        Far::new(self.segment, start as u16)
    }
}

impl Drop for FarBuffer {
    fn drop(&mut self) {
        if self.segment != VIDEO_SEGMENT {
            // SAFETY: function 49h frees the block that `new` took. ES is put back.
            unsafe {
                asm!("push es", "mov es, ax", "mov ah, 0x49", "int 0x21", "pop es",
                     inout("ax") self.segment => _);
            }
        }
    }
}
