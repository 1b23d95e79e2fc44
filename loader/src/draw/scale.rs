//! Scaling a cover. `image` would use the C library's `sin`, which differs from machine to machine.

use std::f32::consts::PI;

use crate::picture::filter::Filter;
use crate::picture::{MAX_SIDE, Picture, Pixels, Rgb};

/// The least size that has `area` pixels and, as far as a GIF allows, the cover's shape.
pub fn size_with_area(cover: &Picture, area: usize) -> (u32, u32) {
    let (long, short) = (
        cover.width.max(cover.height) as u64,
        cover.width.min(cover.height) as u64,
    );
    let new_long = ((area as u64 * long).div_ceil(short) - 1).isqrt() + 1;
    let new_long = new_long.min(MAX_SIDE as u64) as u32;
    let new_short = (area as u32).div_ceil(new_long);
    if cover.width >= cover.height {
        (new_long, new_short)
    } else {
        (new_short, new_long)
    }
}

/// `cover`, scaled to a width and height.
pub fn picture(size: [usize; 2], cover: &Picture) -> Picture {
    let colours = to(size, &cover.to_rgb(), cover.width);
    Picture::new(size[0], size[1], Pixels::Direct(colours))
}

/// The rows of `cover`, scaled to a width and height.
pub fn to([width, height]: [usize; 2], cover: &[Rgb], cover_width: usize) -> Vec<Rgb> {
    let across = scaler(cover_width, width);
    let down = scaler(cover.len() / cover_width, height);
    let mut scaled = vec![[0; 3]; width * height];
    let mut mixed = vec![[0.0; 3]; cover_width];
    let (mut old, mut new) = (vec![0.0; cover_width], vec![0.0; width]);
    let levels = cover.as_flattened();
    for (y, row) in scaled.chunks_mut(width).enumerate() {
        down.down(y, levels, 3 * cover_width, mixed.as_flattened_mut());
        for channel in 0..3 {
            for (level, colour) in old.iter_mut().zip(&mixed) {
                *level = colour[channel];
            }
            across.across(&old, &mut new);
            for (colour, level) in row.iter_mut().zip(&new) {
                colour[channel] = (level + 0.5) as u8;
            }
        }
    }
    scaled
}

fn scaler(old: usize, new: usize) -> Filter {
    let ratio = old as f64 / new as f64;
    let centres = (0..new).map(|place| (place as f64 + 0.5) * ratio);
    if ratio > 1.0 {
        Filter::new(old, centres, (3.0, ratio), lanczos).averaging()
    } else {
        Filter::new(old, centres, (2.0, 1.0), catmull_rom).averaging()
    }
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
