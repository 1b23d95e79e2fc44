//! The file in one picture or several, for `extract` and `run`.

use std::path::{Path, PathBuf};

use pokets_loader::{Crc32, Error, Payload, Picture, Pile, Set, read_all, unmarked};

use crate::failure::{About, CHECK_FAILED, Failure, Outcome};
use crate::{input, paths, payload, progress, terminal};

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
            terminal::warn(format_args!("{file}: skipped: {}", failure.cause));
        }
        for &(path, set) in self.read.iter().filter(|&&(_, set)| set != chosen) {
            let other = describe(&self.pile.sets()[set]);
            terminal::warn(format_args!(
                "{}: skipped: it belongs to another set, that of {other}",
                paths::label(path)
            ));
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
        let rivals = sets
            .iter()
            .filter(|set| set.missing() == 0 && is_single(set) == is_single(&sets[chosen]));
        let mut games = Vec::from_iter(rivals.map(describe));
        games.dedup();
        if games.len() > 1 && sets[chosen].missing() == 0 && crc32.is_none() {
            return Err(Failure::new(format_args!(
                "the pictures hold different files: {}",
                games.join(", ")
            ))
            .remedy("Give the pictures of one of them, or choose it with --crc32."));
        }
        Ok(Some(chosen))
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
