//! The results of `verify`, printed as they come.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use pokets_loader::{Crc32, Disk, Error};
use serde_json::json;

use crate::failure::{About, Failure, Outcome};
use crate::paths;
use crate::terminal::{self, JsonArray};

/// What a path was checked as.
#[derive(Clone, Copy)]
pub enum Kind {
    Payload,
    File,
    List,
    /// One of a set. It has passed its own check, and the checksum is what it says of the whole.
    Disk(Disk),
    /// What the disks of a set join into. The path is that of the first.
    Set,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Payload => "payload",
            Self::File => "file",
            Self::List => "list",
            Self::Disk(_) => "disk",
            Self::Set => "set",
        }
    }
}

/// The result for one picture, file or line of a list.
pub struct Check {
    pub path: PathBuf,
    pub kind: Kind,
    pub expected: Option<Crc32>,
    pub found: Option<Crc32>,
    pub failure: Option<Failure>,
    /// What a pass means, if that is not plain.
    pub note: Option<String>,
}

impl Check {
    /// Passes if the bytes could be had, and have the checksum if one is expected.
    pub fn new(path: &Path, kind: Kind, found: Outcome<Crc32>, expected: Option<Crc32>) -> Self {
        match found {
            Ok(found) => Self {
                path: path.into(),
                kind,
                expected,
                found: Some(found),
                failure: expected
                    .and_then(|expected| Error::unless_equal(expected, found).about(path).err()),
                note: None,
            },
            Err(failure) => Self::failed(path, kind, expected, failure),
        }
    }

    pub fn failed(path: &Path, kind: Kind, expected: Option<Crc32>, failure: Failure) -> Self {
        Self {
            path: path.into(),
            kind,
            expected,
            found: None,
            failure: Some(failure),
            note: None,
        }
    }
}

pub struct Report {
    json: Option<JsonArray>,
    quiet: bool,
    worst: u8,
}

impl Report {
    pub fn new(json: bool, quiet: bool) -> Self {
        Self {
            json: json.then(JsonArray::default),
            quiet,
            worst: 0,
        }
    }

    pub fn add(&mut self, check: Check) -> Outcome {
        let status = check.failure.as_ref().map_or(0, |failure| failure.status);
        self.worst = self.worst.max(status);
        if self.quiet && status == 0 {
            return Ok(());
        }
        let (mut label, kind) = (paths::label(&check.path), check.kind.name());
        if let Kind::Set = check.kind {
            label.insert_str(0, "the set of ");
        }
        match (&mut self.json, check.failure, check.found) {
            (Some(array), failure, found) => array.push(&json!({
                "path": check.path.to_string_lossy(),
                "kind": kind,
                "crc32": found.map(|crc32| crc32.to_string()),
                "expected": check.expected.map(|crc32| crc32.to_string()),
                "ok": status == 0,
                "status": status,
                "error": failure.map(|failure| failure.cause),
            }))?,
            (None, Some(failure), _) => {
                terminal::say(format_args!("{label}: FAILED"))?;
                let file = Some(label);
                Failure { file, ..failure }.report();
            }
            (None, None, found) => {
                let crc32 = found.expect("what passes has been summed");
                let what = match check.kind {
                    Kind::Disk(disk) => format!("{disk}, of a file with"),
                    Kind::Payload | Kind::Set => "holds a file with".into(),
                    _ => kind.into(),
                };
                let note = check.note.map_or(String::new(), |note| format!(", {note}"));
                terminal::say(format_args!("{label}: OK, {what} CRC32 {crc32}{note}"))?;
            }
        }
        Ok(())
    }

    /// Says what was not checked, even where a pass is not printed.
    pub fn remark(&self, line: impl Display) -> Outcome {
        if self.quiet || self.json.is_some() {
            terminal::warn(line);
            return Ok(());
        }
        Ok(terminal::say(line)?)
    }

    /// The worst exit status.
    pub fn finish(self) -> Outcome<u8> {
        self.json.map(JsonArray::close).transpose()?;
        Ok(self.worst)
    }
}
