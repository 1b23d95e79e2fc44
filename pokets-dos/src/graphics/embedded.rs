//! A frame as a target for the shapes, fonts and images of `embedded-graphics`.

use core::convert::Infallible;

use embedded_graphics_core::{pixelcolor::raw::RawU8, prelude::*, primitives::Rectangle};

use super::{
    area::{HEIGHT, WIDTH},
    frame::Frame,
};

/// One of the palette's 256 colours, as `embedded-graphics` wants it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PaletteColour(pub u8);

impl PixelColor for PaletteColour {
    type Raw = RawU8;
}

impl From<RawU8> for PaletteColour {
    fn from(raw: RawU8) -> Self {
        Self(raw.into_inner())
    }
}

impl OriginDimensions for Frame {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Frame {
    type Color = PaletteColour;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<PaletteColour>>,
    {
        for Pixel(point, colour) in pixels {
            self.set_pixel(point.into(), colour.0);
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: PaletteColour) -> Result<(), Infallible> {
        let length = |pixels| i32::try_from(pixels).unwrap_or(i32::MAX);
        let size = (length(area.size.width), length(area.size.height));
        self.fill_rectangle(area.top_left.into(), size, colour.0);
        Ok(())
    }
}
