//! Asking for a picture, and what comes back.

use std::fmt;

use super::{Drawn, Layout, Manifest, Reading, read};
use crate::{Format, Payload, Picture, Result};

const UNTITLED: &str = "UNTITLED";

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
    pub(super) payload: &'a Payload,
    pub(super) cover: Option<&'a Picture>,
    layout: Option<Layout>,
    title: Option<&'a str>,
    pub(super) enlarge: bool,
    pub(super) progress: &'a dyn Fn(f32),
}

impl<'a> Embed<'a> {
    /// Starts with no cover, which gives the classic layout under a built-in banner.
    pub fn new(payload: &'a Payload) -> Self {
        Self {
            payload,
            cover: None,
            layout: None,
            title: None,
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

    /// Sets the title on the sturdy layout's label and on the built-in banner. Without one, they
    /// show the payload's name up to its extension.
    pub fn title(self, title: &'a str) -> Self {
        Self {
            title: Some(title),
            ..self
        }
    }

    /// Whether to scale up a cover that is too small, instead of failing with
    /// [`Error::CoverTooSmall`](crate::Error::CoverTooSmall).
    pub fn enlarge(self, enlarge: bool) -> Self {
        Self { enlarge, ..self }
    }

    /// Sets a function to call now and then with the share of the work done, from 0 to 1.
    pub fn progress(self, progress: &'a dyn Fn(f32)) -> Self {
        Self { progress, ..self }
    }

    /// Makes the picture in 256 colours, ready for [`Picture::encode`].
    pub fn picture(self) -> Result<Picture> {
        Ok(self.chosen().scheme().draw(&self, Format::Gif)?.picture)
    }

    /// Makes the picture's file, and reads the payload back from it to be sure.
    ///
    /// Only the sturdy layout can be a JPEG. That and its PNG are in true colour.
    pub fn file(self, format: Format) -> Result<Embedded> {
        let Drawn {
            picture,
            mut warnings,
        } = self.chosen().scheme().draw(&self, format)?;
        if self.cover.is_some_and(Picture::is_cut_short) {
            warnings.insert(0, Warning::CoverCutShort);
        }
        if self.title.is_some() && self.cover.is_some() && self.chosen() != Layout::Sturdy {
            warnings.push(Warning::TitleUnused);
        }
        let bytes = picture.encode(format)?;
        let Reading { manifest, payload } = read(&Picture::decode(&bytes)?)?;
        payload?.verify(self.payload.crc32())?;
        Ok(Embedded {
            bytes,
            width: picture.width(),
            height: picture.height(),
            manifest,
            warnings,
        })
    }

    pub(super) fn shown_title(&self) -> &str {
        let name = self.payload.name().unwrap_or(UNTITLED);
        self.title
            .unwrap_or(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
    }

    fn chosen(&self) -> Layout {
        self.layout.unwrap_or(match self.cover {
            Some(_) => Layout::Hidden,
            None => Layout::Classic,
        })
    }
}

/// A finished picture file, which has been read back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Embedded {
    /// The file's contents.
    pub bytes: Vec<u8>,
    /// The picture's width in pixels.
    pub width: u32,
    /// The picture's height in pixels.
    pub height: u32,
    /// What a reader finds in it.
    pub manifest: Manifest,
    /// What its maker should be told.
    pub warnings: Vec<Warning>,
}

/// Something about a sound picture that its maker may not expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The cover and the classic layout's band do not fit in a picture together.
    #[non_exhaustive]
    CoverCut {
        /// The cover's width and height.
        cover: (u32, u32),
        /// The width and height of the part that shows.
        kept: (u32, u32),
    },
    /// The cover's file ended early, and the decoder made up the rest.
    CoverCutShort,
    /// A title was given, but the picture has neither a label nor the banner to show it on.
    TitleUnused,
    /// The sturdy picture is so large that sites which shrink pictures will make it unreadable.
    #[non_exhaustive]
    SitesWillShrink {
        /// The picture's width and height.
        size: (u32, u32),
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CoverCut { cover, kept } => write!(
                f,
                "the cover was cut from {}x{} to {}x{} pixels, since a picture with its band can be \
                 at most 65532x65535",
                cover.0, cover.1, kept.0, kept.1
            ),
            Self::CoverCutShort => f.write_str(
                "the cover's file is cut short, so part of it is missing from the picture",
            ),
            Self::TitleUnused => f.write_str(
                "the title is not shown: with a cover, only the sturdy layout has a place for one",
            ),
            Self::SitesWillShrink { size } => write!(
                f,
                "at {}x{} pixels, many sites and chats will shrink this picture past reading; \
                 send it as a file, or link to it",
                size.0, size.1
            ),
        }
    }
}
