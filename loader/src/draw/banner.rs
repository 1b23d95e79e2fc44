//! The art of a picture that was given no cover: its title, built of bevelled blocks.

use super::lettering::Lettering;
use crate::picture::{Picture, Pixels};
use pokets_formats::rgb332::colour_of;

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
pub const SCREEN: (usize, usize) = (320, 200);
const LEAST_HEIGHT: usize = 70;

/// The blocks to an em, which makes a capital ten blocks high, and from one line to the next.
const EM: f32 = 14.0;
const LEADING: usize = 16;
/// A title wider than this many ems is broken in two, if it has a space.
const LONG_LINE: f32 = 6.0;
/// The blocks left free beside the title.
const MARGIN: usize = 8;

/// Art that makes a well-shaped picture with `data` bytes below it.
pub fn above(data: usize, title: &str) -> Picture {
    let zoom = (data / (SCREEN.0 * SCREEN.0)).isqrt() + 1;
    let width = SCREEN.0 * zoom;
    let height = (SCREEN.1 * zoom)
        .saturating_sub(data.div_ceil(width))
        .max(LEAST_HEIGHT * zoom);
    draw(width, height, title)
}

/// The banner at a size no less than [`SCREEN`]'s width by [`LEAST_HEIGHT`].
pub fn draw(width: usize, height: usize, title: &str) -> Picture {
    let lines: Vec<_> = break_in_two(title.trim())
        .into_iter()
        .map(|text| Lettering::fitted(text, EM, SCREEN.0 / 2 - MARGIN))
        .collect();
    let widest = lines.iter().map(|line| line.width).max().unwrap_or(0);
    let block = (width / (widest + MARGIN))
        .min(height / (LEADING * lines.len() + 2))
        .min(width / 40);
    let (columns, rows) = (width.div_ceil(block), height.div_ceil(block));

    let mut blocks = vec![None; columns * rows];
    for (n, line) in lines.iter().enumerate() {
        let left = (columns - line.width) / 2;
        let middle = (rows - LEADING * lines.len()) / 2 + LEADING * n + LEADING / 2;
        let letters = letter_numbers(line);
        for (y, row) in line.rows().enumerate() {
            let Some(y) = (middle + y).checked_sub(line.middle).filter(|&y| y < rows) else {
                continue;
            };
            for (x, _) in row
                .iter()
                .enumerate()
                .filter(|&(_, &share)| is_block(share))
            {
                blocks[y * columns + left + x] = Some(INKS[(letters[x] + 3 * n) % INKS.len()]);
            }
        }
    }

    // Blocks too small for a bevel are plain, and their grid is wider.
    let (edge, grid) = ((block + 4) / 8, block * 8usize.div_ceil(block));
    let colours = (0..width * height).map(|pixel| {
        let (x, y) = (pixel % width, pixel / width);
        let (across, down) = (x % block, y % block);
        colour_of(match blocks[y / block * columns + x / block] {
            Some([_, _, shaded]) if across.max(down) >= block - edge => shaded,
            Some([lit, ..]) if across.min(down) < edge => lit,
            Some([_, face, _]) => face,
            None if (x % grid).min(y % grid) == 0 => GRID,
            None => BACKGROUND,
        })
    });
    Picture::new(width, height, Pixels::Direct(colours.collect()))
}

fn is_block(share: f32) -> bool {
    share >= 0.5
}

/// The title's lines: a long one is broken at the space nearest its middle.
fn break_in_two(title: &str) -> Vec<&str> {
    let spaces = title.match_indices(' ').map(|(at, _)| at);
    match spaces.min_by_key(|at| at.abs_diff(title.len() / 2)) {
        Some(at) if Lettering::measure(title) > LONG_LINE => vec![&title[..at], &title[at..]],
        _ => vec![title],
    }
}

/// For each column of a line, how many letters have ended before it.
fn letter_numbers(line: &Lettering) -> Vec<usize> {
    let inked = (0..line.width).map(|x| line.rows().any(|row| is_block(row[x])));
    let numbers = inked.scan((0, false), |(ended, was_inked), inked| {
        *ended += usize::from(*was_inked && !inked);
        *was_inked = inked;
        Some(*ended)
    });
    numbers.collect()
}
