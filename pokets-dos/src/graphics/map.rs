//! Levels made of tiles, with objects placed on them. `cargo pokets` writes these from Tiled's files.

use super::area::{HEIGHT, WIDTH};
use crate::{art::Art, far::Far};

/// The words of a tile before all the pixels: its id, and the number of its class.
const TILE_WORDS: usize = 2;
const NO_ID: u16 = u16::MAX;
/// The words of an object: its place, its size, and the number of its [`ObjectKind`].
const OBJECT_WORDS: usize = 5;

/// The tiles of all maps that have the same tilesets. Layers have been merged, and tile 0 is blank.
#[doc(hidden)]
#[derive(Debug)]
pub struct Tileset {
    size: (i32, i32),
    count: usize,
    classes: &'static [&'static str],
    /// The words of each tile, and then the pixels of each.
    bytes: Art,
}

impl Tileset {
    pub const fn new(size: (i32, i32), classes: &'static [&'static str], bytes: Art) -> Self {
        assert!(matches!(size, (1..=WIDTH, 1..=HEIGHT)));
        let count = bytes.len() / (2 * TILE_WORDS + (size.0 * size.1) as usize);
        Self {
            size,
            count,
            classes,
            bytes,
        }
    }

    pub(super) fn tile(&'static self, number: u16) -> Tile {
        Tile { set: self, number }
    }

    /// Gives the address of a pixel of a tile, from which the rest of that tile can be reached.
    #[inline(always)]
    pub(super) fn pixels(&self) -> impl Fn(u16, i32) -> Far + use<> {
        let (count, each) = (self.count, (self.size.0 * self.size.1) as usize);
        let first = self.bytes.start().plus(count * 2 * TILE_WORDS);
        move |number, index| {
            assert!(usize::from(number) < count);
            first.far(usize::from(number) * each + index as usize)
        }
    }
}

/// What a cell of a [`Map`] holds, in all its layers.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub(super) set: &'static Tileset,
    pub(super) number: u16,
}

impl Tile {
    /// The class that Tiled gives the uppermost tile or layer here that has one, or else `""`.
    pub fn class(&self) -> &'static str {
        self.set.classes[usize::from(self.word(1))]
    }

    /// The ID that Tiled shows for the uppermost tile here, unless there is none.
    pub fn id(&self) -> Option<u16> {
        Some(self.word(0)).filter(|&id| id != NO_ID)
    }

    fn word(&self, index: usize) -> u16 {
        let start = usize::from(self.number) * TILE_WORDS;
        self.set.bytes.word(start + index)
    }
}

/// An object's name, its class, and the name and value of each of its properties.
#[doc(hidden)]
pub type ObjectKind = (
    &'static str,
    &'static str,
    &'static [(&'static str, &'static str)],
);

/// Something that was placed on a [`Map`] in Tiled, such as a start or an enemy. It is not drawn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Object {
    /// Its name, or `""`.
    pub name: &'static str,
    /// Its class, or else that of its tile or its layer, or `""`.
    pub class: &'static str,
    /// Its top left corner, in pixels.
    pub place: (i32, i32),
    /// Its width and height. A point has none.
    pub size: (i32, i32),
    properties: &'static [(&'static str, &'static str)],
}

impl Object {
    /// The value of a custom property, as text: `"3"`, `"true"` or `"cellar"`.
    pub fn property(&self, name: &str) -> Option<&'static str> {
        let mut properties = self.properties.iter();
        Some(properties.find(|property| property.0 == name)?.1)
    }
}

/// A level as it was drawn, outside the program's 64 KiB. A [`Scroller`](super::Scroller) shows it.
/// A cell is a column and a row, and the top left one is `(0, 0)`.
#[derive(Debug)]
pub struct Map {
    pub(super) tileset: &'static Tileset,
    cells: (i32, i32),
    kinds: &'static [ObjectKind],
    /// The number of each cell's tile, row by row, and then the objects.
    pub(super) words: Art,
}

impl Map {
    #[doc(hidden)]
    pub const fn new(
        tileset: &'static Tileset,
        cells: (i32, i32),
        kinds: &'static [ObjectKind],
        words: Art,
    ) -> Self {
        assert!(matches!(cells, (1..0x8000, 1..0x8000)) && cells.0 * cells.1 < 0x8000);
        assert!(2 * (cells.0 * cells.1) as usize <= words.len());
        Self {
            tileset,
            cells,
            kinds,
            words,
        }
    }

    /// Its columns and rows.
    pub const fn cells(&self) -> (i32, i32) {
        self.cells
    }

    /// The width and height of a tile, in pixels.
    pub const fn tile_size(&self) -> (i32, i32) {
        self.tileset.size
    }

    /// Its width and height, in pixels.
    pub const fn size(&self) -> (i32, i32) {
        let (width, height) = self.tile_size();
        (self.cells.0 * width, self.cells.1 * height)
    }

    /// The cell that a pixel is in.
    pub fn cell_at(&self, (x, y): (i32, i32)) -> (i32, i32) {
        let (width, height) = self.tile_size();
        (x.div_euclid(width), y.div_euclid(height))
    }

    /// The tile in `cell`, if that is on the map.
    pub fn tile(&self, cell: (i32, i32)) -> Option<Tile> {
        Some(self.tileset.tile(self.words.word(self.index(cell)?)))
    }

    /// A tile of this class, even if no cell holds one. The class `""` gives a blank tile.
    pub fn tile_of_class(&self, class: &str) -> Option<Tile> {
        let mut tiles = (0..self.tileset.count).map(|number| self.tileset.tile(number as u16));
        tiles.find(|tile| tile.class() == class)
    }

    /// The objects of all its layers.
    pub fn objects(&self) -> impl Iterator<Item = Object> {
        let starts = (self.cell_count()..self.words.len() / 2).step_by(OBJECT_WORDS);
        starts.map(|start| {
            let number = |index| i32::from(self.words.word(start + index).cast_signed());
            let (name, class, properties) = self.kinds[number(4) as usize];
            Object {
                name,
                class,
                place: (number(0), number(1)),
                size: (number(2), number(3)),
                properties,
            }
        })
    }

    /// The camera that has a place in the middle of the screen, or as near as the map's edges let it.
    pub fn camera_on(&self, (x, y): (i32, i32)) -> (i32, i32) {
        let along =
            |at: i32, map: i32, screen| at.saturating_sub(screen / 2).min(map - screen).max(0);
        let (width, height) = self.size();
        (along(x, width, WIDTH), along(y, height, HEIGHT))
    }

    pub(super) fn cell_count(&self) -> usize {
        (self.cells.0 * self.cells.1) as usize
    }

    #[inline(always)]
    pub(super) fn index(&self, (column, row): (i32, i32)) -> Option<usize> {
        let (columns, rows) = self.cells;
        // As unsigned numbers, negative ones are too large.
        ((column as u32) < columns as u32 && (row as u32) < rows as u32)
            .then(|| (row * columns + column) as usize)
    }
}
