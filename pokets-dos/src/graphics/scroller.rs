//! Moving things in front of a map that scrolls.
//!
//! Think of the whole map as one run of bytes, in which a pixel is at `y * 320 + x`. Rows overlap
//! there, but no two pixels of one screenful do. So a screenful is the 64,000 bytes from the camera
//! on, and a step of the camera leaves all but the new edges where they are. The VGA is told to
//! start at the camera's byte, and so are a backdrop and a picture, as a `Stage` has them.

use super::{
    area::{Area, HEIGHT, PIXELS, WIDTH},
    frame::{self, Frame},
    map::{Map, Tile},
    patches::{Patches, SEGMENT_BANDS, SEGMENT_BYTES},
    screen::{self, Graphics},
};
use crate::{
    assembly::asm,
    far::{self, Far},
    far_buffer::{Block, FarBuffer, VIDEO_SEGMENT},
};

/// How far the camera may be into the VGA's memory. Cards differ in what follows its 64 KiB.
const LEEWAY: i32 = (SEGMENT_BYTES - PIXELS) as i32;
/// How far the backdrop and the picture can slide through their block, which is 100 rows.
const SLACK: i32 = 100 * WIDTH;
const SEGMENT_PARAGRAPHS: u16 = (SEGMENT_BYTES / 16) as u16;
/// Further out there is no map, and the sums would overflow.
const FURTHEST: i32 = 1 << 20;

/// The screen, showing a part of a [`Map`] with things that move in front of it.
///
/// ```no_run
/// use pokets_dos::graphics::{Map, Scroller, Sprite};
///
/// fn fly_over(level: &'static Map, bird: &Sprite) {
///     let mut scroller = Scroller::open(level).expect("a VGA, and memory");
///     for x in 0..level.size().0 {
///         let camera = level.camera_on((x, 50));
///         scroller.show(camera, |frame| frame.draw_sprite((x - camera.0, 50 - camera.1), bird));
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Scroller {
    map: &'static Map,
    /// The map's cells, as `set_tile` has left them.
    cells: FarBuffer,
    /// The backdrop and then the picture, with `SLACK` around the two.
    block: Block,
    /// The bytes of the map that the block, and the three segments, start with.
    block_start: i32,
    segment_start: i32,
    /// What the backdrop shows, if anything.
    camera: Option<(i32, i32)>,
    /// Where the picture or the screen may not be the backdrop.
    differing: Patches,
    screen: Graphics,
    /// Whether the VGA follows the camera. If not, it is given every picture whole.
    follows: bool,
}

impl Scroller {
    /// Switches to a black screen, or returns `None` without a VGA and enough free memory:
    /// 162,560 bytes, and two for each cell of the map.
    pub fn open(map: &'static Map) -> Option<Self> {
        Some(Self {
            map,
            cells: cells_of(map)?,
            block: Block::new(2 * SEGMENT_PARAGRAPHS + (SLACK / 16) as u16)?,
            block_start: 0,
            segment_start: 0,
            camera: None,
            differing: Patches::NONE,
            screen: Graphics::open()?,
            follows: screen::can_start_anywhere(),
        })
    }

    /// Goes on to another map, or starts this one afresh. Without memory for its cells,
    /// it changes nothing and returns `None`.
    #[must_use]
    pub fn load(&mut self, map: &'static Map) -> Option<()> {
        (self.cells, self.map, self.camera) = (cells_of(map)?, map, None);
        Some(())
    }

    /// The screen, for its palette.
    pub fn screen(&mut self) -> &mut Graphics {
        &mut self.screen
    }

    /// The tile that is in `cell` now, if that is on the map.
    pub fn tile(&self, cell: (i32, i32)) -> Option<Tile> {
        self.map.index(cell)?;
        Some(self.map.tileset.tile(self.number_in(cell)))
    }

    /// Puts another tile in `cell`, until the next [`load`](Self::load).
    ///
    /// # Panics
    /// If the tile is of a map with other tilesets.
    pub fn set_tile(&mut self, cell: (i32, i32), tile: Tile) {
        assert!(core::ptr::eq(tile.set, self.map.tileset));
        if let Some(index) = self.map.index(cell) {
            self.cells.write(2 * index, &tile.number.to_le_bytes());
            if let Some(camera) = self.camera {
                let size = self.map.tile_size();
                let corner = (cell.0 * size.0 - camera.0, cell.1 * size.1 - camera.1);
                self.paint(camera, corner, size);
            }
        }
    }

    /// Shows the map, from the pixel `camera` rightwards and downwards, with what `draw` puts on it.
    /// The frame is the screen's, so take the camera off a place on the map to draw there.
    /// Returns how many frames have passed, as [`Graphics::wait_for_frame`] does.
    pub fn show(&mut self, camera: (i32, i32), draw: impl FnOnce(&mut Frame)) -> u32 {
        let (mut picture, stale) = self.prepare(camera);
        let lent = picture.address(0).0;
        draw(&mut picture);
        // A frame that was swapped out could outlive its memory.
        assert!(picture.address(0).0 == lent);
        self.present(&picture, stale)
    }

    /// Returns a picture of the map alone, and where the screen lacks that, unless it lacks it all.
    fn prepare(&mut self, (x, y): (i32, i32)) -> (Frame, Option<Patches>) {
        let camera = (x.clamp(-FURTHEST, FURTHEST), y.clamp(-FURTHEST, FURTHEST));
        // SAFETY: both are ours, and have all their bands.
        unsafe {
            self.differing
                .copy::<SEGMENT_BANDS>(self.backdrop(), self.picture())
        };
        let byte = camera.1 * WIDTH + camera.0;
        let in_place = self.camera.is_some() && (0..=LEEWAY).contains(&(byte - self.segment_start));
        if !in_place {
            self.slide(byte);
        }
        let origin = (byte - self.segment_start) as usize;
        self.differing.set_origin(origin);

        let (dx, dy) = match self.camera.replace(camera) {
            Some(old) => (camera.0 - old.0, camera.1 - old.1),
            None => (0, HEIGHT),
        };
        // The edge that has come into view: where it starts, and how thick it is.
        let edge =
            |step: i32, screen: i32| ((screen - step).max(0) * i32::from(step > 0), step.abs());
        let ((left, width), (top, height)) = (edge(dx, WIDTH), edge(dy, HEIGHT));
        self.paint(camera, (0, top), (WIDTH, height));
        self.paint(camera, (left, -dy), (width, HEIGHT));

        let stale = (in_place && self.follows).then(|| self.differing.clone());
        self.differing.clear();
        let corner = Far::new(self.picture(), origin as u16);
        // SAFETY: the picture has `LEEWAY` to spare, and `show` does not let the frame escape.
        let pixels = unsafe { FarBuffer::borrowed(corner, PIXELS as u16) };
        (Frame::over(pixels, self.differing.clone()), stale)
    }

    fn present(&mut self, picture: &Frame, mut stale: Option<Patches>) -> u32 {
        self.differing.clone_from(&picture.drawn);
        if let Some(stale) = &mut stale {
            stale.add(&picture.drawn);
        }
        let corner = picture.address(0);
        let start = if self.follows { corner.0 as u16 } else { 0 };
        let frames = self.screen.wait_to_show_from(start);
        // SAFETY: both segments have all their bands. The copy starts before the monitor's beam,
        // and runs down the screen faster.
        unsafe {
            match stale {
                Some(stale) => stale.copy::<SEGMENT_BANDS>(self.picture(), VIDEO_SEGMENT),
                None => frame::copy_bytes(corner, Far::new(VIDEO_SEGMENT, start), PIXELS),
            }
        }
        frames
    }

    /// Moves the segments so that a camera at `byte` has all the leeway ahead of it.
    fn slide(&mut self, byte: i32) {
        let (old, forwards) = (self.segment_start, byte > self.segment_start);
        let new = if forwards { byte } else { byte - LEEWAY + 15 } & !15;
        // With the block as near to the map's start as can be, a low map never leaves it.
        let lowest = |start: i32| (start - SLACK).max(-LEEWAY).min(start);
        let fits = |block_start| (0..=SLACK).contains(&(new - block_start));
        if !fits(self.block_start) {
            let block_start = if forwards { old } else { lowest(old) };
            if self.camera.is_some() && fits(block_start) {
                self.move_block(block_start);
            } else {
                (self.block_start, self.camera) = (lowest(new), None);
            }
        }
        self.segment_start = new;
    }

    /// Moves the backdrop and the picture, which must be alike, to another place in their block.
    fn move_block(&mut self, block_start: i32) {
        let (old, downwards) = (
            [self.backdrop(), self.picture()],
            block_start > self.block_start,
        );
        self.block_start = block_start;
        // In this order, no copy overlaps its source.
        let [first, second, third] = match downwards {
            true => [old[1], self.backdrop(), self.picture()],
            false => [old[0], self.picture(), self.backdrop()],
        };
        for (from, to) in [(first, second), (second, third)] {
            // SAFETY: all lie within the block.
            unsafe { frame::copy_bytes(Far::new(from, 0), Far::new(to, 0), SEGMENT_BYTES) };
        }
    }

    /// Puts the map on a rectangle of the backdrop and of the picture.
    fn paint(&mut self, camera: (i32, i32), corner: (i32, i32), size: (i32, i32)) {
        let Some(area) = Area::visible(corner, size) else {
            return;
        };
        self.differing.mark(&area);
        let ((tile_width, tile_height), pixel) = (self.map.tile_size(), self.map.tileset.pixels());
        let (x, y) = (camera.0 + area.corner().0, camera.1 + area.corner().1);
        let (first_column, mut row) = self.map.cell_at((x, y));
        let (first_left, mut top) = (x - first_column * tile_width, y - row * tile_height);
        let offset = (y * WIDTH + x - self.segment_start) as u16;
        let (mut line, mut below) = (Far::new(self.backdrop(), offset), area.size().1);
        while below > 0 {
            let height = below.min(tile_height - top);
            let (mut column, mut left, mut to, mut ahead) =
                (first_column, first_left, line, area.size().0);
            while ahead > 0 {
                let width = ahead.min(tile_width - left);
                let number = self.number_in((column, row));
                let from = pixel(number, top * tile_width + left);
                // SAFETY: the source is a part of one tile, and the target a part of the area.
                unsafe { copy_strip(from, tile_width, to, width, height) };
                (column, left, to.0, ahead) = (column + 1, 0, to.0 + width as u32, ahead - width);
            }
            (row, top, below) = (row + 1, 0, below - height);
            line.0 += (height * WIDTH) as u32;
        }
        let (from, to) = (
            Far::new(self.backdrop(), offset),
            Far::new(self.picture(), offset),
        );
        // SAFETY: both are the area.
        unsafe { copy_strip(from, WIDTH, to, area.size().0, area.size().1) };
    }

    /// The number of the tile in `cell`. All around the map is the blank one.
    #[inline(always)]
    fn number_in(&self, cell: (i32, i32)) -> u16 {
        match self.map.index(cell) {
            // SAFETY: there is a word for each cell.
            Some(index) => unsafe { far::peek(Far(self.cells.start().0 + 2 * index as u32)) },
            None => 0,
        }
    }

    fn backdrop(&self) -> u16 {
        self.block.segment() + ((self.segment_start - self.block_start) >> 4) as u16
    }

    fn picture(&self) -> u16 {
        self.backdrop() + SEGMENT_PARAGRAPHS
    }
}

fn cells_of(map: &Map) -> Option<FarBuffer> {
    let cells = FarBuffer::new(2 * map.cell_count())?;
    // The art's offset of up to 15 could carry one copy past the end of a segment.
    for half in [0, map.cell_count()] {
        let (from, to) = (map.words.start().far(half), cells.start().0 + half as u32);
        // SAFETY: both have a word for each cell.
        unsafe { far::copy(from, Far(to), map.cell_count() as u16) };
    }
    Some(cells)
}

/// Copies a rectangle, which is not empty, to a frame from rows that are `pitch` bytes long.
/// The edge that a step uncovers is often one or two pixels wide, so those have loops of their own.
///
/// # Safety
/// It must lie within both, and the frame must be the caller's to change.
#[inline(always)]
unsafe fn copy_strip(from: Far, pitch: i32, to: Far, width: i32, height: i32) {
    // SAFETY: the caller vouches for the memory, and every register is put back.
    unsafe {
        asm!(
            "pusha", "push ds", "push es", "mov bp, di",
            "push eax", "push ecx", "pop di", "pop es", "pop si", "pop ds",
            "sub bp, bx", "mov ax, {WIDTH}", "sub ax, bx", "test bl, 3", "jz 3f",
            "mov cx, dx", "cmp bx, 2", "ja 2f", "je 7f",
            "6: movsb", "add si, bp", "add di, ax", "loop 6b", "jmp 5f",
            "7: movsw", "add si, bp", "add di, ax", "loop 7b", "jmp 5f",
            "2: mov cx, bx", "rep movsb", "add si, bp", "add di, ax", "dec dx", "jnz 2b", "jmp 5f",
            "3: shr bx, 2",
            "4: mov cx, bx", "rep movsd", "add si, bp", "add di, ax", "dec dx", "jnz 4b",
            "5: pop es", "pop ds", "popa",
            WIDTH = const WIDTH,
            in("eax") from.0, in("ecx") to.0, in("di") pitch, in("bx") width, in("dx") height,
        );
    }
}
