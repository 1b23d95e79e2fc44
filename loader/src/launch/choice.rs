//! What starts, once the player's choice and what an installer has made are counted in.

use super::saves::Saves;
use super::version::Stored;
use crate::cartridge::dos_name::{can_spell, join, parent};
use crate::cartridge::drives::Drives;
use crate::cartridge::program::{self, Program};
use crate::cartridge::role::{Role, is_program};
use crate::cartridge::{Calls, Cartridge, Error, MAX_ENTRIES, Reason, Result, Start};

impl Saves {
    /// Whether the file at a DOS path of the game's `C:` is a program that the game did not come with.
    pub fn is_made(&self, path: &str) -> bool {
        let is_shipped = (self.unplayed.inside(path))
            .is_some_and(|path| self.unplayed.identity.file(path).is_some());
        // Its name goes into a command.
        is_program(path) && path.split('/').all(can_spell) && !is_shipped
    }

    /// Notes a program that [was made](Self::is_made), so that it can start. Other files are passed over.
    pub fn see(&mut self, file: &Stored, contents: &[u8]) {
        let path = &file.path;
        if self.is_made(path) && !self.version.ships(file) && self.made.len() < MAX_ENTRIES {
            let name = format!("C:\\{}", path.replace('/', "\\"));
            let program = Program::examine(&name, path, contents.len() as u64, contents);
            let at = self.made.partition_point(|other| other.dos_path < *path);
            self.made.insert(at, program);
            if !self.version.has_inherited(file) {
                self.installed.insert(path.clone());
            }
        }
    }

    /// Makes one of the [programs](Self::programs) the start from now on. The version's text keeps it.
    pub fn remember(&mut self, program: &str) {
        self.version.chosen = Some(program.replace(char::is_control, ""));
    }

    /// Every program that can be started, the likeliest first. Those that were made begin with `C:\`.
    pub fn programs(&self, game: &Cartridge) -> Vec<String> {
        let made = game.rank(&self.made, &self.folders());
        let made = Vec::from_iter(made.all().map(|program| &program.path[..]));
        let mut lists = [game.programs(), made];
        if game.start(None).is_ok_and(|start| start.is_installer()) {
            lists.reverse();
        }
        lists.concat().into_iter().map(str::to_owned).collect()
    }

    /// The program `wanted`; or else the one remembered or the game's own, or what that has installed.
    pub(super) fn start(&self, game: &Cartridge, wanted: Option<&str>) -> Result<Start> {
        if let Some(wanted) = wanted {
            return self.called(game, wanted);
        }
        let chosen = self.version.chosen.as_ref();
        let first = match chosen.and_then(|path| self.called(game, path).ok()) {
            Some(mut start) => {
                start.reason = Reason::Remembered;
                start
            }
            None => match game.start(None) {
                Err(unclear @ Error::NoStart { .. }) => {
                    return self.written_by_set_up(game, None)?.ok_or(unclear);
                }
                start => self.placed(start?)?,
            },
        };
        let start = self.installed_by(game, first)?;
        let is_ours = match start.reason {
            Reason::Plain => game.settings()?.iter().all(|(key, _)| key != "start"),
            Reason::Guessed | Reason::Installed => true,
            _ => false,
        };
        Ok((self
            .written_by_set_up(game, Some(&start))?
            .filter(|_| is_ours))
        .unwrap_or(start))
    }

    /// The one batch file that has been written here and runs `start`, or else any game. A set-up
    /// program puts the switches for the sound card in such a file.
    fn written_by_set_up(&self, game: &Cartridge, start: Option<&Start>) -> Result<Option<Start>> {
        let programs = self.all_programs(game);
        let calls = Calls::new(&programs);
        let is_wanted = |program: &Program| match start {
            Some(start) => program.dos_path == start.dos_path(),
            None => program.role == Role::Game,
        };
        let mut batches = self.made.iter().filter(|batch| {
            let mut runs = batch.commands.iter().filter_map(|it| calls.run_by(it));
            self.installed.contains(&batch.dos_path)
                && batch.role == Role::Game
                && runs.any(|index| is_wanted(&programs[index]))
        });
        match (batches.next(), batches.next()) {
            (Some(only), None) => Start::new(only, 'C', Reason::Installed).map(Some),
            _ => Ok(None),
        }
    }

    /// The game that `first` has installed, or else `first`.
    fn installed_by(&self, game: &Cartridge, first: Start) -> Result<Start> {
        if !first.is_installer() {
            return Ok(first);
        }
        let mut installed = self.made.clone();
        installed.retain(|program| self.installed.contains(&program.dos_path));
        let ranking = game.rank(&installed, &self.folders());
        match ranking.best_role() {
            Some(Role::Game) => {}
            // A self-extractor may hold an installer.
            Some(Role::Installer) if !self.made.iter().any(|p| p.path == first.path()) => {}
            _ => return Ok(first),
        }
        Start::new(ranking.choice()?, 'C', Reason::Installed)
    }

    fn called(&self, game: &Cartridge, wanted: &str) -> Result<Start> {
        let is_made = self
            .made
            .iter()
            .any(|made| made.path.eq_ignore_ascii_case(wanted));
        match game.start(Some(wanted)) {
            Err(Error::WrongStart { .. }) => {}
            _ if is_made => {}
            own => return self.placed(own?),
        }
        let programs = self.all_programs(game);
        Start::new(program::called(&programs, wanted)?, 'C', Reason::Plain)
    }

    /// The game's own and those that were made, by their paths in the store.
    fn all_programs(&self, game: &Cartridge) -> Vec<Program> {
        let mut programs = game.examined().to_vec();
        for program in &mut programs {
            program.dos_path = join(&self.version.folder, &program.dos_path);
        }
        programs.extend(self.made.iter().cloned());
        programs
    }

    /// The drives of a run. A batch file that has been written here may mount some too.
    pub(super) fn drives(&self, game: &Cartridge, start: &Start) -> Drives {
        game.drives_among(&[game.examined(), &self.made].concat(), Some(start))
    }

    fn placed(&self, start: Start) -> Result<Start> {
        start.moved('C', &self.version.folder)
    }

    /// An installer names the game's folder after the game.
    fn folders(&self) -> Vec<&str> {
        let paths = self.made.iter().map(|program| parent(&program.dos_path));
        let mut folders = Vec::from_iter(paths.filter_map(|path| path.split('/').next()));
        folders.dedup();
        folders.truncate(8);
        folders
    }
}

/// Tells the player what starts and why, unless that goes without saying.
pub(super) fn notice(start: &Start, is_menu: bool) -> Option<String> {
    let why = match &start.reason {
        Reason::Scripted(file) if file == start.path() => return None,
        Reason::Scripted(file) if is_menu => {
            return Some(format!("Running the commands of {file}."));
        }
        Reason::NamedIn(file) | Reason::Scripted(file) => format!("as {file} says"),
        Reason::Remembered => "as you chose before".to_owned(),
        Reason::Installed => "which has been installed".to_owned(),
        Reason::Guessed if !start.is_installer() => "which looks most like the game".to_owned(),
        Reason::Guessed | Reason::Plain => "which looks like an installer".to_owned(),
    };
    let next = if start.is_installer() {
        " Let it install the game on C:, and then start the game again."
    } else {
        ""
    };
    (start.reason != Reason::Plain || start.is_installer())
        .then(|| format!("Starting {}, {why}.{next}", start.path()))
}
