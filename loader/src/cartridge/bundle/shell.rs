//! As much of DOS's shell as it takes to tell which programs a script starts.

use std::collections::{HashMap, HashSet};

use super::script::Action;
use crate::cartridge::Cartridge;
use crate::cartridge::dos_name::{file_name, join, split};
use crate::cartridge::drives::Drives;
use crate::cartridge::role::Role;
use crate::cartridge::settings::is_for_dosbox;
use crate::cartridge::start::batch::{self, Parts, as_path, follow};
use crate::cartridge::start::calls::Calls;

/// How many folders of a `PATH` are searched.
const LONGEST_PATH: usize = 8;
/// The shell's own commands, and the programs on DOSBox's `Z:`.
const BUILT_IN: &str = "ATTRIB CHOICE CLS COMMAND COPY DATE DEL DELETE DIR ECHO ERASE FOR GOTO HELP INTRO IPXNET \
    KEYB LOADROM MD MEM MIXER MKDIR PAUSE RD REM REN RENAME RESCAN RMDIR SET SHIFT TIME TYPE VER";

/// A command that names one of the game's programs.
pub struct Run {
    pub index: usize,
    pub role: Role,
    pub arguments: String,
    /// Whether DOS would find it, from where the command stands.
    pub is_exact: bool,
}

/// Follows a script from top to bottom, as if every line ran, to learn which programs it starts.
pub struct Shell<'a> {
    game: &'a Cartridge,
    calls: Calls<'a>,
    by_path: HashMap<&'a str, usize>,
    /// The names of all files, with and without their extensions.
    names: HashSet<&'a str>,
    drive: char,
    folders: HashMap<char, String>,
    search_path: Vec<String>,
    pub runs: Vec<Run>,
    /// Whether it has a command that is neither DOSBox's nor the game's.
    pub runs_unknown: bool,
    /// Whether such a command is for a drive whose files we cannot see.
    pub runs_from_image: bool,
}

impl<'a> Shell<'a> {
    pub fn new(game: &'a Cartridge) -> Self {
        let names = game.files().map(|file| file_name(file.dos_path()));
        Self {
            game,
            calls: game.calls(),
            by_path: (game.examined().iter().map(|it| &it.dos_path[..]).zip(0..)).collect(),
            names: names.flat_map(|name| [name, split(name).0]).collect(),
            drive: 'C',
            folders: HashMap::new(),
            search_path: Vec::new(),
            runs: Vec::new(),
            runs_unknown: false,
            runs_from_image: false,
        }
    }

    /// What the line does, unless it is one that must not run.
    pub(super) fn step(&mut self, parts: &Parts, drives: &Drives) -> Option<Action> {
        let (word, text) = (parts.word.to_ascii_uppercase(), parts.command.to_owned());
        let first = word.split(['.', '\\']).next().unwrap_or_default();
        let new_path = match (&word[..], parts.arguments.split_at_checked("PATH=".len())) {
            ("PATH", _) => Some(parts.arguments),
            ("SET", Some((name, path))) if name.eq_ignore_ascii_case("PATH=") => Some(path),
            _ => None,
        };
        if let Some(path) = new_path {
            let folders = path.trim_start_matches('=').split(';').take(LONGEST_PATH);
            self.search_path = folders.map(str::to_owned).collect();
        } else if let [letter @ b'A'..=b'Z', b':'] | [letter @ b'A'..=b'Z', b':', b'\\'] =
            *word.as_bytes()
        {
            let letter = char::from(letter);
            if letter == 'C' || drives.get(letter).is_some() {
                self.drive = letter;
            }
            return Some(Action::Select(letter));
        } else if let Some(path) = batch::new_folder(parts) {
            let (drive, folder) = self.locate(path);
            self.folders.insert(drive, folder);
        } else if word == "ECHO" && parts.arguments.eq_ignore_ascii_case("on") {
            // It would show the lines as we have changed them, in a headless run's output too.
            return None;
        } else if word == "EXIT" {
            return Some(Action::Exit);
        } else if let Some(index) = self.run(parts, drives) {
            return Some(Action::Run(index, parts.word.to_owned(), text));
        } else if matches!(split(file_name(&as_path(&word))).0, "CONFIG" | "BOOT")
            || is_for_dosbox("", word.trim_start_matches("CPU_"))
        {
            return None;
        } else if !(word.is_empty()
            || word.starts_with([':', '#'])
            || BUILT_IN.split(' ').any(|it| it == first))
        {
            let drive = self.locate(&word).0;
            self.runs_unknown = true;
            if drives.is_image(drive) {
                self.runs_from_image = true;
                return Some(Action::RunUnseen(parts.word.to_owned(), text));
            }
        }
        Some(Action::Other(text))
    }

    /// The drive of a path, and where it leads there.
    fn locate(&self, path: &str) -> (char, String) {
        let named = path
            .split_once(':')
            .and_then(|(letter, _)| letter.parse().ok());
        let drive = named.map_or(self.drive, |letter: char| letter.to_ascii_uppercase());
        let folder = self.folders.get(&drive).map_or("", String::as_str);
        (drive, follow(folder, &as_path(path)))
    }

    /// The index of the program that DOS would run.
    fn run(&mut self, parts: &Parts, drives: &Drives) -> Option<usize> {
        let word = as_path(parts.word);
        if word.is_empty() || BUILT_IN.split(' ').any(|it| it == word) {
            return None;
        }
        let in_path = self
            .search_path
            .iter()
            .map(|folder| format!("{folder}\\{}", parts.word));
        let exact = [parts.word.to_owned()]
            .into_iter()
            .chain(in_path)
            .find_map(|path| {
                let (drive, path) = self.locate(&path);
                let path = join(drives.root(drive)?, &path);
                let mut paths = ["", ".COM", ".EXE", ".BAT"]
                    .into_iter()
                    .map(|it| path.clone() + it);
                paths.find_map(|path| self.by_path.get(&path[..]).copied())
            });
        let is_in_image = drives.root(self.drive).is_none();
        let index = exact.or_else(|| self.calls.find("", &word).filter(|_| !is_in_image))?;
        // A driver is given only switches. An interpreter or an extender is given the game.
        let words = || parts.arguments.split_whitespace();
        let is_given = |word: &str| {
            !word.starts_with(['/', '-']) && self.names.contains(file_name(&as_path(word)))
        };
        let role = match self.game.examined()[index].role {
            Role::Helper if words().any(is_given) => Role::Game,
            role => role,
        };
        // A batch file hands on its own arguments as %1 to %9, and it is given none.
        let words = words().filter(|word| !matches!(word.as_bytes(), [b'%', b'1'..=b'9']));
        let arguments = Vec::from_iter(words).join(" ");
        let has_variable = arguments.replace("%%", "").matches('%').count() > 1;
        self.runs.push(Run {
            index,
            role,
            arguments: if has_variable {
                String::new()
            } else {
                arguments.replace("%%", "%")
            },
            is_exact: exact.is_some(),
        });
        exact
    }
}
