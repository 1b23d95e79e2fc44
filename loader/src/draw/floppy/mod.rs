//! A 3.5-inch floppy disk, lying in the frame.
//!
//! Most cells must be one flat colour of middle brightness, which leaves room for a texture. So the
//! shutter, the stripes and all shading are made of whole cells, and only a few parts are finer.

mod shape;

use std::ops::Range;

pub use shape::{FULL, Shape};

use super::label::{self, Label};
use super::lettering::Lettering;
use super::shell::{INKS, SHELL};
use crate::frame::{BORDER, CELL, contacts};
use crate::picture::Rgb;
use shape::{Area, CHAMFER, ROUNDING, scaled};

const SHUTTER_BED: Area = [24, 125, 0, 55];
pub const SHUTTER: Area = [43, 123, 0, 53];
pub const WINDOW: Area = [93, 111, 7, 46];
const LABEL_BED: Area = [22, 132, 70, 154];
pub const STRIPES: Area = [24, 130, 72, 92];

/// Disks came in boxes of mixed colours.
const PLASTICS: [Rgb; 6] = [
    [72, 120, 202],
    [190, 90, 94],
    [72, 150, 106],
    [140, 102, 200],
    [190, 126, 62],
    [72, 144, 170],
];
pub const STRIPE_COLOURS: [Rgb; 4] = [
    [68, 148, 160],
    [196, 168, 62],
    [196, 126, 54],
    [194, 86, 76],
];
const METAL: Rgb = [158, 163, 174];
/// The range of red, green and blue in a flat cell. Beyond it the texture would often be clipped,
/// here and in each later copy, which harms it more than JPEG's rounding does.
const ROOMY: [[u8; 2]; 3] = [[64, 196], [80, 176], [44, 210]];
pub const BACKGROUND: Rgb = INKS[SHELL as usize];
const GOLD: Rgb = [204, 156, 58];

/// A square picture of a disk, and which of its pixels take the texture.
pub struct Face {
    pub side: usize,
    pub colours: Vec<Rgb>,
    rough: Vec<bool>,
}

impl Shape {
    /// A disk that `is_faded` has room for a stronger texture.
    pub fn draw(&self, label: &Label, is_faded: bool) -> Face {
        let side = CELL * self.cells + 2 * BORDER;
        let mut face = Face {
            side,
            colours: vec![BACKGROUND; side * side],
            rough: vec![false; side * side],
        };
        for [x, y] in contacts([self.cells; 2]) {
            face.fill([x..x + CELL, y..y + CELL], GOLD, false);
        }
        let plastic = PLASTICS[(label.crc32.0 as usize % PLASTICS.len()
            + usize::from(label.disk.0))
            % PLASTICS.len()];
        for [x, y] in (0..self.cells.pow(2)).map(|cell| [cell % self.cells, cell / self.cells]) {
            let colour = roomy(self.colour([x, y], plastic));
            let colour = if is_faded { faded(colour) } else { colour };
            face.fill(pixels([x..x + 1, y..y + 1]), colour, true);
        }
        self.cut_corners(&mut face);
        self.mould(&mut face, plastic);

        let [columns, rows] = pixels(self.label());
        let paper = label.draw(columns.len(), rows.len(), lit(plastic, -36));
        for (y, row) in rows.zip(paper.chunks(columns.len())) {
            face.colours[y * side..][columns.clone()].copy_from_slice(row);
            face.rough[y * side..][columns.clone()].fill(false);
        }
        face
    }

    /// Light falls from the top left.
    fn colour(&self, [x, y]: [usize; 2], plastic: Rgb) -> Rgb {
        // `Some` inside a part: 1 on its top and left edges, -1 on the others, and else 0.
        let edge = |part: Area| {
            let [columns, rows] = scaled(part, self.cells);
            let (upper, lower) = (
                x == columns.start || y == rows.start,
                x + 1 == columns.end || y + 1 == rows.end,
            );
            (columns.contains(&x) && rows.contains(&y))
                .then_some(i32::from(upper) - i32::from(lower))
        };
        let [across, down] = [x, y].map(|place| (place * FULL / self.cells) as i32);
        let daylight = (FULL as i32 - across - down) / 24;
        if let Some(edge) = edge(WINDOW) {
            lit(plastic, -18 - 14 * edge)
        } else if let Some(edge) = edge(SHUTTER) {
            let gleam = 13 - (across + down / 2 - 78).abs().min(36) * 3 / 4;
            lit(METAL, if edge == 0 { gleam } else { 26 * edge - 8 })
        } else if edge(STRIPES).is_some() {
            let [_, rows] = scaled(STRIPES, self.cells);
            STRIPE_COLOURS[(y - rows.start) * STRIPE_COLOURS.len() / rows.len()]
        } else if let Some(edge) = edge(SHUTTER_BED).or(edge(LABEL_BED)) {
            lit(plastic, [22, -16, -34][(edge + 1) as usize])
        } else {
            lit(
                plastic,
                daylight + 26 * edge([0, FULL, 0, FULL]).unwrap_or(0),
            )
        }
    }

    fn cut_corners(&self, face: &mut Face) {
        let (last, reach, radius) = (
            face.side - 1 - BORDER,
            CELL * CHAMFER,
            (CELL * ROUNDING) as f32,
        );
        for [a, b] in (0..reach * reach).map(|n| [n % reach, n / reach]) {
            let chamfered = (reach as f32 - 0.5 - (a + b) as f32) / 2.0;
            face.paint([last - a, BORDER + b], BACKGROUND, chamfered);
            let [dx, dy] = [a, b].map(|place| (radius - 0.5 - place as f32).max(0.0));
            for corner in [
                [BORDER + a, BORDER + b],
                [BORDER + a, last - b],
                [last - a, last - b],
            ] {
                face.paint(
                    corner,
                    BACKGROUND,
                    (dx * dx + dy * dy).sqrt() - radius + 0.5,
                );
            }
        }
    }

    /// The two holes, the arrow that shows which way it goes in, and the mark of high density.
    fn mould(&self, face: &mut Face, plastic: Rgb) {
        let [_, arrow, mark, holes @ ..] = self.details.clone().map(pixels);
        for [x, y] in holes {
            face.fill([x.clone(), y.clone()], lit(plastic, 30), false);
            face.fill(
                [x.start..x.end - 3, y.start..y.end - 3],
                lit(plastic, -60),
                false,
            );
            face.fill(
                [x.start + 4..x.end - 3, y.start + 4..y.end - 3],
                BACKGROUND,
                false,
            );
        }
        let sunken = lit(plastic, -62);
        let [columns, rows] = arrow;
        let half = columns.len() as f32 / 2.0;
        for (down, y) in rows.clone().enumerate() {
            let reach = if 2 * down < rows.len() {
                half * 2.0 * down as f32 / rows.len() as f32
            } else {
                0.4 * half
            };
            for (right, x) in columns.clone().enumerate() {
                face.paint(
                    [x, y],
                    sunken,
                    reach - (right as f32 + 0.5 - half).abs() + 0.5,
                );
            }
        }
        let [columns, rows] = mark;
        let letters = Lettering::fitted("HD", 1.25 * rows.len() as f32, columns.len());
        let top = (rows.start + rows.end) / 2 - letters.middle;
        for (y, row) in (top..)
            .zip(letters.rows())
            .filter(|(y, _)| rows.contains(y))
        {
            for (x, &share) in columns.clone().zip(row) {
                face.paint([x, y], sunken, share);
            }
        }
    }
}

impl Face {
    /// What a palette should have exactly.
    pub const FLAT_COLOURS: [Rgb; 4] = [BACKGROUND, GOLD, label::PAPER, label::INK];

    /// Adds these changes of brightness to the cell with this top left pixel.
    pub fn roughen(&mut self, [left, top]: [usize; 2], changes: &[[f32; CELL]; CELL]) {
        for (y, changes) in (top..).zip(changes) {
            let start = y * self.side + left;
            let pixels = self.colours[start..].iter_mut().zip(&self.rough[start..]);
            for ((colour, &rough), change) in pixels.zip(changes) {
                if rough {
                    *colour = lit(*colour, (change + 512.5) as i32 - 512);
                }
            }
        }
    }

    fn fill(&mut self, [columns, rows]: [Range<usize>; 2], colour: Rgb, rough: bool) {
        for y in rows {
            self.colours[y * self.side..][columns.clone()].fill(colour);
            self.rough[y * self.side..][columns.clone()].fill(rough);
        }
    }

    /// Covers a share of a pixel with smooth colour.
    fn paint(&mut self, [x, y]: [usize; 2], colour: Rgb, share: f32) {
        let pixel = y * self.side + x;
        if share > 0.0 {
            self.colours[pixel] = label::mixed(self.colours[pixel], colour, share);
            self.rough[pixel] = false;
        }
    }
}

fn pixels(cells: [Range<usize>; 2]) -> [Range<usize>; 2] {
    cells.map(|cells| BORDER + CELL * cells.start..BORDER + CELL * cells.end)
}

fn roomy(colour: Rgb) -> Rgb {
    [0, 1, 2].map(|n| colour[n].clamp(ROOMY[n][0], ROOMY[n][1]))
}

/// Three eighths of the way to middle grey.
pub fn faded(colour: Rgb) -> Rgb {
    colour.map(|level| (48 + 5 * u16::from(level) / 8) as u8)
}

#[inline]
fn lit([red, green, blue]: Rgb, change: i32) -> Rgb {
    let lit = |level: u8| (i32::from(level) + change).clamp(0, 255) as u8;
    [lit(red), lit(green), lit(blue)]
}
