//! Making a picture or a set of disks, by the same calls as `pokets embed`.

use pokets_loader::legacy::Script;
use pokets_loader::{Embed, Error, Format, Layout, Picture, Warning};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::complaint::{Complaint, Outcome, Way};
use crate::{Bytes, game::Game, report_progress, source::Source};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Recipe {
    for_chat: bool,
    /// Whatever is left out is the library's choice.
    layout: Option<String>,
    extension: Option<String>,
    size: Option<u32>,
    spare: Option<usize>,
    title: String,
    link: String,
    settings: Vec<(String, String)>,
    cover_path: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Made {
    /// One picture, or the disks of a set, and how many of them open the game.
    pictures: Vec<Bytes>,
    needed: usize,
    extension: String,
    layout: String,
    width: u32,
    height: u32,
    /// The game's length and checksum, as it comes out again.
    length: usize,
    crc32: String,
    start: Option<String>,
    bears: Option<String>,
    debug_script: Option<String>,
    warnings: Vec<String>,
    /// What would make a better picture, if a warning calls for one.
    way: Option<Way>,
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
    let came_as_one_file = folder.is_none();
    let packed =
        Game::gather(folder, &files)?.pack(&recipe.settings, recipe.cover_path.as_deref())?;
    let cover = cover.as_ref().map(read_cover).transpose()?;
    let pictures = Embed::new(&packed.payload)
        .cover(cover.as_ref())
        .for_chat(recipe.for_chat)
        .layout(recipe.layout.as_deref().map(str::parse).transpose()?)
        .title(&recipe.title)
        .link(&recipe.link)
        .size(recipe.size)
        .spare(recipe.spare)
        .progress(&report_progress)
        .files(recipe.extension.as_deref().and_then(Format::for_extension))
        .map_err(explain)?;
    let first = &pictures[0];
    let manifest = &first.manifest;

    let mut warnings = Vec::from_iter(packed.warnings.iter().map(ToString::to_string));
    warnings.extend(first.warnings.iter().map(Warning::to_string));
    if first.repacked.is_some() && came_as_one_file {
        warnings.push("the ZIP was packed anew to take less room: it comes back with the same files, and another CRC32".into());
    }
    let written = (manifest.layout == Layout::Classic).then(|| Picture::decode(&first.bytes));
    Ok(Ts::from_rust(&Made {
        needed: manifest.disk.map_or(1, |disk| disk.needed.into()),
        extension: first.format().extension(),
        layout: manifest.layout.to_string(),
        width: first.width,
        height: first.height,
        length: manifest.length,
        crc32: manifest.crc32.to_string(),
        start: packed.start,
        bears: first.bears.as_ref().map(ToString::to_string),
        debug_script: (written.transpose()?)
            .and_then(|picture| Script::for_picture(&picture, manifest.length, manifest.crc32).ok())
            .map(|script| script.to_string()),
        warnings,
        way: first.warnings.iter().find_map(|warning| match warning {
            Warning::SitesWillShrink { .. } => Some(Way::Disks),
            _ => None,
        }),
        pictures: pictures.into_iter().map(|it| it.bytes.into()).collect(),
    })?)
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Packing {
    settings: Vec<(String, String)>,
    cover_path: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Trial {
    name: String,
    bytes: Bytes,
    start: Option<String>,
}

/// What [`make`] would put in the picture, to be played at once.
#[wasm_bindgen]
pub fn trial(
    folder: Option<String>,
    files: Vec<Source>,
    packing: Ts<Packing>,
) -> Outcome<Ts<Trial>> {
    let packing = packing.to_rust()?;
    let packed =
        Game::gather(folder, &files)?.pack(&packing.settings, packing.cover_path.as_deref())?;
    Ok(Ts::from_rust(&Trial {
        name: packed.payload.name().unwrap_or_default().to_owned(),
        bytes: Bytes::from(packed.payload.bytes()),
        start: packed.start,
    })?)
}

fn read_cover(cover: &Source) -> Outcome<Picture> {
    Picture::read(cover.reader()).map_err(|error| {
        let cause = format!("the cover {} cannot be used: {error}", cover.name());
        Complaint::new(cause, error.remedy())
    })
}

/// A game that is too large gets a button, which says what to do in the form's words.
fn explain(error: Error) -> Complaint {
    match error.roomier_layout() {
        Some(Layout::Disk) => Complaint::new(error, None).with(Way::Disks),
        Some(_) => Complaint::new(error, None).with(Way::File),
        None => error.into(),
    }
}
