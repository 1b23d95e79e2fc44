//! Reads the ZIP of saves that page/play/saves-dialog.ts writes: a folder for each drive, and a note.

use std::io::Read;

use pokets_loader::cartridge::{self, Cartridge};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::complaint::{Complaint, Outcome};
use crate::play::{Change, Mount};
use crate::source::Source;

const NOTE: &str = "SAVES.TXT";
const REMEDY: &str = "Choose a ZIP that was downloaded here for this game.";

/// The saves in `zip`, as changes to the stores of `drives`.
#[wasm_bindgen(js_name = readSaves)]
pub fn read_saves(zip: &Source, drives: Vec<Ts<Mount>>) -> Outcome<Vec<Ts<Change>>> {
    let drives = (drives.iter().map(Ts::to_rust)).collect::<Result<Vec<Mount>, _>>()?;
    cartridge::check_limits(1, zip.contents().size() as u64)?;
    let mut bytes = Vec::new();
    zip.reader().read_to_end(&mut bytes)?;
    let archive = Cartridge::from_zip("", bytes);
    let archive = archive.map_err(|error| Complaint::new(error, Some(REMEDY)))?;
    let refuse = |what: &str| Complaint::new(format!("this file {what}"), Some(REMEDY));

    // A ZIP that was unpacked and packed again may have gained a folder around it all.
    let notes = archive.entries().iter();
    let top = notes.filter_map(|entry| entry.path().strip_suffix(NOTE));
    let top = top.min_by_key(|top| top.len());
    let top = top.ok_or_else(|| refuse("is not a ZIP of saves"))?;
    let mut changes = Vec::new();
    for entry in archive.entries() {
        let inside = entry.path().strip_prefix(top);
        let Some((letter, path)) = inside.and_then(|path| path.split_once('/')) else {
            continue;
        };
        let drive = drives.iter().find(|it| it.letter.to_string() == letter);
        let drive = drive.ok_or_else(|| refuse("has saves for a drive that this game lacks"))?;
        let slash = if entry.is_folder() { "/" } else { "" };
        let path = format!("{}/{}{slash}", drive.store, path.to_ascii_uppercase());
        changes.push(Ts::from_rust(&Change::new(path, archive.read(entry)?))?);
    }
    Ok(changes)
}
