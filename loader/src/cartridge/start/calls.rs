//! Which of a game's programs a command would run.

use std::collections::HashMap;

use super::batch::{Command, as_path, follow};
use super::program::Program;
use super::role::{Role, extension, is_program};
use crate::cartridge::dos_name::{file_name, split};

/// A game's programs, by name.
pub struct Calls<'a> {
    programs: &'a [Program],
    by_stem: HashMap<String, Vec<usize>>,
}

impl<'a> Calls<'a> {
    pub fn new(programs: &'a [Program]) -> Self {
        let mut by_stem = HashMap::<_, Vec<_>>::new();
        for (index, program) in programs.iter().enumerate() {
            let short = split(file_name(&program.dos_path)).0.to_owned();
            let long = Some(program.stem().to_ascii_uppercase()).filter(|long| *long != short);
            for stem in long.into_iter().chain([short]) {
                // No real game has more of one name, and each command is compared with them all.
                let alike = by_stem.entry(stem).or_default();
                alike.extend((alike.len() < 16).then_some(index));
            }
        }
        Self { programs, by_stem }
    }

    /// The index of the program that `word` names in `folder`.
    ///
    /// The game may lie elsewhere than the command's author had it, so a name alone will do where only
    /// one folder has it.
    pub fn find(&self, folder: &str, word: &str) -> Option<usize> {
        let (stem, wanted) = split(file_name(word));
        let dos_path = |index: usize| &self.programs[index].dos_path[..];
        let mut found = self.by_stem.get(stem)?.clone();
        found.retain(|&index| wanted.is_empty() || extension(dos_path(index)) == wanted);
        // DOS tries the three in this order.
        found.sort_by_key(|&index| ["COM", "EXE"].map(|kind| kind != extension(dos_path(index))));
        let place = follow(folder, &format!("{word}/.."));
        let home = |index: usize| follow(dos_path(index), "..");
        let first = *found.first()?;
        let exact = found.iter().copied().find(|&index| home(index) == place);
        exact.or(found
            .iter()
            .all(|&index| home(index) == home(first))
            .then_some(first))
    }

    /// What a command runs. An extender, such as `DOS4GW GAME.EXE`, stands for the program after it.
    pub fn run_by(&self, command: &Command) -> Option<usize> {
        let program = self.find(&command.folder, &command.word)?;
        let next = as_path(command.arguments.split(' ').next().unwrap_or_default());
        let loads = self.programs[program].role == Role::Helper && is_program(&next);
        let loaded = self.find(&command.folder, &next).filter(|_| loads);
        loaded.or(Some(program))
    }
}

/// A batch file that runs nothing but installers is one itself, whatever it is called.
pub fn with_installers_marked(mut programs: Vec<Program>) -> Vec<Program> {
    let calls = Calls::new(&programs);
    let only_installs = |program: &Program| {
        let runs = program.commands.iter().filter_map(|c| calls.run_by(c));
        let mut roles = runs.map(|index| programs[index].role).peekable();
        roles.peek().is_some() && roles.all(|role| role == Role::Installer)
    };
    let marks = Vec::from_iter(programs.iter().map(only_installs));
    for (program, marked) in programs.iter_mut().zip(marks) {
        if marked && program.role == Role::Game {
            program.role = Role::Installer;
        }
    }
    programs
}
