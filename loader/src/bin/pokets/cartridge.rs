//! What `embed`, `inspect` and `run` say and ask about cartridges.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use pokets_loader::Payload;
use pokets_loader::cartridge::{
    self, Cartridge, Choices, Cycles, Entry, Error, Packed, Settings, Warning,
};
use serde_json::{Value, json};

use crate::failure::{About, CHECK_FAILED, Failure, Outcome};
use crate::{ask, input, neighbours, paths, terminal};

/// The options of `embed` that are for a game's folder or archive.
#[derive(clap::Args)]
#[group(id = "cartridge")]
pub struct Args {
    /// The game's name, which keeps its saves from version to version
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// The EXE, COM or BAT file that starts the game [default: the one that is clearly the game]
    #[arg(long, value_name = "PATH")]
    start: Option<String>,
    /// The arguments that it starts with
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    arguments: Option<String>,
    /// The folder of C: that the game must lie in, such as GAMES/KEEN; / for the root
    #[arg(long, value_name = "PATH")]
    folder: Option<String>,
    /// The speed that the game wants of DOSBox: a number such as 3000, max or auto
    #[arg(long, value_name = "N")]
    cycles: Option<Cycles>,
}

impl Args {
    /// The payload for a file, an archive or a folder. The files `others`, such as the cover, are
    /// left out of a folder.
    pub fn pack(&self, path: &Path, others: &[PathBuf]) -> Outcome<Packed> {
        let mut settings = Settings::from(&Choices {
            start: self.start.clone(),
            cycles: self.cycles,
        });
        set(&mut settings, "name", self.name.as_deref())?;
        set(&mut settings, "arguments", self.arguments.as_deref())?;
        set(&mut settings, "folder", self.folder.as_deref())?;
        if paths::is_folder(path) {
            return self.pack_folder(path, others, settings);
        }
        // That it is a CD image says more than that it is too large.
        let payload = input::payload(path, input::open(path)?);
        let payload = payload.or_else(|failure| check_kind(path).and(Err(failure)))?;
        match Cartridge::from_payload(&payload) {
            Ok(game) if game.is_single() => {
                if let Some((folder, name)) = neighbours::offer_folder(path, others, true) {
                    set(&mut settings, "start", Some(&name))?;
                    return self.pack_folder(&folder, others, settings);
                }
            }
            Ok(game) if ask::is_possible() => self.ask_if_unclear(&game, &mut settings)?,
            _ => {}
        }
        checked(cartridge::pack_file(payload, &settings), path)
    }

    fn pack_folder(
        &self,
        path: &Path,
        others: &[PathBuf],
        mut settings: Settings,
    ) -> Outcome<Packed> {
        let game = Cartridge::from_folder(path).and_then(|game| game.without_files(others));
        let game = checked(game, path)?.with_settings(settings.clone());
        self.ask_if_unclear(&game, &mut settings)?;
        checked(game.with_settings(settings).pack(&Choices::default()), path)
    }

    fn ask_if_unclear(&self, game: &Cartridge, settings: &mut Settings) -> Outcome {
        match (&self.start, game.start(None)) {
            (None, Err(Error::NoStart { candidates })) => {
                set(settings, "start", ask::which_start(&candidates).as_deref())
            }
            _ => Ok(()),
        }
    }
}

/// Sets `key` from the option of that name, if it was given.
pub fn set(settings: &mut Settings, key: &str, value: Option<&str>) -> Outcome {
    value.map_or(Ok(()), |value| {
        settings.set(key, value).map_err(Failure::new)
    })
}

/// Refuses, by its kind, an archive or a CD image that is not read. A pipe is left unread.
fn check_kind(path: &Path) -> Outcome {
    let mut start = Vec::new();
    if paths::is_file(path) {
        let file = File::open(path).about(path)?;
        (file
            .take(cartridge::KIND_HEADER as u64)
            .read_to_end(&mut start))
        .about(path)?;
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    checked(cartridge::check_kind(&name, &start), path)
}

/// The game in the folder of a batch file, which is its start.
pub fn around_batch_file(path: &Path) -> Outcome<Cartridge> {
    path.metadata().about(path)?;
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    checked(Cartridge::from_folder(&folder), path)
}

pub fn is_batch_file(path: &Path) -> bool {
    paths::has_extension(path, "bat") && !path.is_dir()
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
    result.map_err(|error| failure(&error, path))
}

pub fn failure(error: &Error, path: &Path) -> Failure {
    let failure = Failure {
        remedy: error.remedy().map(str::to_owned),
        ..Failure::new(error).about(path)
    };
    match error {
        Error::Damaged { .. } => failure.status(CHECK_FAILED),
        Error::NoStart { .. } | Error::WrongStart { .. } => failure.remedy("Name one with --start."),
        Error::NotAProgram => failure.remedy("`pokets extract` takes any file out of a picture. A .COM program needs a name that ends in .COM."),
        _ => failure,
    }
}

/// What `inspect` says of a payload that is a ZIP or a floppy image.
pub struct Inventory(cartridge::Result<Cartridge>);

impl Inventory {
    pub fn of(payload: &Payload) -> Option<Self> {
        cartridge::is_archive(payload.bytes()).then(|| Self(Cartridge::from_payload(payload)))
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
