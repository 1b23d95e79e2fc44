//! Knowing a copy that is too small to show its contacts, by its label.

use crate::draw::shell::{INKS, PAPER, SHELL};
use crate::frame::{BORDER, luma};
use crate::picture::{Picture, Rgb};

/// The scale of a copy that is all one upright sturdy picture: the rim beside its label is
/// [`BORDER`] pixels wide in every one.
pub fn scale(copy: &Picture) -> Option<f64> {
    let (width, height) = (copy.width, copy.height);
    if !(64..=2600).contains(&width) {
        return None;
    }
    let row = |y: usize| (y * width..(y + 1) * width).map(|pixel| copy.colour(pixel));
    let paper = INKS[usize::from(PAPER)];
    let is_paper = |colour: &Rgb| {
        luma(*colour).abs_diff(luma(paper)) < 24 && (8..48).contains(&warmth(*colour))
    };
    let is_label = |&y: &usize| row(y).filter(is_paper).count() > width / 4;
    let bottom = (height - height.min(2 + height / 25)..height).rfind(is_label)?;
    let top = (height / 2..bottom).rfind(|y| !is_label(y))? + 1;

    let middle: Vec<Rgb> = row((top + bottom).div_ceil(2)).collect();
    let stripes = &middle[..width / 4];
    let half_way = f64::from(luma(paper)).midpoint(luma(INKS[usize::from(SHELL)]).into());
    let rim = |pixels: &mut dyn Iterator<Item = &Rgb>| {
        let levels: Vec<f64> = pixels
            .take(width / 10)
            .map(|&colour| luma(colour).into())
            .collect();
        let dark = levels
            .iter()
            .position(|&level| level > half_way)?
            .checked_sub(1)?;
        Some(dark as f64 + 0.5 + (half_way - levels[dark]) / (levels[dark + 1] - levels[dark]))
    };
    let (left, right) = (rim(&mut middle.iter())?, rim(&mut middle.iter().rev())?);
    // The rim goes on up both sides.
    let is_dark = |&y: &usize| {
        [0, width - 1]
            .iter()
            .all(|x| luma(copy.colour(y * width + x)) < 110)
    };
    let is_ours = stripes.iter().any(|&colour| warmth(colour) > 60)
        && (left - right).abs() < 0.6 + left / 8.0
        && (0..height).filter(is_dark).count() > height / 10 * 9;
    is_ours.then(|| left.midpoint(right) / BORDER as f64)
}

fn warmth([red, _, blue]: Rgb) -> i32 {
    i32::from(red) - i32::from(blue)
}
