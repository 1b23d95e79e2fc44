//! A game on js-dos's disk, with its saves, as the library's launch plan has it.
//!
//! The disk has a folder for each drive. Those that last have the name of their store in the
//! browser's database, which holds only what games have changed; so every path here starts with
//! such a name, and a folder's ends in `/`.

use std::collections::BTreeMap;

use pokets_loader::Payload;
use pokets_loader::cartridge::{self, Cartridge, Date};
use pokets_loader::launch::{self, Drive, Plan, Request, Saves};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Bytes, complaint::Outcome};

/// The C: of all programs that came alone.
const SHARED: &str = "shared";
/// D:, which does not last.
const SCRATCH: &str = "scratch";

#[derive(Deserialize, Tsify)]
pub struct Program {
    name: String,
    bytes: Bytes,
}

/// A file or folder as a game left it: with no bytes if it is gone.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct Change {
    path: String,
    bytes: Option<Bytes>,
    /// In milliseconds since 1970.
    modified: Option<f64>,
}

impl Change {
    pub fn new(path: String, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path,
            bytes: Some(Bytes::from(bytes)),
            modified: None,
        }
    }
}

/// One version of a game, as the database keeps it.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Version {
    key: String,
    identity: String,
}

impl From<&launch::Version> for Version {
    fn from(version: &launch::Version) -> Self {
        Self {
            key: version.key().to_owned(),
            identity: version.to_string(),
        }
    }
}

/// What must be read and locked before a game is installed.
#[derive(Serialize, Tsify)]
pub struct Needs {
    version: Version,
    /// The stores whose changes [`install`] needs.
    stores: Vec<String>,
    /// Two games that have one of these in common would write the same files.
    locks: Vec<String>,
}

/// A drive that lasts.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Mount {
    pub(crate) letter: char,
    pub(crate) store: String,
}

#[derive(Serialize, Tsify)]
pub struct Disk {
    version: Version,
    drives: Vec<Mount>,
    /// The saves that it takes over from an earlier version, and a sentence that says so.
    inherited: Vec<Change>,
    inheritance: Option<String>,
    /// Everything that could start, the likeliest first.
    programs: Vec<String>,
    /// There is none until it is clear which starts.
    boot: Option<Boot>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Boot {
    start: String,
    is_installer: bool,
    /// A sentence that says which program was chosen, and why.
    notice: Option<String>,
    config: String,
    files: Vec<Change>,
    /// The file that appears when the program has ended.
    end_mark: String,
}

/// The game, and whose saves it gets. The last played comes first in `played`.
fn find(program: Ts<Program>, played: &[Ts<Version>]) -> Outcome<(Cartridge, Saves)> {
    let Program { name, bytes } = program.to_rust()?;
    let game = Cartridge::from_payload(&Payload::new(&name, bytes.into_vec())?)?;
    let played = played.iter().flat_map(Ts::to_rust);
    let played = played.flat_map(|old| launch::Version::parse(&old.key, &old.identity));
    let saves = Saves::find(&game, &played.collect::<Vec<_>>())?;
    Ok((game, saves))
}

/// The first is C:.
fn drives(saves: &Saves) -> Vec<Mount> {
    let mount = |letter, store: &str| Mount {
        letter,
        store: store.to_owned(),
    };
    match saves.version.key() {
        key if saves.version.shares_c() => vec![mount('C', SHARED), mount('E', key)],
        key => vec![mount('C', key)],
    }
}

/// Finds a game among the versions that have been `played`.
#[wasm_bindgen]
pub fn identify(program: Ts<Program>, played: Vec<Ts<Version>>) -> Outcome<Ts<Needs>> {
    let (_, saves) = find(program, &played)?;
    let mut stores = Vec::from_iter(drives(&saves).into_iter().map(|drive| drive.store));
    stores.extend((saves.inheritance.iter()).map(|old| old.from().key().to_owned()));
    let mut locks = vec![saves.version.key().to_owned()];
    // All versions of a program that came alone keep their records in one place.
    locks.extend((saves.version.shares_c()).then(|| format!("{SHARED}/{}", saves.version.name())));
    Ok(Ts::from_rust(&Needs {
        version: Version::from(&saves.version),
        stores,
        locks,
    })?)
}

/// The game with `changes` over it. A `choice` of program is remembered with the disk's version.
#[wasm_bindgen]
pub fn install(
    program: Ts<Program>,
    played: Vec<Ts<Version>>,
    changes: Vec<Ts<Change>>,
    choice: Option<String>,
) -> Outcome<Ts<Disk>> {
    let (game, mut saves) = find(program, &played)?;
    let changes = changes.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
    let (own, inherited) = inherit(&saves, changes)?;
    let drives = drives(&saves);
    let root = format!("{}/", drives[0].store);
    for Change { path, bytes, .. } in &own {
        if let (Some(path), Some(bytes)) = (path.strip_prefix(&root), bytes) {
            saves.see(path, &bytes[..])?;
        }
    }
    if let Some(choice) = &choice {
        // A remembered choice that DOS cannot load would be passed over without a word.
        let request = Request {
            start: Some(choice),
            ..Request::default()
        };
        Plan::new(&game, &saves, &request)?;
        saves.remember(choice);
    }
    let changes = inherited.iter().cloned().chain(own).collect();
    let boot = match Plan::new(&game, &saves, &Request::default()) {
        Err(cartridge::Error::NoStart { .. }) => None,
        plan => Some(boot(&game, &saves, plan?, changes)?),
    };
    let inheritance = saves.inheritance.as_ref().filter(|_| !inherited.is_empty());
    Ok(Ts::from_rust(&Disk {
        version: Version::from(&saves.version),
        drives,
        inheritance: inheritance.map(ToString::to_string),
        inherited,
        programs: saves.programs(&game),
        boot,
    })?)
}

fn boot(game: &Cartridge, saves: &Saves, plan: Plan, changes: Vec<Change>) -> Outcome<Boot> {
    let key = saves.version.key();
    let mut files = vec![Change::new(format!("{key}/"), [])];
    files.extend((saves.version.shares_c()).then(|| Change::new(format!("{SHARED}/DOS/"), [])));
    for entry in game.entries() {
        let slash = if entry.is_folder() { "/" } else { "" };
        let path = format!("{key}/{}{slash}", saves.version.place(entry));
        files.push(Change {
            modified: entry.date().map(local_time),
            ..Change::new(path, game.read(entry)?)
        });
    }
    for (name, text) in &plan.scratch {
        files.push(Change::new(format!("{SCRATCH}/{name}"), &text[..]));
    }
    // Of two with one path, the later counts.
    let files = files.into_iter().chain(changes);
    let files = BTreeMap::from_iter(files.map(|file| (file.path.clone(), file)));

    let commands = plan.commands(|drive| match drive {
        Drive::Game => key.to_owned(),
        Drive::Shared => SHARED.to_owned(),
        Drive::Scratch => SCRATCH.to_owned(),
    });
    Ok(Boot {
        start: plan.start.path().to_owned(),
        is_installer: plan.start.is_installer(),
        notice: plan.notice,
        config: format!("{}\n[autoexec]\n{}\n", plan.config, commands.join("\n")),
        files: (files.into_values().filter(|file| file.bytes.is_some())).collect(),
        end_mark: format!("{SCRATCH}/{}", launch::ENDED),
    })
}

/// DOSBox shows a file's time in the browser's time zone.
fn local_time(date: Date) -> f64 {
    let (year, month, day, hour, minute, second) = date.parts();
    let [month, day, hour, minute, second] = [month - 1, day, hour, minute, second].map(i32::from);
    js_sys::Date::new_with_year_month_day_hr_min_sec(year.into(), month, day, hour, minute, second)
        .get_time()
}

/// Parts `changes` into the game's own, and copies of an earlier version's saves.
fn inherit(saves: &Saves, changes: Vec<Change>) -> Outcome<(Vec<Change>, Vec<Change>)> {
    let Some(inheritance) = &saves.inheritance else {
        return Ok((changes, Vec::new()));
    };
    let store = format!("{}/", inheritance.from().key());
    let (old, own): (Vec<_>, _) = (changes.into_iter()).partition(|it| it.path.starts_with(&store));
    let mut inherited = Vec::new();
    for change in old {
        if let Some(bytes) = &change.bytes
            && let Some(path) = inheritance.place(&change.path[store.len()..], &bytes[..])?
        {
            let path = format!("{}/{path}", saves.version.key());
            inherited.push(Change { path, ..change });
        }
    }
    Ok((own, inherited))
}
