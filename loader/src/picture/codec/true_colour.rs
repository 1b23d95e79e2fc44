//! Everything that is read for its colours alone, through the `image` crate.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};

use super::METADATA;
use crate::picture::{PAPER, Picture, Pixels, Rgb, check_size};
use crate::{Format, Result};

/// A file's pixels, and what it says about showing them.
pub struct Decoded {
    pub image: DynamicImage,
    pub orientation: Option<Orientation>,
    pub profile: Option<Vec<u8>>,
}

impl Decoded {
    pub fn of(file: &[u8], format: Format) -> Result<Self> {
        let failed = |error| format.refused(error);
        let mut decoder = open(file).map_err(failed)?;
        let (width, height) = decoder.dimensions();
        check_size(width, height)?;
        // Broken metadata is no reason to refuse the pixels.
        Ok(Self {
            orientation: decoder.orientation().ok(),
            profile: decoder.icc_profile().ok().flatten(),
            image: DynamicImage::from_decoder(decoder).map_err(failed)?,
        })
    }

    /// The picture as it looks, which keeps the stored colours too where they differ.
    pub fn into_picture(self, lossy: bool) -> Picture {
        let Self {
            mut image,
            orientation,
            profile,
        } = self;
        let orientation = orientation.filter(|&turn| turn != Orientation::NoTransforms);
        let mut see_through = false;
        if image.color().has_alpha() {
            let rgba = image.into_rgba8();
            see_through = rgba.pixels().any(|pixel| pixel[3] < 255);
            image = rgba.into();
        }
        let picture = |image: DynamicImage| {
            let (width, height) = (image.width() as usize, image.height() as usize);
            Picture {
                lossy,
                ..Picture::new(width, height, Pixels::Direct(on_paper(image)))
            }
        };
        let stored = (see_through || orientation.is_some())
            .then(|| Box::new(picture(image.to_rgb8().into())));
        if let Some(orientation) = orientation {
            image.apply_orientation(orientation);
        }
        Picture {
            profile,
            stored,
            ..picture(image)
        }
    }
}

fn open(file: &[u8]) -> ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(METADATA);
    reader.limits(limits);
    reader.into_decoder()
}

/// Needs less of the file than a decoder does, and takes no memory however absurd the size.
pub fn size(start: &[u8]) -> Option<(u32, u32)> {
    let size = imagesize::blob_size(start).ok()?;
    Some((size.width.try_into().ok()?, size.height.try_into().ok()?))
}

pub fn decode(file: &[u8], format: Format) -> Result<Picture> {
    let lossy = format == Format::WebP && is_lossy_webp(file);
    Ok(Decoded::of(file, format)?.into_picture(lossy))
}

fn on_paper(image: DynamicImage) -> Vec<Rgb> {
    if let Some(rgba) = image.as_rgba8() {
        return rgba.pixels().map(|pixel| blend(pixel.0)).collect();
    }
    bytemuck::try_cast_vec(image.into_rgb8().into_raw())
        .unwrap_or_else(|(_, samples)| samples.as_chunks().0.to_vec())
}

fn blend([red, green, blue, alpha]: [u8; 4]) -> Rgb {
    let (ink, alpha) = ([red, green, blue], u32::from(alpha));
    std::array::from_fn(|c| {
        ((u32::from(ink[c]) * alpha + u32::from(PAPER[c]) * (255 - alpha) + 127) / 255) as u8
    })
}

fn is_lossy_webp(file: &[u8]) -> bool {
    image_webp::WebPDecoder::new(Cursor::new(file)).is_ok_and(|mut decoder| decoder.is_lossy())
}
