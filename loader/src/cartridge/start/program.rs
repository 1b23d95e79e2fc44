//! What can be told of one program from its name and its first bytes.

use std::io::Read;

use memchr::memmem;

use super::batch::{self, Command};
use super::role::{Role, extension};
use crate::cartridge::dos_name::{self, file_name, parent, split};
use crate::cartridge::error::{Error, Result, Warning};
use crate::cartridge::kind;
use crate::{MzHeader, dos::text};

/// A .COM program shares one segment with its 256-byte prefix.
const LONGEST_COM: u64 = 0xFF00;
/// The fixed part of an EXE's header.
const HEADER: usize = 28;
/// How much of a program is looked at. A self-extractor's code is shorter.
pub const LOOK: u64 = 192 << 10;
const LARGEST_LAUNCHER: u64 = 16 << 10;
/// How many lines of a batch file are.
const LINES: usize = 500;
/// What the DOS part of a Windows program prints. Its header is no sign, as DOS extenders use the same.
const FOR_WINDOWS: [&str; 4] = [
    "cannot be run in DOS mode",
    "requires Microsoft Windows",
    "run under Microsoft Windows",
    "run under Win32",
];

/// An EXE, COM or BAT file.
#[derive(Clone, Debug)]
pub struct Program {
    /// What the user calls it.
    pub path: String,
    pub dos_path: String,
    pub size: u64,
    pub role: Role,
    flaw: Option<Flaw>,
    /// Those of a batch file.
    pub commands: Vec<Command>,
    /// The EXE files that it names, if it is small enough to be only their launcher.
    pub mentions: Vec<String>,
}

#[derive(Clone, Debug)]
enum Flaw {
    Unloadable(String),
    ForWindows,
}

impl Program {
    /// A file that cannot be read is judged by its name. Whoever copies it reports that.
    pub fn examine(path: &str, dos_path: &str, size: u64, contents: impl Read) -> Self {
        let mut start = Vec::new();
        let readable = contents.take(LOOK).read_to_end(&mut start).is_ok();
        let mut program = Self {
            path: path.to_owned(),
            dos_path: dos_path.to_owned(),
            size,
            role: Role::of(path),
            flaw: None,
            commands: Vec::new(),
            mentions: Vec::new(),
        };
        if program.is_batch() {
            let lines = text::lines(&start).take(LINES).map(|(_, line)| line);
            program.commands = batch::commands(lines, parent(dos_path));
        } else if readable && start.len() as u64 == size.min(LOOK) {
            program.flaw = flaw(&start, size);
            if size <= LARGEST_LAUNCHER {
                program.mentions = exe_names(&start);
            }
            if program.role.could_play() && extracts_itself(&start) {
                program.role = Role::Installer;
            }
        }
        program
    }

    pub fn is_batch(&self) -> bool {
        extension(&self.dos_path) == "BAT"
    }

    /// Its name without the extension, as the user sees it.
    pub fn stem(&self) -> &str {
        split(self.path.rsplit(['/', '\\']).next().unwrap_or_default()).0
    }

    /// The best role that its flaw leaves it, if it has one.
    pub fn role_at_best(&self) -> Option<Role> {
        self.flaw.as_ref().map(|flaw| match flaw {
            // If there is no other game, the player should hear that this one is broken.
            Flaw::Unloadable(_) => Role::Extra,
            Flaw::ForWindows => Role::Chore,
        })
    }

    /// Refuses what DOSBox would start all the same, and then hang in.
    pub fn check(&self) -> Result<()> {
        match &self.flaw {
            Some(Flaw::Unloadable(why)) => Err(Error::Unloadable {
                path: self.path.clone(),
                why: why.clone(),
            }),
            _ => Ok(()),
        }
    }

    pub fn warning(&self) -> Option<Warning> {
        let why = match self.flaw.as_ref()? {
            Flaw::Unloadable(why) => why.clone(),
            Flaw::ForWindows => "it is a Windows program".to_owned(),
        };
        let path = self.path.clone();
        Some(Warning::NotForDos { path, why })
    }
}

fn is_exe(start: &[u8]) -> bool {
    start.len() >= HEADER && MzHeader::has_signature(start)
}

pub fn says_it_needs_windows(start: &[u8]) -> bool {
    let stub = &start[..start.len().min(2048)];
    let says = |words: &&str| memmem::find(stub, words.as_bytes()).is_some();
    is_exe(start) && FOR_WINDOWS.iter().any(says)
}

/// Whether a second header follows that of DOS, as in a Windows program and some DOS extenders.
pub fn has_windows_header(start: &[u8]) -> bool {
    let place = start.get(0x3C..).and_then(<[u8]>::first_chunk);
    let header = place.and_then(|&place| start.get(u32::from_le_bytes(place) as usize..));
    is_exe(start) && header.is_some_and(|it| it.starts_with(b"PE\0\0") || it.starts_with(b"NE"))
}

fn flaw(start: &[u8], length: u64) -> Option<Flaw> {
    Some(Flaw::Unloadable(match MzHeader::parse(start) {
        _ if says_it_needs_windows(start) => return Some(Flaw::ForWindows),
        // Linkers differ on how they count the last page, and DOS forgives them.
        Some(header) if header.length as u64 > length.next_multiple_of(512) => format!(
            "it is cut short, with {length} of its {} bytes",
            header.length
        ),
        _ if is_exe(start) => return None,
        _ if start.starts_with(b"MZ") => "it is cut short, inside its header".to_owned(),
        _ if (1..=LONGEST_COM).contains(&length) => return None,
        _ if length == 0 => "it is empty, so not a DOS program".to_owned(),
        _ => "it is not a DOS program, with no MZ header and too long for a .COM file".to_owned(),
    }))
}

fn exe_names(code: &[u8]) -> Vec<String> {
    let code = code.to_ascii_uppercase();
    let words = code.split(|byte| !byte.is_ascii_alphanumeric() && !b"._-".contains(byte));
    let names = words.filter(|word| word.ends_with(b".EXE")).take(16);
    names
        .map(|name| String::from_utf8_lossy(name).into_owned())
        .collect()
}

/// Whether an archive follows the program's code, perhaps after a little padding.
fn extracts_itself(start: &[u8]) -> bool {
    let code = MzHeader::parse(start).map_or(start.len(), |header| header.length);
    let mut places = (code..start.len()).take(32).map(|at| &start[at..]);
    let is_archive = |rest: &[u8]| rest.starts_with(b"PK\x03\x04") || kind::archive(rest).is_some();
    // LHA's and ARJ's also say so in their headers, and LHA's may be a .COM program.
    let says =
        |words: &str| memmem::find(&start[..start.len().min(80)], words.as_bytes()).is_some();
    places.any(is_archive) || says("'s SFX") || says("RJSX")
}

/// The name that a program which came alone runs under.
///
/// DOS would run any bytes at all as a .COM program, so that takes a name which says so.
pub fn name(name: Option<&str>, bytes: &[u8]) -> Result<String> {
    let (stem, extension) = split(name.unwrap_or("PROGRAM"));
    let name = if extension.eq_ignore_ascii_case("com") {
        format!("{stem}.COM")
    } else if is_exe(bytes) {
        format!("{stem}.EXE")
    } else {
        return Err(Error::NotAProgram);
    };
    Program::examine(&name, &name, bytes.len() as u64, bytes).check()?;
    Ok(if dos_name::can_spell(&name) {
        name.to_ascii_uppercase()
    } else {
        dos_name::alias(&name, 1)
    })
}

/// The program that a user means: a path in either case and with either slash, or a unique ending.
pub fn called<'a>(programs: &'a [Program], wanted: &str) -> Result<&'a Program> {
    let plain = |path: &str| path.to_uppercase().replace('\\', "/");
    let typed = plain(wanted);
    let path = typed.strip_prefix("C:").unwrap_or(&typed);
    let path = path.trim_start_matches("./").trim_start_matches('/');
    let ending = format!("/{path}");
    let ways: [&dyn Fn(&Program) -> bool; 6] = [
        &|program| plain(&program.path) == typed,
        &|program| plain(&program.path) == path,
        &|program| program.dos_path == path,
        &|program| plain(&program.path).ends_with(&ending),
        &|program| split(&program.dos_path).0 == path && path.contains('/'),
        &|program| split(file_name(&program.dos_path)).0 == path,
    ];
    for way in ways {
        match Vec::from_iter(programs.iter().filter(|program| way(program)))[..] {
            [] => {}
            [only] => return Ok(only),
            ref several => {
                let candidates = several.iter().map(|p| p.path.clone()).collect();
                return Err(Error::NoStart { candidates });
            }
        }
    }
    Err(Error::WrongStart {
        wanted: wanted.to_owned(),
        candidates: programs.iter().map(|p| p.path.clone()).collect(),
    })
}
