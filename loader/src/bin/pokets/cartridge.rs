//! What `embed`, `inspect` and `run` say and ask about cartridges.

use std::path::Path;

use pokets_loader::Payload;
use pokets_loader::cartridge::{self, Cartridge, Choices, Cycles, Entry, Error, Packed, Warning};
use serde_json::{Value, json};

use crate::failure::{CHECK_FAILED, Failure, Outcome};
use crate::{input, paths, terminal};

/// The options of `embed` that are for a game's folder or ZIP.
#[derive(clap::Args)]
#[group(id = "cartridge")]
pub struct Args {
    /// The EXE, COM or BAT file that starts the game [default: the only plausible one]
    #[arg(long, value_name = "PATH")]
    start: Option<String>,
    /// The speed that the game wants of DOSBox: a number such as 3000, max or auto
    #[arg(long, value_name = "N")]
    cycles: Option<Cycles>,
}

impl Args {
    /// The payload for a file, a ZIP or a folder. An earlier `output` in the folder is left out.
    pub fn pack(&self, path: &Path, output: &Path) -> Outcome<Packed> {
        let choices = Choices {
            start: self.start.clone(),
            cycles: self.cycles,
        };
        let packed = if is_folder(path) {
            Cartridge::from_folder(path, Some(output)).and_then(|game| game.pack(&choices))
        } else {
            cartridge::prepare(input::payload(path, input::open(path)?)?, &choices)
        };
        checked(packed, path)
    }
}

pub fn is_folder(path: &Path) -> bool {
    !paths::is_dash(path) && path.is_dir()
}

/// How many files and bytes a game has, in words.
pub fn summary(game: &Cartridge) -> String {
    let files = game.entries().iter().filter(|entry| !entry.is_folder());
    let (count, size) = (files.clone().count(), files.map(Entry::size).sum::<u64>());
    format!(
        "{count} file{}, {size} bytes",
        if count == 1 { "" } else { "s" }
    )
}

pub fn warn(warnings: &[Warning]) {
    warnings.iter().for_each(terminal::warn);
}

pub fn checked<T>(result: cartridge::Result<T>, path: &Path) -> Outcome<T> {
    result.map_err(|error| failure(error, path))
}

pub fn failure(error: Error, path: &Path) -> Failure {
    let failure = Failure {
        remedy: error.remedy().map(str::to_owned),
        ..Failure::new(&error).about(path)
    };
    match error {
        Error::Damaged { .. } => failure.status(CHECK_FAILED),
        Error::NoStart { .. } | Error::WrongStart { .. } => failure.remedy("Name one with --start."),
        Error::NotAProgram => failure.remedy("`pokets extract` takes any file out of a picture. A .COM program needs a name that ends in .COM."),
        _ => failure,
    }
}

/// What `inspect` says of a payload that is a ZIP.
pub struct Contents(cartridge::Result<Cartridge>);

impl Contents {
    pub fn of(payload: &Payload) -> Option<Self> {
        cartridge::is_zip(payload.bytes()).then(|| Self(Cartridge::from_payload(payload)))
    }

    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let game = match &self.0 {
            Ok(game) => game,
            Err(error) => return vec![("Cartridge", format!("not usable: {error}"))],
        };
        let start = match game.start(None) {
            Ok(start) => start.path().to_owned(),
            Err(error) => format!("none: {error}"),
        };
        let files = format!("{} unpacked", summary(game));
        let mut rows = vec![("Cartridge", files), ("  Starts", start)];
        let settings = game.settings().unwrap_or_default();
        let others = settings.iter().filter(|(key, _)| *key != "start");
        rows.extend(others.map(|(key, value)| ("  Setting", format!("{key} = {value}"))));
        let largest = game.entries().iter().map(Entry::size).max();
        let width = largest.unwrap_or(0).to_string().len();
        for (index, entry) in game.entries().iter().enumerate() {
            let line = if entry.is_folder() {
                format!("{:width$}  {}/", "", entry.path())
            } else {
                format!("{:width$}  {}", entry.size(), entry.path())
            };
            rows.push((if index == 0 { "  Files" } else { "" }, line));
        }
        rows
    }

    pub fn json(&self) -> Value {
        let game = match &self.0 {
            Ok(game) => game,
            Err(error) => return json!({ "error": error.to_string() }),
        };
        let (start, settings) = (game.start(None), game.settings().unwrap_or_default());
        let entries = game.entries().iter().map(|entry| {
            json!({ "path": entry.path(), "size": entry.size(), "folder": entry.is_folder() })
        });
        json!({
            "error": start.as_ref().err().map(Error::to_string),
            "start": start.as_ref().ok().map(|start| start.path()),
            "settings": Value::from_iter(settings.iter()),
            "files": Value::from_iter(entries),
        })
    }
}
