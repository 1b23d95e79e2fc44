//! Why a run gave no errorlevel.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use crate::cartridge;

/// The result of a run, or of a step towards one.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A cause, with its [remedy](Self::remedy).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum Error {
    #[error(transparent)]
    Cartridge(#[from] cartridge::Error),
    #[error("DOSBox is not installed")]
    NoDosbox,
    #[error("no DOSBox to start: there is no program {}", .0.display())]
    NoSuchDosbox(PathBuf),
    #[error("there is no display to open a window on")]
    NoDisplay,
    #[error("there is no home folder to keep saves in")]
    NoHome,
    #[error("the game to copy saves from has not been played here")]
    NeverPlayed,
    #[error("this game is running already")]
    Running,
    #[error("the input is too long: the limit for --stdin is 256 MiB")]
    InputTooLong,
    #[error("the disk is full at {}, so output and saves cannot be written", .0.display())]
    DiskFull(PathBuf),
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("standard output: {}{}", if is_full(.0) { "the disk is full: " } else { "" }, .0)]
    Output(io::Error),
    #[error("DOS could not load the program: {} (DOS error {})", dos_reason(*.0), .0)]
    NotLoaded(u8),
    #[error("timed out: still running after {} s, so it was stopped", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error("DOSBox ended before the program did ({status}){last_words}")]
    EndedEarly {
        status: ExitStatus,
        last_words: String,
    },
    /// A signal came, or nobody reads the output any more. Say nothing, and exit with this status.
    #[error("stopped")]
    Stopped(u8),
}

const NOT_ENOUGH_MEMORY: u8 = 8;
const HOW_TO_INSTALL: &str = if cfg!(windows) {
    "Install it with `winget install DOSBox.DOSBox`, or name it with --dosbox PATH."
} else if cfg!(target_os = "macos") {
    "Install it with `brew install dosbox-staging`, or name it with --dosbox PATH."
} else {
    "Install it with `sudo apt install dosbox` (Debian, Ubuntu), `sudo dnf install dosbox-staging` (Fedora) \
     or `sudo pacman -S dosbox` (Arch), or name it with --dosbox PATH."
};

impl Error {
    /// The exit status. That of a timeout is the one that `timeout` has.
    pub fn status(&self) -> u8 {
        match self {
            Self::Stopped(status) => *status,
            Self::TimedOut(_) => 124,
            _ => 2,
        }
    }

    /// What to do about it, in a sentence.
    pub fn remedy(&self) -> Option<&'static str> {
        Some(match self {
            Self::Cartridge(error) => return error.remedy(),
            Self::NoDosbox | Self::NoSuchDosbox(_) => HOW_TO_INSTALL,
            Self::NoDisplay => "Run this in a desktop session, or add --headless.",
            Self::NoHome => "Set HOME to a folder of your own.",
            Self::NeverPlayed => {
                "Give --saves-from the game that you played, or the folder that `pokets run --saves` prints for it."
            }
            Self::Running => {
                "Two copies would overwrite each other's saves. End the other one, and try again."
            }
            Self::InputTooLong => "DOS gets its input as a file, so the input has to end.",
            Self::DiskFull(_) => "Free some space, or set XDG_DATA_HOME to a folder elsewhere.",
            Self::Io { .. } => "Check the path and its permissions.",
            Self::NotLoaded(NOT_ENOUGH_MEMORY) => {
                "DOS has about 630 KiB for a program, and this one asks for more."
            }
            Self::NotLoaded(_) => "Check that it is a whole DOS program.",
            Self::TimedOut(_) => {
                "Allow it longer with --timeout. With --headless, a program that waits for a key never ends."
            }
            Self::EndedEarly { .. } => {
                "Check that DOSBox works on its own, or name another with --dosbox."
            }
            Self::Output(_) | Self::Stopped(_) => return None,
        })
    }
}

fn dos_reason(code: u8) -> &'static str {
    match code {
        2 | 3 => "it was not found",
        4 => "too many files are open",
        5 => "it is empty or cannot be read",
        NOT_ENOUGH_MEMORY => "there is not enough memory",
        11 => "its format is not valid",
        _ => "DOS refused it",
    }
}

fn is_full(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded
    )
}

/// Names the file that an error is about.
pub trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|source| match path.to_owned() {
            path if is_full(&source) => Error::DiskFull(path),
            path => Error::Io { path, source },
        })
    }
}
