//! Making a picture, by the same calls as `pokets embed`.

use std::io::Read;

use pokets_loader::cartridge::{self, Cartridge, Choices, Packed};
use pokets_loader::{Embed, Format, Layout, Payload, Picture};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::complaint::Outcome;
use crate::{Bytes, report_progress, source::Source};

#[derive(Deserialize, Tsify)]
pub struct Recipe {
    start: Option<String>,
    title: Option<String>,
    #[serde(with = "LayoutName")]
    #[tsify(type = "string")]
    layout: Layout,
    #[serde(with = "FormatName")]
    #[tsify(type = "string")]
    format: Format,
    enlarge: bool,
}

#[derive(Deserialize)]
#[serde(remote = "Layout", rename_all = "lowercase")]
enum LayoutName {
    Sturdy,
    Hidden,
    Classic,
}

#[derive(Deserialize)]
#[serde(remote = "Format", rename_all = "lowercase")]
enum FormatName {
    Png,
    Gif,
    Bmp,
    #[serde(rename = "jpg")]
    Jpeg,
}

#[derive(Serialize, Tsify)]
pub struct Made {
    bytes: Bytes,
    width: u32,
    height: u32,
    /// The payload's length and checksum.
    length: usize,
    crc32: String,
    start: Option<String>,
    warnings: Vec<String>,
}

/// The programs to choose from, if it is not clear which starts the game.
#[wasm_bindgen]
pub fn candidates(folder: Option<String>, files: Vec<Source>) -> Outcome<Vec<String>> {
    let game = match gather(folder, &files)? {
        Game::Folder(cartridge) => Ok(cartridge),
        Game::File(payload) => Cartridge::from_payload(&payload),
    };
    Ok(match game.and_then(|game| game.start(None)) {
        Err(cartridge::Error::NoStart { candidates, .. }) => candidates,
        _ => Vec::new(),
    })
}

/// Puts the `files` of `folder`, or one file of no folder, in a picture.
#[wasm_bindgen]
pub fn make(
    folder: Option<String>,
    files: Vec<Source>,
    cover: Option<Source>,
    recipe: Ts<Recipe>,
) -> Outcome<Ts<Made>> {
    let recipe = recipe.to_rust()?;
    let choices = Choices {
        start: recipe.start,
        cycles: None,
    };
    let Packed {
        payload,
        start,
        warnings,
        ..
    } = match gather(folder, &files)? {
        Game::Folder(cartridge) => cartridge.pack(&choices)?,
        Game::File(payload) => cartridge::prepare(payload, &choices)?,
    };
    let cover = cover
        .map(|cover| Picture::read(cover.reader()))
        .transpose()?;

    let mut embed = Embed::new(&payload)
        .layout(recipe.layout)
        .enlarge(recipe.enlarge)
        .progress(&report_progress);
    if let Some(cover) = &cover {
        embed = embed.cover(cover);
    }
    if let Some(title) = &recipe.title {
        embed = embed.title(title);
    }
    let picture = embed.file(recipe.format)?;

    let warnings = warnings.iter().map(ToString::to_string);
    Ok(Ts::from_rust(&Made {
        warnings: warnings
            .chain(picture.warnings.iter().map(ToString::to_string))
            .collect(),
        bytes: picture.bytes.into(),
        width: picture.width,
        height: picture.height,
        length: payload.bytes().len(),
        crc32: payload.crc32().to_string(),
        start,
    })?)
}

enum Game {
    Folder(Cartridge),
    File(Payload),
}

fn gather(folder: Option<String>, files: &[Source]) -> Outcome<Game> {
    if let (None, [file]) = (&folder, files) {
        return Ok(Game::File(Payload::read(&file.name(), file.reader())?));
    }
    let mut contents = Vec::new();
    for file in admit(files)? {
        let mut bytes = Vec::new();
        file.reader().read_to_end(&mut bytes)?;
        contents.push((file.name(), bytes));
    }
    let name = folder.unwrap_or_default();
    Ok(Game::Folder(Cartridge::from_files(&name, contents)?))
}

/// Refuses a folder, or the part of one that has been listed so far, before any file is read.
#[wasm_bindgen(js_name = checkLimits)]
pub fn check_limits(files: Vec<Source>) -> Outcome<()> {
    admit(&files).map(drop)
}

fn admit(files: &[Source]) -> Outcome<Vec<&Source>> {
    let mut files: Vec<_> = files.iter().collect();
    files.retain(|file| !cartridge::is_litter(&file.name()));
    let bytes = files.iter().map(|file| file.contents().size() as u64).sum();
    cartridge::check_limits(files.len(), bytes)?;
    Ok(files)
}
