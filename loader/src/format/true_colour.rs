//! Everything that is read for its colours alone, through the `image` crate.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};

use crate::picture::{PAPER, Picture, Pixels, Rgb, check_size};
use crate::{Format, Result};

/// The most that a decoder may spend on metadata, such as a compressed colour profile.
const METADATA_MEMORY: u64 = 32 << 20;

fn open(file: &[u8]) -> ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(METADATA_MEMORY);
    reader.limits(limits);
    reader.into_decoder()
}

/// Needs less of the file than a decoder does, and takes no memory however absurd the size.
pub fn size(start: &[u8]) -> Option<(u32, u32)> {
    let size = imagesize::blob_size(start).ok()?;
    Some((size.width.try_into().ok()?, size.height.try_into().ok()?))
}

pub fn decode(file: &[u8], format: Format) -> Result<Picture> {
    let failed = |error| format.undecodable(error);
    let mut decoder = open(file).map_err(failed)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    // Broken EXIF data is no reason to refuse the pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    image.apply_orientation(orientation);

    let (width, height) = (image.width() as usize, image.height() as usize);
    let colours = if image.color().has_alpha() {
        image
            .into_rgba8()
            .pixels()
            .map(|pixel| on_paper(pixel.0))
            .collect()
    } else {
        let samples = image.into_rgb8().into_raw();
        bytemuck::try_cast_vec(samples)
            .unwrap_or_else(|(_, samples)| samples.as_chunks().0.to_vec())
    };
    let lossy = format == Format::Jpeg || format == Format::WebP && is_lossy_webp(file);
    Ok(Picture {
        lossy,
        ..Picture::new(width, height, Pixels::Direct(colours))
    })
}

fn on_paper([red, green, blue, alpha]: [u8; 4]) -> Rgb {
    let (ink, alpha) = ([red, green, blue], u32::from(alpha));
    std::array::from_fn(|c| {
        ((u32::from(ink[c]) * alpha + u32::from(PAPER[c]) * (255 - alpha) + 127) / 255) as u8
    })
}

fn is_lossy_webp(file: &[u8]) -> bool {
    image_webp::WebPDecoder::new(Cursor::new(file)).is_ok_and(|mut decoder| decoder.is_lossy())
}
