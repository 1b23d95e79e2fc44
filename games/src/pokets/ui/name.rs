//! Typing a name for the records.

use pokets_runtime::layout;

use super::records::NAME_LEN;
use crate::app::{Key, Press};

#[derive(Debug, Default)]
pub struct Name {
    /// In code page 866, padded with zeros.
    pub glyphs: [u8; NAME_LEN],
    /// Latin keys type the Russian letters on their caps, as DOS may have no driver for that.
    pub russian_keys: bool,
    len: u8,
}

impl Name {
    pub fn press(&mut self, Press { key, mut glyph, .. }: Press) {
        if key == Key::TAB {
            self.russian_keys ^= true;
        } else if key == Key::BACKSPACE {
            if let Some(last) = self.glyphs.get_mut(usize::from(self.len).wrapping_sub(1)) {
                *last = 0;
                self.len -= 1;
            }
        } else if glyph != 0
            && (key != Key::SPACE || self.len > 0)
            && let Some(next) = self.glyphs.get_mut(usize::from(self.len))
        {
            if self.russian_keys {
                glyph = layout::russian(glyph).unwrap_or(glyph);
            }
            *next = glyph;
            self.len += 1;
        }
    }
}
