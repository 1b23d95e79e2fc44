//! Finding DOSBox, starting it and making sure that it ends.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::Session;
use crate::failure::{About, Failure, Outcome};

/// Names to look for on PATH, then the places where installers put it.
const PROGRAMS: &[&str] = &[
    "dosbox",
    "dosbox-staging",
    "dosbox-x",
    "/Applications/DOSBox.app/Contents/MacOS/DOSBox",
    "/Applications/DOSBox Staging.app/Contents/MacOS/dosbox",
    "/Applications/dosbox-x.app/Contents/MacOS/dosbox-x",
    r"C:\Program Files (x86)\DOSBox-0.74-3\DOSBox.exe",
    r"C:\Program Files\DOSBox Staging\dosbox.exe",
    r"C:\DOSBox-X\dosbox-x.exe",
];
const FLATPAKS: [&str; 3] = [
    "com.dosbox.DOSBox",
    "io.github.dosbox-staging",
    "com.dosbox_x.DOSBox-X",
];
const HOW_TO_INSTALL: &str = if cfg!(windows) {
    "Install it with `winget install DOSBox.DOSBox`, or name it with --dosbox PATH."
} else if cfg!(target_os = "macos") {
    "Install it with `brew install dosbox-staging`, or name it with --dosbox PATH."
} else {
    "Install it with `sudo apt install dosbox` (Debian, Ubuntu), `sudo dnf install dosbox-staging` (Fedora) \
     or `sudo pacman -S dosbox` (Arch), or name it with --dosbox PATH."
};
const POLL: Duration = Duration::from_millis(10);

pub struct Emulator {
    program: PathBuf,
    flatpak: Option<&'static str>,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
    /// We were told to stop by this signal.
    Signalled(u8),
}

impl Emulator {
    pub fn find(chosen: Option<&Path>) -> Outcome<Self> {
        let native = |program| Self {
            program,
            flatpak: None,
        };
        match chosen {
            Some(path) => locate(path).map(native).ok_or_else(|| {
                Failure::new("no DOSBox to start: there is no such program")
                    .about(path)
                    .remedy(HOW_TO_INSTALL)
            }),
            None => PROGRAMS
                .iter()
                .find_map(|name| locate(name.as_ref()))
                .map(native)
                .or_else(Self::find_flatpak)
                .ok_or_else(|| Failure::new("DOSBox is not installed").remedy(HOW_TO_INSTALL)),
        }
    }

    fn find_flatpak() -> Option<Self> {
        let program = locate("flatpak".as_ref())?;
        let installed = |id: &&str| {
            Command::new(&program)
                .args(["info", id])
                .output()
                .is_ok_and(|info| info.status.success())
        };
        let id = FLATPAKS.into_iter().find(installed)?;
        Some(Self {
            program,
            flatpak: Some(id),
        })
    }

    pub fn run(
        &self,
        session: &Session,
        headless: bool,
        timeout: Option<Duration>,
    ) -> Outcome<Ending> {
        if !headless {
            return self.start(session, None, timeout);
        }
        // Some versions of DOSBox Staging need OpenGL, which only the second driver can offer.
        match self.start(session, Some("dummy"), timeout)? {
            Ending::Exited(_) if !session.started() => {
                self.start(session, Some("offscreen"), timeout)
            }
            ending => Ok(ending),
        }
    }

    fn start(
        &self,
        session: &Session,
        video_driver: Option<&str>,
        timeout: Option<Duration>,
    ) -> Outcome<Ending> {
        let mut command = Command::new(&self.program);
        if let Some(id) = self.flatpak {
            let option = |name: &str| {
                [name.as_ref(), session.home().as_os_str()]
                    .into_iter()
                    .collect::<OsString>()
            };
            command
                .args(["run", "--die-with-parent"])
                .args([option("--filesystem="), option("--cwd=")])
                .arg(id);
        }
        if let Some(driver) = video_driver {
            command
                .env("SDL_VIDEODRIVER", driver)
                .env("SDL_AUDIODRIVER", "dummy");
        }
        let log = session.create_log()?;
        command
            .arg("-conf")
            .arg(session.config())
            .current_dir(session.home());
        command
            .stdin(Stdio::null())
            .stdout(log.try_clone().about(session.home())?)
            .stderr(log);
        supervise(&mut command, timeout).about(&self.program)
    }
}

/// The path must be absolute, because DOSBox starts in another folder.
fn locate(program: &Path) -> Option<PathBuf> {
    std::path::absolute(which::which(program).ok()?).ok()
}

/// A hung DOSBox ignores everything short of a kill, so it gets one on every way out.
struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn supervise(command: &mut Command, timeout: Option<Duration>) -> io::Result<Ending> {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    let (mut child, started) = (KillOnDrop(command.spawn()?), Instant::now());
    loop {
        let status = child.0.try_wait()?;
        match (caught.load(Ordering::Relaxed), status, timeout) {
            (signal @ 1.., ..) => return Ok(Ending::Signalled(signal as u8)),
            (_, Some(status), _) => return Ok(Ending::Exited(status)),
            (.., Some(timeout)) if started.elapsed() >= timeout => {
                return Ok(Ending::TimedOut(timeout));
            }
            _ => std::thread::sleep(POLL),
        }
    }
}
