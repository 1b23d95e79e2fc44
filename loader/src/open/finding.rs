//! What came of each file that a pile was given.

use crate::legacy::{Obstacle, Script, Span};
use crate::{Error, Format, Manifest, MzHeader, cartridge};

/// One game, disk or failure. A screenshot, a ZIP or a folder may give several.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The file's name as it was given. For one inside a ZIP or a folder, its path there follows.
    pub file: String,
    /// Which of the pile's [sets](super::Pile::sets) it belongs to, or why it belongs to none.
    pub set: Result<usize, Reason>,
    /// Whether the pile had that game or that disk already.
    pub is_repeat: bool,
    /// What its picture showed, if the file is one that could be decoded.
    pub seen: Option<Seen>,
}

/// The facts of a picture, which outlast its pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Seen {
    /// The format of its file.
    pub format: Option<Format>,
    /// The width and the height of that file, in pixels.
    pub size: (u32, u32),
    /// What it claims to hold, if it has a marker.
    pub manifest: Option<Manifest>,
    /// The bytes that its layout could store in it. Without a marker it is measured as a cover.
    pub capacity: usize,
    /// For a classic picture, the script for `DEBUG`, and what keeps that from working on this copy.
    pub script: Option<(Script, Option<Obstacle>)>,
    /// Without a marker, what looks like a DOS program in it.
    pub unmarked: Option<(Span, MzHeader)>,
}

/// Why a file gave no game and no disk.
#[derive(Debug, thiserror::Error)]
pub enum Reason {
    /// It is no picture, or a picture that cannot be read.
    #[error(transparent)]
    Picture(#[from] Error),
    /// It is an archive or a program that cannot be opened.
    #[error(transparent)]
    Game(#[from] cartridge::Error),
}

impl From<std::io::Error> for Reason {
    fn from(error: std::io::Error) -> Self {
        Self::Picture(error.into())
    }
}

impl Reason {
    /// Whether nothing suggests that the file ever held a game of ours.
    pub fn is_ordinary(&self) -> bool {
        matches!(
            self,
            Self::Picture(
                Error::NothingFound(None)
                    | Error::Unmarked { suspect: None, .. }
                    | Error::NotAPicture
                    | Error::OtherFormat(_)
                    | Error::TooManyPixels { .. }
                    // Plain text can start as these do.
                    | Error::Undecodable { format: Format::Pnm, .. }
            )
        )
    }
}
