//! The page's words for a [`Pile`]: what the files that a player has just brought come to.
//!
//! The page keeps the disks between calls, so a worker that is stopped loses nothing, and no file
//! is read twice.

use std::collections::BTreeSet;

use pokets_loader::{Choice, Error, Finding, Payload, Pile, Reason};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::complaint::{Complaint, Outcome};
use crate::found::Found;
use crate::{Bytes, game, report_progress, source::Source};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Opening {
    /// The `kept` of each set that came earlier.
    sets: Vec<Vec<Bytes>>,
    /// Whether the files are those of a folder, where what is no picture is of no concern.
    is_folder: bool,
    /// If there is a program among the files, what to call the game that they make.
    game: Option<String>,
    /// For a picture made for DEBUG.
    crc32: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Opened {
    /// The games that the files belong to.
    games: Vec<Tally>,
    /// The one to show, unless the player must choose.
    shown: Option<usize>,
    unread: Vec<Unread>,
}

/// One game, and how much of it is here.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    name: String,
    length: usize,
    /// Which of the files it was last seen in.
    file: usize,
    /// Which of the earlier sets it is.
    earlier: Vec<usize>,
    /// The number of disks in its set, those that are in, and how many more are needed.
    disks: u8,
    here: Vec<u8>,
    missing: usize,
    /// The disks that were brought again, if no new one came with them.
    repeats: Vec<u8>,
    /// What its disks carry.
    kept: Vec<Bytes>,
    /// Once enough of its disks are in, the game, or why they give none.
    found: Option<Found>,
    complaint: Option<Complaint>,
}

/// A picture that gave nothing, and why.
#[derive(Serialize, Tsify)]
pub struct Unread {
    name: String,
    complaint: Complaint,
}

/// Reads `files`, and checks each game that is whole with them.
#[wasm_bindgen]
pub fn open(files: Vec<Source>, opening: Ts<Opening>) -> Outcome<Ts<Opened>> {
    let opening = opening.to_rust()?;
    let crc32 = opening.crc32.as_deref().map(str::parse).transpose();
    let mut pile = Pile::expecting(crc32.map_err(Error::from)?).with_games();
    let restore = |disks: &Vec<Bytes>| disks.iter().fold(None, |_, disk| pile.restore(disk));
    let earlier = Vec::from_iter(opening.sets.iter().map(restore));
    let file_of = add(&mut pile, files, &opening)?;

    let is_silent = |reason: &Reason| match reason {
        _ if opening.game.is_some() => reason.is_ordinary(),
        Reason::Picture(Error::NotAPicture) => opening.is_folder,
        _ => false,
    };
    let (mut sets, mut unread) = (Vec::new(), Vec::new());
    for finding in pile.findings() {
        match &finding.set {
            Ok(set) if !sets.contains(set) => sets.push(*set),
            Err(reason) if !is_silent(reason) => unread.push(Unread {
                name: finding.file.clone(),
                complaint: reason.into(),
            }),
            _ => {}
        }
    }
    let shown = match pile.choose() {
        Choice::One(chosen) => sets.iter().position(|&set| set == chosen),
        Choice::Nothing if unread.is_empty() => return Err(Error::NoPictures.into()),
        Choice::Nothing | Choice::Several(_) => None,
    };
    let games = sets
        .iter()
        .map(|&set| tally(&pile, set, &file_of, &earlier));
    Ok(Ts::from_rust(&Opened {
        games: games.collect(),
        shown,
        unread,
    })?)
}

/// Gives the file that each finding came from.
fn add(pile: &mut Pile, files: Vec<Source>, opening: &Opening) -> Outcome<Vec<usize>> {
    let (mut file_of, mut of_the_game, count) = (Vec::new(), Vec::new(), files.len());
    for (done, file) in files.into_iter().enumerate() {
        let progress = |share: f32| report_progress((done as f32 + share) / count as f32);
        // A game's loose files may have been dropped together with another game's disks.
        if opening.game.is_none() || !opening.is_folder && file.is_picture() {
            let length = file.contents().size() as u64;
            let findings = pile.add_file(&file.name(), length, file.reader(), &progress);
            let is_ordinary = |it: &Finding| it.set.as_ref().is_err_and(Reason::is_ordinary);
            file_of.extend(findings.iter().map(|_| done));
            progress(1.0);
            if !findings.iter().all(is_ordinary) {
                continue;
            }
        }
        of_the_game.push(file);
    }
    if let Some(name) = &opening.game {
        let game = match &of_the_game[..] {
            [program] if !opening.is_folder => program.payload()?,
            all => Payload::new(name, game::zip(all)?)?,
        };
        pile.add_game(game);
        file_of.push(count);
    }
    Ok(file_of)
}

fn tally(pile: &Pile, number: usize, file_of: &[usize], earlier: &[Option<usize>]) -> Tally {
    let set = &pile.sets()[number];
    let mut findings = pile.findings().iter().zip(file_of);
    let last = findings.rfind(|(it, _)| it.set.as_ref().ok() == Some(&number));
    let (finding, &file) = last.expect("a file gave this set");
    let disk = |it: &Finding| Some(it.seen.as_ref()?.manifest.as_ref()?.disk?.number);
    let is_stale = set.count() > 1 && pile.findings_of(number).all(|it| it.is_repeat);
    let repeats = BTreeSet::from_iter(
        pile.findings_of(number)
            .filter(|_| is_stale)
            .filter_map(disk),
    );
    let payload = (set.missing() == 0).then(|| set.payload());
    Tally {
        name: set.name().unwrap_or(&finding.file).to_owned(),
        length: set.length(),
        file,
        earlier: Vec::from_iter((0..earlier.len()).filter(|&n| earlier[n] == Some(number))),
        disks: set.count(),
        here: set.here(),
        missing: set.missing(),
        repeats: repeats.into_iter().collect(),
        kept: set.to_keep().into_iter().map(Bytes::from).collect(),
        complaint: payload
            .as_ref()
            .and_then(|it| it.as_ref().err())
            .map(Complaint::from),
        found: payload
            .and_then(Result::ok)
            .map(|it| Found::new(&it, finding, set.origin())),
    }
}
