//! The archives: their names, and packing and unpacking them with the usual tools.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::shell;

/// Each holds one folder.
#[derive(Clone, Copy)]
pub enum Archive {
    Linux,
    Windows,
    Dos,
    Site,
}

impl Archive {
    pub const ALL: [Self; 4] = [Self::Linux, Self::Windows, Self::Dos, Self::Site];

    fn stem(self) -> String {
        let system = match self {
            Self::Linux => "linux-x86_64",
            Self::Windows => "windows-x86_64",
            Self::Dos => "dos",
            Self::Site => "web",
        };
        format!("pokets-{}-{system}", env!("CARGO_PKG_VERSION"))
    }

    pub fn file_name(self) -> String {
        match self {
            Self::Linux => self.stem() + ".tar.gz",
            _ => self.stem() + ".zip",
        }
    }

    /// Its folder, when it is unpacked in `parent`.
    pub fn folder(self, parent: &Path) -> PathBuf {
        parent.join(self.folder_name())
    }

    fn folder_name(self) -> String {
        match self {
            Self::Dos => "POKETS".into(),
            _ => self.stem(),
        }
    }

    /// Makes the archive in `release` from its folder in `parent`.
    pub fn pack(self, parent: &Path, release: &Path) -> Result<()> {
        // Neither is to record who made the archive.
        let (program, flags): (_, &[_]) = match self {
            Self::Linux => ("tar", &["--owner=0", "--group=0", "--sort=name", "-czf"]),
            _ => ("zip", &["-X", "-q", "-r", "-9"]),
        };
        let mut command = Command::new(program);
        command.current_dir(parent).args(flags);
        shell::run(
            command
                .arg(release.join(self.file_name()))
                .arg(self.folder_name()),
        )
    }

    /// Unpacks the archive of `release` in `parent`.
    pub fn unpack(self, release: &Path, parent: &Path) -> Result<()> {
        let (program, flag) = match self {
            Self::Linux => ("tar", "-xzf"),
            _ => ("unzip", "-q"),
        };
        let file = release.join(self.file_name());
        shell::run(
            Command::new(program)
                .current_dir(parent)
                .arg(flag)
                .arg(file),
        )
    }
}
