//! Which parts of a frame have been drawn on, so that only those need copying.

use super::area::{Area, HEIGHT, PIXELS, WIDTH};
use crate::assembly::asm;

const PATCH_WIDTH: usize = 16;
const PATCH_HEIGHT: usize = 8;

/// The bands of patches in a frame.
pub const BANDS: usize = HEIGHT as usize / PATCH_HEIGHT;
/// A segment has room for half a band more, into which a frame that scrolls may move.
pub const SEGMENT_BANDS: usize = BANDS + 1;
/// The bytes in those.
pub const SEGMENT_BYTES: usize = PIXELS + PATCH_HEIGHT / 2 * WIDTH as usize;

const ACROSS: usize = WIDTH as usize / PATCH_WIDTH;
const WHOLE_BAND: u32 = (1 << ACROSS) - 1;

/// A set of the patches of a segment: a word for each band, with bit 0 at the left.
#[derive(Clone, Debug)]
pub struct Patches {
    /// Where the frame's corner is in its segment.
    corner: (usize, usize),
    bands: [u32; SEGMENT_BANDS],
}

impl Patches {
    pub const NONE: Self = Self {
        corner: (0, 0),
        bands: [0; _],
    };

    pub const fn all() -> Self {
        Self {
            corner: (0, 0),
            bands: [WHOLE_BAND; _],
        }
    }

    /// Says that the frame now starts this many bytes into its segment.
    pub fn set_origin(&mut self, origin: usize) {
        self.corner = (origin % WIDTH as usize, origin / WIDTH as usize);
    }

    /// Adds the patches that `area` touches.
    #[inline(always)]
    pub fn mark(&mut self, area: &Area) {
        let ((left, top), (right, bottom)) = (area.corner(), area.far_corner());
        let column = |x| (x as usize + self.corner.0) / PATCH_WIDTH;
        let (first, last) = (column(left), column(right));
        let (top, bottom) = (
            top as usize + self.corner.1,
            bottom as usize + self.corner.1,
        );
        if last < ACROSS {
            return self.mark_rows(top, bottom, (2 << last) - (1 << first));
        }
        self.mark_wrapped((first, last), top, bottom);
    }

    /// What lies past the right edge is at the left of the next row.
    #[inline(never)]
    fn mark_wrapped(&mut self, (first, last): (usize, usize), top: usize, bottom: usize) {
        let (here, wrapped) = match first.checked_sub(ACROSS) {
            None => (WHOLE_BAND >> first << first, 0),
            Some(wrapped) => (0, wrapped),
        };
        self.mark_rows(top, bottom, here);
        self.mark_rows(top + 1, bottom + 1, (2 << (last - ACROSS)) - (1 << wrapped));
    }

    #[inline(always)]
    fn mark_rows(&mut self, top: usize, bottom: usize, patches: u32) {
        let mut band = top / PATCH_HEIGHT;
        loop {
            self.bands[band] |= patches;
            if band >= bottom / PATCH_HEIGHT {
                break;
            }
            band += 1;
        }
    }

    /// Adds the patches of `other`.
    pub fn add(&mut self, other: &Self) {
        for band in 0..SEGMENT_BANDS {
            self.bands[band] |= other.bands[band];
        }
    }

    pub fn fill(&mut self) {
        self.bands = [WHOLE_BAND; _];
    }

    pub fn clear(&mut self) {
        self.bands = [0; _];
    }

    /// Copies the patches of the first `N` bands from one segment to another, from the top down,
    /// and each run of neighbours in one go.
    ///
    /// # Safety
    /// Both segments must hold those bands, and the target must be the caller's to change.
    pub unsafe fn copy<const N: usize>(&self, from: u16, to: u16) {
        macro_rules! rows {
            ($($row:literal)*) => {
                concat!($("lea si, [edx + ", $row, " * {WIDTH}]; mov di, si; mov cx, bx; rep movsd;"),*)
            };
        }
        // SAFETY: the caller vouches for the memory, and every register is put back.
        unsafe {
            asm!(
                // BP reads the bands, through SS. EAX is the patches left in one, and EDX its start.
                "pushad", "push ds", "push es", "mov ds, ax", "mov es, cx", "mov bp, bx", "xor edx, edx",
                "2: mov eax, [bp]", "test eax, eax", "jz 5f",
                // Adding its lowest bit carries through a run, to the bit just past it.
                "3: bsf ecx, eax", "mov ebx, eax", "neg ebx", "and ebx, eax", "add ebx, eax", "and eax, ebx",
                "bsf ebx, ebx", "sub bx, cx", "shl bx, 2", "shl cx, 4", "push dx", "add dx, cx",
                rows!(0 1 2 3), "cmp dx, {PIXELS}", "jae 4f", rows!(4 5 6 7),
                "4: pop dx", "test eax, eax", "jnz 3b",
                "5: add bp, 4", "add edx, {BAND}", "cmp edx, {N} * {BAND}", "jb 2b",
                "pop es", "pop ds", "popad",
                WIDTH = const WIDTH, PIXELS = const PIXELS, N = const N,
                BAND = const PATCH_HEIGHT * WIDTH as usize,
                in("ax") from, in("cx") to, in("bx") self.bands.as_ptr(),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_marked_is_covered_and_no_other_patch() {
        assert_eq!(Patches::all().bands, [0xF_FFFF; 26]);
        let areas = [
            ((15, 7), (2, 2)),
            ((48, 0), (16, 8)),
            ((319, 199), (9, 9)),
            ((290, 6), (30, 2)),
            ((0, 0), (320, 200)),
        ];
        for origin in [0, 1, 15, 319, 320, 977, SEGMENT_BYTES - PIXELS] {
            for (corner, size) in areas {
                let area = Area::visible(corner, size).unwrap();
                let (mut patches, mut expected) = (Patches::NONE, [0; SEGMENT_BANDS]);
                patches.set_origin(origin);
                patches.mark(&area);
                for y in 0..area.size().1 as usize {
                    for x in 0..area.size().0 as usize {
                        let byte = origin + usize::from(area.start()) + y * 320 + x;
                        expected[byte / 2560] |= 1 << (byte % 320 / 16);
                    }
                }
                assert_eq!(patches.bands, expected, "{origin} {area:?}");
            }
        }
    }
}
