//! Checking pictures. Each is reported as it is read, and each set of disks once all are in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use pokets_loader::{Error, Finding, Pile, Set};

use super::Wanted;
use super::report::{Check, Kind, Report};
use crate::failure::{About, Outcome};
use crate::{gather, paths};

/// The disks that have been seen. Whole games are not kept, so any number can be checked.
#[derive(Default)]
pub struct Disks {
    pile: Pile,
    /// For each of the pile's sets, the first file that had one of its disks.
    paths: Vec<PathBuf>,
    /// Whether there has been any picture that is no disk of a set.
    has_company: bool,
}

impl Disks {
    /// A check for each picture that one path gave. Where a screenshot shows the one that is
    /// wanted, the other games in it are of no concern, but a picture that is lost always is.
    pub fn check(&mut self, pile: &Pile, wanted: &Wanted) -> Vec<Check> {
        let set_of = |finding: &Finding| finding.set.as_ref().ok().map(|&set| &pile.sets()[set]);
        let is_wanted = |finding: &Finding| {
            set_of(finding).is_some_and(|set| Some(set.crc32()) == wanted.crc32())
        };
        let (mut checks, mut kept) = (Vec::new(), BTreeSet::new());
        for shown in pile.findings().chunk_by(|a, b| a.file == b.file) {
            let has_wanted = shown.iter().any(is_wanted);
            for finding in shown {
                let path = Path::new(&finding.file);
                let disk = (finding.seen.as_ref()).and_then(|seen| seen.manifest.as_ref()?.disk);
                let check = match (set_of(finding), disk) {
                    (Some(_), _) if has_wanted && !is_wanted(finding) => continue,
                    (Some(set), Some(disk)) if set.count() > 1 => {
                        if kept.insert(finding.set.as_ref().ok()) {
                            self.keep(set, path);
                        }
                        checks.push(Check::new(path, Kind::Disk(disk), Ok(set.crc32()), None));
                        continue;
                    }
                    (Some(set), _) => wanted.judge(path, Kind::Payload, set.payload().about(path)),
                    (None, _) => {
                        let failure = gather::failure(finding).expect("it gave no set");
                        Check::failed(path, Kind::Payload, wanted.crc32(), failure)
                    }
                };
                self.has_company = true;
                checks.push(check);
            }
        }
        checks
    }

    fn keep(&mut self, set: &Set, path: &Path) {
        for disk in set.to_keep() {
            if self.pile.restore(&disk) == Some(self.paths.len()) {
                self.paths.push(path.into());
            }
        }
    }

    /// Joins each set. Only a disk that came alone, with no question about its game, may stay unjoined.
    pub fn finish(self, wanted: &Wanted, report: &mut Report) -> Outcome {
        let is_alone = matches!(self.pile.sets(), [set] if set.here().len() == 1)
            && !self.has_company
            && matches!(wanted, Wanted::Anything);
        for (set, path) in self.pile.sets().iter().zip(&self.paths) {
            match set.payload() {
                Err(too_few @ Error::TooFewDisks { .. }) if is_alone => {
                    report.remark(format_args!(
                        "{}: only this disk was checked, and not the game: {too_few}",
                        paths::label(path)
                    ))?;
                }
                joined => report.add(wanted.judge(path, Kind::Set, joined.about(path)))?,
            }
        }
        Ok(())
    }
}
