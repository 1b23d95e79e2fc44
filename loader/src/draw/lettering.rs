//! Titles as pixels, in Noto Sans Bold: Latin, Cyrillic and Greek.

use std::sync::LazyLock;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use miniz_oxide::inflate::decompress_to_vec;
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_normalization::UnicodeNormalization;

/// In ems: from the top of a line to its baseline and to its bottom, and a capital's height.
const ASCENT: f32 = 1.1;
const HEIGHT: f32 = 1.5;
const CAPITAL: f32 = 0.714;
/// The most characters of a title that are looked at.
const LONGEST: usize = 200;

fn face() -> Face<'static> {
    static FONT: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let packed = include_bytes!(concat!(env!("OUT_DIR"), "/font.deflate"));
        decompress_to_vec(packed).expect("build.rs has compressed it")
    });
    Face::parse(&FONT, 0).expect("the built-in font is sound")
}

/// Whether the font has a letter.
pub fn has(letter: char) -> bool {
    !letter.is_control() && face().glyph_index(letter).is_some()
}

/// What can be printed of `text`, on one line, and the letters that the font lacks, once each.
pub fn printable(text: &str) -> (String, Vec<char>) {
    let (mut kept, mut lacking) = (String::new(), Vec::new());
    for letter in text.trim().nfc().take(LONGEST) {
        match letter {
            _ if letter.is_control() || letter.is_whitespace() => kept.push(' '),
            // These only join emoji and choose their looks.
            '\u{200D}' | '\u{FE00}'..='\u{FE0F}' => {}
            _ if has(letter) => kept.push(letter),
            _ if lacking.contains(&letter) => {}
            _ => lacking.push(letter),
        }
    }
    (Vec::from_iter(kept.split_whitespace()).join(" "), lacking)
}

/// The glyphs of a [`printable`] line, with their widths in ems.
fn glyphs(face: &Face, text: &str) -> Vec<(GlyphId, f32)> {
    let glyph = |c: char| {
        let glyph = face.glyph_index(c).unwrap_or_default();
        let advance = face.glyph_hor_advance(glyph).unwrap_or(0);
        (glyph, f32::from(advance) / f32::from(face.units_per_em()))
    };
    text.trim().chars().map(glyph).collect()
}

fn ems(glyphs: &[(GlyphId, f32)]) -> f32 {
    glyphs.iter().map(|(_, width)| width).sum()
}

/// One line of text, as the share of each pixel that it covers.
pub struct Lettering {
    pub width: usize,
    /// The row half way up its capitals.
    pub middle: usize,
    coverage: Vec<f32>,
}

impl Lettering {
    /// Sets `text` at `size` pixels to the em. To stay within `room` pixels it shrinks by up to a
    /// third, and then ends early.
    pub fn fitted(text: &str, size: f32, room: usize) -> Self {
        let face = face();
        let mut line = glyphs(&face, text);
        let fitting = |line: &[_]| (room - 1) as f32 / ems(line);
        if fitting(&line) < size / 1.5 {
            line.extend(glyphs(&face, "…"));
            while line.len() > 1 && fitting(&line) < size / 1.5 {
                line.remove(line.len() - 2);
            }
        }
        Self::set(&face, &line, size.min(fitting(&line)))
    }

    /// Sets all of `text` within `room` pixels, in as few lines as it takes, up to `most`.
    pub fn broken(text: &str, size: f32, room: usize, most: usize) -> Vec<Self> {
        let face = face();
        let all = glyphs(&face, text);
        let lines = ((ems(&all) * size / 1.3) as usize / room + 1).min(most);
        let parts = all.chunks(all.len().div_ceil(lines).max(1));
        let fitting = parts.clone().map(|part| (room - 1) as f32 / ems(part));
        let size = fitting.fold(size, f32::min);
        parts.map(|part| Self::set(&face, part, size)).collect()
    }

    /// The width of `text` in ems.
    pub fn measure(text: &str) -> f32 {
        ems(&glyphs(&face(), text))
    }

    fn set(face: &Face, glyphs: &[(GlyphId, f32)], size: f32) -> Self {
        let (width, height) = (
            (ems(glyphs) * size) as usize + 1,
            (HEIGHT * size) as usize + 1,
        );
        let baseline = (ASCENT * size) as usize;
        let mut pen = Pen {
            // A spare column takes what lies on the right edge.
            rasterizer: Rasterizer::new(width + 1, height + 1),
            limit: point(width as f32, height as f32),
            scale: size / f32::from(face.units_per_em()),
            origin: point(0.0, baseline as f32),
            last: Point::default(),
        };
        for &(glyph, advance) in glyphs {
            face.outline_glyph(glyph, &mut pen);
            pen.origin.x += advance * size;
        }
        let mut coverage = Vec::new();
        pen.rasterizer
            .for_each_pixel(|_, share| coverage.push(share));
        Self {
            width,
            middle: baseline - (CAPITAL * size / 2.0 + 0.5) as usize,
            coverage,
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.coverage
            .chunks(self.width + 1)
            .map(|row| &row[..self.width])
    }
}

/// Passes a glyph's outline to the rasterizer, in pixels.
struct Pen {
    rasterizer: Rasterizer,
    limit: Point,
    scale: f32,
    origin: Point,
    last: Point,
}

impl Pen {
    /// Accents can reach outside the line, where the rasterizer must not be sent.
    fn place(&self, x: f32, y: f32) -> Point {
        point(
            (self.origin.x + x * self.scale).clamp(0.0, self.limit.x),
            (self.origin.y - y * self.scale).clamp(0.0, self.limit.y),
        )
    }

    /// Moves to a point, and gives both ends of the move.
    fn advance(&mut self, x: f32, y: f32) -> (Point, Point) {
        let to = self.place(x, y);
        (std::mem::replace(&mut self.last, to), to)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.advance(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (from, to) = self.advance(x, y);
        self.rasterizer.draw_line(from, to);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (from, to) = self.advance(x, y);
        self.rasterizer.draw_quad(from, self.place(x1, y1), to);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (from, to) = self.advance(x, y);
        self.rasterizer
            .draw_cubic(from, self.place(x1, y1), self.place(x2, y2), to);
    }

    /// The parser has already drawn the line back to the start.
    fn close(&mut self) {}
}
