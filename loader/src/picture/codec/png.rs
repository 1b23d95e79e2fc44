//! PNG, through the `png` crate itself, because `image` hides its option to ignore checksums.

use std::borrow::Cow;
use std::io::{self, Cursor};

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer};
use png::{ColorType, Decoder, Encoder, Limits, Transformations};

use super::true_colour::Decoded;
use super::{CORRUPT, METADATA};
use crate::picture::{Picture, Pixels, check_size};
use crate::{Error, Format, Result};

const END: &[u8] = b"IEND\xAE\x42\x60\x82";

pub fn decode(file: &[u8]) -> Result<Picture> {
    let failed = |_| Format::Png.undecodable(CORRUPT);
    // The decoder wants to see some chunk after the pixels. Browsers do not mind if there is none.
    let mut file = Cow::from(file);
    if !file.ends_with(END) {
        file.to_mut().extend([0; 16]);
    }
    let mut decoder = Decoder::new_with_limits(
        Cursor::new(file),
        Limits {
            bytes: METADATA as usize,
        },
    );
    // A payload has a checksum of its own.
    decoder.ignore_checksums(true);
    decoder.set_ignore_text_chunk(true);
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(failed)?;
    let (width, height) = reader.info().size();
    check_size(width, height)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or(Error::WrongSize)?];
    let frame = reader.next_frame(&mut samples).map_err(failed)?;
    if frame.bit_depth == png::BitDepth::Sixteen {
        let rounded = |&pair| ((u32::from(u16::from_be_bytes(pair)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(rounded).collect();
    }
    let image = match frame.color_type {
        ColorType::Grayscale => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma8)
        }
        ColorType::GrayscaleAlpha => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8)
        }
        ColorType::Rgb | ColorType::Indexed => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8)
        }
        ColorType::Rgba => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8)
        }
    };
    let info = reader.info();
    let decoded = Decoded {
        image: image.ok_or(Error::WrongSize)?,
        orientation: info
            .exif_metadata
            .as_deref()
            .and_then(Orientation::from_exif_chunk),
        profile: info.icc_profile.as_deref().map(<[u8]>::to_vec),
    };
    Ok(decoded.into_picture(false))
}

pub fn encode((width, height): (u16, u16), pixels: &Pixels) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width.into(), height.into());
    let samples = match pixels {
        Pixels::Indexed {
            palette,
            indices,
            transparent,
        } => {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(palette.as_flattened());
            // Indices are no measurements, so the difference of two predicts nothing.
            encoder.set_filter(png::Filter::NoFilter);
            if let Some(index) = *transparent {
                encoder.set_trns([vec![255; index.into()], vec![0]].concat());
            }
            indices
        }
        Pixels::Direct(colours) => {
            encoder.set_color(ColorType::Rgb);
            colours.as_flattened()
        }
    };
    let write = || {
        let mut writer = encoder.write_header()?;
        writer.write_image_data(samples)?;
        writer.finish()
    };
    write().map_err(io::Error::other)?;
    Ok(file)
}
