//! Scaling up a cover that is too small.
//!
//! This is done in integers, where `image` would use floating point and the C library's `sin` or
//! `exp`, so that every machine writes the same picture.

use crate::Result;
use crate::picture::{MAX_SIDE, Picture, Pixels, Rgb, check_size};

/// The fixed-point 1 of the blending weights.
const ONE: u32 = 256;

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

/// Bilinear interpolation.
pub fn scale(cover: &Picture, (width, height): (u32, u32)) -> Result<Picture> {
    let mut scaled = Vec::with_capacity(check_size(width, height)?);
    let colours = cover.to_rgb();
    let columns: Vec<_> = neighbours(cover.width, width).collect();
    for (above, below, down) in neighbours(cover.height, height) {
        scaled.extend(columns.iter().map(|&(left, right, across)| {
            let in_row = |y: usize| {
                blend(
                    colours[y * cover.width + left],
                    colours[y * cover.width + right],
                    across,
                )
            };
            blend(in_row(above), in_row(below), down)
        }));
    }
    Ok(Picture::new(
        width as usize,
        height as usize,
        Pixels::Direct(scaled),
    ))
}

/// For each new place along an axis: the old ones on either side, and the second one's weight.
fn neighbours(old: usize, new: u32) -> impl Iterator<Item = (usize, usize, u32)> {
    let (one, new) = (u64::from(ONE), u64::from(new));
    (0..new).map(move |place| {
        let centre = ((2 * place + 1) * old as u64 * one / (2 * new)).saturating_sub(one / 2);
        let before = (centre / one) as usize;
        (before, (before + 1).min(old - 1), (centre % one) as u32)
    })
}

fn blend(a: Rgb, b: Rgb, weight: u32) -> Rgb {
    std::array::from_fn(|c| {
        ((u32::from(a[c]) * (ONE - weight) + u32::from(b[c]) * weight + ONE / 2) / ONE) as u8
    })
}
