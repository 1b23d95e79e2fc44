//! A game that has been opened, as the page shows it.

use pokets_loader::cartridge::{self, Cartridge};
use pokets_loader::{Finding, Origin, Payload};
use serde::Serialize;
use tsify::Tsify;

use crate::{Bytes, complaint::Complaint};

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
    playable: Playable,
}

/// What there is to play.
#[derive(Default, Serialize, Tsify)]
struct Playable {
    files: Vec<(String, f64)>,
    /// There is none if the player must choose.
    start: Option<String>,
    unplayable: Option<Complaint>,
}

impl Found {
    pub fn new(payload: &Payload, finding: &Finding, origin: Origin) -> Self {
        let script = finding.seen.as_ref().and_then(|seen| seen.script);
        let script = script.filter(|(_, obstacle)| obstacle.is_none());
        Self {
            name: payload.name().unwrap_or_default().to_owned(),
            file_name: payload.file_name(&finding.file),
            bytes: Bytes::from(payload.bytes()),
            crc32: payload.crc32().to_string(),
            layout: match origin {
                Origin::Layout(layout) => Some(layout.to_string()),
                Origin::Debug => Some("made for DEBUG".into()),
                Origin::NoPicture => None,
            },
            debug_script: script.map(|(script, _)| script.to_string()),
            playable: playable(payload),
        }
    }
}

fn playable(payload: &Payload) -> Playable {
    let mut playable = Playable::default();
    let start = Cartridge::from_payload(payload).and_then(|game| {
        if !game.is_single() {
            let files = game.entries().iter().filter(|entry| !entry.is_folder());
            playable.files = files
                .map(|file| (file.path().to_owned(), file.size() as f64))
                .collect();
        }
        game.start(None)
    });
    match start {
        Ok(start) => playable.start = Some(start.path().to_owned()),
        Err(cartridge::Error::NoStart { .. }) => {}
        Err(error) => playable.unplayable = Some(error.into()),
    }
    playable
}
