//! A game that has been opened, as the page shows it.

use pokets_loader::cartridge::{self, Cartridge};
use pokets_loader::legacy::Script;
use pokets_loader::{Layout, Manifest, Payload, Picture};
use serde::Serialize;
use tsify::Tsify;

use crate::{Bytes, complaint::Complaint};

#[derive(Clone, Copy)]
pub enum Origin {
    Layout(Layout),
    /// A picture made for DEBUG.
    Debug,
    NoPicture,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    /// The stored name, and one to save it under even if there is none.
    name: String,
    file_name: String,
    bytes: Bytes,
    crc32: String,
    /// A game that came in no picture has none, and no CRC32 to be checked against.
    layout: Option<String>,
    debug_script: Option<String>,
    contents: Contents,
}

/// What there is to play.
#[derive(Default, Serialize, Tsify)]
struct Contents {
    files: Vec<(String, f64)>,
    /// There is none if the player must choose.
    start: Option<String>,
    unplayable: Option<Complaint>,
}

impl Found {
    pub fn new(payload: &Payload, picture: &str, origin: Origin, script: Option<String>) -> Self {
        Self {
            name: payload.name().unwrap_or_default().to_owned(),
            file_name: payload.file_name(picture),
            bytes: Bytes::from(payload.bytes()),
            crc32: payload.crc32().to_string(),
            layout: match origin {
                Origin::Layout(layout) => Some(layout.to_string()),
                Origin::Debug => Some("made for DEBUG".into()),
                Origin::NoPicture => None,
            },
            debug_script: script,
            contents: contents(payload),
        }
    }
}

fn contents(payload: &Payload) -> Contents {
    let mut contents = Contents::default();
    let start = Cartridge::from_payload(payload).and_then(|game| {
        if !game.is_single() {
            let files = game.entries().iter().filter(|entry| !entry.is_folder());
            contents.files = files
                .map(|file| (file.path().to_owned(), file.size() as f64))
                .collect();
        }
        game.start(None)
    });
    match start {
        Ok(start) => contents.start = Some(start.path().to_owned()),
        Err(cartridge::Error::NoStart { .. }) => {}
        Err(error) => contents.unplayable = Some(error.into()),
    }
    contents
}

/// The script with which a real DEBUG takes the file out of `picture`, if it can.
pub fn debug_script(picture: &Picture, manifest: &Manifest) -> Option<String> {
    let classic = (manifest.layout == Layout::Classic).then_some(picture)?;
    let script = Script::for_picture(classic, manifest.length, manifest.crc32);
    Some(script.ok()?.to_string())
}
