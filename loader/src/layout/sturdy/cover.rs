//! Making a cover ready for the grain.

use std::f32::consts::PI;

use super::filter::Filter;
use super::frame::{INKS, SHELL};
use super::grain::CELL;
use super::header::Header;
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
pub fn field(cover: &[Rgb], cover_width: usize, header: Header) -> Vec<Rgb> {
    let [width, height] = header.cells.map(|cells| CELL * cells);
    let [left, top] = header.insets();
    let scaler = |old: usize, new: usize| {
        let ratio = old as f64 / new as f64;
        let centres = (0..new).map(|place| (place as f64 + 0.5) * ratio);
        if ratio > 1.0 {
            Filter::new(old, centres, (3.0, ratio), lanczos).averaging()
        } else {
            Filter::new(old, centres, (2.0, 1.0), catmull_rom).averaging()
        }
    };
    let across = scaler(cover_width, width - 2 * left);
    let down = scaler(cover.len() / cover_width, height - 2 * top);

    let mut field = vec![INKS[usize::from(SHELL)]; width * height];
    let mut mixed = vec![[0.0; 3]; cover_width];
    let (mut old, mut new) = (vec![0.0; cover_width], vec![0.0; width - 2 * left]);
    for (y, row) in field
        .chunks_mut(width)
        .skip(top)
        .take(height - 2 * top)
        .enumerate()
    {
        down.down(
            y,
            cover.as_flattened(),
            3 * cover_width,
            mixed.as_flattened_mut(),
        );
        for channel in 0..3 {
            for (level, colour) in old.iter_mut().zip(&mixed) {
                *level = colour[channel];
            }
            across.across(&old, &mut new);
            for (colour, level) in row[left..].iter_mut().zip(&new) {
                colour[channel] = (level + 0.5) as u8;
            }
        }
    }
    field
}

fn lanczos(t: f32) -> f32 {
    let x = PI * t.max(1e-4);
    if t < 3.0 {
        3.0 * libm::sinf(x) * libm::sinf(x / 3.0) / (x * x)
    } else {
        0.0
    }
}

/// It rings less than Lanczos's, which shows when hard edges are enlarged.
fn catmull_rom(t: f32) -> f32 {
    match t {
        ..1.0 => (1.5 * t - 2.5) * t * t + 1.0,
        ..2.0 => ((2.5 - 0.5 * t) * t - 4.0) * t + 2.0,
        _ => 0.0,
    }
}
