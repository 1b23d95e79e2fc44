//! Layouts: pixels to payload and back. Nothing here knows how the pixels were stored.

mod banner;
mod classic;
mod hidden;

use std::fmt;

use crate::{Crc32, Error, Payload, Picture, Result, Suspect};

/// How a payload lies in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// One byte a pixel in a visible band below the art, exactly where DOS's `DEBUG` can reach it.
    Classic,
    /// Spread unseen over a picture of the cover's size, with the file's name, and compressed.
    Hidden,
}

impl Layout {
    /// How many bytes a picture of this size can store. In the hidden layout they hold the name
    /// and the payload as compressed; in the classic one they would leave no room for art.
    pub fn capacity(self, picture: &Picture) -> usize {
        match self {
            Self::Classic => classic::capacity(picture.area()),
            Self::Hidden => hidden::capacity(picture.area()),
        }
    }

    /// Whether three pixels in four have a colour that this layout writes.
    fn painted(self, picture: &Picture) -> bool {
        let is_own = match self {
            Self::Classic => classic::is_own_colour,
            Self::Hidden => hidden::is_own_colour,
        };
        let strangers = (0..picture.area()).filter(|&pixel| !is_own(picture.colour(pixel)));
        strangers.take(picture.area() / 4 + 1).count() <= picture.area() / 4
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Classic => "classic",
            Self::Hidden => "hidden",
        })
    }
}

/// What a picture claims to hold. Only [`extract`] finds out whether it does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Manifest {
    /// The layout whose marker was found.
    pub layout: Layout,
    /// The version of that layout.
    pub version: u8,
    /// The payload's length in bytes.
    pub length: usize,
    /// The payload's checksum.
    pub crc32: Crc32,
    /// The bytes that it takes up in the picture, after any compression.
    pub stored: usize,
    /// The most bits that any one pixel carries.
    pub depth: u8,
}

/// Makes a picture that holds a payload. The same inputs always give the same picture.
///
/// ```
/// use pokets_loader::{Embed, Payload, Picture, extract};
///
/// let sky = (0..64 * 64).map(|pixel| [40, (pixel / 32) as u8, 200]).collect();
/// let cover = Picture::from_rgb(64, 64, sky)?;
/// let payload = Payload::new("note.txt", b"Meet me at the well.".to_vec())?;
///
/// let picture = Embed::new(&payload).cover(&cover).picture()?;
/// assert_eq!((picture.width(), picture.height()), (64, 64));
/// assert_eq!(extract(&picture)?.name(), Some("note.txt"));
/// # Ok::<(), pokets_loader::Error>(())
/// ```
#[must_use]
pub struct Embed<'a> {
    payload: &'a Payload,
    cover: Option<&'a Picture>,
    layout: Option<Layout>,
    enlarge: bool,
    progress: &'a dyn Fn(f32),
}

impl<'a> Embed<'a> {
    /// Starts with no cover, which gives the classic layout under a built-in banner.
    pub fn new(payload: &'a Payload) -> Self {
        Self {
            payload,
            cover: None,
            layout: None,
            enlarge: false,
            progress: &|_| {},
        }
    }

    /// Sets the picture to show, and makes the hidden layout the default.
    pub fn cover(self, cover: &'a Picture) -> Self {
        Self {
            cover: Some(cover),
            ..self
        }
    }

    /// Chooses the layout.
    pub fn layout(self, layout: Layout) -> Self {
        Self {
            layout: Some(layout),
            ..self
        }
    }

    /// Whether to scale up a cover that is too small, instead of failing with [`Error::CoverTooSmall`].
    pub fn enlarge(self, enlarge: bool) -> Self {
        Self { enlarge, ..self }
    }

    /// Sets a function to call now and then with the share of the work done, from 0 to 1.
    pub fn progress(self, progress: &'a dyn Fn(f32)) -> Self {
        Self { progress, ..self }
    }

    /// Makes the picture, ready for [`Picture::encode`].
    pub fn picture(self) -> Result<Picture> {
        match (self.layout, self.cover) {
            (Some(Layout::Classic), cover) | (None, cover @ None) => {
                classic::embed(self.payload, cover)
            }
            (_, Some(cover)) => hidden::embed(self.payload, cover, self.enlarge, self.progress),
            (Some(Layout::Hidden), None) => Err(Error::NoCover),
        }
    }
}

/// Reads what `picture` claims to hold, without checking the payload.
pub fn manifest(picture: &Picture) -> Result<Manifest> {
    // Hidden comes first: its marker is checked, and its cover may be a classic picture.
    if let Some(manifest) = hidden::manifest(picture)? {
        return Ok(manifest);
    }
    classic::manifest(picture)?.ok_or_else(|| {
        Error::NothingFound(
            match [Layout::Hidden, Layout::Classic].map(|layout| layout.painted(picture)) {
                _ if picture.lossy => Suspect::LossyFormat,
                [false, false] => Suspect::Ordinary,
                _ => Suspect::Edited,
            },
        )
    })
}

/// Takes the payload out of `picture`, if it is there and its CRC32 holds.
pub fn extract(picture: &Picture) -> Result<Payload> {
    let manifest = manifest(picture)?;
    let payload = match manifest.layout {
        Layout::Classic => classic::extract(picture, &manifest),
        Layout::Hidden => hidden::extract(picture),
    };
    payload.ok_or_else(|| damaged(picture, manifest.layout))
}

fn damaged(picture: &Picture, layout: Layout) -> Error {
    Error::Damaged(match layout.painted(picture) {
        _ if picture.lossy => Suspect::LossyFormat,
        true => Suspect::Edited,
        false => Suspect::Recoloured,
    })
}
