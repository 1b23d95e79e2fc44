//! What a picture holds.

use pokets_loader::cartridge::{self, Cartridge};
use pokets_loader::{Crc32, Layout, Payload, Picture, Reading};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::complaint::{Complaint, Outcome};
use crate::{Bytes, source::Source};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    /// The stored name, and one to save it under even if there is none.
    name: String,
    file_name: String,
    bytes: Bytes,
    crc32: String,
    /// A picture made for DEBUG has none.
    layout: Option<String>,
    contents: Contents,
}

/// What there is to play.
#[derive(Default, Serialize, Tsify)]
struct Contents {
    files: Vec<(String, f64)>,
    /// One program, or those that the player must choose from.
    starts: Vec<String>,
    unplayable: Option<Complaint>,
}

/// Finds and checks the payload of `picture`.
#[wasm_bindgen]
pub fn open(picture: &Source, crc32: Option<String>) -> Outcome<Ts<Found>> {
    let crc32 = crc32.map(|text| text.trim().parse()).transpose()?;
    let (payload, layout) = find(&Picture::read(picture.reader())?, crc32)?;
    Ok(Ts::from_rust(&Found {
        name: payload.name().unwrap_or_default().to_owned(),
        file_name: payload.file_name(&picture.name()),
        bytes: Bytes::from(payload.bytes()),
        crc32: payload.crc32().to_string(),
        layout: layout.map(|layout| layout.to_string()),
        contents: contents(&payload),
    })?)
}

fn find(picture: &Picture, crc32: Option<Crc32>) -> Outcome<(Payload, Option<Layout>)> {
    match pokets_loader::read(picture) {
        Ok(Reading {
            manifest,
            payload: Ok(payload),
            ..
        }) if crc32.is_none_or(|crc32| crc32 == payload.crc32()) => {
            Ok((payload, Some(manifest.layout)))
        }
        _ => Ok((pokets_loader::find(picture, crc32)?, None)),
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
        Ok(start) => contents.starts = vec![start.path().to_owned()],
        Err(cartridge::Error::NoStart { candidates, .. }) => contents.starts = candidates,
        Err(error) => contents.unplayable = Some(error.into()),
    }
    contents
}
