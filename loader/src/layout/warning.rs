//! What a picture's maker should be told.

use std::fmt;

use crate::Picture;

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
    /// The cover was enlarged to hold the file, or shrunk so that `DEBUG` can load the picture.
    #[non_exhaustive]
    CoverScaled {
        /// The cover's width and height.
        from: (u32, u32),
        /// Its width and height in the picture.
        to: (u32, u32),
    },
    /// The cover's file ended early, and the decoder made up the rest.
    CoverCutShort,
    /// A title was given, but the picture has neither a label nor the banner to show it on.
    TitleUnused,
    /// The sturdy picture is so large that a chat which keeps 1280 pixels makes it unreadable.
    #[non_exhaustive]
    SitesWillShrink {
        /// The picture's width and height.
        size: (u32, u32),
    },
    /// A link was given, but the picture has no label to show it on.
    LinkUnused,
    /// The font lacks letters of the title, which is printed without them.
    #[non_exhaustive]
    LettersLeftOut {
        /// The first of them, once each.
        letters: [Option<char>; 16],
        /// How many different ones there are in all.
        count: usize,
    },
    /// The cover suits 256 colours so badly that the picture is worn before anyone has copied it.
    #[non_exhaustive]
    PaletteWear {
        /// The per cent of its tolerance that is used up.
        used: u8,
    },
    /// As a BMP, the classic picture is too large for `DEBUG` to load.
    TooLargeForDebug,
    /// The classic picture is a PNG, from which no BMP for `DEBUG` can be made.
    PngNotForDebug,
    /// Spare disks were asked for, but the file fits in one picture.
    SpareUnused,
}

impl Warning {
    pub(super) fn scaled(cover: &Picture, scaled: &Picture) -> Self {
        let [from, to] = [cover, scaled].map(|picture| (picture.width(), picture.height()));
        Self::CoverScaled { from, to }
    }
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
            Self::CoverScaled { from, to } => {
                let (how, why) = match to > from {
                    true => ("enlarged", "to make room for the file"),
                    false => ("shrunk", "so that DEBUG can load the picture"),
                };
                let sizes = format_args!("from {}x{} to {}x{} pixels", from.0, from.1, to.0, to.1);
                write!(f, "the cover was {how} {sizes}, {why}")
            }
            Self::CoverCutShort => f.write_str(
                "the cover's file is cut short, so part of it is missing from the picture",
            ),
            Self::TitleUnused => f.write_str(
                "the title is not shown: with a cover, only a sturdy picture or a disk has a place for one",
            ),
            Self::SitesWillShrink { size } => write!(
                f,
                "at {}x{} pixels, chats and many sites will shrink this picture past reading; \
                 use the disk layout, or send it as a file",
                size.0, size.1
            ),
            Self::LinkUnused => f.write_str(
                "the link is not shown: only a sturdy picture or a disk has a label for one",
            ),
            Self::LettersLeftOut { letters, count } => {
                f.write_str("the title is printed without these letters, which the font lacks:")?;
                letters.iter().flatten().try_for_each(|letter| write!(f, " {letter}"))?;
                match count.saturating_sub(letters.len()) {
                    0 => Ok(()),
                    more => write!(f, " and {more} more"),
                }
            }
            Self::PaletteWear { used } => write!(
                f,
                "in 256 colours, this picture has already used up {used}% of the wear that it can \
                 bear; write it as a PNG"
            ),
            Self::TooLargeForDebug => f.write_str(
                "DEBUG could not extract this file on DOS: as a BMP the picture is over 384 KiB, \
                 which does not fit in its memory; take it out with UNPIC.EXE, which has no such limit",
            ),
            Self::SpareUnused => f.write_str("no spare was made: this fits in one picture, and only a set of disks has spares"),
            Self::PngNotForDebug => f.write_str(
                "DEBUG could not extract this file on DOS from a PNG; for DEBUG, write a GIF or a BMP",
            ),
        }
    }
}
