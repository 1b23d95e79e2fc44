//! One PNG: a sprite, or a sheet of them.

use std::path::Path;

use anyhow::{Result, ensure};

use super::image::{Image, Pixel};

/// Nothing larger than the screen is a sprite.
const SCREEN: (usize, usize) = (320, 200);
const LONGEST_SHEET: usize = 1024;

pub struct Drawing {
    /// The width and height of each sprite in it.
    pub frame_size: (usize, usize),
    pub is_sheet: bool,
    pub image: Image,
}

impl Drawing {
    /// Reads one sprite, or a sheet that is to be `cut` into sprites of a size.
    pub fn read(path: &Path, cut: Option<(usize, usize)>) -> Result<Self> {
        let image = Image::read(path, |size| check_size(size, cut.unwrap_or(size)))?;
        Ok(Self {
            frame_size: cut.unwrap_or(image.size),
            is_sheet: cut.is_some(),
            image,
        })
    }

    /// The rows of each sprite, from left to right and then downwards.
    pub fn frames(&self) -> impl Iterator<Item = impl Iterator<Item = &[Pixel]>> {
        let (width, height) = self.frame_size;
        self.image
            .pixels
            .chunks(self.image.size.0 * height)
            .flat_map(move |band| {
                let rows = move |left| {
                    band.chunks(self.image.size.0)
                        .map(move |row| &row[left..][..width])
                };
                (0..self.image.size.0).step_by(width).map(rows)
            })
    }
}

/// The name and the size in a sheet's `stem`, such as `ship-16x8`.
pub fn split_size(stem: &str) -> Option<(&str, (usize, usize))> {
    let (stem, size) = stem.rsplit_once('-')?;
    let (width, height) = size.split_once('x')?;
    Some((stem, (width.parse().ok()?, height.parse().ok()?)))
}

fn check_size((width, height): (usize, usize), (across, down): (usize, usize)) -> Result<()> {
    ensure!(
        across <= SCREEN.0 && down <= SCREEN.1,
        "{across}x{down} pixels is larger than the screen, which is 320x200.\n\
         If it is a sheet, end its name with the size of one sprite, as in hero-16x16.png."
    );
    ensure!(
        width.max(height) <= LONGEST_SHEET,
        "it is {width}x{height} pixels, and a sheet may be at most {LONGEST_SHEET} each way"
    );
    ensure!(
        width.is_multiple_of(across) && height.is_multiple_of(down),
        "it is {width}x{height} pixels, which does not divide into sprites of {across}x{down}"
    );
    Ok(())
}
