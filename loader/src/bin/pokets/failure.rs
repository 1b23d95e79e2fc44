//! Failures as the user sees them: the file, the cause, the remedy and an exit status.

use std::{fmt::Display, path::Path};

use pokets_loader::Error;

use crate::{paths, terminal};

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
            file: Some(paths::label(file)),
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
        Self::from(&error)
    }
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        Self {
            status: if error.is_failed_check() {
                CHECK_FAILED
            } else {
                TROUBLE
            },
            remedy: error.remedy().map(str::to_owned),
            ..Self::new(error)
        }
    }
}

impl From<terminal::Unprinted> for Failure {
    fn from(terminal::Unprinted(error): terminal::Unprinted) -> Self {
        Self::new(format_args!("standard output: {error}"))
    }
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
