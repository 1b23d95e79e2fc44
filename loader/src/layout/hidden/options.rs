//! The palette colours that could stand in for each colour of the cover.

use std::{iter::repeat, ops::Range};

use pokets_formats::hidden::label;

use crate::draw::palette::{Bin, CELLS, cell_of, number};
use crate::picture::{Palette, Rgb, full_palette};

/// Options beyond those that a pixel must have. Two gain over 0.5 dB on a photograph; more, under 0.1.
const SPARES: usize = 2;

pub struct Options {
    palette: Palette,
    labels: [u8; 256],
    /// For each cell that the cover uses, which of `lists` is its own.
    list_of: Vec<u32>,
    /// Palette indices, `count` to a list.
    lists: Vec<u8>,
    count: usize,
}

/// A colour that a pixel could take.
#[derive(Clone, Copy)]
pub struct Choice {
    pub index: u8,
    pub label: u8,
    pub error: i32,
}

impl Options {
    /// Lists the nearest colour for each value of the label's low `depth` bits, so that a pixel
    /// can always spell what it must, and then the nearest of the rest.
    ///
    /// `palette` is reordered so that colours alike in those bits are together.
    pub fn new(palette: &mut [Rgb], histogram: &[Bin], depth: usize) -> Self {
        let class = |colour: &Rgb| label(*colour) % (1 << depth);
        palette.sort_by_key(class);
        let classes: Vec<Range<usize>> = palette
            .chunk_by(|a, b| class(a) == class(b))
            .scan(0, |end, class| {
                *end += class.len();
                Some(*end - class.len()..*end)
            })
            .collect();
        let count = (classes.len() + SPARES).min(palette.len());
        let searches: Vec<_> = classes
            .into_iter()
            .chain(repeat(0..palette.len()))
            .take(count)
            .collect();

        // An array an axis, in 16 bits, lets the compiler measure eight distances at once.
        let palette = full_palette(palette);
        let axes = [0, 1, 2].map(|axis| palette.map(|colour| i16::from(cell_of(colour)[axis])));
        let mut list_of = vec![0; CELLS];
        let mut lists = Vec::with_capacity(count * histogram.len());
        for (list, bin) in (0..).zip(histogram) {
            list_of[number(bin.cell)] = list;
            let mut distances = [0; 256];
            for (places, place) in axes.iter().zip(bin.cell) {
                for (distance, other) in distances.iter_mut().zip(places) {
                    *distance += (other - i16::from(place)).pow(2);
                }
            }
            lists.extend(
                searches
                    .iter()
                    .map(|range| (range.start + take_least(&mut distances[range.clone()])) as u8),
            );
        }
        Self {
            palette,
            labels: palette.map(label),
            list_of,
            lists,
            count,
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn of(&self, colour: Rgb) -> impl Iterator<Item = Choice> {
        let start = self.list_of[number(cell_of(colour))] as usize * self.count;
        self.lists[start..start + self.count]
            .iter()
            .map(move |&index| Choice {
                index,
                label: self.labels[usize::from(index)],
                error: error(self.palette[usize::from(index)], colour),
            })
    }

    /// The index for a pixel that carries nothing.
    pub fn best(&self, colour: Rgb) -> u8 {
        self.of(colour)
            .min_by_key(|choice| choice.error)
            .map_or(0, |choice| choice.index)
    }
}

fn error(a: Rgb, b: Rgb) -> i32 {
    (0..3)
        .map(|c| (i32::from(a[c]) - i32::from(b[c])).pow(2))
        .sum()
}

/// Strikes out the least distance, and says where it was.
fn take_least(distances: &mut [i16]) -> usize {
    let least = distances.iter().copied().min().unwrap_or(0);
    // Skipping whole groups first keeps this search in vector registers too.
    let lacks_it = |group: &&[i16; 16]| {
        group
            .iter()
            .fold(true, |lacks, &distance| lacks & (distance != least))
    };
    let start = 16 * distances.as_chunks().0.iter().take_while(lacks_it).count();
    let at = start
        + distances[start..]
            .iter()
            .take_while(|&&distance| distance != least)
            .count();
    distances[at] = i16::MAX;
    at
}
