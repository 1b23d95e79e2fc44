//! What surrounds a sturdy picture: a dark shell, gold contacts for the reader, a label for people.

use std::ops::Range;

use super::lettering::Line;
use crate::frame::{BORDER, CELL, contacts};
use crate::picture::Rgb;

const HINT: &str = "open this picture with pokets";
const SHORT_HINT: &str = "open with pokets";

/// The frame's colours, which start every palette.
pub const INKS: [Rgb; 16] = [
    [27, 28, 38],
    [62, 64, 82],
    [10, 10, 15],
    [204, 156, 58],
    [214, 64, 54],
    [238, 134, 44],
    [240, 196, 62],
    [46, 148, 156],
    [238, 230, 210],
    [208, 201, 185],
    [178, 172, 161],
    [148, 143, 136],
    [117, 115, 112],
    [87, 86, 87],
    [57, 57, 63],
    [30, 30, 42],
];
pub const SHELL: u8 = 0;
const LIT: u8 = 1;
const SHADED: u8 = 2;
const GOLD: u8 = 3;
const STRIPES: Range<u8> = 4..8;
/// The label's paper, followed by ever more ink on it.
pub const PAPER: u8 = 8;
const FULL_INK: f32 = 7.0;

/// The label grows with the picture, so that it can be read when the whole is on a screen.
fn label_height([columns, rows]: [usize; 2]) -> usize {
    CELL * ((columns * rows).isqrt() / 28).max(5)
}

pub fn outer_size(cells: [usize; 2]) -> [usize; 2] {
    [
        CELL * cells[0] + 2 * BORDER,
        CELL * cells[1] + 2 * BORDER + label_height(cells) + CELL,
    ]
}

/// The whole picture as numbers of [`INKS`], with the field left bare.
pub fn draw(cells: [usize; 2], title: &str) -> Vec<u8> {
    let [width, height] = outer_size(cells);
    let mut canvas = Canvas {
        width,
        inks: vec![SHELL; width * height],
    };
    canvas.bevel(0..width, 0..height, [LIT, SHADED]);
    let [right, bottom] = cells.map(|cells| BORDER + CELL * cells);
    canvas.bevel(BORDER - 2..right + 2, BORDER - 2..bottom + 2, [SHADED, LIT]);
    for [x, y] in contacts(cells) {
        canvas.fill(x..x + CELL, y..y + CELL, GOLD);
    }
    canvas.label(BORDER..right, bottom + BORDER..height - CELL, title);
    canvas.inks
}

struct Canvas {
    width: usize,
    inks: Vec<u8>,
}

impl Canvas {
    fn fill(&mut self, columns: Range<usize>, rows: Range<usize>, ink: u8) {
        for y in rows {
            self.inks[y * self.width..][columns.clone()].fill(ink);
        }
    }

    /// Edges two pixels wide: the top and left in one ink, the bottom and right in the other.
    fn bevel(&mut self, x: Range<usize>, y: Range<usize>, [upper, lower]: [u8; 2]) {
        self.fill(x.clone(), y.end - 2..y.end, lower);
        self.fill(x.end - 2..x.end, y.clone(), lower);
        self.fill(x.start..x.end - 1, y.start..y.start + 2, upper);
        self.fill(x.start..x.start + 2, y.start..y.end - 1, upper);
    }

    fn label(&mut self, x: Range<usize>, y: Range<usize>, title: &str) {
        let height = y.len();
        self.fill(x.clone(), y.clone(), PAPER);
        let (stripe, margin) = (height / 4, height * 2 / 5);
        for (down, row) in y.clone().enumerate() {
            let start = x.start + margin + (height - down) / 3;
            for (n, ink) in STRIPES.enumerate() {
                self.fill(
                    start + n * stripe..start + (n + 1) * stripe,
                    row..row + 1,
                    ink,
                );
            }
            // Rounded corners.
            let radius = height / 6;
            let rise = radius.saturating_sub(down.min(height - 1 - down));
            let cut = radius - (radius * radius - rise * rise).isqrt();
            self.fill(x.start..x.start + cut, row..row + 1, SHELL);
            self.fill(x.end - cut..x.end, row..row + 1, SHELL);
        }

        let text = x.start + 2 * margin + height / 3 + STRIPES.len() * stripe..x.end - margin;
        let size = height as f32;
        if text.len() < 12 * height {
            // No room side by side.
            let upper = y.start..y.start + height * 5 / 8;
            self.write(
                &Line::fitted(title, 0.5 * size, text.len()),
                text.start,
                upper,
            );
            let lower = y.start + height / 2..y.end;
            self.write(
                &Line::fitted(SHORT_HINT, 0.3 * size, text.len()),
                text.start,
                lower,
            );
        } else {
            let hint = Line::fitted(HINT, 0.42 * size, text.len() / 2);
            let room = text.len() - hint.width - margin;
            self.write(
                &Line::fitted(title, 0.7 * size, room),
                text.start,
                y.clone(),
            );
            self.write(&hint, text.end - hint.width, y);
        }
    }

    /// Prints a line on the label, with its capitals in the middle of `rows`.
    fn write(&mut self, line: &Line, left: usize, rows: Range<usize>) {
        let top = (rows.start + rows.end) / 2 - line.middle;
        for (y, row) in (top..).zip(line.rows()) {
            for (ink, cover) in self.inks[y * self.width + left..].iter_mut().zip(row) {
                if *ink >= PAPER {
                    *ink = (*ink).max(PAPER + (cover.min(1.0) * FULL_INK + 0.5) as u8);
                }
            }
        }
    }
}
