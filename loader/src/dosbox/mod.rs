//! Running a cartridge in the user's DOSBox, as `pokets run` does. This is not a stable interface.

mod emulator;
mod error;
mod process;
mod saves;
mod script;
mod session;
mod spool;
mod watch;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub use error::{Error, Result};

use crate::cartridge::{Cartridge, Cycles};
use emulator::Emulator;
use saves::Installed;
use script::Script;
use session::{Session, Status};
use spool::{Relay, Tail};
use watch::{Ending, Watch};

const POLL: Duration = Duration::from_millis(10);

/// What to run, and how.
pub struct Job<'a> {
    /// The game, or the single program.
    pub cartridge: &'a Cartridge,
    /// What to start, in place of the cartridge's choice.
    pub start: Option<&'a str>,
    /// The program's own arguments.
    pub arguments: &'a [String],
    /// Its standard input; `-` for ours.
    pub stdin: Option<&'a Path>,
    /// No window, and the program's output is captured.
    pub headless: bool,
    /// Keep the window open at the end.
    pub pause: bool,
    /// Fill the screen.
    pub fullscreen: bool,
    /// The speed, in place of the cartridge's or the user's.
    pub cycles: Option<Cycles>,
    /// When to stop it.
    pub timeout: Option<Duration>,
    /// The emulator, in place of the one that is installed.
    pub dosbox: Option<&'a Path>,
}

impl<'a> Job<'a> {
    /// In a window, with nothing else chosen.
    pub fn new(cartridge: &'a Cartridge) -> Self {
        Self {
            cartridge,
            start: None,
            arguments: &[],
            stdin: None,
            headless: false,
            pause: false,
            fullscreen: false,
            cycles: None,
            timeout: None,
            dosbox: None,
        }
    }
}

/// What came of a run that got as far as DOSBox.
#[derive(Debug)]
pub struct Finished {
    /// The program's errorlevel, or why there is none.
    pub errorlevel: Result<u8>,
    /// The end of what a headless program wrote to standard error.
    pub errors: String,
    /// Whether a batch file came to its end without starting a program.
    pub started_nothing: bool,
}

/// Runs a job until it ends or `stop` says so. A headless one's output streams to `output`, which
/// is flushed often, and whose failure ends the run.
pub fn run(
    job: &Job,
    output: impl Write + Send + 'static,
    stop: &dyn Fn() -> bool,
) -> Result<Finished> {
    let start = job.cartridge.start(job.start)?;
    let script = Script::new(job, &start)?;
    let identity = job.cartridge.identity()?;
    let emulator = Emulator::find(job.dosbox)?;
    if !job.headless && !crate::has_display() {
        return Err(Error::NoDisplay);
    }
    let home = session::home()?;
    let session = Session::create(&home, &script, job.headless)?;
    if let Some(path) = job.stdin {
        join(session.receive_input(path), stop)?;
    }
    let game = Installed::open(&home, job.cartridge, &identity, Some(&start), stop)?;

    let mut watch = Watch {
        job,
        session: &session,
        stop,
        relay: Relay::start(session.output()?, start.is_batch(), output),
        errors: Tail::new(session.errors()?),
        log: Tail::new(session.log()?),
    };
    let commands = script::autoexec(job.cartridge, game.files(), &session.drive());
    let start_with = |driver| emulator.start(&session, &commands, driver);
    let mut ending = watch.until_it_ends(start_with(job.headless.then_some("dummy"))?)?;
    // Some versions of DOSBox Staging need OpenGL, which only the second driver can offer.
    if job.headless && matches!(ending, Ending::Exited(_)) && !session.started() {
        ending = watch.until_it_ends(start_with(Some("offscreen"))?)?;
    }

    let errorlevel = watch.errorlevel(ending, start.is_batch());
    let started_nothing = errorlevel.is_ok() && matches!(session.status(), Status::NothingRun);
    let room = spool::check_room(session.path());
    let delivered = match join(watch.relay.finish(), stop) {
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        delivered => delivered,
    };
    Ok(Finished {
        errorlevel: room.and(delivered).and(errorlevel),
        errors: watch.errors.text(),
        started_nothing: started_nothing && start.is_batch(),
    })
}

/// The folders in which a cartridge's saves last, its own first. They are made if need be.
pub fn saves(cartridge: &Cartridge, stop: &dyn Fn() -> bool) -> Result<Vec<PathBuf>> {
    let identity = cartridge.identity()?;
    let home = session::home()?;
    let game = Installed::open(&home, cartridge, &identity, None, stop)?;
    let mut folders = vec![home.join(game.files())];
    folders.extend(cartridge.is_single().then(|| home.join(session::SHARED_C)));
    Ok(folders)
}

/// Waits for work that may be stuck on a pipe, and leaves it behind when told to stop.
fn join(work: JoinHandle<Result<()>>, stop: &dyn Fn() -> bool) -> Result<()> {
    let mut patience = 100;
    while !work.is_finished() {
        patience -= u32::from(stop());
        if patience == 0 {
            return Err(Error::Stopped);
        }
        thread::sleep(POLL / 10);
    }
    (work.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
