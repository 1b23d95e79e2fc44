//! The file in one picture or several.

use std::path::{Path, PathBuf};

use pokets_loader::{Crc32, Error, Payload, Picture, Pile, Reading, Set, read_all, unmarked};

use crate::failure::{About, CHECK_FAILED, Failure, Outcome};
use crate::{ask, input, paths, payload, progress, terminal};

/// What the pictures turned out to hold.
#[derive(Default)]
struct Haul<'a> {
    pile: Pile,
    /// Each picture that was read: its file, and its set in the pile.
    read: Vec<(&'a Path, usize)>,
    unreadable: Vec<Failure>,
}

/// The file, and the first of `paths` that has a part of it. Pictures that are of no use are named
/// and skipped.
pub fn several(paths: &[PathBuf], crc32: Option<Crc32>) -> Outcome<(Payload, &Path)> {
    let haul = progress::show("Reading", |progress| {
        let mut haul = Haul::default();
        for (n, path) in paths.iter().enumerate() {
            progress(n as f32 / paths.len() as f32);
            match input::picture(path) {
                Ok(picture) => {
                    let errors = haul.add(path, &picture);
                    haul.unreadable.extend(
                        errors
                            .into_iter()
                            .map(|error| Failure::from(error).about(path)),
                    );
                }
                Err(failure) => haul.unreadable.push(failure),
            }
        }
        haul
    });
    haul.open(crc32)
}

/// The file in one picture, which may be a screenshot of several, or be made for `DEBUG`.
pub fn one(picture: &Picture, path: &Path, crc32: Option<Crc32>) -> Outcome<Payload> {
    let mut haul = Haul::default();
    let mut errors = haul.add(path, picture);
    if haul.read.is_empty() {
        let found = unmarked(picture, crc32, errors.remove(0));
        return found.map_err(|error| payload::explain(error, path));
    }
    haul.unreadable.extend(
        errors
            .into_iter()
            .map(|error| Failure::from(error).about(path)),
    );
    Ok(haul.open(crc32)?.0)
}

impl<'a> Haul<'a> {
    /// Gives the errors of what could not be read in it.
    fn add(&mut self, path: &'a Path, picture: &Picture) -> Vec<Error> {
        let mut errors = Vec::new();
        for reading in read_all(picture) {
            match reading.and_then(|reading| self.pile.add(reading)) {
                Ok(set) => self.read.push((path, set)),
                Err(error) => errors.push(error),
            }
        }
        errors
    }

    fn open(self, crc32: Option<Crc32>) -> Outcome<(Payload, &'a Path)> {
        let Some(chosen) = self.choose(crc32)? else {
            self.unreadable.iter().for_each(Failure::report);
            let status = self.unreadable.iter().map(|failure| failure.status).min();
            return Err(Failure::new("none of the pictures could be read")
                .status(status.unwrap_or(CHECK_FAILED)));
        };
        for failure in &self.unreadable {
            let file = failure.file.as_deref().unwrap_or_default();
            let gave_another = self.read.iter().any(|(path, _)| paths::label(path) == file);
            let what = if gave_another {
                " one of its pictures"
            } else {
                ""
            };
            terminal::warn(format_args!("{file}: skipped{what}: {}", failure.cause));
        }
        for &(path, set) in self.read.iter().filter(|&&(_, set)| set != chosen) {
            let other = describe(&self.pile.sets()[set]);
            let label = paths::label(path);
            if self.read.contains(&(path, chosen)) {
                terminal::note(format_args!("pokets: {label}: it also shows {other}"));
            } else {
                terminal::warn(format_args!(
                    "{label}: skipped: it belongs to another set, that of {other}"
                ));
            }
        }
        let path = self.first_of(chosen);
        let payload = self.pile.sets()[chosen].payload().about(path)?;
        Ok((payload::verified(payload, path, crc32)?, path))
    }

    /// The set that has the checksum, or else the likeliest, unless another is as good.
    fn choose(&self, crc32: Option<Crc32>) -> Outcome<Option<usize>> {
        let sets = self.pile.sets();
        let asked_for = (0..sets.len()).filter(|&n| Some(sets[n].manifest().crc32) == crc32);
        if let Some(chosen) = asked_for.min_by_key(|&n| sets[n].missing()) {
            return Ok(Some(chosen));
        }
        let Some(chosen) = self.pile.likeliest() else {
            return Ok(None);
        };
        let is_single = |set: &Set| set.here().len() == 1;
        let is_rival =
            |&n: &usize| sets[n].missing() == 0 && is_single(&sets[n]) == is_single(&sets[chosen]);
        let mut rivals = Vec::from_iter((0..sets.len()).filter(is_rival));
        rivals.dedup_by_key(|&mut n| describe(&sets[n]));
        if rivals.len() > 1 && sets[chosen].missing() == 0 && crc32.is_none() {
            return self.ask(&rivals).map(Some);
        }
        Ok(Some(chosen))
    }

    /// Lets a person choose among these sets. A script is told how to.
    fn ask(&self, rivals: &[usize]) -> Outcome<usize> {
        let (sets, path) = (self.pile.sets(), self.first_of(rivals[0]));
        let games = Vec::from_iter(rivals.iter().map(|&n| describe(&sets[n])));
        let is_screenshot = rivals.iter().all(|&n| self.first_of(n) == path);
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
        let failure = failure.remedy(format_args!(
            "Choose one by its checksum, as in --crc32 {}.",
            sets[rivals[0]].manifest().crc32
        ));
        Err(if is_screenshot {
            failure.about(path)
        } else {
            failure
        })
    }

    fn first_of(&self, set: usize) -> &'a Path {
        let first = self.read.iter().find(|&&(_, own)| own == set);
        first.expect("each set came from a picture").0
    }
}

fn describe(set: &Set) -> String {
    format!(
        "{} (CRC32 {})",
        set.name().unwrap_or("a file"),
        set.manifest().crc32
    )
}

/// The pictures in a screenshot that can be read, for `verify` and `inspect`. If none can, it is
/// what became of the first.
pub fn readings(picture: &Picture) -> Result<Vec<Reading>, Error> {
    let (read, lost): (Vec<_>, Vec<_>) = read_all(picture).into_iter().partition(Result::is_ok);
    let kept = if read.is_empty() { lost } else { read };
    kept.into_iter().collect()
}
