//! Which program starts the game, and how.

use std::io::Read;

use super::dos_name::{file_name, parent, split};
use super::{Cartridge, Entry, Error, Result, aliases, program};

/// Programs that come with games and are not the game. A `*` stands for anything.
#[rustfmt::skip]
const HELPERS: &[&str] = &[
    // Setting up.
    "SETUP*", "*SETUP", "INSTAL*", "INST", "UNINS*", "DEICE", "CONFIG*", "SETSOUND", "SETSND",
    "SETBLAST", "SOUNDSET", "SNDCFG", "SETMAIN", "SETM", "UVCONFIG", "AUTOEXEC",
    // Extenders.
    "CWSDPMI", "CWSDPR0", "CWSDSTUB", "CWSPARAM", "DOS4G*", "4GWPRO", "DOS32*", "PMODE*", "PMWLITE",
    "GO32*", "EMU387", "HDPMI*", "DPMI*", "RTM", "RTMRES", "32RTM", "CWSTUB", "WDOSX",
    // Drivers and run-time libraries.
    "CTMOUSE", "MOUSE", "UNIVBE*", "MIDPAK", "SOUNDRV", "SBFMDRV", "BRUN*", "BRT7*",
    // Reading matter, archivers and emulators.
    "README*", "HELPME", "CATALOG", "ORDER", "DEALERS", "PKUNZIP", "PKUNZJR", "UNZIP", "LHA", "ARJ",
    "DOSBOX*",
];

fn extension(dos_path: &str) -> &str {
    split(file_name(dos_path)).1
}

pub fn is_program(dos_path: &str) -> bool {
    matches!(extension(dos_path), "EXE" | "COM" | "BAT")
}

pub fn is_helper(path: &str) -> bool {
    let stem = split(file_name(path)).0.to_ascii_uppercase();
    HELPERS.iter().any(|helper| match helper.split_once('*') {
        Some((before, after)) => stem.starts_with(before) && stem.ends_with(after),
        None => stem == *helper,
    })
}

/// A program's arguments as a batch file must spell them. DOS has no way to quote a redirection.
pub fn command_tail(tail: &str) -> Result<String> {
    let unspeakable = |c: &char| !matches!(c, ' '..='~') || "<>|".contains(*c);
    let why = match tail.chars().find(unspeakable) {
        Some(bad) => format!("cannot contain {bad:?}"),
        None if tail.matches('"').count() % 2 == 1 => "have an unclosed quote".into(),
        // DOS keeps 127 bytes for them, with a space and a carriage return.
        None if tail.len() > 125 => format!("have {} characters", tail.len()),
        None => return Ok(tail.replace('%', "%%")),
    };
    Err(Error::Arguments(why))
}

/// The program that starts a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    path: String,
    dos_path: String,
    drive: char,
}

impl Start {
    /// Its [path](Entry::path) in the cartridge.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its [path](Entry::dos_path) on the game's drive.
    pub fn dos_path(&self) -> &str {
        &self.dos_path
    }

    /// Its full name in DOS. No command of the shell can be mistaken for that.
    pub fn program(&self) -> String {
        format!("{}:\\{}", self.drive, self.dos_path.replace('/', "\\"))
    }

    /// Whether it is a batch file.
    pub fn is_batch(&self) -> bool {
        extension(&self.dos_path) == "BAT"
    }

    /// The line of a batch file that goes to the folder where it starts, once on drive C:.
    pub fn enter(&self) -> String {
        let folder = parent(&self.dos_path).replace('/', "\\");
        format!("cd \\{}", folder.replace('%', "%%"))
    }

    /// The line of a batch file that runs it and comes back.
    pub fn call(&self) -> String {
        let call = if self.is_batch() { "call " } else { "" };
        format!("{call}{}", self.program().replace('%', "%%"))
    }

    /// The lines that start it from anywhere: `C:`, [`enter`](Self::enter) and [`call`](Self::call).
    pub fn commands(&self) -> Vec<String> {
        vec!["C:".into(), self.enter(), self.call()]
    }
}

impl Cartridge {
    fn programs(&self) -> impl Iterator<Item = &Entry> {
        self.files().filter(|file| is_program(file.dos_path()))
    }

    /// The paths of the programs that could be the game, or of all if none looks like it.
    pub fn candidates(&self) -> Vec<&str> {
        let (helpers, plausible): (Vec<_>, _) = self
            .programs()
            .map(Entry::path)
            .partition(|path| is_helper(path));
        if plausible.is_empty() {
            helpers
        } else {
            plausible
        }
    }

    /// The program `wanted`, or else the one in the settings, or else the only plausible one.
    pub fn start(&self, wanted: Option<&str>) -> Result<Start> {
        let settings = self.settings()?;
        let entry = match (wanted.or(settings.start()), &self.candidates()[..]) {
            (_, []) => return Err(Error::NoProgram),
            (Some(wanted), _) => self.program_called(wanted)?,
            (None, [only]) if self.single || !is_helper(only) => self.program_called(only)?,
            (None, several) => {
                let candidates = several.iter().map(|&path| path.to_owned()).collect();
                return Err(Error::NoStart { candidates });
            }
        };
        let start = Start {
            path: entry.path().to_owned(),
            dos_path: entry.dos_path().to_owned(),
            drive: self.drive(),
        };
        if aliases::is_too_deep(entry) {
            return Err(Error::Unloadable {
                path: start.path,
                why: "its folder lies too deep".into(),
            });
        }
        if !start.is_batch() {
            let mut header = Vec::new();
            let mut file = self.open(entry)?.take(program::HEADER as u64);
            file.read_to_end(&mut header)
                .map_err(|error| entry.unreadable(error))?;
            program::check(entry.path(), &header, entry.size())?;
        }
        Ok(start)
    }

    /// Takes a path in either case and with either slash, and any ending of it that is unique.
    fn program_called(&self, wanted: &str) -> Result<&Entry> {
        let path = wanted.to_uppercase().replace('\\', "/");
        let path = path.strip_prefix("C:").unwrap_or(&path);
        let path = path.trim_start_matches("./").trim_start_matches('/');
        let ending = format!("/{path}");
        let ways: [&dyn Fn(&Entry) -> bool; 4] = [
            &|entry| entry.path().to_uppercase() == path,
            &|entry| entry.dos_path() == path,
            &|entry| entry.path().to_uppercase().ends_with(&ending),
            &|entry| split(file_name(entry.dos_path())).0 == path,
        ];
        for way in ways {
            match self.programs().filter(|e| way(e)).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => return Ok(only),
                ref several => {
                    let candidates = several.iter().map(|e| e.path().to_owned()).collect();
                    return Err(Error::NoStart { candidates });
                }
            }
        }
        Err(Error::WrongStart {
            wanted: wanted.to_owned(),
            candidates: self.programs().map(|e| e.path().to_owned()).collect(),
        })
    }
}
