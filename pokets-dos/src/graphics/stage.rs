//! Moving things in front of a backdrop, without flicker.

use super::{frame::Frame, screen::Graphics};
use crate::mouse;

/// The screen, a backdrop that stays, and the frame on which each picture is put together.
///
/// Only the parts that have changed are copied. That is what lets a slow machine show 70
/// pictures a second; see [the module](super) for an example.
#[derive(Debug)]
pub struct Stage {
    screen: Graphics,
    backdrop: Frame,
    picture: Frame,
    /// Which frame the backdrop was for the last picture. A program may swap it for another.
    last_backdrop: u16,
}

impl Stage {
    /// Switches to a black screen, or returns `None` without a VGA and 128,000 bytes of free memory.
    pub fn open() -> Option<Self> {
        Some(Self {
            backdrop: Frame::new()?,
            picture: Frame::new()?,
            screen: Graphics::open()?,
            last_backdrop: 0,
        })
    }

    /// The screen, for its palette.
    pub fn screen(&mut self) -> &mut Graphics {
        &mut self.screen
    }

    /// What every picture starts from. Draw on it what stays for a while.
    pub fn backdrop(&mut self) -> &mut Frame {
        &mut self.backdrop
    }

    /// Shows the backdrop with what `draw` puts on it, as the monitor's next frame.
    /// Returns how many frames have passed, as [`Graphics::wait_for_frame`] does.
    pub fn show(&mut self, draw: impl FnOnce(&mut Frame)) -> u32 {
        self.wipe();
        draw(&mut self.picture);
        self.present()
    }

    /// Makes the picture the same as the backdrop. The screen then lacks those parts.
    fn wipe(&mut self) {
        if self.last_backdrop != self.backdrop.segment() {
            self.last_backdrop = self.backdrop.segment();
            self.backdrop.drawn.fill();
        }
        self.backdrop.drawn.add(&self.picture.drawn);
        self.picture
            .copy_patches(&self.backdrop, &self.backdrop.drawn);
        self.screen.drawn.add(&self.backdrop.drawn);
        self.backdrop.drawn.clear();
        self.picture.drawn.clear();
    }

    fn present(&mut self) -> u32 {
        let mut stale = self.picture.drawn.clone();
        stale.add(&self.screen.drawn);
        self.screen.drawn.clear();
        let frames = self.screen.wait_for_frame();
        // The copy starts before the monitor's beam, and runs down the screen faster.
        mouse::out_of_the_way(|| self.screen.copy_patches(&self.picture, &stale));
        frames
    }
}
