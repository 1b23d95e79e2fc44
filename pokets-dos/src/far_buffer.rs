//! Bytes outside the program's segment.

use core::ops::Range;

use crate::{
    assembly::asm,
    far::{self, Far},
};

pub const VIDEO_SEGMENT: u16 = 0xA000;

/// Memory from DOS, which gets it back when this is dropped.
#[derive(Debug)]
pub struct Block(u16);

impl Block {
    pub fn new(paragraphs: u16) -> Option<Self> {
        let (segment, failed): (u16, u8);
        // SAFETY: DOS gave the program all memory. Function 4Ah hands back what lies past our
        // annex and art, and 48h takes a new block. ES is put back.
        unsafe {
            asm!(
                "push es", "mov es, {prefix:x}", "push bx", "mov bx, offset __art_paragraphs + {keep}",
                "mov ah, 0x4A", "int 0x21", "pop bx", "pop es",
                "mov ah, 0x48", "int 0x21", "setc cl",
                prefix = in(reg) far::prefix_segment(), keep = const far::PROGRAM_PARAGRAPHS,
                inout("bx") paragraphs => _, out("ax") segment, out("cl") failed,
            );
        }
        (failed == 0).then(|| Self(segment))
    }

    pub fn segment(&self) -> u16 {
        self.0
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: function 49h frees the block that `new` took. ES is put back.
        unsafe {
            asm!("push es", "mov es, ax", "mov ah, 0x49", "int 0x21", "pop es", inout("ax") self.0 => _);
        }
    }
}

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
    start: Far,
    len: u16,
    _block: Option<Block>,
}

impl FarBuffer {
    /// `len` zeros, or `None` if that is too long or DOS has no room. Dropping it frees the memory.
    pub fn new(len: usize) -> Option<Self> {
        let len = u16::try_from(len).ok()?;
        let block = Block::new(len / 16 + 1)?;
        let mut buffer = Self {
            start: Far::new(block.segment(), 0),
            len,
            _block: Some(block),
        };
        buffer.fill(0..len.into(), 0);
        Some(buffer)
    }

    /// # Safety
    /// The bytes must end within their segment, and be the caller's to change while this lives.
    pub(crate) const unsafe fn borrowed(start: Far, len: u16) -> Self {
        let _block = None;
        Self { start, len, _block }
    }

    pub(crate) fn start(&self) -> Far {
        self.start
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
        let at = self.check(index, 1);
        let byte;
        // SAFETY: the index is in range, and compiled code does not use FS.
        unsafe {
            asm!("mov fs, {:x}", "mov {}, fs:[bx]", in(reg) at.0 >> 16, lateout(reg_byte) byte,
                 in("bx") at.0, options(readonly, nostack));
        }
        byte
    }

    /// Sets the byte at `index`.
    pub fn set(&mut self, index: usize, byte: u8) {
        let at = self.check(index, 1);
        // SAFETY: as in `get`.
        unsafe {
            asm!("mov fs, {:x}", "mov fs:[bx], {}", in(reg) at.0 >> 16, in(reg_byte) byte,
                 in("bx") at.0, options(nostack));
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
        let at = self.check(range.start, len);
        // SAFETY: the target is in range, and ES is put back.
        unsafe {
            asm!(
                "push es", "mov es, {:x}", "mov ah, al",
                "shr cx, 1", "rep stosw", "adc cx, cx", "rep stosb", "pop es",
                in(reg) at.0 >> 16, inout("ax") u16::from(byte) => _,
                inout("di") at.0 => _, inout("cx") len => _,
            );
        }
    }

    /// The address of `len` bytes at `start`, which must all be ours.
    fn check(&self, start: usize, len: usize) -> Far {
        assert!(start <= self.len() && len <= self.len() - start);
        Far(self.start.0 + start as u32)
    }
}
