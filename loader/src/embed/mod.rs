//! Asking for a picture, and what comes back.

mod disks;

use crate::cartridge::Cartridge;
use crate::draw::lettering::printable;
use crate::draw::link::{Caption, Link};
use crate::layout::{
    DISK_SIZES, Drawn, Layout, MAX_STURDY, Manifest, Reading, Request, Warning, read,
};
use crate::legacy::{Obstacle, Script};
use crate::parcel::{Compression, Parcel};
use crate::{Bearing, Error, Format, MAX_PAYLOAD, Payload, Picture, Result};
use disks::DiskSet;

const UNTITLED: &str = "UNTITLED";
/// The per cent of its tolerance that a picture may use up as it is written, without a word.
const MOST_WEAR: u8 = 30;
/// Deflated, a larger file makes a sturdy picture far too large for a chat, which is not worth drawing.
const WORTH_TRYING_STURDY: usize = 48 << 10;

/// Makes a picture that holds a payload. The same inputs always give the same picture.
///
/// Unless a [layout](Self::layout) is chosen, [`files(None)`](Self::files) and a JPEG are
/// [for a chat](Self::for_chat). Any other picture must travel as a file: it is hidden in its cover,
/// or is classic if it has none. A cover is scaled as the layout needs.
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
    for_chat: bool,
    size: u32,
    spare: Option<usize>,
    progress: &'a dyn Fn(f32),
}

impl<'a> Embed<'a> {
    /// Starts with no cover, which gives a built-in banner.
    pub fn new(payload: &'a Payload) -> Self {
        Self {
            payload,
            cover: None,
            layout: None,
            title: None,
            link: None,
            for_chat: false,
            size: *DISK_SIZES.end(),
            spare: None,
            progress: &|_| {},
        }
    }

    /// Sets the picture to show.
    pub fn cover(self, cover: impl Into<Option<&'a Picture>>) -> Self {
        let cover = cover.into();
        Self { cover, ..self }
    }

    /// Chooses the layout.
    pub fn layout(self, layout: impl Into<Option<Layout>>) -> Self {
        let layout = layout.into();
        Self { layout, ..self }
    }

    /// Whether pictures of any format are to survive a chat, if no layout is chosen. That gives a
    /// sturdy picture if the file is small enough, and otherwise a disk or a set of them.
    pub fn for_chat(self, for_chat: bool) -> Self {
        Self { for_chat, ..self }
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

    /// Makes disks no larger than this many pixels each way, for a site that keeps fewer than 1280.
    pub fn size(self, size: impl Into<Option<u32>>) -> Self {
        let size = size.into().unwrap_or(self.size);
        Self { size, ..self }
    }

    /// Sets how many disks of a set may be lost, in place of one. A single disk has no spare.
    pub fn spare(self, spare: impl Into<Option<usize>>) -> Self {
        let spare = spare.into();
        Self { spare, ..self }
    }

    /// Sets a function to call now and then with the share of the work done, from 0 to 1.
    pub fn progress(self, progress: &'a dyn Fn(f32)) -> Self {
        Self { progress, ..self }
    }

    /// Makes the picture in 256 colours, ready for [`Picture::encode`].
    pub fn picture(self) -> Result<Picture> {
        match self.chosen() {
            _ if self.is_for_chat(Some(Format::Gif)) => {
                Picture::decode(&self.file(Format::Gif)?.bytes)
            }
            Layout::Disk => Ok(DiskSet::new(&self)?.single()?.picture()),
            _ => Ok(self.draw(Format::Gif)?.picture),
        }
    }

    /// Makes the picture's file, and reads the payload back from it to be sure.
    ///
    /// Only a sturdy picture or a disk can be a JPEG. That and its PNG are in true colour.
    pub fn file(self, format: Format) -> Result<Embedded> {
        Ok(self.make(Some(format), false)?.remove(0))
    }

    /// Like [`file`](Self::file), but what is too large for one disk gives a set of them, in order.
    /// The first has any warnings. With no format, a disk is a JPEG, a classic picture a BMP, and
    /// any other a PNG.
    ///
    /// A disk compresses a game's files as one stream, so it [repacks](Embedded::repacked) a ZIP that
    /// holds a DOS program.
    pub fn files(self, format: impl Into<Option<Format>>) -> Result<Vec<Embedded>> {
        self.make(format.into(), true)
    }

    fn make(mut self, format: Option<Format>, allows_set: bool) -> Result<Vec<Embedded>> {
        if self.is_for_chat(format) {
            let small = || Parcel::pack(self.payload, Compression::Deflate, WORTH_TRYING_STURDY);
            if self.size == *DISK_SIZES.end() && small().is_some() {
                self.layout = Some(Layout::Sturdy);
                let sturdy = self.one(format.unwrap_or(Format::Png))?;
                if sturdy.bears.is_some_and(|bears| bears.survives_chat) {
                    return Ok(vec![sturdy]);
                }
            }
            self.layout = Some(Layout::Disk);
        }
        match self.chosen() {
            Layout::Disk => {
                let disks = DiskSet::new(&self)?;
                let disks = if allows_set { disks } else { disks.single()? };
                disks.files(format.unwrap_or(Format::Jpeg))
            }
            Layout::Classic => Ok(vec![self.one(format.unwrap_or(Format::Bmp))?]),
            _ => Ok(vec![self.one(format.unwrap_or(Format::Png))?]),
        }
    }

    /// A picture of any layout but the disk.
    fn one(&self, format: Format) -> Result<Embedded> {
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
        warnings.extend(self.weaknesses(&written, &manifest, bears));
        Ok(Embedded {
            bytes,
            width: picture.width(),
            height: picture.height(),
            manifest,
            bears,
            repacked: None,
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
        let compression = match self.chosen() {
            Layout::Classic => Compression::None,
            _ => Compression::Deflate,
        };
        let parcel = Parcel::pack(self.payload, compression, MAX_PAYLOAD);
        let parcel = &parcel.ok_or(Error::PayloadTooLarge)?;
        let (stored, limit) = (parcel.parts().1.len(), MAX_STURDY);
        if self.chosen() == Layout::Sturdy && stored > limit {
            return Err(Error::OverSturdyLimit { stored, limit });
        }
        let link = self.link.map(Link::new).transpose()?;
        self.chosen().draw(&Request {
            parcel,
            cover: self.cover,
            caption: Caption {
                title: &self.shown_title().0,
                is_game: self.is_game(),
                link: link.as_ref(),
            },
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

    fn is_for_chat(&self, format: Option<Format>) -> bool {
        self.layout.is_none() && (self.for_chat || matches!(format, None | Some(Format::Jpeg)))
    }

    fn chosen(&self) -> Layout {
        self.layout.unwrap_or(match self.cover {
            Some(_) => Layout::Hidden,
            None => Layout::Classic,
        })
    }

    /// Where a picture, as it was read back, falls short of what was asked of it.
    fn weaknesses(
        &self,
        written: &Picture,
        manifest: &Manifest,
        bears: Option<Bearing>,
    ) -> Vec<Warning> {
        let mut warnings = Vec::from_iter((self.spare > Some(0)).then_some(Warning::SpareUnused));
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
            warnings.extend(
                match Script::for_picture(written, manifest.length, manifest.crc32) {
                    Ok(_) => None,
                    Err(Obstacle::TooLarge) => Some(Warning::TooLargeForDebug),
                    // Whoever asked only for a PNG was not thinking of `DEBUG`.
                    Err(Obstacle::NoIndices) => self.layout.map(|_| Warning::PngNotForDebug),
                },
            );
        }
        warnings
    }
}

impl Error {
    /// For a file that was too large, the layout that is sure to hold it: disks of the usual size
    /// and number of spares, or else the hidden one.
    pub fn roomier_layout(&self) -> Option<Layout> {
        match *self {
            Self::OverSturdyLimit { stored: most, .. }
            | Self::TooManyDisks { length: most, .. } => {
                Some(if most <= disks::usual_limit(u8::MAX.into()) {
                    Layout::Disk
                } else {
                    Layout::Hidden
                })
            }
            _ => None,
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
    /// In the first of a set, the game's ZIP as it will come back, if it was packed anew. It has the
    /// same files, and another CRC32.
    pub repacked: Option<Payload>,
    /// What its maker should be told.
    pub warnings: Vec<Warning>,
}

impl Embedded {
    /// The file's format.
    pub fn format(&self) -> Format {
        Format::detect(&self.bytes).expect("it has been read back")
    }
}
