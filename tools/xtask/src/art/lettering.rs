//! Letters and digits of three by five dots.

use tiny_skia::{Color, PathBuilder, Rect};

use super::canvas::{Canvas, Point, cells};

const CHARACTERS: &str = "BEIKOPRSTU012";
const FONT: [&str; 5] = [
    "##. ### ### #.# ### ### ### ### ### #.# ### .#. ###",
    "#.# #.. .#. #.# #.# #.# #.# #.. .#. #.# #.# ##. ..#",
    "##. ##. .#. ##. #.# ### ##. ### .#. #.# #.# .#. ###",
    "#.# #.. .#. #.# #.# #.. #.# ..# .#. #.# #.# .#. #..",
    "##. ### ### #.# ### #.. #.# ### .#. ### ### ### ###",
];

/// The width of `text` in dots.
pub fn width(text: &str) -> usize {
    text.len() * 4 - 1
}

/// Writes `text` about its centre.
pub fn write(canvas: &mut Canvas, text: &str, centre: Point, dot: f32, colour: impl Into<Color>) {
    let mut shape = PathBuilder::new();
    for (place, character) in text.chars().enumerate() {
        let index = CHARACTERS.find(character).expect("the font has it");
        let left = (place * 4) as f32 - width(text) as f32 / 2.0;
        for ((x, y), _) in cells(&FONT.map(|row| &row[index * 4..][..3]), 1.0) {
            shape.push_rect(Rect::from_xywh(left + x, y - 2.5, 1.0, 1.0).expect("a square"));
        }
    }
    let shape = shape.finish().expect("the text is not blank");
    canvas.at(centre, 0.0, dot, |canvas| {
        canvas.fill(&shape, colour.into())
    });
}
