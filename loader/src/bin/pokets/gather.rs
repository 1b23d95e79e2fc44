//! The command's words for a [`Pile`]: which file is meant, and what was skipped.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use pokets_loader::{Choice, Crc32, Error, Finding, Origin, Payload, Pile, Reason, Set};

use crate::failure::{About, CHECK_FAILED, Failure, Outcome};
use crate::{ask, cartridge, paths, progress, terminal};

/// The file that a pile was opened for.
pub struct Opened {
    pub payload: Payload,
    /// The first file that had a part of it.
    pub path: PathBuf,
    pub origin: Origin,
}

/// Adds pictures, folders and ZIPs to `pile`.
pub fn read(mut pile: Pile, paths: &[PathBuf]) -> Pile {
    progress::show("Reading", |progress| {
        for run in paths.chunk_by(|a, b| !paths::is_dash(a) && !paths::is_dash(b)) {
            if paths::is_dash(&run[0]) {
                pile.add_file("-", 0, io::stdin(), progress);
            } else {
                pile.add_paths(run, progress);
            }
        }
    });
    pile
}

/// The file that is meant. What is of no use to it is named and skipped.
pub fn open(pile: &Pile, crc32: Option<Crc32>) -> Outcome<Opened> {
    let chosen = match pile.choose() {
        Choice::Nothing => return Err(nothing(pile)),
        Choice::One(set) => set,
        Choice::Several(rivals) => ask(pile, &rivals)?,
    };
    name_the_rest(pile, chosen);
    let (set, path) = (&pile.sets()[chosen], first_of(pile, chosen));
    let mut payload = set.payload().about(path)?;
    if let Some(expected) = crc32 {
        payload = payload.verify(expected).about(path)?;
    }
    Ok(Opened {
        payload,
        path: path.into(),
        origin: set.origin(),
    })
}

/// Why a pile has no set: one file's own reason, or else each one's and then a summary.
pub fn nothing(pile: &Pile) -> Failure {
    let mut failures = Vec::from_iter(pile.findings().iter().filter_map(failure));
    if failures.iter().all(|other| other.file == failures[0].file) {
        return failures.swap_remove(0);
    }
    failures.iter().for_each(Failure::report);
    let status = failures.iter().map(|failure| failure.status).min();
    Failure::new("none of the pictures could be read").status(status.unwrap_or(CHECK_FAILED))
}

/// Why it is no game and no disk, and what to type next.
pub fn failure(finding: &Finding) -> Option<Failure> {
    let path = Path::new(&finding.file);
    let error = match finding.set.as_ref().err()? {
        Reason::Game(error) => return Some(cartridge::failure(error, path)),
        Reason::Picture(error) => error,
    };
    let failure = Failure::from(error).about(path);
    let Error::Unmarked {
        offset,
        length,
        expected: None,
        ..
    } = error
    else {
        return Some(failure);
    };
    // It would be taken for an option.
    let shield = if finding.file.len() > 1 && finding.file.starts_with('-') {
        "./"
    } else {
        ""
    };
    Some(failure.remedy(format_args!(
        "Add --crc32 with the checksum that was published with it. To take it out unchecked: \
         pokets extract {} --offset {offset:#X} --length {length}",
        shell_escape::escape(format!("{shield}{}", finding.file).into())
    )))
}

/// Whether it is a picture that once held something, and fails its checks.
pub fn is_lost_game(finding: &Finding) -> bool {
    match &finding.set {
        Err(reason @ Reason::Picture(error)) => error.is_failed_check() && !reason.is_ordinary(),
        _ => false,
    }
}

fn name_the_rest(pile: &Pile, chosen: usize) {
    let of_use = BTreeSet::from_iter(pile.findings_of(chosen).map(|own| &own.file));
    for finding in pile.findings() {
        let label = paths::label(finding.file.as_ref());
        let other = finding.set.as_ref().map(|&set| (set, &pile.sets()[set]));
        match (other, of_use.contains(&finding.file)) {
            (Ok((set, _)), _) if set == chosen => {}
            (Ok((_, other)), true) => terminal::note(format_args!(
                "pokets: {label}: it also shows {}",
                describe(other)
            )),
            (Ok((_, other)), false) => terminal::warn(format_args!(
                "{label}: skipped: it belongs to another set, that of {}",
                describe(other)
            )),
            (Err(reason), true) => {
                terminal::warn(format_args!(
                    "{label}: skipped one of its pictures: {reason}"
                ));
            }
            (Err(reason), false) => terminal::warn(format_args!("{label}: skipped: {reason}")),
        }
    }
}

/// Lets a person choose among these sets. A script is told how to.
fn ask(pile: &Pile, rivals: &[usize]) -> Outcome<usize> {
    let (sets, path) = (pile.sets(), first_of(pile, rivals[0]));
    let games = Vec::from_iter(rivals.iter().map(|&n| describe(&sets[n])));
    let is_screenshot = rivals.iter().all(|&n| first_of(pile, n) == path);
    let order = if is_screenshot {
        ", from the top left"
    } else {
        ""
    };
    let seen = format!("pictures hold different files{order}");
    if let Some(answer) = ask::which(&format!("The {seen}. Which do you want?"), &games, None) {
        return Ok(rivals[answer]);
    }
    let failure = Failure::new(format_args!("the {seen}: {}", games.join(", ")));
    let crc32 = sets[rivals[0]].crc32();
    let failure = if rivals[1..].iter().any(|&n| sets[n].crc32() == crc32) {
        failure.remedy("They share a checksum, so give only the pictures of one.")
    } else {
        failure.remedy(format_args!(
            "Choose one by its checksum, as in --crc32 {crc32}."
        ))
    };
    Err(if is_screenshot {
        failure.about(path)
    } else {
        failure
    })
}

fn first_of(pile: &Pile, set: usize) -> &Path {
    let first = pile.findings_of(set).next();
    first.expect("each set came from a file").file.as_ref()
}

pub fn describe(set: &Set) -> String {
    format!("{} (CRC32 {})", set.name().unwrap_or("a file"), set.crc32())
}
