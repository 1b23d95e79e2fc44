//! GIF with its palette indices intact.

use std::io;

use gif::{DecodeOptions, Decoder, Encoder, Frame, Repeat};

use crate::picture::{MAX_PIXELS, PAPER, Palette, Picture, Pixels, check_size, full_palette};
use crate::{Error, Format, Result};

fn open(file: &[u8], headers_only: bool) -> Result<Decoder<&[u8]>> {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    options.skip_frame_decoding(headers_only);
    options.read_info(file).map_err(failed)
}

fn failed(reason: impl std::fmt::Display) -> Error {
    Format::Gif.undecodable(reason)
}

/// Where one image of the file lies on the screen.
#[derive(Clone, Copy, PartialEq)]
struct Area {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

impl Area {
    fn of(image: &Frame) -> Self {
        let [left, top, width, height] =
            [image.left, image.top, image.width, image.height].map(usize::from);
        Self {
            left,
            top,
            width,
            height,
        }
    }
}

/// The screen, and the images that together make the first frame.
///
/// A frame ends with the first image that has a delay. A file with no delays is one picture in
/// several parts, unless it loops or keeps repainting the whole screen: that is an animation.
fn first_frame(file: &[u8]) -> Result<(Area, Vec<Area>)> {
    let mut decoder = open(file, true)?;
    let first = decoder
        .next_frame_info()
        .map_err(failed)?
        .ok_or_else(|| failed("no image"))?;
    let (mut parts, mut delayed) = (vec![Area::of(first)], first.delay > 0);
    // Like browsers, grow a screen that is too small for the first image.
    let width = (parts[0].left + parts[0].width).max(decoder.width().into());
    let height = (parts[0].top + parts[0].height).max(decoder.height().into());
    let screen = Area {
        left: 0,
        top: 0,
        width,
        height,
    };

    // Damage after the first image, such as a missing trailer, only ends the search.
    while !delayed && let Ok(Some(image)) = decoder.next_frame_info() {
        parts.push(Area::of(image));
        delayed = image.delay > 0;
    }
    let loops = decoder.repeat() != Repeat::default();
    if loops && !delayed || parts.iter().filter(|&&part| part == screen).count() > 2 {
        parts.truncate(1);
    }
    Ok((screen, parts))
}

pub fn size(start: &[u8]) -> Option<(u32, u32)> {
    first_frame(start)
        .ok()
        .map(|(screen, _)| (screen.width as u32, screen.height as u32))
}

pub fn decode(file: &[u8]) -> Result<Picture> {
    let (screen, parts) = first_frame(file)?;
    let area = check_size(screen.width as u32, screen.height as u32)?;
    if parts
        .iter()
        .map(|part| part.width as u64 * part.height as u64)
        .sum::<u64>()
        > MAX_PIXELS as u64
    {
        return Err(failed(
            "the images of its first frame are over the limit of 100 megapixels",
        ));
    }
    let mut decoder = open(file, false)?;
    if parts == [screen] {
        let (palette, indices, transparent) = next_image(&mut decoder)?;
        let pixels = Pixels::Indexed {
            palette: Box::new(palette),
            indices,
            transparent,
        };
        return Ok(Picture::new(screen.width, screen.height, pixels));
    }

    let mut canvas = vec![PAPER; area];
    for part in parts {
        let (palette, indices, transparent) = next_image(&mut decoder)?;
        let rows = canvas.chunks_mut(screen.width).skip(part.top);
        for (row, indices) in rows.zip(indices.chunks(part.width.max(1))) {
            for (pixel, &index) in row.iter_mut().skip(part.left).zip(indices) {
                if Some(index) != transparent {
                    *pixel = palette[usize::from(index)];
                }
            }
        }
    }
    Ok(Picture::new(
        screen.width,
        screen.height,
        Pixels::Direct(canvas),
    ))
}

/// The next image's palette, indices and transparent index.
fn next_image(decoder: &mut Decoder<&[u8]>) -> Result<(Palette, Vec<u8>, Option<u8>)> {
    let image = decoder
        .next_frame_info()
        .map_err(failed)?
        .ok_or_else(|| failed("no image"))?;
    let transparent = image.transparent;
    let mut indices = vec![0; usize::from(image.width) * usize::from(image.height)];
    if !indices.is_empty() {
        decoder.read_into_buffer(&mut indices).map_err(failed)?;
    }
    Ok((
        full_palette(decoder.palette().map_err(failed)?.as_chunks().0),
        indices,
        transparent,
    ))
}

pub fn encode(
    (width, height): (u16, u16),
    palette: &Palette,
    indices: &[u8],
    transparent: Option<u8>,
) -> Result<Vec<u8>> {
    let image = Frame {
        width,
        height,
        transparent,
        buffer: indices.into(),
        ..Frame::default()
    };
    let write = || {
        let mut encoder = Encoder::new(Vec::new(), width, height, palette.as_flattened())?;
        encoder.write_frame(&image)?;
        encoder.into_inner()
    };
    Ok(write().map_err(io::Error::other)?)
}
