//! A game on js-dos's disk, with its saves, as the library's launch plan has it.
//!
//! The disk has a folder for each drive. Those that last have the name of their store in the
//! browser's database, which holds only what games have changed; so every path here starts with
//! such a name, and a folder's ends in `/`.

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;

use pokets_loader::Payload;
use pokets_loader::cartridge::{self, Cartridge, Date, Fingerprint};
use pokets_loader::launch::{self, Drive, Plan, Request, Saves, Stored};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Bytes, complaint::Outcome};

/// Our own drive, which does not last.
const SCRATCH: &str = "scratch";
/// The folder of the link to a floppy. `disk.ts` knows this name.
const UNSEEN: &str = "unseen";

#[derive(Deserialize, Tsify)]
pub struct Program {
    name: String,
    bytes: Bytes,
}

impl Program {
    pub fn game(self) -> Outcome<Cartridge> {
        let payload = Payload::new(&self.name, self.bytes.into_vec())?;
        Ok(Cartridge::from_payload(&payload)?)
    }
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

    /// What it leaves in `store`, if anything.
    fn stored_in(&self, store: &str) -> Option<Stored> {
        Some(Stored {
            path: self
                .path
                .strip_prefix(store)?
                .strip_prefix('/')?
                .to_ascii_uppercase(),
            store: store.to_owned(),
            fingerprint: Fingerprint::of(self.bytes.as_ref()?),
            modified: self.modified.unwrap_or_default() as u64,
        })
    }
}

/// One version of a game, as the database keeps it.
#[derive(Serialize, Deserialize, Tsify)]
pub struct VersionRecord {
    key: String,
    identity: String,
}

impl From<&launch::Version> for VersionRecord {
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
    /// The stores whose changes [`install`] needs.
    stores: Vec<String>,
    /// What all versions of the game have in common. Only one of them may run at a time.
    game: String,
}

/// A drive that lasts.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Mount {
    pub(crate) letter: char,
    pub(crate) store: String,
}

#[derive(Serialize, Tsify)]
pub struct EmulatorDisk {
    version: VersionRecord,
    /// What all versions of the game have in common.
    game: String,
    /// Its `buttons` setting.
    buttons: Option<String>,
    drives: Vec<Mount>,
    /// Why the player is to be asked whether to copy another game's saves, until there is an answer.
    offer: Option<String>,
    /// The paths of changes that must be forgotten, since the game has gone on in another version.
    outdated: Vec<String>,
    /// The saves that it takes from other stores, and a sentence that says so.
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
    /// A sentence that says which program was chosen and why, and what is not mounted.
    notice: Option<String>,
    config: String,
    files: Vec<Change>,
    /// The file that appears when the program has ended.
    end_mark: String,
    /// The folder that keeps what the game writes beside that file.
    rescue_folder: String,
    /// The folders that take turns in a floppy drive, and the link that must lead to one of them.
    floppies: Vec<String>,
    floppy_link: String,
}

/// The game, and whose saves it gets. The last played comes first in `played`.
pub fn find(program: Ts<Program>, played: &[Ts<VersionRecord>]) -> Outcome<(Cartridge, Saves)> {
    let game = program.to_rust()?.game()?;
    let saves = Saves::find(&game, &parse(played))?;
    Ok((game, saves))
}

pub fn parse(played: &[Ts<VersionRecord>]) -> Vec<launch::Version> {
    let played = played.iter().flat_map(Ts::to_rust);
    (played.flat_map(|old| launch::Version::parse(&old.key, &old.identity))).collect()
}

/// Finds a game among the versions that have been `played`.
#[wasm_bindgen]
pub fn identify(program: Ts<Program>, played: Vec<Ts<VersionRecord>>) -> Outcome<Ts<Needs>> {
    let (_, saves) = find(program, &played)?;
    Ok(Ts::from_rust(&Needs {
        stores: saves.stores().into_iter().map(Into::into).collect(),
        game: saves.version.game().to_owned(),
    })?)
}

/// The game with `changes` over it. The disk's version remembers a `choice` of program, and
/// whether to `copy` the saves that were offered.
#[wasm_bindgen]
pub fn install(
    program: Ts<Program>,
    played: Vec<Ts<VersionRecord>>,
    changes: Vec<Ts<Change>>,
    choice: Option<String>,
    copy: Option<bool>,
) -> Outcome<Ts<EmulatorDisk>> {
    let (game, mut saves) = find(program, &played)?;
    let changes: Vec<Change> = changes.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
    let list = |store: &str| {
        let files = changes.iter().filter_map(|it| it.stored_in(store));
        Ok::<_, Infallible>(files.collect())
    };
    let Ok(offer) = saves.offer(&list);
    if copy == Some(false) {
        saves.decline();
    }
    let wanted = offer.as_ref().filter(|_| copy == Some(true));
    let Ok(inheritance) = saves.inherit(wanted.map(|offer| &offer.from), &list);

    let key = saves.version.key().to_owned();
    let by_path =
        HashMap::<_, _>::from_iter(changes.iter().map(|it| (it.path.to_ascii_uppercase(), it)));
    let inherited = Vec::from_iter(inheritance.copies.iter().map(|(path, file)| Change {
        path: format!("{key}/{path}"),
        ..by_path[&format!("{}/{}", file.store, file.path).to_ascii_uppercase()].clone()
    }));
    let (mut own, mut outdated) = (changes, Vec::new());
    own.retain(|it| it.path.starts_with(&format!("{key}/")));
    if inheritance.is_outdated {
        outdated.extend(own.drain(..).map(|it| it.path));
    }
    let changes = latest(own.into_iter().chain(inherited.iter().cloned()));
    for change in &changes {
        if saves.is_made(&change.path[key.len() + 1..])
            && let (Some(file), Some(bytes)) = (change.stored_in(&key), &change.bytes)
        {
            saves.see(&file, bytes);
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
    let boot = match Plan::new(&game, &saves, &Request::default()) {
        Err(cartridge::Error::NoStart { .. }) => None,
        plan => Some(boot(&game, &saves, plan?, changes)?),
    };
    Ok(Ts::from_rust(&EmulatorDisk {
        version: VersionRecord::from(&saves.version),
        game: saves.version.game().to_owned(),
        buttons: game.settings()?.buttons().map(Into::into),
        drives: vec![Mount {
            letter: 'C',
            store: key,
        }],
        offer: offer.filter(|_| copy.is_none()).map(|offer| offer.reason),
        outdated,
        inheritance: inheritance.notice,
        inherited,
        programs: saves.programs(&game),
        boot,
    })?)
}

fn boot(game: &Cartridge, saves: &Saves, plan: Plan, changes: Vec<Change>) -> Outcome<Boot> {
    let key = saves.version.key();
    let mut files = vec![Change::new(format!("{key}/"), [])];
    files.extend((plan.folders.iter()).map(|folder| Change::new(format!("{key}/{folder}/"), [])));
    for entry in game.on_drive() {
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
    let mut files = latest(files.into_iter().chain(changes));
    files.retain(|file| file.bytes.is_some());
    // Only what the game changes is stored, so this never becomes a save.
    for file in files
        .iter_mut()
        .filter(|it| it.path.to_ascii_uppercase().ends_with(".BAT"))
    {
        file.bytes = (file.bytes.as_ref()).map(|bytes| Bytes::from(launch::batch_for_page(bytes)));
    }

    let commands = plan.commands(|drive| match drive {
        Drive::Game => key.to_owned(),
        Drive::Scratch => SCRATCH.to_owned(),
        Drive::Unseen => UNSEEN.to_owned(),
    });
    let rescue_folder = launch::rescue_folder(|name| {
        let place = format!("{key}/{name}");
        let mut rests = files.iter().filter_map(|it| it.path.strip_prefix(&place));
        rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
    });
    let warnings = plan.warnings.iter().map(|it| format!("Warning: {it}."));
    let notice = Vec::from_iter(plan.notice.iter().cloned().chain(warnings));
    Ok(Boot {
        start: plan.start.path().to_owned(),
        is_installer: plan.start.is_installer(),
        notice: (!notice.is_empty()).then(|| notice.join(" ")),
        config: format!("{}\n[autoexec]\n{}\n", plan.config, commands.join("\n")),
        files,
        end_mark: format!("{SCRATCH}/{}", launch::ENDED),
        rescue_folder: format!("{key}/{rescue_folder}"),
        floppies: (plan.floppies.iter().map(|it| format!("{key}/{it}"))).collect(),
        floppy_link: format!("{UNSEEN}/{}", launch::FLOPPY_LINK),
    })
}

/// DOSBox shows a file's time in the browser's time zone.
fn local_time(date: Date) -> f64 {
    let (year, month, day, hour, minute, second) = date.parts();
    let [month, day, hour, minute, second] = [month - 1, day, hour, minute, second].map(i32::from);
    js_sys::Date::new_with_year_month_day_hr_min_sec(year.into(), month, day, hour, minute, second)
        .get_time()
}

/// Of two with one path, the later counts.
fn latest(changes: impl Iterator<Item = Change>) -> Vec<Change> {
    let by_path = BTreeMap::from_iter(changes.map(|it| (it.path.clone(), it)));
    by_path.into_values().collect()
}
