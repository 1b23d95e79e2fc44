//! Making the picture: the cover in its frame, with grain that spells the message.

use super::filter::Filter;
use super::frame::{self, BORDER, INKS, SHELL};
use super::grain::{self, Axis, CELL, Plane, Pulse, SLOTS, luma};
use super::header::Header;
use super::lattice::nearest;
use super::{code, dither};
use crate::picture::{Picture, Pixels, Rgb};

/// The mean squared error that a photograph may pay for more headroom than the least.
const HEADROOM_ERROR: u64 = 4;
/// Each round adds what clipping and the frame took from the one before.
const ROUNDS: usize = 3;

pub struct Job<'a> {
    pub header: Header,
    pub message: &'a [u8],
    pub cover: &'a Picture,
    pub title: &'a str,
    pub true_colour: bool,
    pub progress: &'a dyn Fn(f32),
}

pub fn picture(job: &Job) -> Picture {
    let cells = job.header.cells;
    let [width, height] = frame::outer_size(cells);
    let inks = frame::draw(cells, job.title);
    let cover = job.cover.to_rgb();
    let strength = Strength::for_cover(&cover);
    let field = field(
        &cover,
        job.cover.width,
        job.header,
        strength.headroom.into(),
    );
    let mut colours: Vec<Rgb> = inks.iter().map(|&ink| INKS[usize::from(ink)]).collect();
    let field_width = CELL * cells[0];
    let start_of = |y: usize| (BORDER + y) * width + BORDER;
    for (y, row) in field.chunks(field_width).enumerate() {
        colours[start_of(y)..][..field_width].copy_from_slice(row);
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
    let bits = code::spell(job.header, job.message);
    let slots = found.as_flattened().iter().zip(bits.as_flattened());
    let wanted: Vec<f32> = slots
        .map(|(&value, &bit)| value + strength.pull * (nearest(value, bit) - value))
        .collect();
    let mut added = vec![[0.0; SLOTS]; found.len()];
    for round in 0..ROUNDS {
        (job.progress)((round + 1) as f32 / (ROUNDS + 2) as f32);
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
                let changed = |level: u8| (i32::from(level) + change).clamp(0, 255) as u8;
                *colour = [changed(red), changed(green), changed(blue)];
            }
        });
    }

    if job.true_colour {
        return Picture::new(width, height, Pixels::Direct(colours));
    }
    let rows = || (0..CELL * cells[1]).map(|y| start_of(y)..start_of(y) + field_width);
    let mut indices = inks;
    let palette = dither::to_palette(&colours, rows(), &INKS, &mut indices);
    Picture::indexed(width, height, &palette, indices)
}

/// How much of the cover is given up for safety.
struct Strength {
    /// The share of the way to its right value that a slot is moved. Going all the way shows more.
    pull: f32,
    /// Black and white are moved in by this many levels, to leave the grain some room.
    headroom: u8,
}

impl Strength {
    fn for_cover(colours: &[Rgb]) -> Self {
        // Flat art has hard edges, where bits are easily lost, and much pure black or white. It
        // bears a coarser grain better than a photograph does.
        let repeats = colours.windows(2).filter(|pair| pair[0] == pair[1]).count();
        if repeats as u64 * 10 >= (colours.len() as u64 - 1) * 7 {
            return Self {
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
            pull: 0.7,
            headroom: (6..=9).rev().find(affordable).unwrap_or(5),
        }
    }
}

/// The field before any grain: the cover, scaled, between bars if it has an inset.
fn field(cover: &[Rgb], cover_width: usize, header: Header, room: f32) -> Vec<Rgb> {
    let [width, height] = header.cells.map(|cells| CELL * cells);
    let [left, top] = header.insets();
    let scaler = |old: usize, new: usize| {
        let ratio = old as f64 / new as f64;
        let centres = (0..new).map(|place| (place as f64 + 0.5) * ratio);
        Filter::new(old, centres, (2.0, ratio.max(1.0)), catmull_rom).averaging()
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
                colour[channel] = (level.clamp(room, 255.0 - room) + 0.5) as u8;
            }
        }
    }
    field
}

fn catmull_rom(t: f32) -> f32 {
    match t {
        ..1.0 => (1.5 * t - 2.5) * t * t + 1.0,
        ..2.0 => ((2.5 - 0.5 * t) * t - 4.0) * t + 2.0,
        _ => 0.0,
    }
}
