//! One PNG: a sprite, or a sheet of them.

use std::{fs::File, io::BufReader, path::Path, path::PathBuf};

use anyhow::{Context, Result, ensure};
use png::{Decoder, Transformations};

/// Nothing larger than the screen is a sprite.
const SCREEN: (usize, usize) = (320, 200);
const LONGEST_SHEET: usize = 1024;
const NOT_A_PNG: &str = "it is not a whole PNG, so save it again as one";

/// Red, green and blue; `None` where the background shows through.
pub type Pixel = Option<[u8; 3]>;

pub struct Drawing {
    /// Its path from the package's folder.
    pub file: PathBuf,
    /// What Rust calls it.
    pub name: String,
    /// The width and height of each sprite in it.
    pub frame_size: (usize, usize),
    pub is_sheet: bool,
    pub pixels: Vec<Pixel>,
    width: usize,
}

impl Drawing {
    /// Reads `file` of the `package`. Its `stem` is `ship`, or `ship-16x8` for a sheet.
    pub fn read(package: &Path, file: &Path, stem: &str) -> Result<Self> {
        let (stem, cut) = split_size(stem).map_or((stem, None), |(stem, size)| (stem, Some(size)));
        let name = stem.replace(['-', ' ', '.'], "_").to_ascii_uppercase();
        ensure!(
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'),
            "start its name with a letter, and use only A to Z, digits, - and _"
        );
        ensure!(name != "PALETTE", "the palette has that name; rename it");

        let mut decoder = Decoder::new(BufReader::new(File::open(package.join(file))?));
        decoder.set_transformations(Transformations::STRIP_16 | Transformations::ALPHA);
        let mut reader = decoder.read_info().context(NOT_A_PNG)?;
        let (width, height) = (reader.info().width as usize, reader.info().height as usize);
        let frame_size = cut.unwrap_or((width, height));
        check_size((width, height), frame_size)?;

        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let samples = reader
            .next_frame(&mut bytes)
            .context(NOT_A_PNG)?
            .color_type
            .samples();
        let pixel = |pixel: &[u8]| match *pixel {
            [grey, 128..=255] => Some([grey; 3]),
            [red, green, blue, 128..=255] => Some([red, green, blue]),
            _ => None,
        };
        Ok(Self {
            file: file.into(),
            name,
            frame_size,
            is_sheet: cut.is_some(),
            pixels: bytes.chunks(samples).map(pixel).collect(),
            width,
        })
    }

    /// The rows of each sprite, from left to right and then downwards.
    pub fn frames(&self) -> impl Iterator<Item = impl Iterator<Item = &[Pixel]>> {
        let (width, height) = self.frame_size;
        self.pixels
            .chunks(self.width * height)
            .flat_map(move |band| {
                let rows = move |left| {
                    band.chunks(self.width)
                        .map(move |row| &row[left..][..width])
                };
                (0..self.width).step_by(width).map(rows)
            })
    }
}

fn split_size(stem: &str) -> Option<(&str, (usize, usize))> {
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
