//! Reads the text back from the pixels of a DOSBox window.

use std::{collections::HashMap, fmt};

use image::{Rgb, RgbImage};
use pokets_runtime::screen::{COLUMNS, Cell, Colour, ROWS, Screen, cp437};

const CELL_WIDTH: usize = 8;
const CELL_HEIGHT: usize = 16;

/// The sixteen text colours of a VGA.
pub const PALETTE: [[u8; 3]; 16] = {
    let mut palette = [[0; 3]; 16];
    let mut i = 0;
    while i < 16 {
        let base = (i >> 3) * 0x55;
        palette[i as usize] = [
            base + (i >> 2 & 1) * 0xAA,
            base + (i >> 1 & 1) * 0xAA,
            base + (i & 1) * 0xAA,
        ];
        i += 1;
    }
    palette[Colour::Brown as usize][1] = 0x55;
    palette
};

/// A picture of the window, as indices into [`PALETTE`], top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels(pub Vec<u8>);

impl Pixels {
    /// The width of 80 columns.
    pub const WIDTH: usize = COLUMNS * CELL_WIDTH;
    /// The height of 25 rows.
    pub const HEIGHT: usize = ROWS * CELL_HEIGHT;

    pub(super) fn from_rgb(pixels: impl Iterator<Item = [u8; 3]>) -> Self {
        // The top two bits of each channel tell the colours apart.
        let key = |[r, g, b]: [u8; 3]| usize::from(r >> 6 << 4 | g >> 6 << 2 | b >> 6);
        let mut index_of = [0; 64];
        for (index, colour) in (0..).zip(PALETTE) {
            index_of[key(colour)] = index;
        }
        Self(pixels.map(|pixel| index_of[key(pixel)]).collect())
    }

    /// The picture in true colour.
    pub fn to_image(&self) -> RgbImage {
        RgbImage::from_fn(Self::WIDTH as u32, Self::HEIGHT as u32, |x, y| {
            Rgb(PALETTE[usize::from(self.0[y as usize * Self::WIDTH + x as usize])])
        })
    }

    fn cell(&self, index: usize) -> impl Iterator<Item = u8> + Clone {
        let corner = index / COLUMNS * CELL_HEIGHT * Self::WIDTH + index % COLUMNS * CELL_WIDTH;
        (0..CELL_HEIGHT)
            .flat_map(move |y| &self.0[corner + y * Self::WIDTH..][..CELL_WIDTH])
            .copied()
    }

    /// One bit for each pixel of a cell that has the colour `ink`.
    fn mask(&self, index: usize, ink: u8) -> u128 {
        self.cell(index)
            .fold(0, |mask, pixel| mask << 1 | u128::from(pixel == ink))
    }
}

/// The glyph that each pattern of pixels stands for.
pub(super) struct Font(HashMap<u128, u8>);

impl Font {
    /// Learns from `PROBES GLYPHS`, if that is what `pixels` shows.
    pub fn learn(pixels: &Pixels) -> Option<Self> {
        let mask = |glyph: u8| pixels.mask(glyph.into(), Colour::White as u8);
        let is_there = mask(cp437::glyph('█')) == u128::MAX
            && pixels.mask(255, Colour::Navy as u8) == u128::MAX;
        is_there.then(|| Self((0..=255).map(|glyph| (mask(glyph), glyph)).collect()))
    }
}

/// The cells of a screen. It displays as 25 lines of text.
pub struct Shot(Screen);

impl Shot {
    pub(super) fn read(pixels: &Pixels, font: &Font) -> Self {
        let mut screen = Screen::new();
        for index in 0..COLUMNS * ROWS {
            let (dark, light) = pixels
                .cell(index)
                .fold((15, 0), |(min, max), p| (p.min(min), p.max(max)));
            let reading =
                |ink, paper: u8| Some((*font.0.get(&pixels.mask(index, ink))?, paper << 4 | ink));
            let (glyph, attribute) = match dark {
                // One colour could be a space or a full block; paper is never bright.
                ..8 if dark == light => (b' ', dark << 4),
                _ if dark == light => (cp437::glyph('█'), dark),
                _ => reading(light, dark)
                    .or_else(|| reading(dark, light))
                    .unwrap_or((cp437::glyph('¿'), 0)),
            };
            screen.set_attribute(attribute);
            screen.put(glyph);
        }
        Self(screen)
    }

    /// The cell at a place.
    pub fn cell(&self, column: usize, row: usize) -> Cell {
        self.0.cells()[row * COLUMNS + column]
    }

    /// Whether this looks exactly as `screen` would.
    pub fn shows(&self, screen: &Screen) -> bool {
        /// Drops what cannot be seen in a cell of one colour.
        fn visible(cell: &Cell) -> (u8, u8, u8) {
            let (ink, paper) = (cell.attribute & 15, cell.attribute >> 4);
            match cp437::CHARS[usize::from(cell.glyph)] {
                c if c.is_whitespace() || ink == paper => (b' ', paper, paper),
                '█' => (b' ', ink, ink),
                '▄' => (cp437::glyph('▀'), paper, ink),
                '▐' => (cp437::glyph('▌'), paper, ink),
                _ => (cell.glyph, ink, paper),
            }
        }
        self.0
            .cells()
            .iter()
            .map(visible)
            .eq(screen.cells().iter().map(visible))
    }
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
