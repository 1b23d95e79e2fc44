//! From a game's files to the payload.

use std::io;

use rawzip::CompressionMethod;

use super::dos_name::split;
use super::entry::Source;
use super::floppy::{self, Floppy};
use super::program::Program;
use super::role::is_program;
use super::{
    Cartridge, Cycles, Entry, Error, Result, Settings, Warning, aliases, check_kind, is_archive,
    is_zip, settings,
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
    /// What the source has and the payload [has not](Cartridge::left_out).
    pub left_out: Vec<String>,
    /// What its maker should know, which includes that.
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

/// Readies one file for a picture, with any `settings` for the game in it.
///
/// A game's ZIP is written anew if it has settings to store or something to leave out, and a floppy image
/// loses what is not one of its files. A program with settings gets a ZIP. Any other file stays as it is, byte for byte.
pub fn pack_file(payload: Payload, settings: &Settings) -> Result<Packed> {
    let (name, bytes) = (payload.name().unwrap_or("the file"), payload.bytes());
    let has_settings = *settings != Settings::default();
    if !is_archive(bytes) {
        if has_settings {
            return match Cartridge::from_payload(&payload) {
                Err(Error::NotAProgram) => Err(Error::NoPlaceForChoices),
                game => (game?.with_settings(settings.clone())).pack(&Choices::default()),
            };
        }
        let warning = look_over(name, bytes);
        return Ok(Packed::plain(payload, warning));
    }
    let mut game = match Cartridge::from_payload(&payload) {
        Err(error) if is_zip(bytes) && !has_settings => {
            return Ok(Packed::plain(payload, Some(Warning::WillNotRun(error))));
        }
        game => game?,
    };
    if has_settings {
        return (game.with_settings(settings.clone())).pack(&Choices::default());
    }

    let (mut changes, mut anew) = (Vec::new(), None);
    let mut new_name = payload.name().unwrap_or_default().to_owned();
    if game.archive.is_some() && !game.is_for_dos() {
        let stowaways = std::mem::take(&mut game.left_out);
        changes.extend((!stowaways.is_empty()).then_some(Warning::NotLeftOut(stowaways)));
    } else if game.archive.is_some() {
        changes = game.blank_floppies()?;
        if !changes.is_empty() || !game.left_out.is_empty() {
            anew = Some(game.zip(CompressionMethod::DEFLATE, MAX_PAYLOAD)?);
            changes.push(Warning::Repacked);
            // A self-extractor loses its code.
            if !is_zip(bytes) {
                new_name = format!("{}.zip", game.name);
            }
        }
    } else if game.entries.is_empty() && !game.single {
        return Err(Error::EmptyFloppy);
    } else if !game.single {
        anew = Some(Floppy::read(bytes)?.blanked).filter(|blanked| blanked != bytes);
        changes.extend(anew.is_some().then(|| Warning::Blanked(name.to_owned())));
    }
    let payload = match anew {
        Some(bytes) => fit(&new_name, bytes)?,
        None => payload,
    };
    Ok(match game.try_out() {
        Ok(start) => game.packed(payload, Some(start), changes, game.warnings()),
        // It is some other archive, and nobody expects it to run.
        Err(Error::NoProgram) => game.packed(payload, None, changes, Vec::new()),
        Err(error) => game.packed(payload, None, changes, vec![Warning::WillNotRun(error)]),
    })
}

impl Packed {
    fn plain(payload: Payload, warning: Option<Warning>) -> Self {
        Self {
            payload,
            start: None,
            left_out: Vec::new(),
            warnings: Vec::from_iter(warning),
        }
    }
}

fn fit(name: &str, bytes: Vec<u8>) -> Result<Payload> {
    Payload::new(name, bytes).map_err(|_| Error::TooLargeForAPicture)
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

impl Cartridge {
    /// Makes the ZIP for a picture. It is an error if it would not be clear what starts.
    pub fn pack(self, choices: &Choices) -> Result<Packed> {
        let mut game = self.with_settings(choices.into());
        // A floppy stays one, so that it is in its drive.
        if let Some(image) = game.image.take() {
            (game.entries, game.left_out) = Default::default();
            game = game.with_file("DISK1.IMG", image)?;
        }
        let start = game.start(None)?;
        if game.overruled != Settings::default() {
            if game.overruled.start().is_some() {
                game.overruled.set_start(start.dos_path());
            }
            game = game.with_settings_stored()?;
        }
        let changes = game.blank_floppies()?;
        let name = Some(game.stem()).filter(|name| !name.is_empty());
        let name = format!("{}.zip", name.unwrap_or("GAME"));
        let payload = fit(&name, game.zip(CompressionMethod::DEFLATE, MAX_PAYLOAD)?)?;
        let start = Some(start.path().to_owned());
        Ok(game.packed(payload, start, changes, game.warnings()))
    }

    fn packed(
        &self,
        payload: Payload,
        start: Option<String>,
        changes: Vec<Warning>,
        doubts: Vec<Warning>,
    ) -> Packed {
        let left_out = self.left_out.clone();
        let first = (!left_out.is_empty()).then(|| Warning::LeftOut(left_out.clone()));
        Packed {
            payload,
            start,
            left_out,
            warnings: first.into_iter().chain(changes).chain(doubts).collect(),
        }
    }

    /// The path of what starts, if all of the game can be read.
    fn try_out(&self) -> Result<String> {
        let start = self.start(None)?;
        for file in &self.entries {
            self.copy(file, io::sink())?;
        }
        Ok(start.path().to_owned())
    }

    /// Many a ZIP that is no game has a batch file or a Windows program.
    pub(super) fn is_for_dos(&self) -> bool {
        let runs = |program: &Program| !program.is_batch() && program.warning().is_none();
        self.examined().iter().any(runs)
            || self.floppies().is_some()
            || self.bundle().script.is_some()
    }

    /// The disk that one of its files is the image of, if any.
    pub(super) fn floppy_in(&self, file: &Entry) -> Result<Option<Floppy>> {
        let extension = split(file.path()).1.to_ascii_lowercase();
        if !floppy::EXTENSIONS.contains(&&extension[..]) || file.size() > floppy::LARGEST {
            return Ok(None);
        }
        match Floppy::read(&self.read(file)?) {
            Err(Error::NotAProgram) => Ok(None),
            Err(Error::BadFloppy(why)) => {
                Err(Error::BadFloppy(format!("in {:?}, {why}", file.path())))
            }
            floppy => floppy.map(Some),
        }
    }

    fn blank_floppies(&mut self) -> Result<Vec<Warning>> {
        let mut changes = Vec::new();
        for index in 0..self.entries.len() {
            let file = &self.entries[index];
            if let Some(floppy) = self.floppy_in(file)?
                && floppy.blanked != self.read(file)?
            {
                let inside = floppy
                    .left_out
                    .iter()
                    .map(|it| format!("{}/{it}", file.path()));
                self.left_out.extend(inside);
                changes.push(Warning::Blanked(file.path().to_owned()));
                self.entries[index].source = Source::Memory(floppy.blanked);
            }
        }
        Ok(changes)
    }

    /// The file goes beside the game, inside any folder that wraps it.
    fn with_settings_stored(mut self) -> Result<Self> {
        let path = format!("{}{}", aliases::wrapper(&self.entries), settings::FILE);
        let text = self.own_settings()?.to_string();
        self.entries.retain(|it| it.dos_path() != settings::FILE);
        self.with_file(&path, text.into())
    }
}
