//! The pixels of a PNG.

use std::{fs::File, io::BufReader, path::Path};

use anyhow::{Context, Result};
use png::{Decoder, Transformations};

const NOT_A_PNG: &str = "it is not a whole PNG, so save it again as one";

/// Red, green and blue; `None` where the background shows through.
pub type Pixel = Option<[u8; 3]>;

pub struct Image {
    pub size: (usize, usize),
    pub pixels: Vec<Pixel>,
}

impl Image {
    /// Reads a file, if `check` accepts its width and height.
    pub fn read(path: &Path, check: impl FnOnce((usize, usize)) -> Result<()>) -> Result<Self> {
        let mut decoder = Decoder::new(BufReader::new(File::open(path)?));
        decoder.set_transformations(Transformations::STRIP_16 | Transformations::ALPHA);
        let mut reader = decoder.read_info().context(NOT_A_PNG)?;
        let size = (reader.info().width as usize, reader.info().height as usize);
        check(size)?;

        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes).context(NOT_A_PNG)?;
        let pixel = |pixel: &[u8]| match *pixel {
            [grey, 128..=255] => Some([grey; 3]),
            [red, green, blue, 128..=255] => Some([red, green, blue]),
            _ => None,
        };
        let pixels = bytes
            .chunks(frame.color_type.samples())
            .map(pixel)
            .collect();
        Ok(Self { size, pixels })
    }
}
