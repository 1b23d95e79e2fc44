//! What a picture's maker should be told.

use std::fmt;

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
