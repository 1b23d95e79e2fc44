//! Failures as the user sees them: the file, the cause, the remedy and an exit status.

use std::{fmt::Display, io::ErrorKind, path::Path};

use pokets_loader::Error;

use crate::{input, terminal};

/// A checksum did not hold, or the picture holds nothing.
pub const CHECK_FAILED: u8 = 1;
/// Wrong usage, or a file that cannot be read or written.
pub const TROUBLE: u8 = 2;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    pub status: u8,
    pub file: Option<String>,
    pub cause: String,
    pub remedy: Option<String>,
}

impl Failure {
    pub fn new(cause: impl Display) -> Self {
        Self {
            status: TROUBLE,
            file: None,
            cause: cause.to_string(),
            remedy: None,
        }
    }

    pub fn status(self, status: u8) -> Self {
        Self { status, ..self }
    }

    pub fn about(self, file: &Path) -> Self {
        Self {
            file: Some(input::label(file)),
            ..self
        }
    }

    pub fn remedy(self, remedy: impl Display) -> Self {
        Self {
            remedy: Some(remedy.to_string()),
            ..self
        }
    }

    pub fn report(&self) {
        match &self.file {
            Some(file) => terminal::note(format_args!("pokets: {file}: {}", self.cause)),
            None => terminal::note(format_args!("pokets: {}", self.cause)),
        }
        if let Some(remedy) = &self.remedy {
            terminal::note(format_args!("  {remedy}"));
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::NothingFound(_)
            | Error::Damaged(_)
            | Error::UnknownVersion
            | Error::Mismatch { .. } => CHECK_FAILED,
            _ => TROUBLE,
        };
        Self {
            status,
            remedy: remedy(&error).map(str::to_owned),
            ..Self::new(error)
        }
    }
}

fn remedy(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::Io(error) => match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => "Check the path.",
            ErrorKind::PermissionDenied => "Check the permissions of the file and its folder.",
            ErrorKind::IsADirectory => "Name a file, not a folder.",
            ErrorKind::StorageFull => "Free some space, or write elsewhere.",
            _ => return None,
        },
        Error::NotAPicture => "Check that it is the right file, or save it as PNG.",
        Error::Undecodable { .. } | Error::WrongSize => {
            "Get a fresh copy, or save it as PNG in a program that can open it."
        }
        Error::TooManyPixels { .. } | Error::SideTooLong => "Use a smaller picture.",
        Error::PayloadTooLarge => "A picture holds one file of at most 16,777,216 bytes.",
        Error::NoIndices => "Use the GIF or BMP as it was published, not a copy in true colour.",
        Error::CoverTooSmall { .. } => "Use a larger cover, or add --enlarge to scale this one up.",
        Error::NothingFound(_) | Error::Damaged(_) => {
            "Get the original file, not a screenshot, a preview or an edited copy."
        }
        Error::UnknownVersion => "Update pokets, or get a fresh copy of the picture.",
        Error::Mismatch { .. } => "Check the checksum, or get a fresh copy of the file.",
        Error::Syntax { .. } => "Correct or remove that line.",
        Error::OutOfRange { .. } => {
            "Check the numbers. In a script, set RBX too: it starts as the high word of the BMP's size."
        }
        _ => return None,
    })
}

/// Names the file that an error is about.
pub trait About<T> {
    fn about(self, file: &Path) -> Outcome<T>;
}

impl<T, E: Into<Error>> About<T> for Result<T, E> {
    fn about(self, file: &Path) -> Outcome<T> {
        self.map_err(|error| Failure::from(error.into()).about(file))
    }
}
