//! Making the picture: a floppy disk, with a texture that spells its share.

use super::code;
use super::cosine::{self, SLOPE, WAVES};
use super::density::DENSITIES;
use super::field::{DiskField, known};
use super::header::{DiskHeader, VERSION};
use crate::Bearing;
use crate::correction::sign;
use crate::draw::dither;
use crate::draw::floppy::{Face, Shape};
use crate::draw::label::Label;
use crate::frame::{BORDER, CELL, tile};
use crate::parcel::Share;
use crate::picture::{Picture, Pixels};

/// Makes disks of one size.
pub struct DiskWriter {
    field: DiskField,
}

impl DiskWriter {
    /// `size` is one of the [`DISK_SIZES`](super::DISK_SIZES).
    pub fn new(size: u32) -> Self {
        Self {
            field: DiskField::new((size as usize - 2 * BORDER) / CELL),
        }
    }

    /// The most bytes that a disk has for the name and its part of the file.
    pub fn room(&self) -> usize {
        code::capacity(&self.field, &DENSITIES[DENSITIES.len() - 1]) - Share::OVERHEAD
    }

    /// Draws a share that has [room](Self::room), at the sturdiest density that holds it.
    pub fn draw(&self, share: &Share, label: &Label, true_colour: bool) -> (Picture, Bearing) {
        let (message, cells) = (share.to_bytes(), self.field.cells);
        let fits = |density| code::capacity(&self.field, density) >= message.len();
        let header = DiskHeader {
            version: VERSION,
            cells,
            density: DENSITIES.iter().position(fits).expect("the share has room"),
            length: message.len(),
        };
        let mut face = Shape::new(cells).draw(label, header.density().is_faded);
        self.lay(header, &message, &mut face);

        let (Face { side, colours, .. }, density) = (face, header.density());
        let least_width = (side as f64 * density.least_pitch / CELL as f64).ceil() as u32;
        let bearing = Bearing::of_disk(side as u32, least_width, density.least_quality);
        if true_colour {
            return (Picture::new(side, side, Pixels::Direct(colours)), bearing);
        }
        let mut indices = vec![0; colours.len()];
        let rows = (0..side).map(|y| y * side..(y + 1) * side);
        let palette = dither::to_palette(&colours, rows, &Face::FLAT_COLOURS, 256, &mut indices);
        (Picture::indexed(side, side, &palette, indices), bearing)
    }

    fn lay(&self, header: DiskHeader, message: &[u8], face: &mut Face) {
        let DiskField {
            cells, ref data, ..
        } = self.field;
        let carriers = header.density().carriers();
        let mut slots = code::spell(message);
        let values = Vec::from_iter(carriers.iter().map(|carrier| {
            let mut values = vec![0u8; data.len()];
            for _ in 0..carrier.bits {
                for (value, bit) in values.iter_mut().zip(&mut slots) {
                    *value = *value << 1 | u8::from(bit);
                }
            }
            values
        }));

        let tiles = tile::bits(header.fields());
        let mut data = data.iter().enumerate().peekable();
        for [x, y] in (0..cells * cells).map(|cell| [cell % cells, cell / cells]) {
            let corner = [x, y].map(|place| BORDER + CELL * place);
            let number = data.next_if(|&(_, &cell)| cell == [x, y]).map(|(n, _)| n);
            let mut heights = [0.0; WAVES];
            for (carrier, values) in carriers.iter().zip(&values) {
                let value = number.map_or_else(|| known([x, y], carrier), |n| values[n].into());
                heights[carrier.wave] = carrier.heights[value];
            }
            // The decoder does without the message's bit here.
            if let Some(bit) = tiles(x, y) {
                heights[SLOPE] = heights[SLOPE].abs() * sign(bit);
            }
            face.roughen(corner, &cosine::pixels(&heights));
        }
    }
}
