//! What starts, once the player's choice and what an installer has made are counted in.

use super::saves::Saves;
use super::version::Stored;
use crate::cartridge::dos_name::{can_spell, join, parent};
use crate::cartridge::program::{self, Program};
use crate::cartridge::role::{Role, is_program};
use crate::cartridge::{Cartridge, Error, MAX_ENTRIES, Reason, Result, Start};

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
            None => self.placed(game.start(None)?)?,
        };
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
        let mut programs = game.examined().to_vec();
        for program in &mut programs {
            program.dos_path = join(&self.version.folder, &program.dos_path);
        }
        programs.extend(self.made.iter().cloned());
        Start::new(program::called(&programs, wanted)?, 'C', Reason::Plain)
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
pub(super) fn notice(start: &Start) -> Option<String> {
    let why = match start.reason {
        Reason::NamedIn(file) => format!("as {file} says"),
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
