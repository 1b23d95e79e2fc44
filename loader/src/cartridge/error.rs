//! Why a cartridge is refused, and what is only worth a word.

use std::{fmt, io};

/// The result of anything done with a cartridge.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A cause, with its [remedy](Self::remedy). Names in it are quoted, so they are safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum Error {
    #[error(
        "not a DOS program: it has no MZ header, and is not a .COM file, a ZIP or the image of a DOS floppy"
    )]
    NotAProgram,
    #[error("DOS could not load {path:?}: {why}")]
    Unloadable { path: String, why: String },
    #[error("not a ZIP, or one that is damaged or cut short: {0}")]
    NotAZip(String),
    #[error("{path:?} is damaged in the ZIP: {why}")]
    Damaged { path: String, why: String },
    #[error("{path:?} is compressed by the method {method}, which is not read")]
    Method { path: String, method: String },
    #[error("{path:?} is {kind}, which is not read")]
    NotRead { path: String, kind: &'static str },
    #[error("nothing to start: it holds no program, but the archive {0:?}")]
    Nested(String),
    #[error("the floppy image is damaged or cut short: {0}")]
    BadFloppy(String),
    #[error("the floppy image holds no files, and a disk's unused sectors are never packed")]
    EmptyFloppy,
    #[error("{0:?} is encrypted")]
    Encrypted(String),
    #[error("{path:?} is refused: {why}")]
    Refused { path: String, why: &'static str },
    #[error("{0:?} and {1:?} are the same name to DOS")]
    SameName(String, String),
    #[error("too many files: a cartridge has at most 10,000 entries")]
    TooManyEntries,
    #[error("too large: a cartridge unpacks to at most 256 MiB")]
    TooLarge,
    #[error(
        "{0:?} is refused: it is larger than it claims, and so could pass the limit of 256 MiB"
    )]
    LargerThanClaimed(String),
    #[error("too large: a picture holds at most 16 MiB, and the game's ZIP would be larger")]
    TooLargeForAPicture,
    #[error("nothing to start: there is no EXE, COM or BAT file")]
    NoProgram,
    #[error("it is not clear which program starts the game: {}", list(candidates))]
    NoStart { candidates: Vec<String> },
    #[error("there is no program {wanted:?} to start, only {}", list(candidates))]
    WrongStart {
        wanted: String,
        candidates: Vec<String>,
    },
    #[error("POKETS.INI, line {line}: {why}")]
    Setting { line: usize, why: String },
    #[error("{0}")]
    Value(String),
    #[error(
        "cycles are a number from 100 to 2000000, max or auto, such as 3000 or max limit 20000"
    )]
    Cycles,
    #[error("settings go only with a DOS game, and this one file is none")]
    NoPlaceForChoices,
    #[error("the DOS arguments {0}")]
    Arguments(String),
    #[error("not the description of a game")]
    NotAnIdentity,
    #[error("cannot read {path:?}: {source}")]
    Read { path: String, source: io::Error },
    #[error(transparent)]
    Write(io::Error),
}

impl Error {
    /// What to do about it, in a sentence.
    pub fn remedy(&self) -> Option<&'static str> {
        Some(match self {
            Self::NotAProgram => {
                "Only DOS games can be played. If this is a .COM program, give it a name that ends in .COM."
            }
            Self::Unloadable { .. }
            | Self::LargerThanClaimed(_)
            | Self::NotAZip(_)
            | Self::Damaged { .. } => "Get a fresh copy.",
            Self::BadFloppy(_) => "Get a fresh copy, or mend this one with CHKDSK or fsck.fat.",
            Self::EmptyFloppy => {
                "Check that it is the right disk. One that boots straight into its game cannot be played."
            }
            Self::Method { .. } | Self::Encrypted(_) => {
                "Unpack it with unzip or 7-Zip, and use the folder."
            }
            Self::NotRead { .. } => "Unpack it with 7-Zip, and use the folder or a ZIP of it.",
            Self::Nested(_) => "Take that archive out, and use it instead.",
            Self::Refused { .. } => {
                "A cartridge holds only plain files and folders, inside its own. Remove or rename that one."
            }
            Self::SameName(..) => "Remove or rename one of them.",
            Self::TooManyEntries | Self::TooLarge | Self::TooLargeForAPicture => {
                "Check that it is the game alone, and leave out what it does not need."
            }
            Self::NoProgram => "Check that it is a DOS game.",
            Self::NoStart { .. } | Self::WrongStart { .. } => "Choose the program to start.",
            Self::Arguments(_) => {
                "DOS takes up to 125 characters of printable ASCII, without <, > or |."
            }
            Self::Setting { .. } => "Correct or remove that line.",
            Self::NoPlaceForChoices => "Leave them out, or give the game's folder.",
            Self::Read { .. } => "Check the path and its permissions.",
            Self::Cycles | Self::Value(_) | Self::NotAnIdentity | Self::Write(_) => return None,
        })
    }
}

/// Something that a cartridge's maker should know.
#[derive(Debug)]
#[non_exhaustive]
pub enum Warning {
    /// These paths were [left out](super::Cartridge::left_out).
    LeftOut(Vec<String>),
    /// A ZIP that holds no game was not changed, so these paths are still in it.
    NotLeftOut(Vec<String>),
    /// A game's ZIP was written anew, without what was left out or blanked.
    Repacked,
    /// The deleted files and unused sectors of the floppy image with this name were blanked.
    Blanked(String),
    /// DOS cannot spell a name, and sees an alias.
    Renamed {
        /// The path in the cartridge.
        path: String,
        /// The name that DOS sees.
        alias: String,
    },
    /// So many more names were changed.
    MoreRenamed(usize),
    /// A folder lies deeper than DOS can go.
    TooDeep(String),
    /// A `dosbox.conf` is not at the top of the game, or is too long.
    ConfigIgnored(String),
    /// A file for another player has a value that is not allowed.
    SettingIgnored {
        /// The file's path in the cartridge.
        path: String,
        /// What is wrong with the value.
        why: String,
    },
    /// A `MOUNT` or `IMGMOUNT` names something that is not in the game.
    NotMounted {
        /// The path in the cartridge of the file with that command.
        path: String,
        /// What it names, and what is wrong with that.
        why: String,
    },
    /// A program is empty, cut short or made for Windows.
    NotForDos {
        /// Its path in the cartridge.
        path: String,
        /// Which of those it is.
        why: String,
    },
    /// An archive was taken as a plain file.
    WillNotRun(Error),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LeftOut(paths) => write!(f, "left out of the picture: {}", list(paths)),
            Self::NotLeftOut(paths) => write!(
                f,
                "the ZIP holds no DOS game, so it is stored as it is, with {}",
                list(paths)
            ),
            Self::Repacked => f.write_str(
                "the ZIP was packed anew: its other files come back the same, but as a ZIP it has another length and CRC32",
            ),
            Self::Blanked(name) => write!(
                f,
                "the deleted files and unused sectors of {name:?} were blanked: it comes back with the same files, but as an image it has another CRC32"
            ),
            Self::Renamed { path, alias } => write!(
                f,
                "DOS cannot spell {path:?} (names are 8.3, in ASCII), so the game sees it as {alias}"
            ),
            Self::MoreRenamed(count) => write!(f, "DOS cannot spell {count} more names"),
            Self::TooDeep(path) => write!(f, "{path:?} lies in a folder too deep for DOS"),
            Self::ConfigIgnored(path) => {
                write!(
                    f,
                    "{path:?} has no effect: only one of up to 1 MiB, at the top of the game, is read"
                )
            }
            Self::SettingIgnored { path, why } => {
                write!(f, "a line of {path:?} has no effect: {why}")
            }
            Self::NotMounted { path, why } => write!(f, "in {path:?}, {why}"),
            Self::NotForDos { path, why } => write!(f, "{path:?} will not run in DOS: {why}"),
            Self::WillNotRun(error) => write!(
                f,
                "the file is stored, but will not run: {error}. {}",
                error.remedy().unwrap_or_default()
            ),
        }
    }
}

fn list(names: &[String]) -> String {
    const SHOWN: usize = 40;
    // A DOS path is to be typed as it is shown.
    let quoted = |name| format!("{name:?}").replace(r"\\", r"\");
    let mut words: Vec<_> = names.iter().take(SHOWN).map(quoted).collect();
    if names.len() > SHOWN {
        words.push(format!("and {} more", names.len() - SHOWN));
    }
    words.join(", ")
}
