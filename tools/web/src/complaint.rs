//! Failures as the page shows them.

use pokets_loader::{Error, cartridge};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

pub type Outcome<T> = Result<T, Complaint>;

/// The library's cause and remedy.
#[derive(Clone, Serialize, Tsify)]
pub struct Complaint {
    cause: String,
    remedy: Option<&'static str>,
    way: Option<Way>,
}

/// A way on that the page can offer by itself.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    /// Ask for the checksum that was published with the picture.
    Crc32,
    Disks,
    /// Make a picture that is sent as a file.
    File,
}

impl Complaint {
    pub fn new(cause: impl ToString, remedy: Option<&'static str>) -> Self {
        Self {
            cause: cause.to_string(),
            remedy,
            way: None,
        }
    }

    pub fn with(self, way: Way) -> Self {
        Self {
            way: Some(way),
            ..self
        }
    }
}

impl From<Error> for Complaint {
    fn from(error: Error) -> Self {
        // The library's words give the CRC32 that it found. Typed back in, that would pass any damage.
        let cause = match error {
            Error::Unmarked { expected: None, .. } => {
                "the picture seems to hold a DOS program, and has no checksum of its own".into()
            }
            Error::Unmarked {
                expected: Some(expected),
                ..
            } => format!("no program in the picture has the CRC32 {expected}"),
            Error::NotACrc32 => error.to_string(),
            _ => return Self::new(&error, error.remedy()),
        };
        Self::new(cause, error.remedy()).with(Way::Crc32)
    }
}

impl From<cartridge::Error> for Complaint {
    fn from(error: cartridge::Error) -> Self {
        Self::new(&error, error.remedy())
    }
}

impl From<std::io::Error> for Complaint {
    fn from(error: std::io::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<tsify::Error> for Complaint {
    fn from(error: tsify::Error) -> Self {
        Self::new(error, None)
    }
}

impl From<Complaint> for JsValue {
    fn from(complaint: Complaint) -> Self {
        complaint.into_js().map_or_else(Self::from, Self::from)
    }
}
