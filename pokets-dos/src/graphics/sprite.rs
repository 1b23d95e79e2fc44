//! Pictures with holes in them, kept as runs of solid pixels so that drawing tests none.

use core::mem::offset_of;

use super::{
    area::{Area, WIDTH},
    frame::Frame,
    runs::Runs,
};
use crate::{
    art::{Address, Art},
    assembly::asm,
};

/// Makes a [`Sprite`](crate::graphics::Sprite) at compile time, from its width and its colours,
/// row by row. Colour 0 is transparent. `cargo pokets` writes these from PNG files.
///
/// ```
/// use pokets_dos::graphics::Sprite;
///
/// static RING: Sprite = pokets_dos::sprite!(3, &[4, 4, 4, 4, 0, 4, 4, 4, 4]);
/// assert_eq!(RING.size(), (3, 3));
/// ```
#[macro_export]
macro_rules! sprite {
    ($width:expr, $pixels:expr $(,)?) => {{
        const SPRITE_SOURCE: (usize, &[u8]) = ($width, $pixels);
        #[allow(long_running_const_eval)]
        #[cfg_attr(target_os = "none", unsafe(link_section = ".art"))]
        static RUNS: $crate::graphics::Runs<
            { $crate::graphics::Runs::len(SPRITE_SOURCE.0, SPRITE_SOURCE.1) },
        > = $crate::graphics::Runs::new(SPRITE_SOURCE.0, SPRITE_SOURCE.1);
        // SAFETY: they are in that section, and made of pixels of this size.
        unsafe {
            let (width, pixels) = SPRITE_SOURCE;
            $crate::graphics::Sprite::new(&RUNS, width, pixels.len() / width)
        }
    }};
}

/// A picture of up to 320 by 200 pixels, some of them transparent. [`sprite!`] makes one.
/// Its pixels lie outside the program's 64 KiB, so copying it copies none.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// Whole runs, each within the size. Drawing relies on that.
    runs: Address,
    width: u16,
    height: u8,
    flips: u8,
}

const LEFT_TO_RIGHT: u8 = 1;
const UPSIDE_DOWN: u8 = 2;

impl Sprite {
    /// # Safety
    /// `runs` must be a static in the section `.art`, and made of pixels of this size.
    #[doc(hidden)]
    pub const unsafe fn new<const N: usize>(
        runs: &'static Runs<N>,
        width: usize,
        height: usize,
    ) -> Self {
        Self {
            // SAFETY: the caller vouches for the section.
            runs: unsafe { Art::new(&runs.0) }.start(),
            width: width as u16,
            height: height as u8,
            flips: 0,
        }
    }

    /// Its width and height.
    pub const fn size(&self) -> (i32, i32) {
        (self.width as i32, self.height as i32)
    }

    /// The same picture, facing the other way.
    #[must_use]
    pub const fn flipped(mut self) -> Self {
        self.flips ^= LEFT_TO_RIGHT;
        self
    }

    /// The same picture, with its top at the bottom.
    #[must_use]
    pub const fn upside_down(mut self) -> Self {
        self.flips ^= UPSIDE_DOWN;
        self
    }
}

/// Assembly that goes through the parts at DS:SI, with `$runs` for each. That starts with
/// SI at the part's first run and AX at its end, and must leave SI there.
macro_rules! for_each_part {
    ($($runs:literal),+ $(,)?) => {
        concat!(
            "8: lodsw; test ax, ax; jz 9f; add ax, si;",
            $($runs, ";",)+
            "cmp word ptr [si], 0; je 9f;",
            "mov ax, si; shr ax, 4; mov di, ds; add ax, di; mov ds, ax; and si, 15; jmp 8b; 9:",
        )
    };
}

/// Which of a sprite's pixels can be seen, in its own rows and columns, and where they go.
#[repr(C)]
struct Window {
    left: u16,
    right: u16,
    top: u16,
    bottom: u16,
    /// The offset in the frame of the sprite's first pixel, which may have wrapped around.
    first: u16,
    /// From a row to the next.
    step: i16,
    flipped: bool,
    /// For the assembly's own use.
    part_end: u16,
}

impl Frame {
    /// Draws `sprite` with its top left corner at a place.
    pub fn draw_sprite(&mut self, place: (i32, i32), sprite: &Sprite) {
        let (0, Some(area)) = (
            sprite.flips,
            Area::whole(place, (sprite.width, sprite.height)),
        ) else {
            // On a long map, most sprites are far to the left or right.
            if -WIDTH < place.0 && place.0 < WIDTH {
                self.draw_clipped_or_flipped(place, sprite);
            }
            return;
        };
        self.drawn.mark(&area);
        // SAFETY: every run lies within the sprite, and all of that within the frame.
        // Every register is put back.
        unsafe {
            asm!(
                "pusha", "push ds", "push es",
                "push eax", "push ecx", "pop bx", "pop es", "pop si", "pop ds", "xor cx, cx",
                for_each_part!(
                    "2: mov di, [si]; add di, bx; mov cl, [si + 2]; add si, 3",
                    "shr cx, 1; rep movsw; adc cx, cx; rep movsb",
                    "cmp si, ax; jb 2b",
                ),
                "pop es", "pop ds", "popa",
                in("eax") sprite.runs.far(0).0, in("ecx") self.address(area.start()).0,
            );
        }
    }

    #[inline(never)]
    fn draw_clipped_or_flipped(&mut self, (mut x, mut y): (i32, i32), sprite: &Sprite) {
        let Some(area) = Area::visible((x, y), sprite.size()) else {
            return;
        };
        self.drawn.mark(&area);
        let ((left, top), (width, height)) = (area.corner(), area.size());
        let (mut left, mut top, mut step) = (left - x, top - y, WIDTH);
        let flipped = sprite.flips & LEFT_TO_RIGHT != 0;
        if flipped {
            (x, left) = (x + sprite.size().0 - 1, sprite.size().0 - left - width);
        }
        if sprite.flips & UPSIDE_DOWN != 0 {
            (y, top, step) = (
                y + sprite.size().1 - 1,
                sprite.size().1 - top - height,
                -step,
            );
        }
        let corner = self.address(0);
        let mut window = Window {
            left: left as u16,
            right: (left + width) as u16,
            top: top as u16,
            bottom: (top + height) as u16,
            first: (corner.0 as u16).wrapping_add((y * WIDTH + x) as u16),
            step: step as i16,
            flipped,
            part_end: 0,
        };
        // SAFETY: each run is cut down to the window, all of which lies within the frame.
        // Every register is put back.
        unsafe {
            asm!(
                "pusha", "push ds", "push es",
                "push eax", "pop si", "pop ds", "mov es, cx", "mov bp, bx",
                for_each_part!(
                    "mov [bp + {part_end}], ax",
                    // The run's row goes to AX, its column to DX, and its length to CX.
                    "2: lodsw; xor dx, dx; mov bx, {WIDTH}; div bx; movzx cx, byte ptr [si]; inc si",
                    "mov bx, si; add bx, cx",
                    "cmp ax, [bp + {top}]; jb 7f; cmp ax, [bp + {bottom}]; jae 7f",
                    "add cx, dx; cmp cx, [bp + {right}]; jbe 3f; mov cx, [bp + {right}]",
                    "3: mov di, [bp + {left}]; sub di, dx; jle 4f; add si, di; add dx, di",
                    "4: sub cx, dx; jle 7f",
                    "imul ax, [bp + {step}]; mov di, [bp + {first}]; add di, ax",
                    "cmp byte ptr [bp + {flipped}], 0; jne 5f",
                    "add di, dx; shr cx, 1; rep movsw; adc cx, cx; rep movsb; jmp 7f",
                    "5: sub di, dx; shr cx, 1; jnc 6f; movsb; sub di, 2; jcxz 7f",
                    "6: lodsw; xchg al, ah; mov es:[di - 1], ax; sub di, 2; loop 6b",
                    "7: mov si, bx; cmp si, [bp + {part_end}]; jb 2b",
                ),
                "pop es", "pop ds", "popa",
                WIDTH = const WIDTH,
                left = const offset_of!(Window, left), right = const offset_of!(Window, right),
                top = const offset_of!(Window, top), bottom = const offset_of!(Window, bottom),
                first = const offset_of!(Window, first), step = const offset_of!(Window, step),
                flipped = const offset_of!(Window, flipped),
                part_end = const offset_of!(Window, part_end),
                in("eax") sprite.runs.far(0).0, in("cx") corner.0 >> 16, in("bx") &raw mut window,
            );
        }
    }
}
