//! The games in the files that a player has brought: pictures, disks, ZIPs of those, or games as they came.

use std::cell::Cell;
use std::io::Read;

use pokets_loader::cartridge::{self, Cartridge};
use pokets_loader::{Crc32, Error, Format, Payload, Picture, Pile};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::complaint::{Complaint, Outcome};
use crate::found::{Found, Origin, debug_script};
use crate::{report_progress, source::Source};

#[derive(Deserialize, Tsify)]
pub struct Opening {
    /// Calls with the same number have the same files, except for more at the end.
    id: u32,
    /// Which of the games the player has chosen.
    choice: Option<usize>,
    /// For a picture made for DEBUG.
    crc32: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Opened {
    games: Vec<Tally>,
    /// The game to show, unless the player must choose.
    shown: Option<usize>,
    /// That game, once enough of its disks are in.
    found: Option<Found>,
    unread: Vec<Unread>,
}

/// One game, and how much of it is here.
#[derive(Serialize, Tsify)]
pub struct Tally {
    name: String,
    length: usize,
    /// Which of the files it was last seen in.
    file: usize,
    /// The number of disks in its set, those that are in, and how many more are needed.
    disks: u8,
    here: Vec<u8>,
    missing: usize,
}

/// A picture that gave nothing, and why.
#[derive(Clone, Serialize, Tsify)]
pub struct Unread {
    name: String,
    file: usize,
    complaint: Complaint,
}

/// What has been read so far.
#[derive(Default)]
struct Table {
    id: u32,
    crc32: Option<Crc32>,
    /// How many of the files.
    read: usize,
    pile: Pile,
    games: Vec<Game>,
    unread: Vec<Unread>,
}

struct Game {
    held: Held,
    /// The file that it was last seen in, by its place and its name.
    file: usize,
    file_name: String,
    debug_script: Option<String>,
}

enum Held {
    /// One of the pile's sets.
    Set(usize),
    Loose(Payload, Origin),
}

thread_local! {
    /// Spares reading nine disks again when the tenth arrives. A new worker simply reads them all.
    static LAST: Cell<Option<Table>> = const { Cell::new(None) };
}

/// Reads `files`, and checks the game that is to be shown.
#[wasm_bindgen]
pub fn open(files: Vec<Source>, opening: Ts<Opening>) -> Outcome<Ts<Opened>> {
    let Opening { id, choice, crc32 } = opening.to_rust()?;
    let crc32 = crc32.map(|text| text.trim().parse()).transpose()?;
    let last = LAST.take().filter(|last| last.id == id);
    let mut table = last.unwrap_or(Table {
        id,
        crc32,
        ..Table::default()
    });

    let new = &files[table.read.min(files.len())..];
    for (done, file) in new.iter().enumerate() {
        let progress = |share: f32| report_progress((done as f32 + share) / new.len() as f32);
        if let Err(complaint) = table.add_file(file, &progress) {
            table.skip(&file.name(), complaint);
        }
        table.read += 1;
        progress(1.0);
    }
    let opened = table.opened(choice)?;
    LAST.set(Some(table));
    Ok(Ts::from_rust(&opened)?)
}

impl Table {
    fn add_file(&mut self, file: &Source, progress: &dyn Fn(f32)) -> Outcome<()> {
        match Picture::read(file.reader()) {
            Ok(picture) => self.add_picture(&file.name(), &picture),
            Err(Error::NotAPicture) => match album(file)? {
                Some(album) => self.add_album(&album, progress)?,
                None => self.add_game(file)?,
            },
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn add_picture(&mut self, name: &str, picture: &Picture) {
        for reading in pokets_loader::read_all(picture) {
            let script = (reading.as_ref().ok()).and_then(|it| debug_script(picture, &it.manifest));
            let held = match reading.and_then(|reading| self.pile.add(reading)) {
                Ok(set) => Ok(Held::Set(set)),
                Err(error) => pokets_loader::unmarked(picture, self.crc32, error)
                    .map(|payload| Held::Loose(payload, Origin::Debug)),
            };
            match held {
                Ok(held) => self.keep(name, held, script),
                Err(error) => self.skip(name, error.into()),
            }
        }
    }

    fn add_album(&mut self, album: &Cartridge, progress: &dyn Fn(f32)) -> Outcome<()> {
        for (done, entry) in album.entries().iter().enumerate() {
            progress(done as f32 / album.entries().len() as f32);
            match Picture::decode(&album.read(entry)?) {
                Ok(picture) => self.add_picture(entry.path(), &picture),
                Err(Error::NotAPicture) => {}
                Err(error) => self.skip(entry.path(), error.into()),
            }
        }
        Ok(())
    }

    /// Takes a game that is in no picture, as `pokets run` does.
    fn add_game(&mut self, file: &Source) -> Outcome<()> {
        let payload = file.payload()?;
        match Cartridge::from_payload(&payload) {
            Err(cartridge::Error::NotAProgram) => return Err(Error::NotAPicture.into()),
            game => game?,
        };
        self.keep(&file.name(), Held::Loose(payload, Origin::NoPicture), None);
        Ok(())
    }

    fn keep(&mut self, name: &str, held: Held, debug_script: Option<String>) {
        let is_same =
            |old: &&mut Game| matches!((&old.held, &held), (Held::Set(a), Held::Set(b)) if a == b);
        let old = self.games.iter_mut().find(is_same);
        let game = Game {
            held,
            file: self.read,
            file_name: name.to_owned(),
            debug_script,
        };
        match old {
            Some(old) => *old = game,
            None => self.games.push(game),
        }
    }

    fn skip(&mut self, name: &str, complaint: Complaint) {
        self.unread.push(Unread {
            name: name.to_owned(),
            file: self.read,
            complaint,
        });
    }

    fn opened(&self, choice: Option<usize>) -> Outcome<Opened> {
        let games = Vec::from_iter(self.games.iter().map(|game| self.tally(game)));
        let mut whole = (0..games.len()).filter(|&game| games[game].missing == 0);
        let shown = match (choice, whole.next(), whole.next()) {
            (Some(choice), ..) if choice < games.len() => Some(choice),
            (_, None, _) => (0..games.len()).min_by_key(|&game| games[game].missing),
            (_, only, None) => only,
            (_, _, Some(_)) => None,
        };
        let found = shown.filter(|&game| games[game].missing == 0);
        Ok(Opened {
            found: found.map(|at| self.found(&self.games[at])).transpose()?,
            games,
            shown,
            unread: self.unread.clone(),
        })
    }

    fn tally(&self, game: &Game) -> Tally {
        let (name, length, disks, here, missing) = match &game.held {
            Held::Loose(payload, _) => (payload.name(), payload.bytes().len(), 1, vec![1], 0),
            Held::Set(set) => {
                let set = &self.pile.sets()[*set];
                let manifest = set.manifest();
                let disks = manifest.disk.map_or(1, |disk| disk.count);
                (
                    set.name(),
                    manifest.length,
                    disks,
                    set.here(),
                    set.missing(),
                )
            }
        };
        Tally {
            name: name.unwrap_or(&game.file_name).to_owned(),
            length,
            file: game.file,
            disks,
            here,
            missing,
        }
    }

    fn found(&self, game: &Game) -> Outcome<Found> {
        let script = game.debug_script.clone();
        Ok(match &game.held {
            Held::Loose(payload, origin) => Found::new(payload, &game.file_name, *origin, script),
            Held::Set(set) => {
                let set = &self.pile.sets()[*set];
                let origin = Origin::Layout(set.manifest().layout);
                Found::new(&set.payload()?, &game.file_name, origin, script)
            }
        })
    }
}

/// The file as a ZIP of pictures with no program among them, as a set of disks is downloaded.
fn album(file: &Source) -> Outcome<Option<Cartridge>> {
    let (mut reader, mut bytes) = (file.reader(), Vec::new());
    reader.by_ref().take(8).read_to_end(&mut bytes)?;
    if !cartridge::is_zip(&bytes) {
        return Ok(None);
    }
    cartridge::check_limits(1, file.contents().size() as u64)?;
    reader.read_to_end(&mut bytes)?;
    let zip = Cartridge::from_zip(&file.name(), bytes)?;
    let is_picture = |entry| (zip.read(entry)).is_ok_and(|bytes| Format::detect(&bytes).is_some());
    let is_album = zip.programs().is_empty() && zip.entries().iter().any(is_picture);
    Ok(is_album.then_some(zip))
}
