//! The art of a classic picture that was given no cover.

use super::rgb332::colour_of;
use crate::picture::{Picture, Pixels};

const LETTERING: [&[u8; 23]; 5] = [
    b"000 111 2 2 333 444 555",
    b"0 0 1 1 2 2 3    4  5  ",
    b"000 1 1 22  33   4  555",
    b"0   1 1 2 2 3    4    5",
    b"0   111 2 2 333  4  555",
];
/// The lit edge, face and shaded edge of each letter's blocks, as palette bytes.
const INKS: [[u8; 3]; 6] = [
    [0xF2, 0xE0, 0x80],
    [0xF9, 0xF0, 0x88],
    [0xFE, 0xFC, 0x90],
    [0x9E, 0x18, 0x0C],
    [0xBF, 0x1B, 0x0E],
    [0xF3, 0xA3, 0x42],
];
const BACKGROUND: u8 = 0x00;
const GRID: u8 = 0x01;

/// At this size a plain BMP is under 64 KiB and has the 41,962 bytes that `RCX 9FAA` reaches.
const SCREEN: (usize, usize) = (320, 200);
const BLOCK: usize = 10;
const LEAST_HEIGHT: usize = 7 * BLOCK;

/// Art that makes a well-shaped picture with `data` bytes below it.
pub fn above(data: usize) -> Picture {
    let zoom = (data / (SCREEN.0 * SCREEN.0)).isqrt() + 1;
    let width = SCREEN.0 * zoom;
    let height = (SCREEN.1 * zoom)
        .saturating_sub(data.div_ceil(width))
        .max(LEAST_HEIGHT * zoom);
    let left = (SCREEN.0 - LETTERING[0].len() * BLOCK) / 2;
    let top = (height / zoom - LETTERING.len() * BLOCK) / 2;
    let colours = (0..width * height).map(|pixel| {
        let (x, y) = (pixel % width / zoom, pixel / width / zoom);
        colour_of(byte_at(
            x as isize - left as isize,
            y as isize - top as isize,
        ))
    });
    Picture::new(width, height, Pixels::Direct(colours.collect()))
}

/// The pixel at a place counted from the lettering's top left corner.
fn byte_at(x: isize, y: isize) -> u8 {
    let [column, row] = [x, y].map(|at| usize::try_from(at.div_euclid(BLOCK as isize)).ok());
    let [x, y] = [x, y].map(|at| at.rem_euclid(BLOCK as isize) as usize);
    let letter = column
        .zip(row)
        .and_then(|(column, row)| LETTERING.get(row)?.get(column));
    match letter
        .filter(|letter| letter.is_ascii_digit())
        .map(|digit| INKS[usize::from(digit - b'0')])
    {
        Some([_, _, shaded]) if x.max(y) == BLOCK - 1 => shaded,
        Some([lit, ..]) if x.min(y) == 0 => lit,
        Some([_, face, _]) => face,
        None if x.min(y) == 0 => GRID,
        None => BACKGROUND,
    }
}
