//! Which program starts the game, and how.

pub(super) mod batch;
pub(super) mod calls;
mod guess;
mod manual;
pub(crate) mod program;
pub(crate) mod role;

use super::dos_name::{join, parent};
use super::identity::without_version;
use super::{Cartridge, Error, Result, aliases, check_kind, is_archive};
use guess::Ranking;
use program::Program;
use role::{Role, extension};

/// Why a program is the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The user or `POKETS.INI` named it, or there is no other.
    Plain,
    /// A file for another player names it.
    NamedIn(&'static str),
    Guessed,
    Remembered,
    Installed,
}

/// The program that starts a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    path: String,
    dos_path: String,
    /// The DOS path of the folder that it starts in.
    folder: String,
    drive: char,
    installer: bool,
    pub(crate) reason: Reason,
}

impl Start {
    pub(crate) fn new(program: &Program, drive: char, reason: Reason) -> Result<Self> {
        program.check()?;
        let start = Self {
            path: program.path.clone(),
            dos_path: program.dos_path.clone(),
            folder: parent(&program.dos_path).to_owned(),
            drive,
            installer: program.role == Role::Installer,
            reason,
        };
        start.moved(drive, "")
    }

    /// The same program, when the game lies in `folder` of `drive`.
    pub(crate) fn moved(mut self, drive: char, folder: &str) -> Result<Self> {
        self.dos_path = join(folder, &self.dos_path);
        self.folder = join(folder, &self.folder).trim_end_matches('/').to_owned();
        if aliases::is_too_deep(&self.dos_path) {
            return Err(Error::Unloadable {
                path: self.path,
                why: "its folder lies too deep".into(),
            });
        }
        Ok(Self { drive, ..self })
    }

    /// Whether it is an installer or a self-extractor, by its name or its contents.
    pub fn is_installer(&self) -> bool {
        self.installer
    }

    /// Its [path](super::Entry::path) in the cartridge.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its [path](super::Entry::dos_path) on the game's drive.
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
        let folder = self.folder.replace('/', "\\");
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
    /// Ranks programs by the names of this game, and by those of any `folders`.
    pub(crate) fn rank<'a>(&self, programs: &'a [Program], folders: &[&str]) -> Ranking<'a> {
        let settings = self.own_settings().unwrap_or_default();
        let names = [self.stem()].into_iter().chain(settings.name());
        let folders = self.wrapper().split('/').chain(folders.iter().copied());
        // Collections add the year and the maker in brackets.
        let names = (names.chain(folders))
            .map(|name| without_version(name.split_once(" (").map_or(name, |(title, _)| title)));
        Ranking::new(programs, &Vec::from_iter(names), &self.told_to_type())
    }

    /// The paths of all its programs, the likeliest start first.
    pub fn programs(&self) -> Vec<&str> {
        let ranking = self.rank(self.examined(), &[]);
        ranking.all().map(|program| &program.path[..]).collect()
    }

    /// The program `wanted`, or else the one in the settings, or else the one that is clearly the game.
    ///
    /// An installer is the start when there is no game beside it.
    pub fn start(&self, wanted: Option<&str>) -> Result<Start> {
        let (config, programs) = (self.config()?, self.examined());
        let origin = config.origin.filter(|_| wanted.is_none());
        let (program, reason) = match (wanted.or(config.settings.start()), programs) {
            (_, []) => return Err(self.nothing_to_start()),
            (Some(wanted), _) => {
                let reason =
                    (origin.as_ref()).map_or(Reason::Plain, |(file, _)| Reason::NamedIn(file));
                (program::called(programs, wanted)?, reason)
            }
            (None, [only]) if self.single || only.role != Role::Helper => (only, Reason::Plain),
            (None, _) => (self.rank(programs, &[]).choice()?, Reason::Guessed),
        };
        let mut start = Start::new(program, 'C', reason)?;
        // Only a folder of the game's own is known to be fit for a command.
        let is_ours = |folder: &String| program.dos_path.starts_with(&join(folder, ""));
        if let Some(folder) = origin.and_then(|(_, folder)| folder).filter(is_ours) {
            start.folder = folder;
        }
        Ok(start)
    }

    /// Games are often passed on as one archive inside another.
    fn nothing_to_start(&self) -> Error {
        let inner = self
            .files()
            .max_by_key(|file| file.size())
            .and_then(|file| {
                let (path, bytes) = (file.path().to_owned(), self.read(file).ok()?);
                let unread = check_kind(&path, &bytes).err();
                unread.or(is_archive(&bytes).then_some(Error::Nested(path)))
            });
        inner.unwrap_or(Error::NoProgram)
    }
}
