//! What the page knows of a game that is not running: what it is called, and how it has been played.

use pokets_loader::launch::{Plan, Request};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::complaint::Outcome;
use crate::play::{Program, VersionRecord, find, parse};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct About {
    /// Its `name` setting.
    name: Option<String>,
    /// What all copies with these files have in common, and what all versions of the game have.
    files: String,
    game: String,
    /// Whether any version has been played, and the stores of those that have.
    is_known: bool,
    stores: Vec<String>,
    /// The program that the player has chosen, if another or none would start otherwise.
    chosen: Option<String>,
}

/// Finds a game among the versions that have been `played`.
#[wasm_bindgen]
pub fn about(program: Ts<Program>, played: Vec<Ts<VersionRecord>>) -> Outcome<Ts<About>> {
    let (game, saves) = find(program, &played)?;
    let settings = game.settings()?;
    let name = settings.iter().find(|(key, _)| *key == "name");
    let mut versions = parse(&played);
    versions.retain(|version| version.game() == saves.version.game());
    let usual = game.start(None).ok();
    let plan = Plan::new(&game, &saves, &Request::default()).ok();
    let start = plan.map(|plan| plan.start.path().to_owned());
    Ok(Ts::from_rust(&About {
        name: name.map(|(_, name)| name.to_owned()),
        files: saves.version.key().to_owned(),
        game: saves.version.game().to_owned(),
        is_known: saves.is_known(),
        stores: versions.iter().map(|it| it.key().to_owned()).collect(),
        chosen: start.filter(|start| usual.is_none_or(|usual| usual.path() != start)),
    })?)
}
