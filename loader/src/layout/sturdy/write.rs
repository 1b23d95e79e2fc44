//! Making the picture: the cover in its frame, with grain that spells the message.

use super::code;
use super::cover::{Strength, field};
use super::grain::{self, Pulse, SLOTS};
use super::header::SturdyHeader;
use super::lattice::nearest;
use crate::draw::dither;
use crate::draw::shell::{self, INKS};
use crate::frame::{Axis, BORDER, CELL, Plane, luma};
use crate::layout::Request;
use crate::picture::{Picture, Pixels, Rgb};

/// The fewer the colours, the less a later cut to 64 harms the grain, and the smaller the file. A
/// photograph gets the first of these palettes whose mean squared error is at most [`MOST_ERROR`].
const SMALL_PALETTES: [usize; 2] = [96, 128];
/// This is 31.5 dB.
const MOST_ERROR: u64 = 46;
/// Each round adds what clipping and the frame took from the one before.
const ROUNDS: usize = 3;

pub fn picture(request: &Request, header: SturdyHeader, art: &Picture) -> Picture {
    let cells = header.cells;
    let [width, height] = shell::outer_size(cells, request.caption.link);
    let inks = shell::draw(cells, request.caption);
    let cover = art.to_rgb();
    let strength = Strength::for_cover(&cover);
    let field = field(&cover, art.width, header);
    let mut colours: Vec<Rgb> = inks.iter().map(|&ink| INKS[usize::from(ink)]).collect();
    let field_width = CELL * cells[0];
    let (darkest, lightest) = (strength.headroom, 255 - strength.headroom);
    let roomy = |level: u8| level.max(darkest).min(lightest);
    let start_of = |y: usize| (BORDER + y) * width + BORDER;
    for (y, row) in field.chunks(field_width).enumerate() {
        colours[start_of(y)..][..field_width].copy_from_slice(row);
        let levels = colours[start_of(y)..][..field_width].as_flattened_mut();
        levels.iter_mut().for_each(|level| *level = roomy(*level));
    }

    let axes = cells.map(|cells| Axis {
        origin: BORDER as f64,
        pitch: CELL as f64,
        cells,
    });
    let pulse = Pulse::plain();
    let measure = |colours: &[Rgb]| {
        let plane = Plane {
            width,
            height,
            levels: colours.iter().map(|&colour| luma(colour)).collect(),
        };
        grain::measure(&plane, axes, &pulse, 0..cells[1])
    };
    let mut found = measure(&colours);
    let bits = code::spell(header, &request.parcel.to_bytes());
    let slots = found.as_flattened().iter().zip(bits.as_flattened());
    let wanted: Vec<f32> = slots
        .map(|(&value, &bit)| value + strength.pull * (nearest(value, bit) - value))
        .collect();
    let mut added = vec![[0.0; SLOTS]; found.len()];
    for round in 0..ROUNDS {
        (request.progress)((round + 1) as f32 / (ROUNDS + 2) as f32);
        if round > 0 {
            found = measure(&colours);
        }
        let misses = wanted.iter().zip(found.as_flattened());
        for (added, (wanted, found)) in added.as_flattened_mut().iter_mut().zip(misses) {
            *added += wanted - found;
        }
        grain::lay(&added, cells[0], |y, changes| {
            let bare = field[y * field_width..].iter().zip(changes);
            for (colour, (&[red, green, blue], change)) in
                colours[start_of(y)..].iter_mut().zip(bare)
            {
                let change = (change + 256.5) as i32 - 256;
                let changed = |level: u8| (i32::from(roomy(level)) + change).clamp(0, 255) as u8;
                *colour = [changed(red), changed(green), changed(blue)];
            }
        });
    }

    if request.true_colour {
        return Picture::new(width, height, Pixels::Direct(colours));
    }
    let rows = |step| {
        (0..CELL * cells[1])
            .step_by(step)
            .map(|y| start_of(y)..start_of(y) + field_width)
    };
    let mut indices = inks;
    let looks_well = |&size: &usize| {
        const STEP: usize = 5;
        let palette = dither::to_palette(&colours, rows(STEP), &INKS, size, &mut indices);
        let shown = rows(STEP)
            .flat_map(|row| &indices[row])
            .flat_map(|&index| palette[usize::from(index)]);
        let meant = field.chunks(field_width).step_by(STEP).flatten().flatten();
        let squares = shown
            .zip(meant)
            .map(|(shown, &meant)| u64::from(shown.abs_diff(meant)).pow(2));
        squares.sum::<u64>() <= MOST_ERROR * (3 * field_width * rows(STEP).len()) as u64
    };
    let size = if strength.flat {
        256
    } else {
        SMALL_PALETTES.into_iter().find(looks_well).unwrap_or(256)
    };
    let palette = dither::to_palette(&colours, rows(1), &INKS, size, &mut indices);
    Picture::indexed(width, height, &palette, indices)
}
