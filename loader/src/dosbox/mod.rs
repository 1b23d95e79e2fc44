//! Carrying out a launch plan in the user's DOSBox. This is not a stable interface.

mod emulator;
mod error;
mod job;
mod pipes;
mod process;
mod session;
mod spool;
mod store;
mod watch;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

pub use error::{Error, Result};
pub use job::{Job, Options};

use crate::cartridge::Error::NoStart;
use crate::host::interrupt::Deferred;
use crate::launch::{Drive, Plan, Saves};
use emulator::Emulator;
use session::{Session, Status};
use spool::{POLL, Relay, Tail};
use store::Store;
use watch::{Ending, Watch};

/// Shells report a signal as this and its number.
const SIGNALLED: u8 = 128;

/// What came of a run.
#[derive(Debug)]
pub struct Finished {
    /// The program's errorlevel, or why there is none.
    pub errorlevel: Result<u8>,
    /// The end of what a headless program wrote to standard error.
    pub errors: String,
}

/// Runs a job until it ends or a signal comes. A headless one's output streams to ours.
pub fn run(job: &Job) -> Finished {
    let mut errors = String::new();
    // Until there is something to clean up, Ctrl-C simply ends us, even at a question.
    let errorlevel = prepare(job).and_then(|(store, plan)| {
        let interrupt = Deferred::new();
        let errorlevel = carry_out(job, &store, &plan, &mut errors, &|| {
            interrupt.signal().is_some()
        });
        match interrupt.dismiss() {
            Some(signal) => Err(Error::Stopped(SIGNALLED + signal)),
            None => errorlevel,
        }
    });
    Finished { errorlevel, errors }
}

fn prepare<'a>(job: &'a Job) -> Result<(Store<'a>, Plan)> {
    let mut store = Store::find(&session::home()?, job)?;
    let plan = |saves: &Saves| Plan::new(job.game, saves, &job.request());
    let candidates = match plan(&store.saves) {
        Ok(_) | Err(NoStart { .. }) if job.choose => store.saves.programs(job.game),
        Err(NoStart { candidates }) if job.start.is_none() => candidates,
        plan => return Ok((store, plan?)),
    };
    let chosen = (job.ask)(&candidates).ok_or(NoStart { candidates })?;
    store.saves.remember(&chosen);
    let mut plan = plan(&store.saves)?;
    plan.notice.take_if(|_| plan.start.path() == chosen);
    Ok((store, plan))
}

fn carry_out(
    job: &Job,
    store: &Store,
    plan: &Plan,
    errors: &mut String,
    stop: &dyn Fn() -> bool,
) -> Result<u8> {
    let (options, home) = (job.options, session::home()?);
    let emulator = Emulator::find(options.dosbox.as_deref())?;
    if !options.headless && !crate::host::has_display() {
        return Err(Error::NoDisplay);
    }
    session::make_home(&home)?;
    let session = Session::create(&home, plan, options.headless)?;
    if let Some(path) = &options.stdin {
        join(session.receive_input(path), stop)?;
    }
    let _in_use = store.open(Some(&plan.start), stop)?;
    plan.notice.iter().for_each(|notice| (job.tell)(notice));

    let is_batch = plan.start.is_batch();
    let [log, output, error_output] = session.spools();
    let mut watch = Watch {
        options,
        session: &session,
        stop,
        relay: Relay::start(output?, is_batch, pipes::Output::default()),
        errors: Tail::new(error_output?),
        log: Tail::new(log?),
    };
    let commands = plan.commands(|drive| match drive {
        Drive::Game => store.drive().display().to_string(),
        Drive::Shared => session::SHARED_C.to_owned(),
        Drive::Scratch => session.drive().display().to_string(),
    });
    let start_with = |driver| emulator.start(&session, &commands, driver);
    let mut ending = watch.until_it_ends(start_with(options.headless.then_some("dummy"))?)?;
    // Some versions of DOSBox Staging need OpenGL, which only the second driver can offer.
    if options.headless && matches!(ending, Ending::Exited(_)) && !session.started() {
        ending = watch.until_it_ends(start_with(Some("offscreen"))?)?;
    }

    let errorlevel = watch.errorlevel(ending, is_batch);
    let room = spool::check_room(session.path());
    let delivered = match join(watch.relay.finish(), stop) {
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        delivered => delivered,
    };
    *errors = watch.errors.text();
    // The window is gone, and a game's last words with it.
    if let (false, Ok(level @ 1..)) = (options.headless, &errorlevel) {
        let start = plan.start.path();
        let advice = if options.pause {
            ""
        } else {
            " To read its last screen, add --pause."
        };
        (job.tell)(&format!("{start} ended with errorlevel {level}.{advice}"));
    }
    // DOS has no errorlevel for a command that it does not know. An installer may only copy files.
    let is_idle = is_batch && matches!(session.status(), Status::NothingRun);
    if is_idle && errorlevel.is_ok() && !plan.start.is_installer() {
        (job.tell)("warning: the batch file started no program; in a window, --pause shows why");
    }
    if options.stdin.is_none() && pipes::input_is_waiting() && !stop() {
        (job.tell)(
            "hint: the program did not get what is on standard input; add --stdin - to pass it on",
        );
    }
    room.and(delivered).and(errorlevel)
}

/// The folders in which a game's saves last, its own first. They are made if need be.
pub fn saves(job: &Job) -> Result<Vec<PathBuf>> {
    let (home, interrupt) = (session::home()?, Deferred::new());
    let store = Store::find(&home, job)?;
    session::make_home(&home)?;
    store.open(None, &|| interrupt.signal().is_some())?;
    let mut folders = vec![home.join(store.drive())];
    folders.extend(
        store
            .saves
            .version
            .shares_c()
            .then(|| home.join(session::SHARED_C)),
    );
    Ok(folders)
}

/// Waits for work that may be stuck on a pipe, and leaves it behind when told to stop.
fn join(work: JoinHandle<Result<()>>, stop: &dyn Fn() -> bool) -> Result<()> {
    let mut patience = 100;
    while !work.is_finished() {
        patience -= u32::from(stop());
        if patience == 0 {
            return Err(Error::Stopped(0));
        }
        thread::sleep(POLL / 10);
    }
    (work.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
