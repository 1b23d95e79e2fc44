//! The cave, read from a text file that is a picture of it.

use core::fmt;

use pokets_dos::fs::{self, File};

pub const FILE: &str = "LEVEL.TXT";
pub const COLUMNS: i32 = 20;
pub const ROWS: i32 = 12;
/// The width and the height of a cell, in pixels.
pub const CELL: i32 = 16;

/// A column and a row.
pub type Cell = (i32, i32);

/// In the order of `art/tiles-16x16.png`.
#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Air,
    Rock,
    Gem,
}

#[derive(Clone)]
pub struct Level {
    tiles: [[Tile; COLUMNS as usize]; ROWS as usize],
    /// Where the hero begins.
    pub start: Cell,
}

impl Level {
    pub fn load() -> Result<Self, Error> {
        let mut text = [0; 1024];
        let len = File::open(FILE).and_then(|mut file| file.read(&mut text));
        Self::parse(&text[..len.map_err(Error::File)?])
    }

    fn parse(text: &[u8]) -> Result<Self, Error> {
        // Editors may put a byte order mark first, and old ones a Ctrl-Z last.
        let text = text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text);
        let mut lines = text
            .split(|&byte| byte <= b' ')
            .filter(|line| !line.is_empty());
        let (mut tiles, mut start) = ([[Tile::Air; _]; _], None);
        for (row, tiles) in (0..).zip(&mut tiles) {
            let line = lines.next().filter(|line| line.len() == COLUMNS as usize);
            for (column, letter) in line.ok_or(Error::Row(row))?.iter().enumerate() {
                match letter {
                    b'.' => {}
                    b'#' => tiles[column] = Tile::Rock,
                    b'*' => tiles[column] = Tile::Gem,
                    b'@' if start.is_none() => start = Some((column as i32, row)),
                    _ => return Err(Error::Row(row)),
                }
            }
        }
        let level = start.map(|start| Self { tiles, start });
        level
            .filter(|level| level.has_gems() && lines.next().is_none())
            .ok_or(Error::Whole)
    }

    /// All around the cave is rock.
    pub fn tile(&self, (column, row): Cell) -> Tile {
        match (column, row) {
            (0..COLUMNS, 0..ROWS) => self.tiles[row as usize][column as usize],
            _ => Tile::Rock,
        }
    }

    pub fn empty(&mut self, (column, row): Cell) {
        self.tiles[row as usize][column as usize] = Tile::Air;
    }

    pub fn has_gems(&self) -> bool {
        self.tiles.as_flattened().contains(&Tile::Gem)
    }
}

pub enum Error {
    File(fs::Error),
    Row(i32),
    Whole,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(error) => error.fmt(f),
            Self::Row(row) => write!(
                f,
                "row {} must be {COLUMNS} of . # * or the one @, in ASCII",
                row + 1
            ),
            Self::Whole => write!(f, "a level is {ROWS} rows, with a start (@) and a gem (*)"),
        }
    }
}
