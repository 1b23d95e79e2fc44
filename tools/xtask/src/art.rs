//! The title art above the data in the classic pictures.

use image::{Rgb, RgbImage};

/// Red and green from 0 to 7 and blue from 0 to 3: a colour of the classic palette.
type Shade = [u8; 3];

const PIECE_SHADES: [Shade; 7] = [
    [2, 3, 3],
    [2, 6, 1],
    [1, 6, 3],
    [7, 2, 1],
    [6, 2, 3],
    [7, 6, 0],
    [7, 4, 0],
];

const LETTERS: &str = "BEIKOPRSTU";
const FONT: [&str; 5] = [
    "##. ### ### #.# ### ### ### ### ### #.#",
    "#.# #.. .#. #.# #.# #.# #.# #.. .#. #.#",
    "##. ##. .#. ##. #.# ### ##. ### .#. #.#",
    "#.# #.. .#. #.# #.# #.. #.# ..# .#. #.#",
    "##. ### ### #.# ### #.. #.# ### .#. ###",
];

/// A stack of pieces along the bottom; each digit is a colour.
const STACK: [&str; 4] = [
    "2..............................................0...2",
    "2.55.....4.........................33......6...0..42",
    "2155.33.444..6.....11......55..4....33.11..6..00.442",
    "2110003322226665511.2222..055.444.666.11.3366222254.",
];

/// `name` in bevelled blocks over a night sky and a stack of pieces.
pub fn title(name: &str, width: u32, height: u32) -> RgbImage {
    let mut art = RgbImage::from_fn(width, height, |x, y| {
        colour(if x % 8 == 4 && y % 8 == 4 {
            [1, 1, 1]
        } else {
            [0, 0, 0]
        })
    });

    let small = 6;
    let stack_top = height.saturating_sub(STACK.len() as u32 * small);
    for (y, row) in (0..).zip(STACK) {
        for (x, digit) in (0..).zip(row.chars()) {
            if let Some(shade) = digit.to_digit(10) {
                block(
                    &mut art,
                    (4 + x * small, stack_top + y * small),
                    small,
                    PIECE_SHADES[shade as usize],
                );
            }
        }
    }

    let columns = name.len() as u32 * 4 - 1;
    let size = (width / (columns + 2)).min(stack_top / 7).max(3);
    let (left, top) = (
        width.saturating_sub(columns * size) / 2,
        stack_top.saturating_sub(5 * size) / 2,
    );
    for (place, letter) in name.chars().enumerate() {
        let start = LETTERS
            .find(letter)
            .expect("the font has every letter of the names")
            * 4;
        for (y, row) in (0..).zip(FONT) {
            for (x, _) in row[start..start + 3].match_indices('#') {
                let corner = (left + (place * 4 + x) as u32 * size, top + y * size);
                block(
                    &mut art,
                    corner,
                    size,
                    PIECE_SHADES[place % PIECE_SHADES.len()],
                );
            }
        }
    }
    art
}

fn block(art: &mut RgbImage, (left, top): (u32, u32), size: u32, [r, g, b]: Shade) {
    for (x, y) in (0..size).flat_map(|y| (0..size).map(move |x| (x, y))) {
        let shade = match (x, y) {
            _ if x == size - 1 || y == size - 1 => [r / 2, g / 2, b / 2],
            (0, _) | (_, 0) => [(r + 8) / 2, (g + 8) / 2, (b + 4) / 2],
            _ => [r, g, b],
        };
        if let Some(pixel) = art.get_pixel_mut_checked(left + x, top + y) {
            *pixel = colour(shade);
        }
    }
}

fn colour([r, g, b]: Shade) -> Rgb<u8> {
    Rgb([r * 36 + 2, g * 36 + 2, b * 84 + 2])
}
