//! Carrying out a launch plan in the user's DOSBox. This is not a stable interface.

mod captures;
mod changer;
mod emulator;
mod error;
mod folders;
mod invocation;
mod pipes;
mod process;
mod question;
mod session;
mod spool;
mod store;
mod watch;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

pub use error::{Error, Result};
pub use folders::is_save_folder;
pub use invocation::{Invocation, Options};
pub use question::{can_ask, confirm};

use crate::cartridge::Error::NoStart;
use crate::host::interrupt::Deferred;
use crate::launch::{Drive, FLOPPY_LINK, Plan, Saves};
use captures::Captures;
use changer::Changer;
use emulator::Emulator;
use error::At;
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

/// Runs a game until it ends or a signal comes. A headless one's output streams to ours.
pub fn run(run: &Invocation) -> Finished {
    let mut errors = String::new();
    let home = session::home().ok().filter(|_| !run.options.headless);
    let captures = home.map(|home| Captures::in_home(&home));
    // Until there is something to clean up, Ctrl-C simply ends us, even at a question.
    let errorlevel = Store::claim(run, run.options.headless).and_then(|mut store| {
        store.inherit(true)?;
        let plan = plan(run, &mut store.saves)?;
        let interrupt = Deferred::new();
        let errorlevel = carry_out(run, &store, plan, &mut errors, &|| {
            interrupt.signal().is_some()
        });
        match interrupt.dismiss() {
            Some(signal) => Err(Error::Stopped(SIGNALLED + signal)),
            None => errorlevel,
        }
    });
    for line in captures.iter().flat_map(Captures::report) {
        (run.tell)(&line);
    }
    Finished { errorlevel, errors }
}

/// Asks what starts, if that is not clear.
fn plan(run: &Invocation, saves: &mut Saves) -> Result<Plan> {
    let plan = |saves: &Saves| Plan::new(run.game, saves, &run.request());
    let candidates = match plan(saves) {
        Ok(_) | Err(NoStart { .. }) if run.choose => saves.programs(run.game),
        Err(NoStart { candidates }) if run.start.is_none() => candidates,
        plan => return Ok(plan?),
    };
    let chosen = (run.ask)(&candidates).ok_or(NoStart { candidates })?;
    saves.remember(&chosen);
    let mut plan = plan(saves)?;
    plan.notice.take_if(|_| plan.start.path() == chosen);
    Ok(plan)
}

fn carry_out(
    run: &Invocation,
    store: &Store,
    mut plan: Plan,
    errors: &mut String,
    stop: &dyn Fn() -> bool,
) -> Result<u8> {
    let (options, home) = (run.options, session::home()?);
    let emulator = Emulator::find(options.dosbox.as_deref())?;
    if !options.headless && !crate::host::has_display() {
        return Err(Error::NoDisplay);
    }
    let drive = folders::drive_from_home(store.saves.version.key());
    let session = Session::create(&home, &drive, &plan, options.headless)?;
    if let Some(path) = &options.stdin {
        join(session.receive_input(path), stop)?;
    }
    store.unpack(Some(&plan), stop)?;
    plan.notice.iter().for_each(|notice| (run.tell)(notice));
    (plan.warnings.iter()).for_each(|warning| (run.tell)(&format!("warning: {warning}")));

    for (name, text) in plan.unseen(&drive.to_string_lossy()) {
        std::fs::write(session.path().join(name), text).at(session.path())?;
    }
    let mut changer = None;
    if !plan.floppies.is_empty() {
        let disks = plan.floppies.iter().map(|it| home.join(&drive).join(it));
        let link = session.path().join(FLOPPY_LINK);
        match Changer::new(link, disks.collect(), options.stdin.is_none(), run.tell) {
            Ok(ready) => changer = Some(ready),
            Err(error) => {
                (run.tell)(&format!(
                    "warning: the first floppy cannot be changed: {error}"
                ));
                plan.floppies.clear();
            }
        }
    }

    let is_batch = plan.is_batch;
    let [log, output, error_output] = session.spools();
    let mut watch = Watch {
        options,
        session: &session,
        stop,
        on_start: &|| store.note_played(),
        changer,
        relay: Relay::start(output?, is_batch, pipes::Output::default()),
        errors: Tail::new(error_output?),
        log: Tail::new(log?),
    };
    let commands = plan.commands(|folder| match folder {
        Drive::Game => drive.display().to_string(),
        Drive::Unseen => session.name().display().to_string(),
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
    let rescued = session.rescue();
    if let Ok(Some(folder)) = &rescued {
        (run.tell)(&format!(
            "The game wrote to {}:, which lasts for one run. Those files are now in C:\\{folder}.",
            plan.scratch_letter()
        ));
    }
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
        (run.tell)(&format!("{start} ended with errorlevel {level}.{advice}"));
    }
    // DOS has no errorlevel for a command that it does not know. An installer may only copy files.
    let is_idle = is_batch && matches!(session.status(), Status::NothingRun);
    if is_idle && errorlevel.is_ok() && !plan.start.is_installer() {
        (run.tell)("warning: the batch file started no program; in a window, --pause shows why");
    }
    if options.stdin.is_none() && pipes::input_is_waiting() && !stop() {
        (run.tell)(
            "hint: the program did not get what is on standard input; add --stdin - to pass it on",
        );
    }
    room.and(rescued).and(delivered).and(errorlevel)
}

/// The folder that holds a game's saves, which is made if need be. This does not count as playing.
pub fn saves(run: &Invocation) -> Result<PathBuf> {
    let is_copying = run.options.saves_from.is_some();
    let saves = folders::find(run.game)?;
    if !is_copying && saves.holder().key() != saves.version.key() {
        return folders::drive(saves.holder().key());
    }
    match Store::claim(run, false) {
        Err(Error::Running) if !is_copying => {}
        store => {
            let mut store = store?;
            store.inherit(false)?;
            store.unpack(None, &|| false)?;
        }
    }
    folders::drive(saves.version.key())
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
