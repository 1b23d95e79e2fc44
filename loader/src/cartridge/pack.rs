//! From a game's files to the payload.

use std::io;

use super::entry::Source;
use super::listing::Listing;
use super::program::Program;
use super::role::is_program;
use super::{
    Cartridge, Cycles, Error, Result, Settings, Warning, check_kind, is_archive, settings,
};
use crate::{MAX_PAYLOAD, MzHeader, Payload};

/// What a cartridge's maker may choose. Each overrules the game's own `POKETS.INI`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// The path of the program that starts the game.
    pub start: Option<String>,
    /// The speed.
    pub cycles: Option<Cycles>,
}

/// A payload that is ready for a picture.
#[derive(Debug)]
#[non_exhaustive]
pub struct Packed {
    /// The ZIP, or the plain file.
    pub payload: Payload,
    /// The path of what starts, if it is a cartridge.
    pub start: Option<String>,
    /// What its maker should know.
    pub warnings: Vec<Warning>,
}

impl From<&Choices> for Settings {
    fn from(choices: &Choices) -> Self {
        let mut settings = Self::default();
        choices
            .start
            .iter()
            .for_each(|start| settings.set_start(start));
        choices
            .cycles
            .into_iter()
            .for_each(|cycles| settings.set_cycles(cycles));
        settings
    }
}

/// Readies one file. It stays as it is, byte for byte, unless it is an archive with choices to store.
pub fn prepare(payload: Payload, choices: &Choices) -> Result<Packed> {
    prepare_with(payload, &choices.into())
}

/// Like [`prepare`], with any of the settings of `POKETS.INI` to store.
pub fn prepare_with(payload: Payload, settings: &Settings) -> Result<Packed> {
    let (name, bytes) = (payload.name().unwrap_or("the file"), payload.bytes());
    let (start, warnings) = match (is_archive(bytes), *settings != Settings::default()) {
        (true, true) => {
            let game = Cartridge::from_payload(&payload)?;
            return game
                .with_settings(settings.clone())
                .pack(&Choices::default());
        }
        (false, true) => return check_kind(name, bytes).and(Err(Error::NoPlaceForChoices)),
        (false, false) => (None, Vec::from_iter(look_over(name, bytes))),
        (true, false) => match try_out(&payload) {
            Ok((start, warnings)) => (Some(start), warnings),
            // It is some other ZIP, and nobody expects it to run.
            Err(Error::NoProgram) => (None, Vec::new()),
            Err(error) => (None, vec![Warning::WillNotRun(error)]),
        },
    };
    Ok(Packed {
        payload,
        start,
        warnings,
    })
}

/// Any file may go in a picture, but one that passes for a game and is none is worth a word.
fn look_over(name: &str, bytes: &[u8]) -> Option<Warning> {
    let dos_name = name.to_ascii_uppercase();
    match check_kind(name, bytes) {
        Err(error) => Some(Warning::WillNotRun(error)),
        Ok(()) if is_program(&dos_name) || MzHeader::parse(bytes).is_some() => {
            Program::examine(name, &dos_name, bytes.len() as u64, bytes).warning()
        }
        Ok(()) => None,
    }
}

fn try_out(archive: &Payload) -> Result<(String, Vec<Warning>)> {
    let cartridge = Cartridge::from_payload(archive)?;
    let start = cartridge.start(None)?;
    for file in cartridge.files() {
        cartridge.copy(file, io::sink())?;
    }
    Ok((start.path().to_owned(), cartridge.warnings()))
}

impl Cartridge {
    /// Makes the ZIP for a picture. It is an error if it would not be clear what starts.
    pub fn pack(self, choices: &Choices) -> Result<Packed> {
        let mut game = self.with_settings(choices.into());
        let start = game.start(None)?;
        if game.overruled != Settings::default() {
            if game.overruled.start().is_some() {
                game.overruled.set_start(start.dos_path());
            }
            game.store_settings()?;
        }
        let name = Some(game.stem()).filter(|name| !name.is_empty());
        let name = format!("{}.zip", name.unwrap_or("GAME"));
        Ok(Packed {
            payload: Payload::new(&name, game.zip(MAX_PAYLOAD)?)
                .map_err(|_| Error::TooLargeForAPicture)?,
            start: Some(start.path().to_owned()),
            warnings: game.warnings(),
        })
    }

    /// The file goes beside the game, inside any folder that wraps it.
    fn store_settings(&mut self) -> Result<()> {
        let path = format!("{}{}", self.wrapper(), settings::FILE);
        let (text, mut listing) = (self.own_settings()?.to_string(), Listing::default());
        for entry in self.entries.drain(..) {
            if entry.dos_path() != settings::FILE {
                listing.add(&entry.path, entry.size, entry.date, entry.source)?;
            }
        }
        listing.add(&path, text.len() as u64, None, Source::Memory(text.into()))?;
        self.entries = listing.finish()?;
        Ok(())
    }
}
