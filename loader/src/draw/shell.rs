//! What surrounds a sturdy picture: a dark shell, gold contacts for the reader, a label for people.

use std::ops::Range;

use super::lettering::Lettering;
use super::link::{Caption, Link};
use crate::frame::{BORDER, CELL, contacts};
use crate::picture::Rgb;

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
const FULL_INK: u8 = 7;

/// The height of a plain label. It grows with the picture, so that it can be read when the whole
/// is on a screen.
fn line_height([columns, rows]: [usize; 2]) -> usize {
    CELL * ((columns * rows).isqrt() / 28).max(5)
}

/// The pixels to a module of a QR code: over three are left when a chat has kept 1280.
fn module(cells: [usize; 2]) -> usize {
    (cells[0].max(cells[1]) + 30).div_ceil(52).max(4)
}

fn label_height(cells: [usize; 2], link: Option<&Link>) -> usize {
    let Some(link) = link else {
        return line_height(cells);
    };
    let code = (link.modules() * module(cells)).next_multiple_of(CELL);
    // On a narrow label, the words go above the code.
    if CELL * cells[0] < 3 * code {
        2 * code
    } else {
        code
    }
}

pub fn outer_size(cells: [usize; 2], link: Option<&Link>) -> [usize; 2] {
    [
        CELL * cells[0] + 2 * BORDER,
        CELL * cells[1] + 2 * BORDER + label_height(cells, link) + CELL,
    ]
}

/// The whole picture as numbers of [`INKS`], with the field left bare.
pub fn draw(cells: [usize; 2], caption: Caption) -> Vec<u8> {
    let [width, height] = outer_size(cells, caption.link);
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
    let rows = bottom + BORDER..height - CELL;
    let text = canvas.label(BORDER..right, rows.clone(), line_height(cells));
    match caption.link {
        Some(link) => canvas.linked(text.start..right, rows, caption, link, module(cells)),
        None => canvas.plain(text, rows, caption),
    }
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

    /// Paper with stripes that suit a line of this height. Gives the columns that are left for words.
    fn label(&mut self, x: Range<usize>, y: Range<usize>, line: usize) -> Range<usize> {
        let height = y.len();
        self.fill(x.clone(), y.clone(), PAPER);
        let (stripe, margin) = (line / 4, line * 2 / 5);
        for (down, row) in y.enumerate() {
            let start = x.start + margin + (height - down) * line / height / 3;
            for (n, ink) in STRIPES.enumerate() {
                self.fill(
                    start + n * stripe..start + (n + 1) * stripe,
                    row..row + 1,
                    ink,
                );
            }
            // Rounded corners.
            let radius = line / 6;
            let rise = radius.saturating_sub(down.min(height - 1 - down));
            let cut = radius - (radius * radius - rise * rise).isqrt();
            self.fill(x.start..x.start + cut, row..row + 1, SHELL);
            self.fill(x.end - cut..x.end, row..row + 1, SHELL);
        }
        x.start + 2 * margin + line / 3 + STRIPES.len() * stripe..x.end - margin
    }

    fn plain(&mut self, x: Range<usize>, y: Range<usize>, caption: Caption) {
        let (height, size) = (y.len(), y.len() as f32);
        if x.len() < 20 * height {
            // No room side by side.
            let title = Lettering::fitted(caption.title, 0.5 * size, x.len());
            self.write(&title, x.start, y.start..y.start + height * 5 / 8);
            let words = caption.line(0.32 * size, x.len());
            self.write(&words, x.start, y.start + height / 2..y.end);
        } else {
            let words = caption.line(0.42 * size, x.len() / 2);
            let title =
                Lettering::fitted(caption.title, 0.7 * size, x.len() - words.width - height);
            self.write(&title, x.start, y.clone());
            self.write(&words, x.end - words.width, y);
        }
    }

    /// The code goes in the bottom right corner, and the words beside it or above it.
    fn linked(
        &mut self,
        x: Range<usize>,
        y: Range<usize>,
        caption: Caption,
        link: &Link,
        module: usize,
    ) {
        let side = link.modules() * module;
        let height = side.next_multiple_of(CELL);
        for [right, down] in link.dark_pixels(module) {
            let pixel = (y.end - (height + side) / 2 + down) * self.width + x.end - side + right;
            self.inks[pixel] = PAPER + FULL_INK;
        }
        let room = x.len() - if y.len() > height { CELL } else { side };
        let rows =
            |from: usize, to: usize| y.start + height * from / 20..y.start + height * to / 20;
        let size = height as f32 / 20.0;
        self.write(
            &Lettering::fitted(caption.title, 5.6 * size, room),
            x.start,
            rows(2, 8),
        );
        self.write(&caption.line(2.6 * size, room), x.start, rows(9, 12));
        let address = Lettering::broken(&link.address, 3.0 * size, room, 2);
        for (line, top) in address.iter().zip([13, 16]) {
            self.write(line, x.start, rows(top, top + 3));
        }
    }

    /// Prints a line on the label, with its capitals in the middle of `rows`.
    fn write(&mut self, line: &Lettering, left: usize, rows: Range<usize>) {
        let top = (rows.start + rows.end) / 2 - line.middle;
        for (y, row) in (top..).zip(line.rows()) {
            for (ink, cover) in self.inks[y * self.width + left..].iter_mut().zip(row) {
                if *ink >= PAPER {
                    *ink = (*ink).max(PAPER + (cover.min(1.0) * f32::from(FULL_INK) + 0.5) as u8);
                }
            }
        }
    }
}
