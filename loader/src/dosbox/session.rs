//! The folder of one run, which goes when it ends.
//!
//! Part of it is our own drive, through which the batch file and `agent.s` talk to us. The configuration
//! and the log lie above that, out of the game's reach.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use etcetera::BaseStrategy;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::captures;
use super::error::{At, Error, Result};
use super::spool::Spool;
use crate::launch::{ENDED, Plan, rescue_folder};

const PREFIX: &str = "run-";
const SCRATCH: &str = "scratch";
const CONFIG: &str = "dosbox.conf";
const LOG: &str = "dosbox.log";
const LOCK: &str = "lock";
/// The names of our own files on our drive, a line each, after the path of the game's `C:`.
const OURS: &str = "ours";
const AGENT: &[u8] = include_bytes!("agent.com");
const LONGEST_INPUT: u64 = 256 << 20;
/// A folder without a lock is being made this moment, or belongs to an older `pokets`.
const STALE_WITHOUT_LOCK: Duration = Duration::from_secs(60 * 60);

/// The folder that holds all that we keep, and in which DOSBox starts.
pub fn home() -> Result<PathBuf> {
    let base = etcetera::choose_base_strategy().map_err(|_| Error::NoHome)?;
    Ok(base.data_dir().join("pokets"))
}

pub fn make_home(home: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true);
    builder.create(home).at(home)
}

/// What the agent last noted.
pub enum Status {
    NothingRun,
    Running,
    Ended(u8),
    /// With DOS's error code.
    NotLoaded(u8),
}

pub struct Session {
    home: PathBuf,
    /// Held for as long as we live. It is closed first, or Windows would keep the folder.
    _lock: File,
    folder: Folder,
}

/// A run's folder. Dropping it removes it, unless it has a file of the game's that cannot be rescued.
struct Folder(PathBuf);

impl Session {
    /// `drive` is the game's `C:`, from `home`.
    pub fn create(home: &Path, drive: &Path, plan: &Plan, headless: bool) -> Result<Self> {
        clear_stale(home);
        let create = || {
            let folder = Folder(TempDir::with_prefix_in(PREFIX, home)?.keep());
            // The lock gets its name only once it is held.
            let unnamed = folder.0.join("new");
            let lock = File::create(&unnamed)?;
            lock.lock()?;
            fs::rename(unnamed, folder.0.join(LOCK))?;
            let session = Self {
                home: home.to_owned(),
                _lock: lock,
                folder,
            };
            session.fill(plan, headless)?;
            let mut ours = vec![drive.display().to_string()];
            let later = ["STDIN", "STARTED", "NOLOAD", ENDED].map(PathBuf::from);
            let scratch = session.on_drive("");
            let names = written(&scratch).chain(later);
            ours.extend(names.map(|name| name.display().to_string()));
            fs::write(session.path().join(OURS), ours.join("\n"))?;
            io::Result::Ok(session)
        };
        create().at(home)
    }

    fn fill(&self, plan: &Plan, headless: bool) -> io::Result<()> {
        let config = captures::config(&self.home) + &plan.config;
        fs::write(self.path().join(CONFIG), config)?;
        fs::write(self.path().join(LOG), "")?;
        fs::create_dir(self.on_drive(""))?;
        fs::create_dir(self.on_drive("BIN"))?;
        (plan.scratch.iter()).try_for_each(|(name, text)| fs::write(self.on_drive(name), text))?;
        let mut agent = AGENT.to_vec();
        for at in memchr::memmem::find_iter(AGENT, b"Y:") {
            agent[at] = plan.scratch_letter() as u8;
        }
        fs::write(self.on_drive("AGENT.COM"), agent)?;
        fs::write(self.on_drive("STATUS"), "    ")?;
        let empty: &[_] = if headless {
            &["STDIN", "STDOUT", "STDERR"]
        } else {
            &["YOUNG"]
        };
        (empty.iter()).try_for_each(|name| fs::write(self.on_drive(name), ""))
    }

    /// Copies the program's standard input, on a thread, since a terminal or a pipe may never end.
    pub fn receive_input(&self, path: &Path) -> JoinHandle<Result<()>> {
        let (path, place) = (path.to_owned(), self.on_drive("STDIN"));
        thread::spawn(move || {
            let input: Box<dyn Read> = if path == Path::new("-") {
                Box::new(io::stdin())
            } else if path.metadata().at(&path)?.len() > LONGEST_INPUT {
                return Err(Error::InputTooLong);
            } else {
                Box::new(File::open(&path).at(&path)?)
            };
            let mut copy = File::create(&place).at(&place)?;
            match io::copy(&mut input.take(LONGEST_INPUT + 1), &mut copy).at(&path) {
                Ok(..=LONGEST_INPUT) => Ok(()),
                Ok(_) => Err(Error::InputTooLong),
                Err(Error::DiskFull(_)) => Err(Error::DiskFull(place)),
                Err(error) => Err(error),
            }
        })
    }

    /// The folder that DOSBox must start in.
    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn path(&self) -> &Path {
        &self.folder.0
    }

    /// The configuration file, from [`home`](Self::home).
    pub fn config(&self) -> PathBuf {
        self.name().join(CONFIG)
    }

    /// Our own drive, from [`home`](Self::home).
    pub fn drive(&self) -> PathBuf {
        self.name().join(SCRATCH)
    }

    pub fn append_to_log(&self) -> Result<File> {
        let log = self.path().join(LOG);
        File::options().append(true).open(&log).at(&log)
    }

    /// What DOSBox itself prints, and a headless program's standard output and standard error.
    pub fn spools(&self) -> [Result<Spool>; 3] {
        [
            self.path().join(LOG),
            self.on_drive("STDOUT"),
            self.on_drive("STDERR"),
        ]
        .map(Spool::open)
    }

    /// Moves what the game has written to our drive among its saves, and names their folder if there was any.
    pub fn rescue(&self) -> Result<Option<String>> {
        self.folder.rescue().at(self.path())
    }

    pub fn started(&self) -> bool {
        self.on_drive("STARTED").exists()
    }

    /// Whether the program has come back to our batch file.
    pub fn ended(&self) -> bool {
        self.on_drive(ENDED).exists()
    }

    /// From now on a failure no longer holds the window open.
    pub fn grow_old(&self) {
        let _ = fs::remove_file(self.on_drive("YOUNG"));
    }

    pub fn status(&self) -> Status {
        let mut text = String::new();
        let file = File::open(self.on_drive("STATUS"));
        let _ = file.and_then(|file| file.take(4).read_to_string(&mut text));
        match (text.trim(), text.trim().trim_start_matches('!').parse()) {
            ("", _) => Status::NothingRun,
            (text, Ok(code)) if text.starts_with('!') => Status::NotLoaded(code),
            (_, Ok(errorlevel)) => Status::Ended(errorlevel),
            (_, Err(_)) => Status::Running,
        }
    }

    /// The folder itself, from [`home`](Self::home).
    pub fn name(&self) -> &Path {
        Path::new(self.path().file_name().unwrap_or_default())
    }

    fn on_drive(&self, name: &str) -> PathBuf {
        self.path().join(SCRATCH).join(name)
    }
}

/// The files below `folder`, by their paths in it.
fn written(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|entry| entry.relative_path().to_owned())
}

impl Folder {
    /// DOS has told the game that those writes succeeded, so they must outlast the run.
    fn rescue(&self) -> io::Result<Option<String>> {
        let list = match fs::read_to_string(self.0.join(OURS)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            list => list?,
        };
        let mut ours = list.lines().map(Path::new);
        // Until the list is written, no game has run here.
        let Some(c) = ours.next().map(|c| self.0.with_file_name(c)) else {
            return Ok(None);
        };
        let (drive, name) = (
            self.0.join(SCRATCH),
            rescue_folder(|it| c.join(it).exists()),
        );
        let strays =
            Vec::from_iter(written(&drive).filter(|path| !ours.clone().any(|own| own == path)));
        for path in &strays {
            let place = c.join(&name).join(path);
            fs::create_dir_all(place.parent().unwrap_or(&c))?;
            fs::rename(drive.join(path), place)?;
        }
        Ok((!strays.is_empty()).then_some(name))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = self.rescue().and_then(|_| fs::remove_dir_all(&self.0));
    }
}

/// Removes the folders of runs that were killed. One that resists is no reason to fail this run.
fn clear_stale(home: &Path) {
    for entry in fs::read_dir(home).into_iter().flatten().flatten() {
        let is_stale = || match File::open(entry.path().join(LOCK)) {
            Ok(lock) => lock.try_lock().is_ok(),
            Err(_) => (entry.metadata().and_then(|facts| facts.modified()))
                .is_ok_and(|made| made.elapsed().is_ok_and(|age| age > STALE_WITHOUT_LOCK)),
        };
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_stale() {
            drop(Folder(entry.path()));
        }
    }
}
