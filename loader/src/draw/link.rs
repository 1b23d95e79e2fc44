//! What a label tells someone who has never met such a picture: what it is, and where to open it.

use qrcodegen::{QrCode, QrCodeEcc};

use super::lettering::{self, Lettering};
use crate::{Error, Result};

/// A longer address would make the code too fine to scan after a chat has shrunk it.
const LONGEST: usize = 100;
/// The bare modules that a scanner needs on each side of the code.
const QUIET: usize = 4;

/// The words and the code on a label.
#[derive(Clone, Copy)]
pub struct Caption<'a> {
    pub title: &'a str,
    pub is_game: bool,
    pub link: Option<&'a Link>,
}

impl Caption<'_> {
    /// What the picture is and what opens it, in fewer words if there is little room.
    pub fn line(&self, size: f32, room: usize) -> Lettering {
        let what = if self.is_game { "DOS game" } else { "file" };
        let end = if self.link.is_some() { " at" } else { "." };
        let mut words = format!("This picture holds a {what}. Open it with POKETS{end}");
        if Lettering::measure(&words) * size / 1.4 > room as f32 {
            words = format!("A {what} for POKETS");
        }
        Lettering::fitted(&words, size, room)
    }
}

/// A web address, and its QR code.
pub struct Link {
    pub address: String,
    code: QrCode,
}

impl Link {
    pub fn new(address: &str) -> Result<Self> {
        let has_scheme = address.split_once("://").is_some_and(|(scheme, rest)| {
            !rest.is_empty() && ["http", "https"].contains(&&*scheme.to_ascii_lowercase())
        });
        let too_long = Error::BadLink("it is over the limit of 100 bytes");
        if !has_scheme {
            Err(Error::BadLink(
                "it is not an address that starts with https:// or http://",
            ))
        } else if address.len() > LONGEST {
            Err(too_long)
        } else if address.contains(|c: char| c.is_whitespace() || !lettering::has(c)) {
            Err(Error::BadLink(
                "it has a space, or a letter that the label's font lacks",
            ))
        } else {
            Ok(Self {
                address: address.into(),
                code: QrCode::encode_text(address, QrCodeEcc::Medium).map_err(|_| too_long)?,
            })
        }
    }

    /// The side of the code in modules, with its margins.
    pub fn modules(&self) -> usize {
        self.code.size() as usize + 2 * QUIET
    }

    /// The dark pixels of the code from its top left margin, with modules of so many pixels.
    pub fn dark_pixels(&self, module: usize) -> impl Iterator<Item = [usize; 2]> {
        let side = self.modules() * module;
        let pixels = (0..side).flat_map(move |y| (0..side).map(move |x| [x, y]));
        pixels.filter(move |pixel| {
            let [x, y] = pixel.map(|place| (place / module) as i32 - QUIET as i32);
            self.code.get_module(x, y)
        })
    }
}
