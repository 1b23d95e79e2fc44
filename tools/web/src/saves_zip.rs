//! Reads the ZIP of saves that page/play/saves-zip.ts writes: a folder for each drive, a note, and
//! a record of the game.

use std::io::Read;

use pokets_loader::cartridge::{self, Cartridge};
use pokets_loader::launch::{Saves, Version};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::complaint::{Complaint, Outcome};
use crate::play::{Change, Mount, Program};
use crate::source::Source;

/// A game may come with a file of this name too, so the note is known by its first words.
const NOTE: &str = "SAVES.TXT";
const FIRST_WORDS: &[u8] = b"Each folder is a DOS drive.";
/// The game's title, the key of its store, and then its [`Version`].
const RECORD: &str = "GAME.TXT";
const REMEDY: &str = "Choose a ZIP that was downloaded here for this game.";

#[derive(Serialize, Tsify)]
pub struct SavesZip {
    /// Changes to the stores of the game that is being played.
    changes: Vec<Change>,
    /// The game that they were saved by. The first ZIPs did not say.
    owner: Option<Owner>,
}

#[derive(Serialize, Tsify)]
pub struct Owner {
    title: String,
    kinship: Kinship,
}

/// What a game that has been played is to the one that is being played.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Kinship {
    Same,
    /// It looks like another version.
    Alike,
    Other,
}

/// What `zip` holds for `program`, which has these `drives`. Nothing, if it is no ZIP of saves.
#[wasm_bindgen(js_name = readSaves)]
pub fn read_saves(
    zip: &Source,
    program: Ts<Program>,
    drives: Vec<Ts<Mount>>,
) -> Outcome<Option<Ts<SavesZip>>> {
    let drives = (drives.iter().map(Ts::to_rust)).collect::<Result<Vec<Mount>, _>>()?;
    cartridge::check_limits(1, zip.contents().size() as u64)?;
    let mut bytes = Vec::new();
    zip.reader().read_to_end(&mut bytes)?;
    let archive = Cartridge::from_zip("", bytes);
    let archive = archive.map_err(|error| Complaint::new(error, Some(REMEDY)))?;
    let refuse = |what: &str| Complaint::new(format!("this ZIP {what}"), Some(REMEDY));

    // A ZIP that was unpacked and packed again may have gained a folder around it all.
    let notes = archive.entries().iter();
    let notes = notes.filter_map(|entry| Some((entry.path().strip_suffix(NOTE)?, entry)));
    let Some((top, note)) = notes.min_by_key(|(top, _)| top.len()) else {
        return Ok(None);
    };
    if !archive.read(note)?.starts_with(FIRST_WORDS) {
        return Ok(None);
    }

    let (mut files, mut record) = (Vec::new(), None);
    for entry in archive.entries() {
        match entry.path().strip_prefix(top) {
            Some(RECORD) => record = Some(archive.read(entry)?),
            inside => files.extend(inside.and_then(|path| Some((path.split_once('/')?, entry)))),
        }
    }
    let mut owner = None;
    if let Some(record) = record {
        let (title, version) = parse(&record).ok_or_else(|| refuse("has a damaged GAME.TXT"))?;
        let kinship = kinship(&program.to_rust()?.game()?, version)?;
        owner = Some(Owner { title, kinship });
    }

    // Of two with one path the later counts, and a program's own E: comes after the shared C:.
    files.sort_by_key(|&(place, _)| place);
    let mut changes = Vec::new();
    for ((letter, path), entry) in files.into_iter().filter(|((_, path), _)| !path.is_empty()) {
        let drive = drives.iter().find(|it| it.letter.to_string() == letter);
        // A program that came alone used to lie on E:.
        let drive = drive.or(drives.first().filter(|_| letter == "E"));
        let drive = drive.ok_or_else(|| refuse("has saves for a drive that this game lacks"))?;
        let slash = if entry.is_folder() { "/" } else { "" };
        let path = format!("{}/{}{slash}", drive.store, path.to_ascii_uppercase());
        changes.push(Change::new(path, archive.read(entry)?));
    }
    Ok(Some(Ts::from_rust(&SavesZip { changes, owner })?))
}

fn parse(record: &[u8]) -> Option<(String, Version)> {
    let mut lines = str::from_utf8(record).ok()?.lines();
    let title = lines.next()?.strip_prefix("title ")?.to_owned();
    let key = lines.next()?.strip_prefix("key ")?;
    let version = String::from_iter(lines.flat_map(|line| [line, "\n"]));
    Some((title, Version::parse(key, &version).ok()?))
}

/// By the rule for saves that were made in this browser.
fn kinship(game: &Cartridge, played: Version) -> Outcome<Kinship> {
    let saves = Saves::find(game, &[played])?;
    Ok(match (saves.is_known(), saves.has_lookalike()) {
        (true, _) => Kinship::Same,
        (_, true) => Kinship::Alike,
        _ => Kinship::Other,
    })
}
