//! A disk's label: the title, the cover, which disk it is, and what opens it.

use std::sync::OnceLock;

use super::lettering::Lettering;
use super::link::Caption;
use super::{banner, scale, shell};
use crate::Crc32;
use crate::picture::{Picture, Rgb};

pub const PAPER: Rgb = shell::INKS[shell::PAPER as usize];
pub const INK: Rgb = [30, 30, 42];
const FAINT_INK: Rgb = [96, 94, 96];
const RULE: Rgb = [200, 192, 174];

/// Places are given for the label of the largest disk, which is so many pixels wide.
const WIDTH: usize = 848;
const MARGIN: usize = 14;
/// The rows above and below the cover, and the least width of the column beside it.
const TOP: usize = 64;
const FOOT: usize = 32;
const COLUMN: usize = 166;
/// The most that a QR code takes each way.
const CODE: usize = 200;

pub struct Label<'a> {
    pub caption: Caption<'a>,
    pub cover: Option<&'a Picture>,
    /// The disk's number, how many there are, and how many are needed.
    pub disk: (u8, u8, u8),
    /// The file's length and checksum.
    pub length: usize,
    pub crc32: Crc32,
    /// The cover as scaled, with its width. All the disks of a set share it.
    pub art: &'a OnceLock<(usize, Vec<Rgb>)>,
    /// The cover shows no detail finer than so many pixels.
    pub softness: usize,
}

struct Sheet {
    width: usize,
    colours: Vec<Rgb>,
}

impl Label<'_> {
    /// The label's rows. The disk's number is in `accent`.
    pub fn draw(&self, width: usize, height: usize, accent: Rgb) -> Vec<Rgb> {
        let mut sheet = Sheet {
            width,
            colours: vec![PAPER; width * height],
        };
        let at = |place: usize| place * width / WIDTH;
        let (left, right, top) = (at(MARGIN), width - at(MARGIN), at(TOP));
        let bottom = height - at(FOOT);
        sheet.write(
            &Lettering::fitted(self.caption.title, at(48) as f32, right - left),
            [left, at(33)],
            INK,
        );

        let column = if self.caption.link.is_some() {
            CODE - MARGIN
        } else {
            COLUMN
        };
        let room = [right - left - at(column + MARGIN), bottom - top];
        let (art_width, art) = self.art.get_or_init(|| self.scaled_cover(room));
        let art = softened(art, *art_width, self.softness);
        let start = top + (room[1] - art.len() / art_width) / 2;
        for (y, row) in (start..).zip(art.chunks(*art_width)) {
            sheet.colours[y * width + left..][..*art_width].copy_from_slice(row);
        }

        let column = left + art_width + at(MARGIN);
        // With no code below them, the lines have room to be larger.
        let grow = if self.caption.link.is_some() {
            1.0
        } else {
            1.5
        };
        let mut y = top;
        for (text, size, ink) in self.facts(accent) {
            let (size, leading) = (at(size) as f32, (at(size + 17) as f32 * grow) as usize);
            sheet.write(
                &Lettering::fitted(&text, size * grow.min(1.2), right - column),
                [column, y + leading / 2],
                ink,
            );
            y += leading;
            sheet.colours[y * width..][column..right].fill(RULE);
        }

        let (size, middle) = (at(19) as f32, (bottom + height) / 2);
        let Some(link) = self.caption.link else {
            sheet.write(
                &self.caption.line(size, right - left),
                [left, middle],
                FAINT_INK,
            );
            return sheet.colours;
        };
        let module = (at(CODE) / link.modules()).max(2);
        let side = module * link.modules();
        for [x, y] in link.dark_pixels(module) {
            sheet.colours[(bottom - side + y) * width + (column + right - side) / 2 + x] = INK;
        }
        let address = Lettering::broken(&link.address, size, (right - left) * 3 / 4, 1).remove(0);
        let words = self
            .caption
            .line(size, right - left - address.width - at(6));
        sheet.write(&words, [left, middle], FAINT_INK);
        sheet.write(&address, [left + words.width + at(5), middle], INK);
        sheet.colours
    }

    /// The lines beside the cover, each with its size and ink.
    fn facts(&self, accent: Rgb) -> Vec<(String, usize, Rgb)> {
        let (number, count, needed) = self.disk;
        let mut lines = vec![(format!("disk {number} of {count}"), 32, accent)];
        if needed < count {
            lines.push((format!("any {needed} will do"), 22, INK));
        }
        let size = match self.length {
            ..10_000 => format!("{} bytes", self.length),
            10_000..1_000_000 => format!("{} KB", (self.length + 500) / 1000),
            _ => format!("{:.2} MB", self.length as f64 / 1e6),
        };
        lines.extend([(size, 22, INK), (format!("CRC32 {}", self.crc32), 20, INK)]);
        lines
    }

    /// All of the cover, as large as fits in `room`.
    fn scaled_cover(&self, [width, height]: [usize; 2]) -> (usize, Vec<Rgb>) {
        let banner;
        let cover = match self.cover {
            Some(cover) => cover,
            None => {
                banner = banner::draw(640, 400, self.caption.title);
                &banner
            }
        };
        let size = [
            (height * cover.width / cover.height).clamp(1, width),
            (width * cover.height / cover.width).clamp(1, height),
        ];
        (size[0], scale::to(size, &cover.to_rgb(), cover.width))
    }
}

impl Sheet {
    /// Prints a line from a column on, with the middle of its capitals on a row.
    fn write(&mut self, line: &Lettering, [left, middle]: [usize; 2], ink: Rgb) {
        let rows = self
            .colours
            .chunks_mut(self.width)
            .skip(middle.saturating_sub(line.middle));
        for (colours, shares) in rows.zip(line.rows().skip(line.middle.saturating_sub(middle))) {
            for (colour, &share) in colours[left..].iter_mut().zip(shares) {
                *colour = mixed(*colour, ink, share);
            }
        }
    }
}

fn softened(art: &[Rgb], width: usize, softness: usize) -> Vec<Rgb> {
    if softness == 1 {
        return art.to_vec();
    }
    let size = [width, art.len() / width];
    let small = size.map(|side| side.div_ceil(softness));
    scale::to(size, &scale::to(small, art, width), small[0])
}

/// One colour, of which another covers a share.
pub fn mixed(under: Rgb, over: Rgb, share: f32) -> Rgb {
    let share = share.min(1.0);
    [0, 1, 2]
        .map(|n| (f32::from(under[n]) * (1.0 - share) + f32::from(over[n]) * share + 0.5) as u8)
}
