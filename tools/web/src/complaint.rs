//! Failures as the page shows them.

use pokets_loader::{Error, Reason, cartridge};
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

impl From<&Error> for Complaint {
    fn from(error: &Error) -> Self {
        let complaint = Self::new(error, error.remedy());
        match error {
            Error::Unmarked { .. } | Error::NotACrc32(_) => complaint.with(Way::Crc32),
            _ => complaint,
        }
    }
}

impl From<Error> for Complaint {
    fn from(error: Error) -> Self {
        Self::from(&error)
    }
}

impl From<cartridge::Error> for Complaint {
    fn from(error: cartridge::Error) -> Self {
        Self::new(&error, error.remedy())
    }
}

impl From<&Reason> for Complaint {
    fn from(reason: &Reason) -> Self {
        match reason {
            Reason::Picture(error) => error.into(),
            Reason::Game(error) => Self::new(error, error.remedy()),
        }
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
