//! The one palette that all the art shares.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};

use super::drawing::{Drawing, Pixel};

/// A VGA's text colours come first, so that text looks the same whatever the art.
#[rustfmt::skip]
const TEXT_COLOURS: [[u8; 3]; 16] = [
    [0, 0, 0],     [0, 0, 170],    [0, 170, 0],    [0, 170, 170],
    [170, 0, 0],   [170, 0, 170],  [170, 85, 0],   [170, 170, 170],
    [85, 85, 85],  [85, 85, 255],  [85, 255, 85],  [85, 255, 255],
    [255, 85, 85], [255, 85, 255], [255, 255, 85], [255, 255, 255],
];
const ROOM: usize = 256 - TEXT_COLOURS.len();
const TRANSPARENT: u8 = 0;

pub struct Palette {
    colours: Vec<[u8; 3]>,
    /// By what a VGA shows. Entry 0 is not in here, so opaque black gets an entry of its own.
    indices: HashMap<[u8; 3], usize>,
}

/// A VGA has six bits each for red, green and blue.
fn on_a_vga(colour: [u8; 3]) -> [u8; 3] {
    colour.map(|level| level >> 2)
}

impl Palette {
    pub fn of<'a>(drawings: impl Iterator<Item = &'a Drawing>) -> Result<Self> {
        let mut colours = TEXT_COLOURS.to_vec();
        let text_colours = TEXT_COLOURS.map(on_a_vga).into_iter().zip(0..);
        let mut indices: HashMap<_, _> = text_colours.skip(1).collect();
        let mut counts = Vec::new();
        for drawing in drawings {
            let mut own = HashSet::new();
            for &colour in drawing.pixels.iter().flatten() {
                let index = *indices.entry(on_a_vga(colour)).or_insert_with(|| {
                    colours.push(colour);
                    colours.len() - 1
                });
                own.extend((index >= TEXT_COLOURS.len()).then_some(index));
            }
            counts.push((own.len(), &drawing.file));
        }
        let all = colours.len() - TEXT_COLOURS.len();
        if all > ROOM
            && let Some((most, file)) = counts.into_iter().max()
        {
            bail!(
                "too many colours: {file:?} has {most}, and all the art has {all}.\n\
                 The palette has room for {ROOM}. Save that file with fewer colours, \
                 or draw all the art with one palette."
            );
        }
        Ok(Self { colours, indices })
    }

    pub fn colours(&self) -> &[[u8; 3]] {
        &self.colours
    }

    /// The entry of a pixel of one of the drawings.
    pub fn index_of(&self, pixel: Pixel) -> u8 {
        pixel.map_or(TRANSPARENT, |colour| self.indices[&on_a_vga(colour)] as u8)
    }
}
