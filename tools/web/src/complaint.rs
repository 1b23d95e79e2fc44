//! Failures as the page shows them.

use pokets_loader::{Error, cartridge};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

pub type Outcome<T> = Result<T, Complaint>;

/// The library's cause and remedy.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Complaint {
    cause: String,
    remedy: Option<&'static str>,
    /// Whether the right CRC32 would open the picture.
    wants_crc32: bool,
}

impl Complaint {
    pub fn new(cause: impl ToString, remedy: Option<&'static str>) -> Self {
        Self {
            cause: cause.to_string(),
            remedy,
            wants_crc32: false,
        }
    }
}

impl From<Error> for Complaint {
    fn from(error: Error) -> Self {
        Self {
            wants_crc32: matches!(
                error,
                Error::Unmarked { .. } | Error::Mismatch { .. } | Error::NotACrc32
            ),
            ..Self::new(&error, error.remedy())
        }
    }
}

impl From<cartridge::Error> for Complaint {
    fn from(error: cartridge::Error) -> Self {
        let remedy = match error {
            // The library's own names an option of the command.
            cartridge::Error::NoStart { .. } | cartridge::Error::WrongStart { .. } => {
                Some("Choose the program to start, or name it in the game's POKETS.INI.")
            }
            _ => error.remedy(),
        };
        Self::new(&error, remedy)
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
