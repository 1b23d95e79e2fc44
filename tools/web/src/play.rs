//! A game on js-dos's disk, with its saves.
//!
//! The disk has a folder for each drive. Those that last have the name of their store in the
//! browser's database, which holds only what games have changed; so every path here starts with
//! such a name, and a folder's ends in `/`.

use std::collections::BTreeMap;
use std::io::Write;

use pokets_loader::Payload;
use pokets_loader::cartridge::Cartridge;
use pokets_loader::launch::{self, Drive, Inheritance, Plan, Request, Saves};
use rawzip::ZipArchiveWriter;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wasm_bindgen::prelude::*;

use crate::complaint::{Complaint, Outcome};
use crate::{from_js, to_js};

/// The C: of all programs that came alone.
const SHARED: &str = "shared";
/// D:, which does not last.
const SCRATCH: &str = "scratch";

#[derive(Deserialize)]
struct Program {
    name: String,
    bytes: ByteBuf,
    start: String,
}

impl Program {
    fn cartridge(&self) -> Outcome<Cartridge> {
        let payload = Payload::new(&self.name, self.bytes.to_vec())?;
        Ok(Cartridge::from_payload(&payload)?)
    }
}

/// A file or folder as a game left it: with no bytes if it is gone.
#[derive(Serialize, Deserialize)]
struct Change {
    path: String,
    bytes: Option<ByteBuf>,
}

/// One version of a game, as the database keeps it.
#[derive(Serialize, Deserialize)]
struct Version {
    key: String,
    identity: String,
}

impl Version {
    fn of(version: &launch::Version) -> Self {
        let (key, identity) = (version.key().to_owned(), version.to_string());
        Self { key, identity }
    }

    fn read(&self) -> Outcome<launch::Version> {
        Ok(launch::Version::parse(&self.key, &self.identity)?)
    }
}

#[derive(Serialize)]
struct Identified<'a> {
    version: Version,
    /// The names of the stores that it uses.
    stores: Vec<&'a str>,
    /// The version whose saves it starts with, if it has not been played before.
    predecessor: Option<Version>,
}

/// Tells whose saves a program gets. The last played comes first in `played`.
#[wasm_bindgen]
pub fn identify(program: JsValue, played: JsValue) -> Result<JsValue, Complaint> {
    let game = from_js::<Program>(program)?.cartridge()?;
    let played: Vec<Version> = from_js(played)?;
    let played = Vec::from_iter(played.iter().flat_map(Version::read));
    let saves = Saves::find(&game, &played)?;
    let shared = game.is_single().then_some(SHARED);
    to_js(&Identified {
        version: Version::of(&saves.version),
        stores: shared.into_iter().chain([saves.version.key()]).collect(),
        predecessor: saves
            .inheritance
            .as_ref()
            .map(|old| Version::of(old.from())),
    })
}

/// Those of an `old` version's `changes` that a `new` one starts with.
#[wasm_bindgen]
pub fn inherit(old: JsValue, new: JsValue, changes: JsValue) -> Result<JsValue, Complaint> {
    let (old, new) = (from_js::<Version>(old)?, from_js::<Version>(new)?);
    let inheritance = Inheritance::new(&old.read()?, &new.read()?);
    let mut inherited = Vec::new();
    for Change { path, bytes } in from_js::<Vec<Change>>(changes)? {
        if let (Some((_, path)), Some(bytes)) = (path.split_once('/'), bytes)
            && let Some(path) = inheritance.place(path, &bytes[..])?
        {
            inherited.push(Change {
                path: format!("{}/{path}", new.key),
                bytes: Some(bytes),
            });
        }
    }
    to_js(&inherited)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Disk {
    zip: ByteBuf,
    /// The length of everything in it.
    sizes: Vec<(String, usize)>,
    /// The file that appears when the program has ended.
    end_mark: String,
}

/// The bundle that js-dos boots: the game under `key`, `changes` over it, and the commands that start it.
#[wasm_bindgen]
pub fn install(program: JsValue, key: &str, changes: JsValue) -> Result<JsValue, Complaint> {
    let program: Program = from_js(program)?;
    let game = program.cartridge()?;
    let saves = Saves::find(&game, &[])?;
    let request = Request {
        start: Some(&program.start),
        ..Request::default()
    };
    let plan = Plan::new(&game, &saves, &request)?;

    let mut files = BTreeMap::new();
    for entry in game.entries() {
        let slash = if entry.is_folder() { "/" } else { "" };
        let path = format!("{key}/{}{slash}", saves.version.place(entry));
        files.insert(path, game.read(entry)?);
    }
    for Change { path, bytes } in from_js::<Vec<Change>>(changes)? {
        match bytes {
            Some(bytes) => files.insert(path, bytes.into_vec()),
            None => files.remove(&path),
        };
    }
    files.insert(format!("{key}/"), Vec::new());
    files.extend(
        game.is_single()
            .then(|| (format!("{SHARED}/DOS/"), Vec::new())),
    );
    let commands = plan.commands(|drive| match drive {
        Drive::Game => key.to_owned(),
        Drive::Shared => SHARED.to_owned(),
        Drive::Scratch => SCRATCH.to_owned(),
    });
    let config = format!("{}\n[autoexec]\n{}\n", plan.config, commands.join("\n"));
    for (name, text) in plan.scratch {
        files.insert(format!("{SCRATCH}/{name}"), text.into());
    }
    files.insert(".jsdos/dosbox.conf".into(), config.into());
    add_folders(&mut files);
    to_js(&Disk {
        sizes: (files.iter())
            .map(|(path, bytes)| (path.clone(), bytes.len()))
            .collect(),
        zip: zip(files)?.into(),
        end_mark: format!("{SCRATCH}/{}", launch::ENDED),
    })
}

/// js-dos makes only the folders that a ZIP lists.
fn add_folders(files: &mut BTreeMap<String, Vec<u8>>) {
    let folders: Vec<_> = files
        .keys()
        .flat_map(|path| (path.match_indices('/')).map(|(end, _)| path[..=end].to_owned()))
        .collect();
    files.extend(folders.into_iter().map(|folder| (folder, Vec::new())));
}

/// Uncompressed, since it only goes to another worker.
fn zip(files: BTreeMap<String, Vec<u8>>) -> Outcome<Vec<u8>> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (path, bytes) in files {
        if path.ends_with('/') {
            archive.new_dir(&*path).create()?;
            continue;
        }
        let (mut entry, config) = archive.new_file(&*path).start()?;
        let mut contents = config.wrap(&mut entry);
        contents.write_all(&bytes)?;
        let (_, descriptor) = contents.finish()?;
        entry.finish(descriptor)?;
    }
    Ok(archive.finish()?)
}

/// The files in the ZIP that js-dos makes of what has been written.
#[wasm_bindgen]
pub fn written(zip: Vec<u8>) -> Result<JsValue, Complaint> {
    let archive = Cartridge::from_zip("", zip)?;
    let mut changes = Vec::new();
    for file in archive.entries().iter().filter(|entry| !entry.is_folder()) {
        changes.push(Change {
            path: file.path().to_owned(),
            bytes: Some(archive.read(file)?.into()),
        });
    }
    to_js(&changes)
}
