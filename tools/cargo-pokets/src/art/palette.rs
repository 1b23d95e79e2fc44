//! The one palette that all the art shares.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use color_quant::NeuQuant;

use super::image::Pixel;

/// A VGA's text colours come first, so that text looks the same whatever the art.
#[rustfmt::skip]
const TEXT_COLOURS: [[u8; 3]; 16] = [
    [0, 0, 0],     [0, 0, 170],    [0, 170, 0],    [0, 170, 170],
    [170, 0, 0],   [170, 0, 170],  [170, 85, 0],   [170, 170, 170],
    [85, 85, 85],  [85, 85, 255],  [85, 255, 85],  [85, 255, 255],
    [255, 85, 85], [255, 85, 255], [255, 255, 85], [255, 255, 255],
];
const ROOM: usize = 256 - TEXT_COLOURS.len();
/// When there are too many colours, the plainest files keep theirs, up to this many.
const KEPT_EXACT: usize = ROOM / 2;
/// The quantiser learns from a pixel at a time, so a small picture is shown to it again and again.
const LEAST_TO_LEARN: usize = 64_000;
const TRANSPARENT: u8 = 0;

/// A file, and the pixels that come from it.
pub type Source<'a> = (&'a Path, &'a [Pixel]);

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
    /// The palette of all `sources`. If they have too many colours, `tell` hears which were changed.
    pub fn of(sources: &[Source], tell: &mut dyn FnMut(String)) -> Self {
        let mut palette = Self::for_text();
        sources.iter().for_each(|source| palette.add(source.1));
        let all = palette.used();
        if all <= ROOM {
            return palette;
        }

        let (mut palette, mut sources) = (Self::for_text(), sources.to_vec());
        sources.sort_by_cached_key(|source| palette.lacks(source.1));
        sources.retain(|&(_, pixels)| {
            let fits = palette.used() + palette.lacks(pixels) <= KEPT_EXACT;
            if fits {
                palette.add(pixels);
            }
            !fits
        });
        palette.approximate(
            sources
                .iter()
                .flat_map(|source| source.1)
                .flatten()
                .copied(),
        );
        let files = Vec::from_iter(sources.iter().map(|source| format!("{:?}", source.0)));
        tell(format!(
            "the art has {all} colours and the palette has room for {ROOM}, so those of {} were reduced.",
            files.join(", ")
        ));
        palette
    }

    fn for_text() -> Self {
        let indices = TEXT_COLOURS.map(on_a_vga).into_iter().zip(0..);
        Self {
            colours: TEXT_COLOURS.to_vec(),
            indices: indices.skip(1).collect(),
        }
    }

    fn used(&self) -> usize {
        self.colours.len() - TEXT_COLOURS.len()
    }

    /// How many entries `pixels` would add.
    fn lacks(&self, pixels: &[Pixel]) -> usize {
        let shown = pixels.iter().flatten().map(|&colour| on_a_vga(colour));
        HashSet::<_>::from_iter(shown.filter(|shown| !self.indices.contains_key(shown))).len()
    }

    fn add(&mut self, pixels: &[Pixel]) {
        for &colour in pixels.iter().flatten() {
            self.indices.entry(on_a_vga(colour)).or_insert_with(|| {
                self.colours.push(colour);
                self.colours.len() - 1
            });
        }
    }

    /// Fills the palette with the colours that suit `pixels` best, and gives each the nearest entry.
    fn approximate(&mut self, pixels: impl Iterator<Item = [u8; 3]> + Clone) {
        let count = pixels.clone().count().max(LEAST_TO_LEARN);
        let rgba = pixels
            .clone()
            .cycle()
            .take(count)
            .flat_map(|[r, g, b]| [r, g, b, 255]);
        let chosen = NeuQuant::new(3, ROOM - self.used(), &Vec::from_iter(rgba)).color_map_rgb();
        self.add(&Vec::from_iter(
            chosen.as_chunks().0.iter().copied().map(Some),
        ));
        for colour in pixels {
            let distance = |&index: &usize| -> u32 {
                let levels = self.colours[index].into_iter().zip(colour);
                levels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            let nearest = || (1..self.colours.len()).min_by_key(distance).unwrap_or(1);
            self.indices.entry(on_a_vga(colour)).or_insert_with(nearest);
        }
    }

    pub fn colours(&self) -> &[[u8; 3]] {
        &self.colours
    }

    /// The entry of a pixel of one of the sources.
    pub fn index_of(&self, pixel: Pixel) -> u8 {
        pixel.map_or(TRANSPARENT, |colour| self.indices[&on_a_vga(colour)] as u8)
    }
}
