//! A game on js-dos's disk, with its saves, as the library's launch plan has it.
//!
//! The disk has a folder for each drive. Those that last have the name of their store in the
//! browser's database, which holds only what games have changed; so every path here starts with
//! such a name, and a folder's ends in `/`.

use std::collections::BTreeMap;

use pokets_loader::Payload;
use pokets_loader::cartridge::Cartridge;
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
    start: String,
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
    fn new(path: String, bytes: impl Into<Vec<u8>>) -> Self {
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

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Disk {
    version: Version,
    /// The stores of the drives that last.
    stores: Vec<String>,
    /// The saves that it takes over from an earlier version, and a sentence that says so.
    inherited: Vec<Change>,
    notice: Option<String>,
    config: String,
    files: Vec<Change>,
    /// The file that appears when the program has ended.
    end_mark: String,
}

/// The game, and whose saves it gets. The last played comes first in `played`.
fn find(program: &Program, played: &[Ts<Version>]) -> Outcome<(Cartridge, Saves)> {
    let game = Cartridge::from_payload(&Payload::new(&program.name, program.bytes.to_vec())?)?;
    let played = played.iter().flat_map(Ts::to_rust);
    let played = played.flat_map(|old| launch::Version::parse(&old.key, &old.identity));
    let saves = Saves::find(&game, &played.collect::<Vec<_>>())?;
    Ok((game, saves))
}

fn own_stores(game: &Cartridge, saves: &Saves) -> Vec<String> {
    let shared = game.is_single().then_some(SHARED);
    let stores = shared.into_iter().chain([saves.version.key()]);
    stores.map(str::to_owned).collect()
}

/// The stores whose changes [`install`] needs.
#[wasm_bindgen]
pub fn stores(program: Ts<Program>, played: Vec<Ts<Version>>) -> Outcome<Vec<String>> {
    let (game, saves) = find(&program.to_rust()?, &played)?;
    let mut stores = own_stores(&game, &saves);
    stores.extend(saves.inheritance.map(|old| old.from().key().to_owned()));
    Ok(stores)
}

/// What js-dos boots: the game, `changes` over it, and the commands that start it.
#[wasm_bindgen]
pub fn install(
    program: Ts<Program>,
    played: Vec<Ts<Version>>,
    changes: Vec<Ts<Change>>,
) -> Outcome<Ts<Disk>> {
    let program = program.to_rust()?;
    let (game, saves) = find(&program, &played)?;
    let request = Request {
        start: Some(&program.start),
        ..Request::default()
    };
    let plan = Plan::new(&game, &saves, &request)?;
    let folder = |drive| match drive {
        Drive::Game => saves.version.key().to_owned(),
        Drive::Shared => SHARED.to_owned(),
        Drive::Scratch => SCRATCH.to_owned(),
    };

    let key = saves.version.key();
    let mut files = vec![Change::new(format!("{key}/"), [])];
    files.extend((game.is_single()).then(|| Change::new(format!("{SHARED}/DOS/"), [])));
    for entry in game.entries() {
        let slash = if entry.is_folder() { "/" } else { "" };
        let path = format!("{key}/{}{slash}", saves.version.place(entry));
        files.push(Change::new(path, game.read(entry)?));
    }
    for (name, text) in &plan.scratch {
        files.push(Change::new(format!("{SCRATCH}/{name}"), &text[..]));
    }
    let changes = changes.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
    let (own, inherited) = inherit(&saves, changes)?;
    // Of two with one path, the later counts.
    let files = files.into_iter().chain(own).chain(inherited.clone());
    let files = BTreeMap::from_iter(files.map(|file| (file.path.clone(), file)));

    let commands = plan.commands(folder).join("\n");
    let inheritance = saves.inheritance.as_ref().filter(|_| !inherited.is_empty());
    Ok(Ts::from_rust(&Disk {
        version: Version {
            key: key.to_owned(),
            identity: saves.version.to_string(),
        },
        stores: own_stores(&game, &saves),
        notice: inheritance.map(ToString::to_string),
        inherited,
        config: format!("{}\n[autoexec]\n{commands}\n", plan.config),
        files: (files.into_values().filter(|file| file.bytes.is_some())).collect(),
        end_mark: format!("{SCRATCH}/{}", launch::ENDED),
    })?)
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
