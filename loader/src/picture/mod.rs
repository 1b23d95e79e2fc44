//! Pixels in memory, and their files.

mod codec;
pub mod filter;
mod profile;

use std::{borrow::Cow, fmt};

use crate::{Error, Format, Result};

/// The most pixels that a picture may have: 100 million.
pub const MAX_PIXELS: usize = pokets_formats::MAX_PIXELS;

/// The longest side that a GIF can describe.
pub(crate) const MAX_SIDE: usize = 0xFFFF;

pub(crate) type Rgb = [u8; 3];
pub(crate) type Palette = [Rgb; 256];

/// What shows through a transparent pixel.
pub(crate) const PAPER: Rgb = [255; 3];

/// A still picture, which keeps its palette indices if its file had them.
#[derive(Clone)]
pub struct Picture {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Pixels,
    /// Whether it came from a file that only approximates its pixels.
    pub(crate) lossy: bool,
    pub(crate) format: Option<Format>,
    pub(crate) cut_short: bool,
    /// The ICC profile that says what the colours mean, if they are not plain sRGB.
    pub(crate) profile: Option<Vec<u8>>,
    /// The pixels as the file has them, if transparency or an EXIF orientation changes their looks.
    pub(crate) stored: Option<Box<Picture>>,
}

/// Rows from the top, each from the left.
#[derive(Clone)]
pub(crate) enum Pixels {
    Indexed {
        palette: Box<Palette>,
        indices: Vec<u8>,
        transparent: Option<u8>,
    },
    Direct(Vec<Rgb>),
}

impl Picture {
    /// Makes a picture of red, green and blue triples, row by row from the top.
    pub fn from_rgb(width: u32, height: u32, pixels: Vec<[u8; 3]>) -> Result<Self> {
        if check_size(width, height)? != pixels.len() {
            return Err(Error::WrongSize);
        }
        Ok(Self::new(
            width as usize,
            height as usize,
            Pixels::Direct(pixels),
        ))
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width as u32
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height as u32
    }

    /// The format that the picture was decoded from, if it was.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Whether its file ended early, so that the decoder made up the rest. Only a JPEG can.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// The sRGB colours row by row from the top, with anything transparent laid on white.
    pub fn to_rgb(&self) -> Cow<'_, [[u8; 3]]> {
        match &self.pixels {
            Pixels::Direct(colours)
                if let Some(icc) = &self.profile
                    && let Some(converted) = profile::to_srgb(icc, colours) =>
            {
                converted.into()
            }
            Pixels::Direct(colours) => colours.into(),
            Pixels::Indexed {
                palette,
                indices,
                transparent,
            } => {
                let mut palette = **palette;
                if let Some(index) = *transparent {
                    palette[usize::from(index)] = PAPER;
                }
                indices
                    .iter()
                    .map(|&index| palette[usize::from(index)])
                    .collect()
            }
        }
    }

    pub(crate) fn new(width: usize, height: usize, pixels: Pixels) -> Self {
        Self {
            width,
            height,
            pixels,
            lossy: false,
            format: None,
            cut_short: false,
            profile: None,
            stored: None,
        }
    }

    pub(crate) fn indexed(width: usize, height: usize, colours: &[Rgb], indices: Vec<u8>) -> Self {
        let palette = Box::new(full_palette(colours));
        Self::new(
            width,
            height,
            Pixels::Indexed {
                palette,
                indices,
                transparent: None,
            },
        )
    }

    pub(crate) fn area(&self) -> usize {
        self.width * self.height
    }

    /// The colour stored for a pixel, even if it is flagged as transparent.
    pub(crate) fn colour(&self, pixel: usize) -> Rgb {
        match &self.pixels {
            Pixels::Direct(colours) => colours[pixel],
            Pixels::Indexed {
                palette, indices, ..
            } => palette[usize::from(indices[pixel])],
        }
    }

    /// The colour at a point, or of the nearest pixel to it.
    pub(crate) fn colour_at(&self, [x, y]: [f64; 2]) -> Rgb {
        let (x, y) = (x as usize, y as usize);
        self.colour(y.min(self.height - 1) * self.width + x.min(self.width - 1))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}

/// The number of pixels, if a picture may have that many.
pub(crate) fn check_size(width: u32, height: u32) -> Result<usize> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Error::WrongSize),
        area if area > MAX_PIXELS as u64 => Err(Error::TooManyPixels { width, height }),
        area => Ok(area as usize),
    }
}

/// Pads a palette with black, so that every index has a colour.
pub(crate) fn full_palette(colours: &[Rgb]) -> Palette {
    std::array::from_fn(|index| colours.get(index).copied().unwrap_or_default())
}
