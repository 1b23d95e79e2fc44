//! A picture as bytes in the order of a BMP: the bottom row first.

use pokets_formats::rgb332::byte_of;

use crate::picture::Raster;
use crate::{Fault, Read};

pub struct Band<'a, 'b> {
    raster: &'a mut Raster<'b>,
    /// The bytes of a row, with any padding.
    stride: usize,
    /// The byte for each palette index, unless that is the index itself.
    bytes: Option<[u8; 256]>,
}

impl<'a, 'b> Band<'a, 'b> {
    /// As the classic layout reads it, by colour.
    pub fn of_colours(raster: &'a mut Raster<'b>) -> Self {
        Self {
            stride: raster.grid.width,
            bytes: Some(raster.grid.meanings(byte_of)),
            raster,
        }
    }

    /// As `DEBUG` would find it in a plain BMP.
    pub fn of_indices(raster: &'a mut Raster<'b>) -> Self {
        Self {
            stride: raster.grid.width.next_multiple_of(4),
            bytes: None,
            raster,
        }
    }
}

impl Read for Band<'_, '_> {
    fn length(&mut self) -> Result<usize, Fault> {
        Ok(self.stride * self.raster.grid.height)
    }

    fn read_at(&mut self, mut at: usize, mut buffer: &mut [u8]) -> Result<(), Fault> {
        let (width, height) = (self.raster.grid.width, self.raster.grid.height);
        while !buffer.is_empty() && at < self.stride * height {
            let (x, y) = (at % self.stride, height - 1 - at / self.stride);
            let (part, rest) = buffer.split_at_mut(buffer.len().min(self.stride - x));
            (at, buffer) = (at + part.len(), rest);
            let (pixels, padding) = part.split_at_mut(part.len().min(width.saturating_sub(x)));
            padding.fill(0);
            self.raster.read(y * width + x, pixels)?;
            if let Some(bytes) = &self.bytes {
                for pixel in pixels {
                    *pixel = bytes[usize::from(*pixel)];
                }
            }
        }
        Ok(())
    }
}
