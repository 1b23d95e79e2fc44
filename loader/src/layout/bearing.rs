//! What a framed picture will bear, for its maker to know before posting it.

use std::fmt;

use crate::draw::scale;
use crate::picture::Pixels;
use crate::{Manifest, Picture, layout};

/// Chats bring the longer side down to this many pixels, and save a JPEG of about this quality.
const CHAT: usize = 1280;
const QUALITY: u8 = 75;
/// A picture that was written with no more than so many per cent of its tolerance used bears half
/// its size, and a chat that keeps this share of it. Others are tried, since it depends on the cover.
const SAFE: (f64, u8) = (0.85, 15);

/// What a framed picture will bear. It is shown as two plain sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bearing {
    /// The least width in pixels at which a copy that is otherwise clean can be read.
    pub least_width: u32,
    /// Whether it can be read after a chat has brought it down to 1280 pixels and saved it as a JPEG.
    pub survives_chat: bool,
    /// For a disk, the lowest quality of one JPEG that it survives at its full size.
    pub least_quality: Option<u8>,
    width: u32,
}

impl Bearing {
    pub(crate) fn of(picture: &Picture, manifest: &Manifest) -> Self {
        let kept = CHAT as f64 / picture.width.max(picture.height).max(CHAT) as f64;
        let is_fresh = manifest.correction_used <= Some(SAFE.1);
        let bears = |&tenths: &u32| is_fresh || opens(&shrunk(picture, f64::from(tenths) / 10.0));
        let least_width = (5..10).find(bears).map_or(picture.width(), |tenths| {
            (picture.width() * tenths).div_ceil(10).next_multiple_of(10)
        });
        Self {
            least_width,
            survives_chat: is_fresh && kept >= SAFE.0
                || kept >= 0.5 && comes_through(picture, kept),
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

fn shrunk(picture: &Picture, kept: f64) -> Picture {
    let size = [picture.width, picture.height].map(|side| (side as f64 * kept).round() as usize);
    let colours = scale::to(size, &picture.to_rgb(), picture.width);
    Picture::new(size[0], size[1], Pixels::Direct(colours))
}

fn opens(copy: &Picture) -> bool {
    layout::find(copy).is_ok()
}

fn comes_through(picture: &Picture, kept: f64) -> bool {
    let file = shrunk(picture, kept).jpeg(QUALITY);
    file.is_ok_and(|file| Picture::decode(&file).is_ok_and(|copy| opens(&copy)))
}

impl fmt::Display for Bearing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            least_width, width, ..
        } = *self;
        if let Some(quality) = self.least_quality {
            write!(
                f,
                "It survives two chats in a row that keep {width} pixels, or else one JPEG of \
                 quality {quality}. "
            )?;
            return if least_width < width {
                write!(
                    f,
                    "In place of either, it may be shrunk to {least_width} pixels and saved once at quality 80."
                )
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
