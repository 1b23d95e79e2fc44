//! What a file is for, as far as its name tells.

use crate::cartridge::dos_name::{file_name, split};

/// The likeliest start comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Nothing speaks against it.
    Game,
    /// An installer or a self-extractor.
    Installer,
    /// Most often not the game, though a game may be called so.
    Extra,
    /// It only shows, prints or tidies something, or is made for Windows.
    Chore,
    /// Never the game.
    Helper,
}

// In each list, a `*` stands for anything.
const INSTALLERS: &str = "INSTAL* INST SETUP";
const HELPERS: [&str; 4] = [
    // Setting up.
    "SETUP* *SETUP UNINS* DEICE CONFIG* SETSOUND SETSND SETBLAST SOUNDSET SNDCFG SETMAIN SETM UVCONFIG \
     AUTOEXEC",
    // Extenders.
    "CWSDPMI CWSDPR0 CWSDSTUB CWSPARAM DOS4G* 4GWPRO DOS32* PMODE* PMWLITE GO32* EMU387 HDPMI* DPMI* RTM \
     RTMRES 32RTM CWSTUB WDOSX",
    // Drivers and run-time libraries.
    "CTMOUSE MOUSE UNIVBE* MIDPAK SOUNDRV SBFMDRV BRUN* BRT7*",
    // Reading matter, archivers and emulators.
    "README* HELPME CATALOG ORDER DEALERS PKUNZIP PKUNZJR UNZIP LHA ARJ DOSBOX*",
];
const CHORES: &str =
    "*HELP* *INFO *VIEW *VIEWER DOC DOCS MANUAL READ* PRINT* REGISTER LICEN* VENDOR*";
const EXTRAS: [&str; 3] = [
    // Setting up, and tools.
    "SET* INST* *INST *CONF* *CFG *BOOT BOOT* *EDIT* *TEST *DETECT COMMAND",
    // Sound.
    "SOUND* *SOUND *SND ULTRAMID LOADPATS IMUSE *MIDPAK",
    // Playing over a line.
    "NET* *IPX* *MODEM COMMIT",
];

pub fn extension(dos_path: &str) -> &str {
    split(file_name(dos_path)).1
}

pub fn is_program(dos_path: &str) -> bool {
    matches!(extension(dos_path), "EXE" | "COM" | "BAT")
}

pub fn is_reading_matter(dos_path: &str) -> bool {
    let kinds = "TXT DOC DIZ NFO ME 1ST NOW FRM MD HTM FAQ MAN";
    file_name(dos_path).starts_with("READ")
        || kinds.split(' ').any(|kind| kind == extension(dos_path))
}

/// Whether a program is for one kind of screen. Another then picks among those.
pub fn is_for_one_screen(stem: &str) -> bool {
    let stem = stem.to_ascii_uppercase();
    let screens = ["CGA", "EGA", "VGA", "TDY", "TANDY", "HERC"];
    screens
        .iter()
        .any(|screen| stem.starts_with(screen) || stem.ends_with(screen))
}

impl Role {
    pub fn of(path: &str) -> Self {
        let stem = split(file_name(path)).0.to_ascii_uppercase();
        let fits = |pattern: &str| match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
            (Some(_), Some(_)) => stem.contains(pattern.trim_matches('*')),
            (Some(end), None) => stem.ends_with(end),
            (None, Some(start)) => stem.starts_with(start),
            (None, None) => stem == pattern,
        };
        let among = |lists: &[&str]| lists.iter().any(|list| list.split(' ').any(fits));
        if among(&[INSTALLERS]) {
            Self::Installer
        } else if among(&HELPERS) {
            Self::Helper
        } else if among(&[CHORES]) {
            Self::Chore
        } else if among(&EXTRAS) {
            Self::Extra
        } else {
            Self::Game
        }
    }

    /// Whether a program with this role could be the game itself.
    pub fn could_play(self) -> bool {
        matches!(self, Self::Game | Self::Extra | Self::Chore)
    }
}
