//! Why a picture gave up no file: what was seen, and what to do about it.
//!
//! The command and the page both show these words, so none of them names an option.

/// What became of a copy of a framed picture that cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Harm {
    /// It is smaller than its layout bears.
    #[error("this copy is {width} pixels wide and needs about {needed}")]
    #[non_exhaustive]
    Shrunk {
        /// Its width in pixels.
        width: u32,
        /// The least width at which a copy that is otherwise clean can be read.
        needed: u32,
    },
    /// It is a disk, too small to say how full it is. The fuller a disk, the less it may be shrunk.
    #[error("this copy of a disk is {width} pixels wide and needs up to {needed}")]
    #[non_exhaustive]
    DiskShrunk {
        /// Its width in pixels.
        width: u32,
        /// About the width at which it was written, which is what a full disk needs.
        needed: u32,
    },
    /// Too much of it lies outside the picture.
    #[error("about {percent}% of the picture in it is cut off")]
    #[non_exhaustive]
    Cropped {
        /// The share that is missing.
        percent: u8,
    },
    /// It is large enough and whole, but its fine detail is not.
    #[error(
        "the picture in it is worn away, probably by heavy compression, or else by a filter, a tilt or painting over"
    )]
    Worn,
    /// Its frame is much brighter than it was written.
    #[error("this copy is overexposed: it is much brighter than the picture was made")]
    Overexposed,
    /// The file ends before the picture does.
    #[error("{CUT_SHORT}")]
    CutShort,
    /// Only a row of the frame's squares shows, and nothing can be read beside it.
    #[error("the rest of the frame is cut off or covered, and too little is left to read")]
    FrameCutOff,
}

impl Harm {
    /// For a copy whose size is `share` of the least that can be read.
    pub(crate) fn shrunk(width: f64, share: f64) -> Option<Self> {
        widths(width, share).map(|(width, needed)| Self::Shrunk { width, needed })
    }

    /// For a copy of a disk that has this share of its size, and was at most `largest` pixels wide.
    pub(crate) fn disk_shrunk(width: f64, share: f64, largest: u32) -> Option<Self> {
        let (width, needed) = widths(width, share)?;
        let needed = needed.min(largest);
        Some(Self::DiskShrunk { width, needed })
    }

    pub(crate) fn seen(self) -> &'static str {
        match self {
            Self::FrameCutOff => "what looks like a side of the frame",
            _ => "the frame",
        }
    }

    pub(crate) fn remedy(self) -> &'static str {
        match self {
            Self::Shrunk { .. } | Self::DiskShrunk { .. } => {
                "It is too small. Open the picture at its full size, and save that or take a screenshot of it."
            }
            Self::Cropped { .. } | Self::FrameCutOff => {
                "Get a copy or a screenshot that shows the whole picture, with the gold squares all round it."
            }
            Self::Worn => {
                "Get a larger or less compressed copy, or ask for the picture to be sent as a file."
            }
            Self::Overexposed => {
                "Save the picture itself. If it must be a screenshot, turn off the display's HDR first."
            }
            Self::CutShort => DOWNLOAD_AGAIN,
        }
    }
}

/// A copy's width and the width that it needs, unless it has about that.
fn widths(width: f64, share: f64) -> Option<(u32, u32)> {
    // Rounded up as for the picture's maker, less what the measure may be off by.
    let needed = ((width / share - 1.0) / 10.0).ceil() as u32;
    (share < 0.98).then(|| (width.round() as u32, needed.saturating_mul(10)))
}

pub(crate) const CUT_SHORT: &str = "the file is cut short, and ends before the picture does";
pub(crate) const DOWNLOAD_AGAIN: &str = "Download the picture again, and let the download finish.";

/// The likely reason that a picture gave up no payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Suspect {
    /// The file is a JPEG or a lossy WebP.
    #[error("it is in a lossy format (JPEG or lossy WebP), which only a framed picture survives")]
    LossyFormat,
    /// Its colours are not the ones that a layout writes.
    #[error(
        "its colours have changed, probably by a lossy save, a cut to fewer colours or a filter"
    )]
    Recoloured,
    /// Its colours are a layout's own, but pixels have changed or moved.
    #[error("its pixels were probably edited, cropped, resized, turned or corrupted")]
    Edited,
    /// The file ends before the picture does.
    #[error("{CUT_SHORT}")]
    CutShort,
}

impl Suspect {
    pub(crate) fn remedy(self) -> &'static str {
        match self {
            Self::LossyFormat | Self::Recoloured | Self::Edited => {
                "Get the original file. A picture without a frame opens only if no pixel has changed."
            }
            Self::CutShort => DOWNLOAD_AGAIN,
        }
    }
}
