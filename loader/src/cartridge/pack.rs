//! From a game's files to the payload.

use std::io;

use super::entry::Source;
use super::listing::Listing;
use super::{Cartridge, Cycles, Error, Result, Warning, dos_name, is_zip, settings};
use crate::{MAX_PAYLOAD, Payload};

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

/// Readies one file. It stays as it is, byte for byte, unless it is a ZIP with choices to store.
pub fn prepare(payload: Payload, choices: &Choices) -> Result<Packed> {
    let (start, warnings) = match (is_zip(payload.bytes()), *choices != Choices::default()) {
        (true, true) => return Cartridge::from_payload(&payload)?.pack(choices),
        (false, true) => return Err(Error::NoPlaceForChoices),
        (false, false) => (None, Vec::new()),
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

fn try_out(zip: &Payload) -> Result<(String, Vec<Warning>)> {
    let cartridge = Cartridge::from_payload(zip)?;
    let start = cartridge.start(None)?;
    for file in cartridge.files() {
        cartridge.copy(file, io::sink())?;
    }
    Ok((start.path().to_owned(), cartridge.warnings()))
}

impl Cartridge {
    /// Makes the ZIP for a picture. It is an error if it would not be clear what starts.
    pub fn pack(mut self, choices: &Choices) -> Result<Packed> {
        let start = self.start(choices.start.as_deref())?;
        if *choices != Choices::default() {
            let mut settings = self.settings()?;
            if choices.start.is_some() {
                settings.set_start(start.dos_path());
            }
            if let Some(cycles) = choices.cycles {
                settings.set_cycles(cycles);
            }
            // The file goes beside the game, inside any folder that wraps it.
            let steps = start.dos_path().split('/');
            let top = steps.fold(start.path(), |path, _| dos_name::parent(path));
            self.replace_settings(&dos_name::join(top, settings::FILE), settings.to_string())?;
        }
        let zip = self.zip(MAX_PAYLOAD)?;
        let name = if self.name.is_empty() {
            "GAME"
        } else {
            &self.name
        };
        Ok(Packed {
            payload: Payload::new(&format!("{name}.zip"), zip)
                .map_err(|_| Error::TooLargeForAPicture)?,
            start: Some(start.path().to_owned()),
            warnings: self.warnings(),
        })
    }

    fn replace_settings(&mut self, path: &str, text: String) -> Result<()> {
        let mut listing = Listing::default();
        for entry in self.entries.drain(..) {
            if entry.dos_path() != settings::FILE {
                listing.add(&entry.path.clone(), entry.size(), entry.source)?;
            }
        }
        listing.add(path, text.len() as u64, Source::Memory(text.into()))?;
        self.entries = listing.finish()?;
        Ok(())
    }
}
