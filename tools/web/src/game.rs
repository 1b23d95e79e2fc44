//! A game from the files that were chosen or dropped: one file as it is, or several as a folder.

use pokets_loader::Payload;
use pokets_loader::cartridge::{self, Cartridge, Choices, Packed, Settings};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{complaint::Outcome, source::Source};

pub enum Game {
    Folder(Cartridge),
    File(Payload),
}

/// What a game's maker should know before choosing anything.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Survey {
    /// Every program, the likeliest first, and the one that starts if that is clear.
    programs: Vec<String>,
    start: Option<String>,
    /// Whether it is its maker who must say which.
    unclear: bool,
    /// The paths and sizes of the files that go in a picture, and the paths of what does not.
    files: Vec<(String, f64)>,
    left_out: Vec<String>,
    /// What the game itself asks for.
    settings: Vec<(String, String)>,
}

impl Game {
    /// The `files` of `folder`, or one file of no folder.
    pub fn gather(folder: Option<String>, files: &[Source]) -> Outcome<Self> {
        Ok(match (folder, files) {
            (None, [file]) => Self::File(file.payload()?),
            (name, _) => Self::Folder(cartridge_of(&name.unwrap_or_default(), files)?),
        })
    }

    /// `cover` is the path of the cover's own file, if that lies in the folder.
    pub fn pack(self, choices: &[(String, String)], cover: Option<&str>) -> Outcome<Packed> {
        let mut settings = Settings::default();
        for (key, value) in choices {
            settings.set(key, value)?;
        }
        Ok(match self {
            Self::Folder(game) => (game.without(|entry| Some(entry.path()) == cover)?)
                .with_settings(settings)
                .pack(&Choices::default())?,
            Self::File(payload) => cartridge::pack_file(payload, &settings)?,
        })
    }
}

/// Finds what could start a game. What is no game has no programs.
#[wasm_bindgen]
pub fn survey(folder: Option<String>, files: Vec<Source>) -> Outcome<Ts<Survey>> {
    let game = match Game::gather(folder, &files)? {
        Game::Folder(cartridge) => Some(cartridge),
        Game::File(payload) => Cartridge::from_payload(&payload).ok(),
    };
    let Some(game) = game else {
        return Ok(Ts::from_rust(&Survey::default())?);
    };
    let start = game.start(None);
    Ok(Ts::from_rust(&Survey {
        programs: game.programs().into_iter().map(Into::into).collect(),
        unclear: matches!(start, Err(cartridge::Error::NoStart { .. })),
        start: start.ok().map(|start| start.path().to_owned()),
        files: (game.entries().iter().filter(|entry| !entry.is_folder()))
            .map(|file| (file.path().to_owned(), file.size() as f64))
            .collect(),
        left_out: game.left_out().to_vec(),
        settings: (game.settings().unwrap_or_default().iter())
            .map(|(key, value)| (key.to_owned(), value.to_owned()))
            .collect(),
    })?)
}

/// The `files` of a folder as one ZIP, to be played without a picture.
pub fn zip(files: &[Source]) -> Outcome<Vec<u8>> {
    Ok(cartridge_of("", files)?.to_zip()?)
}

/// Refuses a folder, or the part of one that has been listed so far, before any file is read.
#[wasm_bindgen(js_name = checkLimits)]
pub fn check_limits(files: Vec<Source>) -> Outcome<()> {
    let kept = || {
        files
            .iter()
            .filter(|it| !cartridge::is_left_out(&it.name()))
    };
    let bytes = kept().map(|file| file.contents().size() as u64).sum();
    Ok(cartridge::check_limits(kept().count(), bytes)?)
}

fn cartridge_of(name: &str, files: &[Source]) -> Outcome<Cartridge> {
    let files = (files.iter()).map(|it| (it.name(), it.contents().size() as u64, || it.reader()));
    Ok(Cartridge::from_readers(name, files.collect())?)
}
