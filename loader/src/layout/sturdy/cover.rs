//! Making a cover ready for the grain.

use super::header::SturdyHeader;
use crate::draw::scale;
use crate::draw::shell::{INKS, SHELL};
use crate::frame::CELL;
use crate::picture::Rgb;

/// The mean squared error that a photograph may pay for more headroom than the least.
const HEADROOM_ERROR: u64 = 4;

/// How much of the cover is given up for safety.
pub struct Strength {
    /// Whether the cover is flat art, not a photograph.
    pub flat: bool,
    /// The share of the way to its right value that a slot is moved. Going all the way shows more.
    pub pull: f32,
    /// Black and white are moved in by this many levels, to leave the grain some room.
    pub headroom: u8,
}

impl Strength {
    pub fn for_cover(colours: &[Rgb]) -> Self {
        // Flat art has hard edges, where bits are easily lost, and much pure black or white. It
        // bears a coarser grain better than a photograph does.
        let repeats = colours.windows(2).filter(|pair| pair[0] == pair[1]).count();
        if repeats as u64 * 10 >= (colours.len() as u64 - 1) * 7 {
            return Self {
                flat: true,
                pull: 0.82,
                headroom: 10,
            };
        }
        let mut counts = [0u64; 256];
        for &level in colours.as_flattened() {
            counts[usize::from(level.min(255 - level))] += 1;
        }
        let affordable = |&room: &u8| {
            let errors =
                (0..room).map(|level| counts[usize::from(level)] * u64::from(room - level).pow(2));
            errors.sum::<u64>() <= HEADROOM_ERROR * 3 * colours.len() as u64
        };
        Self {
            flat: false,
            pull: 0.7,
            headroom: (6..=9).rev().find(affordable).unwrap_or(5),
        }
    }
}

/// The field before any grain: the cover, scaled, between bars if it has an inset.
pub fn field(cover: &[Rgb], cover_width: usize, header: SturdyHeader) -> Vec<Rgb> {
    let [width, height] = header.cells.map(|cells| CELL * cells);
    let [left, top] = header.insets();
    let art = scale::to([width - 2 * left, height - 2 * top], cover, cover_width);
    let mut field = vec![INKS[usize::from(SHELL)]; width * height];
    for (y, row) in (top..).zip(art.chunks(width - 2 * left)) {
        field[y * width + left..][..row.len()].copy_from_slice(row);
    }
    field
}
