//! GIF with its palette indices intact.

use std::borrow::Cow;
use std::io;

use gif::{DecodeOptions, Encoder, Frame, Repeat};

use super::lzw;
use crate::picture::{MAX_PIXELS, PAPER, Palette, Picture, Pixels, Rgb, check_size, full_palette};
use crate::{Error, Format, Result};

/// A first frame in more parts than this is no picture that anyone made.
const MOST_PARTS: usize = 1 << 14;

fn failed(reason: &str) -> Error {
    Format::Gif.undecodable(reason)
}

fn open(file: &[u8]) -> Result<gif::Decoder<&[u8]>> {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    options.skip_frame_decoding(true);
    // Compressed data takes no more memory than it does in the file.
    options.set_memory_limit(gif::MemoryLimit::Unlimited);
    options.read_info(file).map_err(|_| failed(super::CORRUPT))
}

/// The file without stray bytes between its blocks or malformed control blocks, and with an end.
/// Browsers forgive these, and the `gif` crate has no option to.
fn mended(file: &[u8]) -> Cow<'_, [u8]> {
    const EXTENSION: u8 = b'!';
    const CONTROL: u8 = 0xF9;
    const IMAGE: u8 = b',';
    const TRAILER: u8 = b';';
    let palette = |flags: usize| match file.get(flags) {
        Some(flags @ 0x80..) => 6 << (flags & 7),
        _ => 0,
    };
    let past_sub_blocks = |mut at: usize| {
        while let Some(&length @ 1..) = file.get(at) {
            at += 1 + usize::from(length);
        }
        at + 1
    };
    let (mut kept, mut from, mut at) = (Vec::new(), 0, 13 + palette(10));
    while let Some(block @ [_, ..]) = file.get(at..) {
        let (end, is_sound) = match *block {
            [EXTENSION, CONTROL, 4, _, _, _, _, 0, ..] => (at + 8, true),
            [EXTENSION, label, ..] => (past_sub_blocks(at + 2), label != CONTROL),
            [IMAGE, ..] => (past_sub_blocks(at + 11 + palette(at + 9)), true),
            [TRAILER, ..] if from == 0 => return file.into(),
            [TRAILER, ..] => break,
            _ => (at + 1, false),
        };
        if !is_sound {
            kept.extend_from_slice(&file[from..at]);
            from = end;
        }
        at = end;
    }
    kept.extend_from_slice(file.get(from..at.min(file.len())).unwrap_or_default());
    if from < at && at == file.len() + 1 {
        // Only the empty sub-block that closes the last block is missing.
        kept.push(0);
    }
    kept.push(TRAILER);
    kept.into()
}

pub fn size(start: &[u8]) -> Option<(u32, u32)> {
    screen(&mended(start)).ok()
}

/// The screen's size. Like browsers, grow one that is too small for the first image.
fn screen(start: &[u8]) -> Result<(u32, u32)> {
    let mut decoder = open(start)?;
    let (width, height) = (u32::from(decoder.width()), u32::from(decoder.height()));
    let first = decoder
        .next_frame_info()
        .map_err(|_| failed(super::CORRUPT))?
        .ok_or_else(|| failed("no image"))?;
    Ok((
        width.max(u32::from(first.left) + u32::from(first.width)),
        height.max(u32::from(first.top) + u32::from(first.height)),
    ))
}

/// One image of the file, still compressed.
struct Part {
    image: Frame<'static>,
    palette: Palette,
}

impl Part {
    fn area(&self) -> usize {
        usize::from(self.image.width) * usize::from(self.image.height)
    }

    fn fills(&self, screen: (u32, u32)) -> bool {
        let Frame {
            left,
            top,
            width,
            height,
            ..
        } = self.image;
        (left, top) == (0, 0) && (width.into(), height.into()) == screen
    }

    fn indices(&self) -> Result<Vec<u8>> {
        let stored = lzw::decode(&self.image.buffer, self.area())
            .ok_or_else(|| failed("its compressed pixels are corrupt"))?;
        if !self.image.interlaced || stored.is_empty() {
            return Ok(stored);
        }
        let (width, height) = (
            usize::from(self.image.width),
            usize::from(self.image.height),
        );
        let rows = pokets_formats::gif::PASSES
            .into_iter()
            .flat_map(|(first, step)| (first..height).step_by(step));
        let mut indices = vec![0; stored.len()];
        for (y, row) in rows.zip(stored.chunks(width)) {
            indices[y * width..][..width].copy_from_slice(row);
        }
        Ok(indices)
    }
}

/// The images that together make the first frame.
///
/// A frame ends with the first image that has a delay. A file with no delays is one picture in
/// several parts, unless it loops or keeps repainting the whole screen: that is an animation.
fn first_frame(file: &[u8], screen: (u32, u32)) -> Result<Vec<Part>> {
    let decoder = open(file)?;
    let shared_palette = decoder.global_palette().unwrap_or_default().to_vec();
    let loops = decoder.repeat() != Repeat::default();
    let (mut parts, mut repaints, mut delayed) = (Vec::new(), 0, false);
    for image in decoder.into_iter().take(MOST_PARTS) {
        let image = match image {
            Ok(image) => image,
            Err(_) if parts.is_empty() => return Err(failed(super::CORRUPT)),
            // Damage after the first image, such as a missing trailer, only ends the search.
            Err(_) => break,
        };
        let palette = full_palette(
            image
                .palette
                .as_ref()
                .unwrap_or(&shared_palette)
                .as_chunks()
                .0,
        );
        let part = Part { image, palette };
        delayed = part.image.delay > 0;
        repaints += usize::from(part.fills(screen));
        parts.push(part);
        if delayed || repaints > 2 {
            break;
        }
    }
    if repaints > 2 || loops && !delayed {
        parts.truncate(1);
    }
    Ok(parts)
}

pub fn decode(file: &[u8]) -> Result<Picture> {
    let file = &*mended(file);
    let screen = screen(file)?;
    let area = check_size(screen.0, screen.1)?;
    let (width, height) = (screen.0 as usize, screen.1 as usize);
    let parts = first_frame(file, screen)?;
    if let [whole] = &parts[..]
        && whole.fills(screen)
    {
        let pixels = Pixels::Indexed {
            palette: Box::new(whole.palette),
            indices: whole.indices()?,
            transparent: whole.image.transparent,
        };
        return Ok(Picture::new(width, height, pixels));
    }

    if parts.iter().map(|part| part.area() as u64).sum::<u64>() > MAX_PIXELS as u64 {
        return Err(failed(
            "the images of its first frame are over the limit of 100 megapixels",
        ));
    }
    let paint = |canvas: &mut [Rgb], part: &Part, transparent: Option<u8>| {
        let rows = canvas.chunks_mut(width).skip(part.image.top.into());
        for (row, indices) in rows.zip(part.indices()?.chunks(part.image.width.max(1).into())) {
            for (pixel, &index) in row.iter_mut().skip(part.image.left.into()).zip(indices) {
                if Some(index) != transparent {
                    *pixel = part.palette[usize::from(index)];
                }
            }
        }
        Ok::<_, Error>(())
    };
    let parts = parts.iter().filter(|part| part.area() > 0);
    let over = |mut canvas: Vec<Rgb>| {
        for part in parts.clone() {
            paint(&mut canvas, part, part.image.transparent)?;
        }
        Ok::<_, Error>(Picture::new(width, height, Pixels::Direct(canvas)))
    };
    let mut picture = over(vec![PAPER; area])?;
    if parts.clone().any(|part| part.image.transparent.is_some()) {
        // Where no part shows, the stored colour is that of the first which is transparent there.
        let mut unseen = vec![PAPER; area];
        for part in parts.clone().rev() {
            paint(&mut unseen, part, None)?;
        }
        picture.stored = Some(Box::new(over(unseen)?));
    }
    Ok(picture)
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
