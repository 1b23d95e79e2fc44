//! Pictures with holes in them, kept as runs of solid pixels so that drawing tests none.

use super::{
    area::{Area, HEIGHT, WIDTH},
    frame::Frame,
};
use crate::{
    assembly::asm,
    far::{self, Far},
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
        use $crate::graphics::Runs;
        // Unlike a constant, a static has a name by which `cargo pokets size` can list it.
        static RUNS: Runs<{ Runs::len($width, $pixels) }> = Runs::new($width, $pixels);
        RUNS.sprite()
    }};
}

/// The bytes before a run's colours: the index of its first pixel if the sprite were drawn at
/// `(0, 0)`, low byte first, and its length.
const HEAD: usize = 3;

/// A picture of up to 320 by 200 pixels, some of them transparent. [`sprite!`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// Whole runs, each within `size`. Only [`Runs`] makes them, and drawing relies on that.
    runs: &'static [u8],
    size: (u16, u16),
}

impl Sprite {
    /// Its width and height.
    pub const fn size(&self) -> (i32, i32) {
        (self.size.0 as i32, self.size.1 as i32)
    }

    /// Gives each run's place in the sprite, and its colours.
    fn for_each_run(&self, mut visit: impl FnMut((i32, i32), &[u8])) {
        let mut runs = self.runs;
        while let [low, high, len, rest @ ..] = runs {
            let index = i32::from(u16::from_le_bytes([*low, *high]));
            let (colours, later) = rest.split_at(usize::from(*len));
            visit((index % WIDTH, index / WIDTH), colours);
            runs = later;
        }
    }
}

impl Frame {
    /// Draws `sprite` with its top left corner at a place.
    pub fn draw_sprite(&mut self, (x, y): (i32, i32), sprite: &Sprite) {
        let Some(area) = Area::visible((x, y), sprite.size()) else {
            return;
        };
        self.drawn.mark(&area);
        if area.size() != sprite.size() {
            return self.draw_clipped((x, y), sprite, &area);
        }
        let runs = sprite.runs.as_ptr_range();
        // SAFETY: every run lies within the sprite, and all of that within the frame.
        // Every register is put back.
        unsafe {
            asm!(
                "pusha", "push es", "mov es, cx", "mov si, ax", "xor cx, cx", "jmp 3f",
                "2: lodsw", "add ax, bx", "mov di, ax", "lodsb", "mov cl, al",
                "shr cx, 1", "rep movsw", "adc cx, cx", "rep movsb",
                "3: cmp si, dx", "jb 2b",
                "pop es", "popa",
                in("ax") runs.start, in("dx") runs.end, in("bx") area.start(), in("cx") self.segment(),
            );
        }
    }

    fn draw_clipped(&mut self, (x, y): (i32, i32), sprite: &Sprite, area: &Area) {
        let ((left, top), (right, bottom)) = (area.corner(), area.far_corner());
        let segment = self.segment();
        sprite.for_each_run(|at, run| {
            let (x, y) = (x + at.0, y + at.1);
            let (start, end) = (x.max(left), (x + run.len() as i32).min(right + 1));
            if top <= y && y <= bottom && start < end {
                let from = Far::near(run.as_ptr().wrapping_add((start - x) as usize));
                let to = Far::new(segment, (y * WIDTH + start) as u16);
                // SAFETY: these pixels lie within both the run and the area.
                unsafe { far::copy(from, to, (end - start) as u16) }
            }
        });
    }
}

/// The `N` bytes of a sprite's runs, for [`sprite!`].
pub struct Runs<const N: usize> {
    bytes: [u8; N],
    size: (u16, u16),
}

impl Runs<0> {
    /// The `N` that these pixels need.
    pub const fn len(width: usize, pixels: &[u8]) -> usize {
        encode(width, pixels, &mut [])
    }
}

impl<const N: usize> Runs<N> {
    /// The runs of these pixels.
    pub const fn new(width: usize, pixels: &[u8]) -> Self {
        let mut bytes = [0; N];
        assert!(encode(width, pixels, &mut bytes) == N);
        let size = (width as u16, (pixels.len() / width) as u16);
        Self { bytes, size }
    }

    /// The sprite that draws them.
    pub const fn sprite(&'static self) -> Sprite {
        Sprite {
            runs: &self.bytes,
            size: self.size,
        }
    }
}

/// Writes the runs to `bytes`, unless that is empty, and returns their length.
const fn encode(width: usize, pixels: &[u8], bytes: &mut [u8]) -> usize {
    assert!(
        width > 0 && pixels.len().is_multiple_of(width),
        "a sprite's pixels must fill whole rows"
    );
    assert!(
        width <= WIDTH as usize && pixels.len() / width <= HEIGHT as usize,
        "a sprite is at most 320 by 200 pixels"
    );
    let (mut at, mut len, mut run) = (0, 0, 0);
    while at < pixels.len() {
        if pixels[at] == 0 || at % width == 0 || run == u8::MAX as usize {
            run = 0;
        }
        if pixels[at] != 0 {
            len += if run == 0 { HEAD + 1 } else { 1 };
            run += 1;
            if !bytes.is_empty() {
                let (head, index) = (len - run - HEAD, at / width * WIDTH as usize + at % width);
                [bytes[head], bytes[head + 1]] = ((index + 1 - run) as u16).to_le_bytes();
                (bytes[head + 2], bytes[len - 1]) = (run as u8, pixels[at]);
            }
        }
        at += 1;
    }
    len
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(sprite: Sprite) -> Vec<((i32, i32), Vec<u8>)> {
        let mut runs = Vec::new();
        sprite.for_each_run(|place, colours| runs.push((place, colours.to_vec())));
        runs
    }

    #[test]
    fn a_run_ends_at_a_hole_at_the_edge_and_after_255_pixels() {
        assert_eq!(
            runs(sprite!(4, &[0, 1, 0, 2, 3, 4, 0, 0])),
            [((1, 0), vec![1]), ((3, 0), vec![2]), ((0, 1), vec![3, 4])]
        );
        assert_eq!(
            runs(sprite!(320, &[7; 320])),
            [((0, 0), vec![7; 255]), ((255, 0), vec![7; 65])]
        );
        assert_eq!(runs(sprite!(2, &[0; 4])), []);
    }
}
