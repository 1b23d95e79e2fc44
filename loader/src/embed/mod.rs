//! Asking for a picture, and what comes back.

mod disks;

use crate::cartridge::Cartridge;
use crate::draw::lettering::printable;
use crate::draw::link::{Caption, Link};
use crate::layout::{DISK_SIZES, Drawn, Job, Layout, MAX_STURDY, Manifest, Reading, Warning, read};
use crate::legacy::PlainBmp;
use crate::parcel::{Compression, Parcel};
use crate::{Bearing, Error, Format, MAX_PAYLOAD, Payload, Picture, Result};
use disks::Batch;

const UNTITLED: &str = "UNTITLED";
/// The per cent of its tolerance that a picture may use up as it is written, without a word.
const MOST_WEAR: u8 = 30;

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
    link: Option<&'a str>,
    enlarge: bool,
    size: u32,
    spare: Option<usize>,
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
            link: None,
            enlarge: false,
            size: *DISK_SIZES.end(),
            spare: None,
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

    /// Sets the title on the label of a sturdy picture or a disk, and on the built-in banner. Without one, they
    /// show the payload's name up to its extension. An empty title is no title.
    pub fn title(self, title: &'a str) -> Self {
        Self {
            title: Some(title).filter(|title| !title.trim().is_empty()),
            ..self
        }
    }

    /// Prints a web address of up to 100 bytes on the label, as text and as a QR code, so that
    /// whoever gets the picture learns where to open it. An empty address is none.
    pub fn link(self, address: &'a str) -> Self {
        Self {
            link: Some(address.trim()).filter(|address| !address.is_empty()),
            ..self
        }
    }

    /// Whether to scale up a cover that is too small, instead of failing with
    /// [`Error::CoverTooSmall`].
    pub fn enlarge(self, enlarge: bool) -> Self {
        Self { enlarge, ..self }
    }

    /// Makes disks no larger than this many pixels each way, for a site that keeps fewer than 1280.
    pub fn size(self, size: u32) -> Self {
        Self { size, ..self }
    }

    /// Sets how many disks of a set may be lost, in place of one. A single disk has no spare.
    pub fn spare(self, spare: usize) -> Self {
        Self {
            spare: Some(spare),
            ..self
        }
    }

    /// Sets a function to call now and then with the share of the work done, from 0 to 1.
    pub fn progress(self, progress: &'a dyn Fn(f32)) -> Self {
        Self { progress, ..self }
    }

    /// Makes the picture in 256 colours, ready for [`Picture::encode`].
    pub fn picture(self) -> Result<Picture> {
        match self.chosen() {
            Layout::Disk => Ok(Batch::new(&self)?.single()?.picture()),
            _ => Ok(self.draw(Format::Gif)?.picture),
        }
    }

    /// Like [`file`](Self::file), but what is too large for one disk gives a set of them, in order.
    /// The first has any warnings.
    ///
    /// A disk compresses a game's files as one stream, so it [repacks](Embedded::repacked) a ZIP that
    /// holds a DOS program.
    pub fn files(self, format: Format) -> Result<Vec<Embedded>> {
        match self.chosen() {
            Layout::Disk => Batch::new(&self)?.files(format),
            _ => Ok(vec![self.file(format)?]),
        }
    }

    /// Makes the picture's file, and reads the payload back from it to be sure.
    ///
    /// Only a sturdy picture or a disk can be a JPEG. That and its PNG are in true colour.
    pub fn file(self, format: Format) -> Result<Embedded> {
        if self.chosen() == Layout::Disk {
            return Ok(Batch::new(&self)?.single()?.files(format)?.remove(0));
        }
        let Drawn {
            picture,
            mut warnings,
        } = self.draw(format)?;
        warnings.splice(..0, self.doubts());
        let bytes = picture.encode(format)?;
        let written = Picture::decode(&bytes)?;
        let Reading {
            manifest, payload, ..
        } = read(&written)?;
        payload?.verify(self.payload.crc32())?;
        let bears = (manifest.layout == Layout::Sturdy).then(|| Bearing::of(&written, &manifest));
        warnings.extend(weaknesses(&written, &manifest, bears));
        Ok(Embedded {
            bytes,
            width: picture.width(),
            height: picture.height(),
            manifest,
            bears,
            repacked: false,
            warnings,
        })
    }

    /// What was asked for, and will not be in the picture.
    fn doubts(&self) -> Vec<Warning> {
        let has_label = !matches!(self.chosen(), Layout::Classic | Layout::Hidden);
        let shows_title = has_label || self.cover.is_none();
        let (_, lacking) = self.shown_title();
        let left_out = Warning::LettersLeftOut {
            letters: std::array::from_fn(|n| lacking.get(n).copied()),
            count: lacking.len(),
        };
        let doubts = [
            self.cover
                .is_some_and(Picture::is_cut_short)
                .then_some(Warning::CoverCutShort),
            (self.title.is_some() && !shows_title).then_some(Warning::TitleUnused),
            (!lacking.is_empty() && shows_title).then_some(left_out),
            (self.link.is_some() && !has_label).then_some(Warning::LinkUnused),
        ];
        doubts.into_iter().flatten().collect()
    }

    fn draw(&self, format: Format) -> Result<Drawn> {
        let (compression, limit, too_large) = match self.chosen() {
            Layout::Classic => (Compression::None, MAX_PAYLOAD, Error::PayloadTooLarge),
            Layout::Hidden => (Compression::Deflate, MAX_PAYLOAD, Error::PayloadTooLarge),
            Layout::Sturdy | Layout::Disk => {
                (Compression::Deflate, MAX_STURDY, Error::TooLargeForSturdy)
            }
        };
        let link = self.link.map(Link::new).transpose()?;
        self.chosen().draw(&Job {
            parcel: &Parcel::pack(self.payload, compression, limit).ok_or(too_large)?,
            cover: self.cover,
            caption: Caption {
                title: &self.shown_title().0,
                is_game: self.is_game(),
                link: link.as_ref(),
            },
            enlarge: self.enlarge,
            true_colour: matches!(format, Format::Png | Format::Jpeg),
            progress: self.progress,
        })
    }

    /// The title as printed, and the letters left out of it. If none remain, the name stands in.
    fn shown_title(&self) -> (String, Vec<char>) {
        let name = self.payload.name().unwrap_or_default();
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let (title, lacking) = printable(self.title.unwrap_or(stem));
        let mut choices = [title, printable(stem).0].into_iter();
        let shown = choices.find(|title| !title.is_empty());
        (shown.unwrap_or(UNTITLED.into()), lacking)
    }

    fn is_game(&self) -> bool {
        Cartridge::from_payload(self.payload).is_ok()
    }

    fn chosen(&self) -> Layout {
        self.layout.unwrap_or(match self.cover {
            Some(_) => Layout::Hidden,
            None => Layout::Classic,
        })
    }
}

/// Where a picture, as it was read back, falls short of what its layout is for.
fn weaknesses(written: &Picture, manifest: &Manifest, bears: Option<Bearing>) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if let Some(bears) = bears {
        if let Some(used @ MOST_WEAR..) = manifest.correction_used
            && matches!(written.format, Some(Format::Gif | Format::Bmp))
        {
            warnings.push(Warning::PaletteWear { used });
        }
        let size = (written.width(), written.height());
        warnings.extend((!bears.survives_chat).then_some(Warning::SitesWillShrink { size }));
    }
    if manifest.layout == Layout::Classic {
        warnings.extend(match PlainBmp::of(written) {
            Ok(bmp) => (!bmp.fits_in_dos()).then_some(Warning::TooLargeForDebug),
            Err(_) => Some(Warning::PngNotForDebug),
        });
    }
    warnings
}

impl Error {
    /// Gives [`TooLargeForSturdy`](Self::TooLargeForSturdy) the size to which `payload` compresses.
    /// Any other error stays as it is.
    #[must_use]
    pub fn with_size_of(self, payload: &Payload) -> Self {
        match self {
            Self::TooLargeForSturdy
                if let Some(parcel) = Parcel::pack(payload, Compression::Deflate, MAX_PAYLOAD) =>
            {
                Self::OverSturdyLimit {
                    stored: parcel.parts().1.len(),
                    limit: MAX_STURDY,
                }
            }
            error => error,
        }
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
    /// What it will bear, if it is a sturdy picture or a disk.
    pub bears: Option<Bearing>,
    /// Whether a game's ZIP was packed anew. It comes back with the same files, and another CRC32.
    pub repacked: bool,
    /// What its maker should be told.
    pub warnings: Vec<Warning>,
}
