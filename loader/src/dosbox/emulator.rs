//! Finding DOSBox and starting it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::error::{At, Error, Result};
use super::process::Process;
use super::session::Session;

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
/// Where Staging's installer for Windows puts it by default, under `%LOCALAPPDATA%`.
const STAGING_FOR_ONE_USER: &str = r"Programs\DOSBox Staging\dosbox.exe";
const FLATPAKS: [&str; 3] = [
    "com.dosbox.DOSBox",
    "io.github.dosbox-staging",
    "com.dosbox_x.DOSBox-X",
];

pub struct Emulator {
    program: PathBuf,
    flatpak: Option<&'static str>,
}

impl Emulator {
    pub fn find(chosen: Option<&Path>) -> Result<Self> {
        let native = |program| Self {
            program,
            flatpak: None,
        };
        if let Some(path) = chosen {
            return (locate(path).map(native)).ok_or_else(|| Error::NoSuchDosbox(path.into()));
        }
        let local = std::env::var_os("LOCALAPPDATA").map(PathBuf::from);
        (PROGRAMS.iter().map(PathBuf::from))
            .chain(local.map(|folder| folder.join(STAGING_FOR_ONE_USER)))
            .find_map(|program| locate(&program))
            .map(native)
            .or_else(Self::find_flatpak)
            .ok_or(Error::NoDosbox)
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

    pub fn start(
        &self,
        session: &Session,
        commands: &[String],
        video_driver: Option<&str>,
    ) -> Result<Process> {
        let mut command = Command::new(&self.program);
        if let Some(id) = self.flatpak {
            let option = |name| format!("{name}={}", session.home().display());
            command
                .args(["run", "--die-with-parent"])
                .args([option("--filesystem"), option("--cwd")])
                .arg(id);
        }
        if let Some(driver) = video_driver {
            command
                .env("SDL_VIDEODRIVER", driver)
                .env("SDL_AUDIODRIVER", "dummy");
        }
        // DOSBox reads the user's file, then ours. It can only skip both `[autoexec]` sections or
        // neither, so our commands come as arguments.
        command
            .arg("-conf")
            .arg(session.config())
            .args(["-userconf", "-noautoexec"])
            .args(commands.iter().flat_map(|line| ["-c", line]))
            // DOSBox Staging 0.80 to 0.82 ignores `exit` in its first 1.5 seconds without this.
            .arg("-exit");
        // Without this, DOSBox 0.74 opens a second window for its log.
        if cfg!(windows) {
            command.arg("-noconsole");
        }
        command
            .current_dir(session.home())
            .stdin(Stdio::null())
            .stdout(session.append_to_log()?)
            .stderr(session.append_to_log()?);
        Process::spawn(&mut command).at(&self.program)
    }
}

/// The path must be absolute, because DOSBox starts in another folder.
fn locate(program: &Path) -> Option<PathBuf> {
    std::path::absolute(which::which(program).ok()?).ok()
}
