//! Seeded pictures, and the many ways in which an editor may save one.

use std::iter::repeat_with;

use fastrand::Rng;
use pokets_loader::{Embed, Format, Layout, Payload, Picture};

/// Noise, runs, words and far repeats, so that Deflate uses every kind of block and symbol.
pub fn contents(random: &mut Rng, length: usize) -> Vec<u8> {
    let (mut bytes, kinds) = (Vec::new(), random.u8(1..=4));
    while bytes.len() < length {
        let count = random.usize(1..300);
        match random.u8(..kinds) {
            0 => bytes.extend(repeat_with(|| random.u8(..)).take(count)),
            1 => bytes.extend(vec![random.u8(..); count]),
            2 => bytes.extend(repeat_with(|| random.lowercase() as u8).take(count)),
            _ => {
                let from = random.usize(bytes.len().saturating_sub(33_000)..=bytes.len());
                bytes.extend_from_within(from..bytes.len().min(from + count));
            }
        }
    }
    bytes.truncate(length);
    bytes
}

/// The GIF that the loader makes on a cover of this size.
pub fn embedded(layout: Layout, name: &str, bytes: &[u8], (width, height): (u32, u32)) -> Vec<u8> {
    let shade = |pixel: u32| [pixel % width, pixel / width, pixel % 7 * 4].map(|shade| shade as u8);
    let cover = Picture::from_rgb(width, height, (0..width * height).map(shade).collect()).unwrap();
    let payload = Payload::new(name, bytes.to_vec()).unwrap();
    let embed = Embed::new(&payload).cover(&cover).layout(layout);
    embed.picture().unwrap().encode(Format::Gif).unwrap()
}

#[derive(Clone)]
pub struct Paletted {
    pub width: usize,
    pub palette: Vec<[u8; 3]>,
    /// From the top row down.
    pub indices: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
pub enum Form {
    Gif,
    /// Also with a palette of the image's own, a comment and a transparent colour.
    InterlacedGif,
    Bmp,
    TopDownBmp,
    Os2Bmp,
    RleBmp,
}

impl Form {
    pub const ALL: [Self; 6] = [
        Self::Gif,
        Self::InterlacedGif,
        Self::Bmp,
        Self::TopDownBmp,
        Self::Os2Bmp,
        Self::RleBmp,
    ];
}

impl Paletted {
    pub fn of(gif: &[u8]) -> Self {
        let mut decoder = gif::Decoder::new(gif).unwrap();
        let palette = decoder.global_palette().unwrap().as_chunks().0.to_vec();
        let image = decoder.read_next_frame().unwrap().unwrap();
        Self {
            width: image.width.into(),
            palette,
            indices: image.buffer.to_vec(),
        }
    }

    pub fn reorder_palette(&mut self, random: &mut Rng) {
        let mut places: Vec<u8> = (0..=255).collect();
        random.shuffle(&mut places);
        for (colour, &place) in self.palette.clone().into_iter().zip(&places) {
            self.palette[usize::from(place)] = colour;
        }
        for index in &mut self.indices {
            *index = places[usize::from(*index)];
        }
    }

    pub fn save(&self, form: Form) -> Vec<u8> {
        match form {
            Form::Gif => self.gif(false),
            Form::InterlacedGif => self.gif(true),
            _ => self.bmp(form),
        }
    }

    fn rows(&self) -> Vec<&[u8]> {
        self.indices.chunks(self.width).collect()
    }

    fn gif(&self, interlaced: bool) -> Vec<u8> {
        let (mut rows, palette) = (
            Vec::from_iter(self.rows().into_iter().zip(0..)),
            self.palette.as_flattened(),
        );
        if interlaced {
            rows.sort_by_key(|&(_, y): &(_, u32)| 3 - y.trailing_zeros().min(3));
        }
        let (width, height) = (self.width as u16, rows.len() as u16);
        let image = gif::Frame {
            width,
            height,
            interlaced,
            palette: interlaced.then(|| palette.to_vec()),
            transparent: interlaced.then_some(self.indices[0]),
            buffer: rows.into_iter().flat_map(|(row, _)| row).copied().collect(),
            ..gif::Frame::default()
        };
        let shared = if interlaced { &[9; 12] } else { palette };
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, shared).unwrap();
        if interlaced {
            let comment = gif::AnyExtension(0xFE);
            encoder
                .write_raw_extension(comment, &[&[b','; 600]])
                .unwrap();
        }
        encoder.write_frame(&image).unwrap();
        encoder.into_inner().unwrap()
    }

    fn bmp(&self, form: Form) -> Vec<u8> {
        let (mut rows, width) = (self.rows(), self.width as u32);
        let height = rows.len() as u32;
        let (header, entry) = match form {
            Form::Os2Bmp => (vec![12, width | height << 16, 1 | 8 << 16], 3),
            Form::TopDownBmp => (vec![40, width, height.wrapping_neg(), 1 | 8 << 16, 0], 4),
            Form::RleBmp => (vec![124, width, height, 1 | 8 << 16, 1], 4),
            _ => (vec![40, width, height, 1 | 8 << 16, 0], 4),
        };
        let mut file = b"BM".to_vec();
        let start = [0, 0, 14 + header[0] + 256 * entry];
        file.extend(
            start
                .iter()
                .chain(&header)
                .flat_map(|word| word.to_le_bytes()),
        );
        file.resize(14 + header[0] as usize, 0);
        for &[red, green, blue] in &self.palette {
            file.extend(&[blue, green, red, 0][..entry as usize]);
        }
        if !matches!(form, Form::TopDownBmp) {
            rows.reverse();
        }
        for row in rows {
            match form {
                Form::RleBmp => file.extend(runs(row)),
                _ => file.extend(
                    row.iter()
                        .chain(&[0; 3])
                        .take(row.len().next_multiple_of(4)),
                ),
            }
        }
        if let Form::RleBmp = form {
            file.extend([0, 1]);
        }
        file
    }
}

/// A row as runs, lists of pixels and skips.
fn runs(row: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut rest = row;
    while let [first, ..] = *rest {
        let run = rest
            .iter()
            .take(255)
            .take_while(|&&index| index == first)
            .count();
        let count = if run == 1 && rest.len() > 7 {
            3 + rest.len() % 5
        } else {
            run
        };
        if count > run {
            bytes.extend([0, count as u8].iter().chain(&rest[..count]));
            bytes.resize(bytes.len().next_multiple_of(2), 0);
        } else if first == 0 && count < rest.len() {
            bytes.extend([0, 2, count as u8, 0]);
        } else {
            bytes.extend([count as u8, first]);
        }
        rest = &rest[count..];
    }
    bytes.extend([0, 0]);
    bytes
}
