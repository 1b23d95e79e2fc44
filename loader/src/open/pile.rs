//! Gathering files, at once or one after another, until they amount to a game.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::scan::{self, Scanned, Scanner};
use super::set::Joined;
use super::{Finding, Origin, Set, pictures_in};
use crate::cartridge::MAX_UNPACKED;
use crate::parcel::Share;
use crate::{Crc32, Error, Payload, Reading, Result};

/// All that has been read so far: one [`Set`] for each game, whole or waiting for disks, and one
/// [`Finding`] for each thing that a file gave. No file is read twice.
///
/// ```
/// use pokets_loader::{Embed, Format, Layout, Payload, Picture, Pile, read};
///
/// let mut random = fastrand::Rng::with_seed(1);
/// let game = Payload::new("GAME.EXE", (0..50_000).map(|_| random.u8(..)).collect())?;
/// let disks = Embed::new(&game).layout(Layout::Disk).size(640).files(Format::Jpeg)?;
///
/// let mut pile = Pile::default();
/// for disk in &disks[1..] {
///     pile.add(read(&Picture::decode(&disk.bytes)?)?)?;
/// }
/// assert_eq!(pile.sets()[0].here(), [2, 3]);
/// assert_eq!(pile.sets()[0].payload()?, game);
/// # Ok::<(), pokets_loader::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Pile {
    scanner: Scanner,
    sets: Vec<Set>,
    findings: Vec<Finding>,
}

/// Which of a pile's [sets](Pile::sets) is meant.
#[derive(Debug, PartialEq, Eq)]
pub enum Choice {
    /// No file gave a game or a disk.
    Nothing,
    /// This one, which may still be waiting for disks.
    One(usize),
    /// These are whole and differ, so the user must say.
    Several(Vec<usize>),
}

impl Pile {
    /// A pile that looks for the file with this checksum. That finds the program in a picture made
    /// for `DEBUG`, and settles a [choice](Self::choose).
    pub fn expecting(crc32: Option<Crc32>) -> Self {
        let mut pile = Self::default();
        pile.scanner.expected = crc32;
        pile
    }

    /// Also takes a program, a game's ZIP or a floppy image as it came, in no picture.
    #[must_use]
    pub fn with_games(mut self) -> Self {
        self.scanner.takes_games = true;
        self
    }

    /// Takes in a picture that has been read, and says which of the [sets](Self::sets) it belongs
    /// to. A repeat changes nothing. A picture that is damaged gives its error, and is left out.
    pub fn add(&mut self, reading: Reading) -> Result<usize> {
        Ok(self.sort(Set::of_reading(reading)?)?.0)
    }

    /// Takes in a picture, a screenshot of several or a ZIP of them, and gives what came of it.
    ///
    /// With its `length`, a file that is too long is refused unread; a pipe has 0. A game gets no
    /// `name` from `-`, which is standard input's. `progress` is told the share that is done.
    pub fn add_file(
        &mut self,
        name: &str,
        length: u64,
        file: impl Read,
        progress: &dyn Fn(f32),
    ) -> &[Finding] {
        let (scanner, before) = (self.scanner, self.findings.len());
        let sorted = scanner.file(name, length, file);
        scanner.finish(name, sorted, progress, &mut |new| self.note(new));
        &self.findings[before..]
    }

    /// Takes in each of these files, and the pictures in each of these folders.
    pub fn add_paths(&mut self, paths: &[impl AsRef<Path>], progress: &dyn Fn(f32)) {
        let scanner = self.scanner;
        let mut files = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            if !path.is_dir() {
                files.push((path.to_owned(), scanner));
                continue;
            }
            // A stray archive among the pictures of a folder is no game that the user has named.
            let inside = Scanner {
                takes_games: false,
                ..scanner
            };
            let name = path.to_string_lossy();
            match pictures_in(path) {
                Ok(all) if all.is_empty() => self.note(Scanned::lost(&name, Error::NoPictures)),
                Ok(all) => files.extend(all.into_iter().map(|file| (file, inside))),
                Err(reason) => self.note(Scanned::lost(&name, reason)),
            }
        }
        let scan = |(path, scanner): &(PathBuf, Scanner)| scanner.path(path);
        scan::each(&files, progress, scan, |(path, _), sorted| {
            let name = path.to_string_lossy();
            scanner.finish(&name, sorted, progress, &mut |new| self.note(new));
        });
    }

    /// Takes in a game that is in no picture.
    pub fn add_game(&mut self, game: Payload) -> &[Finding] {
        self.note(Scanned {
            file: game.name().unwrap_or_default().to_owned(),
            set: Ok(Set::whole(game, Origin::NoPicture)),
            seen: None,
        });
        &self.findings[self.findings.len() - 1..]
    }

    /// Takes in a disk that was [kept](Set::to_keep) from another pile, and gives its set. That set
    /// is not [chosen](Self::choose) until a file adds to it. Bytes that are no disk give `None`.
    pub fn restore(&mut self, disk: &[u8]) -> Option<usize> {
        let mut set = Set::of_share(Share::parse(disk).ok()??);
        set.is_old = true;
        Some(self.sort(set).ok()?.0)
    }

    fn note(&mut self, Scanned { file, set, seen }: Scanned) {
        let sorted = set.and_then(|set| Ok(self.sort(set)?));
        self.findings.push(Finding {
            file,
            is_repeat: matches!(sorted, Ok((_, Joined::Repeat))),
            set: sorted.map(|(set, _)| set),
            seen,
        });
    }

    fn sort(&mut self, new: Set) -> Result<(usize, Joined)> {
        let mut sets = self.sets.iter_mut().enumerate();
        if let Some(known) = sets.find_map(|(n, set)| Some((n, set.join(&new)?))) {
            return Ok(known);
        }
        // Small pictures can unpack to large files, and a ZIP can have thousands of them.
        let held: u64 = self.sets.iter().map(|set| set.length() as u64).sum();
        if held + new.length() as u64 > MAX_UNPACKED {
            return Err(Error::TooManyGames);
        }
        self.sets.push(new);
        Ok((self.sets.len() - 1, Joined::Added))
    }

    /// The sets, in the order in which their first pictures came.
    pub fn sets(&self) -> &[Set] {
        &self.sets
    }

    /// What each file gave, in their order. A screenshot's pictures go from its top left.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// What the files gave of one set.
    pub fn findings_of(&self, set: usize) -> impl Iterator<Item = &Finding> {
        let all = self.findings.iter();
        all.filter(move |finding| finding.set.as_ref().ok() == Some(&set))
    }

    /// The set that was most likely meant: one of several disks that is complete, or else the one
    /// with the most pictures, or else a whole file. Of equals it is the first.
    pub fn likeliest(&self) -> Option<usize> {
        self.candidates().into_iter().rev().max_by_key(|&n| {
            let (pictures, complete) = (self.sets[n].here().len(), self.sets[n].missing() == 0);
            (complete && pictures > 1, pictures, complete)
        })
    }

    /// The [likeliest](Self::likeliest) set, unless there are several whole games.
    pub fn choose(&self) -> Choice {
        let mut whole = Vec::new();
        for n in self.candidates() {
            let is_known = |&known: &usize| self.sets[known].has_the_file_of(&self.sets[n]);
            if self.sets[n].missing() == 0 && !whole.iter().any(is_known) {
                whole.push(n);
            }
        }
        match (&whole[..], self.likeliest()) {
            ([_, _, ..], _) => Choice::Several(whole),
            (&[game], _) if self.is_expected(game) => Choice::One(game),
            (_, likeliest) => likeliest.map_or(Choice::Nothing, Choice::One),
        }
    }

    /// The sets that files have added to; of those, the ones with the expected checksum, if any has it.
    fn candidates(&self) -> Vec<usize> {
        let mut all = Vec::from_iter((0..self.sets.len()).filter(|&n| !self.sets[n].is_old));
        if all.iter().any(|&n| self.is_expected(n)) {
            all.retain(|&n| self.is_expected(n));
        }
        all
    }

    fn is_expected(&self, set: usize) -> bool {
        Some(self.sets[set].crc32()) == self.scanner.expected
    }
}
