//! Watching DOSBox until it ends, and making sense of how it did.

use std::process::ExitStatus;
use std::thread;
use std::time::{Duration, Instant};

use super::changer::Changer;
use super::error::{At, Error, Result};
use super::invocation::Options;
use super::process::Process;
use super::session::{Session, Status};
use super::spool::{POLL, Relay, Tail};

/// A program that fails within this time has failed before anyone could read why.
const AT_ONCE: Duration = Duration::from_secs(5);
/// How DOSBox 0.74, DOSBox-X and DOSBox Staging say that they give up.
const CRASHES: [&str; 3] = ["Exit to error", "E_Exit", "ABORT: "];

pub enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
    Stopped,
}

/// Everything that needs an eye kept on it while DOSBox runs.
pub struct Watch<'a> {
    pub options: &'a Options,
    pub session: &'a Session,
    pub stop: &'a dyn Fn() -> bool,
    /// Is called when DOS has reached our batch file.
    pub on_start: &'a dyn Fn() -> Result<()>,
    pub changer: Option<Changer<'a>>,
    pub relay: Relay,
    pub errors: Tail,
    pub log: Tail,
}

impl Watch<'_> {
    pub fn until_it_ends(&mut self, mut dosbox: Process) -> Result<Ending> {
        let (launched, mut started) = (Instant::now(), None);
        loop {
            let status = dosbox.status().at(self.session.path())?;
            if started.is_none() && self.session.started() {
                started = Some(Instant::now());
                (self.on_start)()?;
            }
            match (status, self.options.time_limit()) {
                _ if (self.stop)() || self.relay.has_failed() => return Ok(Ending::Stopped),
                (Some(status), _) => return Ok(Ending::Exited(status)),
                (_, Some(limit)) if launched.elapsed() >= limit => {
                    return Ok(Ending::TimedOut(limit));
                }
                _ => thread::sleep(POLL),
            }
            if started.is_some_and(|started| started.elapsed() > AT_ONCE) {
                self.session.grow_old();
            }
            self.changer.iter().for_each(Changer::follow);
            self.errors.follow();
            self.log.follow();
        }
    }

    pub fn errorlevel(&mut self, ending: Ending, is_batch: bool) -> Result<u8> {
        let (session, log) = (self.session, self.log.text());
        // DOSBox 0.74 exits with 0 even when it gives up, and Staging prints more after its reason.
        let is_crash = |line: &&str| CRASHES.iter().any(|words| line.contains(words));
        let crash = log.lines().rfind(is_crash);
        let left = matches!(ending, Ending::Exited(status) if status.success() && crash.is_none());
        // Between two of its programs, a batch file has a status but is not over.
        let over = session.ended() || left;
        match (session.status(), ending) {
            (Status::Ended(errorlevel), _) if over || !is_batch => Ok(errorlevel),
            (Status::NotLoaded(code), _) if over || !is_batch => Err(Error::NotLoaded(code)),
            (Status::NothingRun, _) if is_batch && over && session.started() => Ok(0),
            (Status::NothingRun, _) if session.ended() => Err(Error::NotLoaded(2)),
            (_, Ending::Stopped) => Err(Error::Stopped(0)),
            (_, Ending::TimedOut(after)) => Err(Error::TimedOut(after)),
            // The player closed the window.
            _ if left && !self.options.headless && session.started() => Ok(0),
            (_, Ending::Exited(status)) => {
                let line = crash.or(log.trim_end().lines().last());
                let last_words = line.map(|line| format!(": {line}")).unwrap_or_default();
                Err(Error::EndedEarly { status, last_words })
            }
        }
    }
}
