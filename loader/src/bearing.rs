//! What a framed picture will bear, for its maker to know before posting it.

use std::fmt;

use crate::draw::scale;
use crate::picture::Pixels;
use crate::{Manifest, Picture, layout};

/// Chats bring the longer side down to this many pixels, and save a JPEG of about this quality.
const CHAT: usize = 1280;
const QUALITY: u8 = 75;
/// A picture that keeps this share of its width, and was written with no more than this per cent of
/// its tolerance used, comes through. Others are tried, since it depends on the cover.
const SAFE: (f64, u8) = (0.85, 15);

/// What a framed picture will bear. It is shown as two plain sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bearing {
    /// The least width in pixels at which a copy that is otherwise clean can be read.
    pub least_width: u32,
    /// Whether it can be read after a chat has brought it down to 1280 pixels and saved it as a JPEG.
    pub survives_chat: bool,
    /// For a disk, the lowest JPEG quality that it survives at its full size.
    pub least_quality: Option<u8>,
    width: u32,
}

impl Bearing {
    pub(crate) fn of(picture: &Picture, manifest: &Manifest) -> Self {
        let kept = CHAT as f64 / picture.width.max(picture.height).max(CHAT) as f64;
        let is_safe = kept >= SAFE.0 && manifest.correction_used <= Some(SAFE.1);
        Self {
            least_width: picture.width().div_ceil(2).next_multiple_of(10),
            survives_chat: is_safe || kept >= 0.5 && comes_through(picture, kept),
            least_quality: None,
            width: picture.width(),
        }
    }

    pub(crate) fn of_disk(width: u32, least_width: u32, least_quality: u8) -> Self {
        Self {
            least_width,
            survives_chat: true,
            least_quality: Some(least_quality),
            width,
        }
    }
}

fn comes_through(picture: &Picture, kept: f64) -> bool {
    let size = [picture.width, picture.height].map(|side| (side as f64 * kept).round() as usize);
    let colours = scale::to(size, &picture.to_rgb(), picture.width);
    let copy = Picture::new(size[0], size[1], Pixels::Direct(colours));
    let copy = copy.jpeg(QUALITY).and_then(|file| Picture::decode(&file));
    copy.is_ok_and(|copy| layout::find(&copy).is_ok())
}

impl fmt::Display for Bearing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            least_width, width, ..
        } = *self;
        if let Some(quality) = self.least_quality {
            write!(
                f,
                "It survives a chat that keeps {width} pixels, and JPEG down to quality {quality}. "
            )?;
            return if least_width < width {
                write!(f, "It may also be shrunk to {least_width} pixels.")
            } else {
                f.write_str("It must not be shrunk.")
            };
        }
        let verdict = if self.survives_chat {
            "survives"
        } else {
            "does not survive"
        };
        write!(
            f,
            "A clean copy opens if it is at least {} pixels wide. It {verdict} a chat that keeps {CHAT} pixels.",
            self.least_width
        )
    }
}
