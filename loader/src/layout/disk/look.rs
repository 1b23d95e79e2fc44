//! Knowing a disk by its looks, in a copy that is too small to give up its header.

use super::DISK_SIZES;
use crate::Harm;
use crate::draw::floppy::{BACKGROUND, FULL, SHUTTER, STRIPE_COLOURS, STRIPES, WINDOW, faded};
use crate::frame::{BORDER, luma};
use crate::picture::{Picture, Rgb};

/// Whether a field has a disk's stripes, however it is turned. Places are in shares of its sides.
pub fn is_disk(colour_at: impl Fn([f64; 2]) -> Rgb) -> bool {
    let poses: [fn([f64; 2]) -> [f64; 2]; 4] = [
        |[x, y]| [x, y],
        |[x, y]| [x, 1.0 - y],
        |[x, y]| [y, x],
        |[x, y]| [1.0 - y, x],
    ];
    let [left, right, top, bottom] = STRIPES.map(|cells| cells as f64 / FULL as f64);
    let has_stripe = |pose: fn([f64; 2]) -> [f64; 2], n: usize| {
        /// Enough to even out the texture.
        const PLACES: u32 = 40;
        let y = top + (bottom - top) * (n as f64 + 0.5) / STRIPE_COLOURS.len() as f64;
        let x = |place| left + (right - left) * (f64::from(place) + 0.5) / f64::from(PLACES);
        let colours = Vec::from_iter((0..PLACES).map(|place| colour_at(pose([x(place), y]))));
        let mean = [0, 1, 2].map(|channel| {
            let sum: u32 = colours.iter().map(|seen| u32::from(seen[channel])).sum();
            (sum / PLACES) as u8
        });
        // A thumbnail's JPEG smears the blue-green stripe into the yellow, but keeps their brightness.
        let is_yellow = n == 1;
        let is_like = |meant: Rgb, leeway| {
            luma(mean).abs_diff(luma(meant)) < 24
                && (is_yellow || (0..3).all(|n| mean[n].abs_diff(meant[n]) < leeway))
        };
        // With as much leeway, plain grey would pass for the faded stripes.
        is_like(STRIPE_COLOURS[n], 40) || is_like(faded(STRIPE_COLOURS[n]), 28)
    };
    let has_all = |pose| (0..STRIPE_COLOURS.len()).all(|n| has_stripe(pose, n));
    poses.into_iter().any(has_all)
}

/// For a disk that is so wide in a copy, and has this share of its size.
pub fn shrunk(width: f64, share: f64) -> Option<Harm> {
    Harm::disk_shrunk(width, share, *DISK_SIZES.end())
}

/// What became of a copy that is all one upright disk, and too small to show its contacts. The rim
/// above its shutter is [`BORDER`] pixels high in every one.
pub fn thumbnail(copy: &Picture) -> Option<Harm> {
    let (width, height) = (copy.width, copy.height);
    let is_square = width >= 64 && width.abs_diff(height) <= width / 50;
    if !is_square || !is_disk(|[x, y]| copy.colour_at([x * width as f64, y * height as f64])) {
        return None;
    }
    let metal = (SHUTTER[0] + 8) * width / FULL..(WINDOW[0] - 8) * width / FULL;
    let level = |y: usize| {
        let levels = metal.clone().map(|x| luma(copy.colour(y * width + x)));
        levels.map(f64::from).sum::<f64>() / metal.len() as f64
    };
    let levels = Vec::from_iter((0..height / 12).map(level));
    let half_way = levels.last()?.midpoint(luma(BACKGROUND).into());
    let dark = levels.iter().rposition(|&level| level < half_way)?;
    let rim =
        dark as f64 + 0.5 + (half_way - levels[dark]) / (levels.get(dark + 1)? - levels[dark]);
    // So thin a rim is a few per cent off, and too much is better advice than too little.
    shrunk(width as f64, 0.96 * rim / BORDER as f64)
}
