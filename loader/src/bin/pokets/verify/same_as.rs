//! `verify --same-as`, which compares the bytes themselves: a CRC32 is easy to forge.

use std::io::Read;
use std::path::{Path, PathBuf};

use pokets_loader::Error::{NothingFound, TooFewDisks};
use pokets_loader::cartridge::{Cartridge, Comparison, is_archive};
use pokets_loader::{Choice, Crc32, MAX_PAYLOAD, Payload, Pile, Reason, is_album};

use super::report::{Check, Kind};
use crate::failure::{About, CHECK_FAILED, Failure, Outcome};
use crate::{cartridge, gather, input, paths};

/// So many files that differ are named in a message.
const MOST_NAMES: usize = 50;

/// What the others are compared with.
pub struct Original {
    path: PathBuf,
    /// The bytes that will do, the likelier first: what its pictures hold, then the file itself,
    /// since a payload may be a picture.
    either: Vec<Payload>,
    /// The game that it is or holds. A picture may have the same files in another archive.
    game: Option<Cartridge>,
    /// Why pictures that once held something gave nothing.
    damage: Option<Failure>,
}

impl Original {
    /// The files `left_out` do not count in a game's folder.
    pub fn read(path: &Path, left_out: &[PathBuf]) -> Outcome<Self> {
        let mut pile = Pile::default().with_games();
        let file = if paths::is_folder(path) {
            if !is_album(path) {
                let game = Cartridge::from_folder(path).and_then(|it| it.without_files(left_out));
                return Ok(Self {
                    path: path.into(),
                    either: Vec::new(),
                    game: Some(cartridge::checked(game, path)?),
                    damage: None,
                });
            }
            pile = gather::read(pile, &[path.into()]);
            None
        } else {
            let (mut reader, mut start) = (input::open(path)?, Vec::new());
            let mut limited = reader.by_ref().take(MAX_PAYLOAD as u64 + 1);
            limited.read_to_end(&mut start).about(path)?;
            let file = input::payload(path, &start[..]);
            pile.add_file(&path.to_string_lossy(), 0, start.chain(reader), &|_| {});
            Some(file)
        };
        let (mut either, mut damage) = (Vec::new(), None);
        match (held_in(&pile), file) {
            (Some(Ok(held)), file) => {
                either.extend([held].into_iter().chain(file.into_iter().flatten()))
            }
            (failed, Some(Ok(file))) => {
                (either, damage) = (vec![file], failed.and_then(Result::err))
            }
            (Some(Err(failure)), _) | (None, Some(Err(failure))) => return Err(failure),
            (None, None) => return Err(gather::nothing(&pile)),
        }
        Ok(Self {
            path: path.into(),
            game: Cartridge::from_payload(&either[0])
                .ok()
                .filter(|_| damage.is_none()),
            either,
            damage,
        })
    }

    /// It finds the program in a picture with no marker.
    pub fn crc32(&self) -> Option<Crc32> {
        self.either.first().map(Payload::crc32)
    }

    pub fn compare(&self, path: &Path, kind: Kind, found: &Payload) -> Check {
        let passed = |note| Check {
            note,
            ..Check::new(path, kind, Ok(found.crc32()), Some(found.crc32()))
        };
        if self.either.iter().any(|it| it.bytes() == found.bytes()) {
            return passed(None);
        }
        // Only packing for a picture excuses other bytes.
        let may_be_repacked = !matches!(kind, Kind::File) || self.either.is_empty();
        let has_files = is_archive(found.bytes())
            || self.either.is_empty() && Cartridge::from_payload(found).is_ok();
        let files = (self.game.as_ref()).filter(|_| may_be_repacked && has_files);
        let comparison = files.map(|game| game.compare(&Cartridge::from_payload(found)?));
        let label = paths::label(&self.path);
        let failure = match comparison.transpose().map(Option::flatten) {
            Err(error) => cartridge::failure(&error, path),
            Ok(Some(files)) if files.differences.is_empty() => {
                return passed(Some(agreement(&label, &files)));
            }
            Ok(Some(files)) => self.disagreement(&label, &files),
            Ok(None) => self.mismatch(&label, found),
        };
        Check {
            found: Some(found.crc32()),
            ..Check::failed(path, kind, self.crc32(), failure)
        }
    }

    fn disagreement(&self, label: &str, files: &Comparison) -> Failure {
        let all = &files.differences;
        let mut named = Vec::from_iter(all.iter().take(MOST_NAMES).map(ToString::to_string));
        if all.len() > MOST_NAMES {
            named.push(format!("and {} more", all.len() - MOST_NAMES));
        }
        let remedy = if self.either.is_empty() {
            "Embed the folder again. If its cover lies in it, name that with --cover."
        } else {
            "Embed that file again, or check that these are the right two."
        };
        Failure::new(format_args!(
            "not the same as {label}: {}",
            named.join(", ")
        ))
        .status(CHECK_FAILED)
        .remedy(remedy)
    }

    fn mismatch(&self, label: &str, found: &Payload) -> Failure {
        let describe =
            |it: &Payload| format!("{} bytes with CRC32 {}", it.bytes().len(), it.crc32());
        let expected = self
            .either
            .first()
            .map_or("the folder's files".into(), describe);
        let failure = match &self.damage {
            Some(damage) => Failure {
                remedy: damage.remedy.clone(),
                ..Failure::new(format_args!(
                    "cannot compare it with {label}: {}",
                    damage.cause
                ))
            },
            None => Failure::new(format_args!(
                "not the same as {label}: expected {expected}, found {}",
                describe(found)
            ))
            .remedy("Embed that file again, or check that these are the right two."),
        };
        failure.status(CHECK_FAILED)
    }
}

/// The one file in a pile's pictures, or why there is not one. `None` if they show no sign of any.
fn held_in(pile: &Pile) -> Option<Outcome<Payload>> {
    let reasons = pile
        .findings()
        .iter()
        .filter_map(|it| it.set.as_ref().err());
    let is_sign = |it: &Reason| matches!(it, Reason::Picture(error) if error.is_failed_check() && !matches!(error, NothingFound(_)));
    match pile.choose() {
        Choice::One(set) => Some(pile.sets()[set].payload().map_err(|error| {
            match error {
                TooFewDisks { .. } => Failure::from(error)
                    .remedy("Give --same-as a folder or a ZIP that has enough disks."),
                _ => error.into(),
            }
        })),
        Choice::Several(sets) => {
            let games = Vec::from_iter(sets.iter().map(|&set| gather::describe(&pile.sets()[set])));
            let failure = Failure::new(format_args!(
                "it holds different files: {}",
                games.join(", ")
            ));
            Some(Err(
                failure.remedy("Give --same-as only the pictures of one.")
            ))
        }
        Choice::Nothing => reasons.into_iter().any(is_sign).then(|| {
            Err(gather::nothing(pile)
                .remedy("Give --same-as the game itself, or a sound picture of it."))
        }),
    }
}

fn agreement(label: &str, files: &Comparison) -> String {
    match &files.added_settings[..] {
        [] => format!("which has the same files as {label}"),
        added => format!(
            "which has the same files as {label}, and these settings besides: {}",
            added.join("; ")
        ),
    }
}
