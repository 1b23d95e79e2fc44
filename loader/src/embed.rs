//! Asking for a picture, and what comes back.

use crate::layout::{Drawn, Job, Layout, MAX_STURDY, Manifest, Reading, Warning, read};
use crate::parcel::{Compression, Parcel};
use crate::{Error, Format, MAX_PAYLOAD, Payload, Picture, Result};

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
    payload: &'a Payload,
    cover: Option<&'a Picture>,
    layout: Option<Layout>,
    title: Option<&'a str>,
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
    /// [`Error::CoverTooSmall`].
    pub fn enlarge(self, enlarge: bool) -> Self {
        Self { enlarge, ..self }
    }

    /// Sets a function to call now and then with the share of the work done, from 0 to 1.
    pub fn progress(self, progress: &'a dyn Fn(f32)) -> Self {
        Self { progress, ..self }
    }

    /// Makes the picture in 256 colours, ready for [`Picture::encode`].
    pub fn picture(self) -> Result<Picture> {
        Ok(self.draw(Format::Gif)?.picture)
    }

    /// Makes the picture's file, and reads the payload back from it to be sure.
    ///
    /// Only the sturdy layout can be a JPEG. That and its PNG are in true colour.
    pub fn file(self, format: Format) -> Result<Embedded> {
        let Drawn {
            picture,
            mut warnings,
        } = self.draw(format)?;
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

    fn draw(&self, format: Format) -> Result<Drawn> {
        let (compression, limit, too_large) = match self.chosen() {
            Layout::Classic => (Compression::None, MAX_PAYLOAD, Error::PayloadTooLarge),
            Layout::Hidden => (Compression::Deflate, MAX_PAYLOAD, Error::PayloadTooLarge),
            Layout::Sturdy => (Compression::Deflate, MAX_STURDY, Error::TooLargeForSturdy),
        };
        self.chosen().draw(&Job {
            parcel: &Parcel::pack(self.payload, compression, limit).ok_or(too_large)?,
            cover: self.cover,
            title: self.shown_title(),
            enlarge: self.enlarge,
            true_colour: matches!(format, Format::Png | Format::Jpeg),
            progress: self.progress,
        })
    }

    fn shown_title(&self) -> &str {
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
