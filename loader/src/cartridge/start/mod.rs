//! Which program starts the game, and how.

pub(crate) mod batch;
pub(crate) mod calls;
mod guess;
mod manual;
pub(crate) mod program;
pub(crate) mod role;

use super::dos_name::{join, parent};
use super::identity::without_version;
use super::{Cartridge, Error, Result, aliases, check_kind, is_archive};
use calls::Calls;
use guess::Ranking;
use program::Program;
use role::{Role, extension};

const AUTOEXEC: &str = "AUTOEXEC.BAT";

/// Why a program is the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The user or `POKETS.INI` named it, or there is no other.
    Plain,
    /// A file for another player names it.
    NamedIn(String),
    /// The commands in such a file run, and it is the main one among them.
    Scripted(String),
    Guessed,
    Remembered,
    Installed,
}

/// The program that starts a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    path: String,
    dos_path: String,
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
            drive,
            installer: program.role == Role::Installer,
            reason,
        };
        start.moved(drive, "")
    }

    /// The same program, when the game lies in `folder` of `drive`.
    pub(crate) fn moved(mut self, drive: char, folder: &str) -> Result<Self> {
        self.dos_path = join(folder, &self.dos_path);
        if aliases::is_too_deep(&self.dos_path) {
            return Err(Error::Unloadable {
                path: self.path,
                why: "its folder lies too deep".into(),
            });
        }
        Ok(Self { drive, ..self })
    }

    /// The same program, on a drive whose root is the folder `root` around it.
    pub(crate) fn on(self, drive: char, root: &str) -> Self {
        let inside = self.dos_path.strip_prefix(&join(root, ""));
        let dos_path = inside.unwrap_or(&self.dos_path).to_owned();
        Self {
            dos_path,
            drive,
            ..self
        }
    }

    /// A copy of it, at another DOS path.
    pub(crate) fn copy_at(self, dos_path: String) -> Self {
        Self { dos_path, ..self }
    }

    pub(crate) fn drive(&self) -> char {
        self.drive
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

    /// The line of a batch file that goes to the folder where it starts, once on its drive.
    pub fn enter(&self) -> String {
        let folder = parent(&self.dos_path).replace('/', "\\");
        format!("cd \\{}", folder.replace('%', "%%"))
    }

    /// The line of a batch file that runs it and comes back.
    pub fn call(&self) -> String {
        let call = if self.is_batch() { "call " } else { "" };
        format!("{call}{}", self.program().replace('%', "%%"))
    }

    /// The lines that start it from anywhere: its drive, [`enter`](Self::enter) and [`call`](Self::call).
    pub fn commands(&self) -> Vec<String> {
        vec![format!("{}:", self.drive), self.enter(), self.call()]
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
        let (own, programs) = (self.own_settings()?, self.examined());
        let floppies = self.floppies().filter(|set| set.is_the_game);
        if let Some(why) = floppies.and_then(|set| set.damage.clone()) {
            return Err(Error::BadFloppy(why));
        }
        let wanted = wanted.or(own.start());
        if let Some(start) = self.start_of_bundle().filter(|_| wanted.is_none()) {
            return start;
        }
        let (program, reason) = match (wanted, programs) {
            (_, []) => return Err(self.nothing_to_start()),
            (Some(wanted), _) => (program::called(programs, wanted)?, Reason::Plain),
            (None, [only]) if self.is_an_archive(only) => Err(Error::Nested(only.path.clone()))?,
            (None, [only]) if self.single || only.role != Role::Helper => (only, Reason::Plain),
            (None, _) => match (
                self.rank(programs, &[]).choice(),
                floppies.and_then(|_| self.booted()),
            ) {
                (Err(_), Some(program)) => (program, Reason::NamedIn(AUTOEXEC.into())),
                (choice, _) => (choice?, Reason::Guessed),
            },
        };
        Start::new(program, 'C', reason)
    }

    /// The game that a floppy starts when DOS is booted from it.
    fn booted(&self) -> Option<&Program> {
        let (programs, calls) = (self.examined(), self.calls());
        let batch = programs.iter().find(|it| it.dos_path == AUTOEXEC)?;
        let runs = batch.commands.iter().filter_map(|it| calls.run_by(it));
        runs.map(|index| &programs[index])
            .rfind(|it| it.role == Role::Game)
    }

    /// What its files for other players start.
    fn start_of_bundle(&self) -> Option<Result<Start>> {
        let (bundle, programs) = (self.bundle(), self.examined());
        let file = bundle.origin.clone()?;
        let Some(script) = bundle.script.as_ref().filter(|script| script.file == file) else {
            let program = program::called(programs, bundle.settings.start()?);
            return Some(program.and_then(|it| Start::new(it, 'C', Reason::NamedIn(file))));
        };
        let reason = Reason::Scripted(file.clone());
        Some(match script.start()? {
            Some(index) => Start::new(&programs[index], 'C', reason).map(|start| Start {
                // What it installs is for the script to start.
                installer: start.installer && !script.is_menu(),
                ..start
            }),
            None => Ok(Start {
                path: file,
                dos_path: String::new(),
                drive: 'C',
                installer: false,
                reason,
            }),
        })
    }

    pub(crate) fn calls(&self) -> Calls<'_> {
        Calls::new(self.examined())
    }

    /// Whether a program is a self-extractor for Windows.
    fn is_an_archive(&self, program: &Program) -> bool {
        let mut files = self.files().filter(|_| program.warning().is_some());
        let file = files.find(|file| file.path() == program.path);
        file.is_some_and(|file| self.read(file).is_ok_and(|bytes| is_archive(&bytes)))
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
