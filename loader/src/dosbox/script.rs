//! What DOSBox is told: its settings, its mounts and the batch file of a run.
//!
//! The only text here that is not our own is the start's DOS name and the user's arguments, and
//! DOS sees those only after the mounts are locked.

use std::path::Path;

use super::session::SHARED_C;
use super::{Error, Job, Result};
use crate::cartridge::{Cartridge, Cycles, Start};

/// DOS keeps 127 bytes for a program's arguments: a space, these, and a carriage return.
const LONGEST_ARGUMENTS: usize = 125;

// Each kind of DOSBox ignores the settings that are meant for the others.
const ALWAYS: &str = "\
[dosbox]
working directory option=noprompt
quit warning=false
fastbioslogo=true
startbanner=false
startup_verbosity=quiet
automount=false
[dos]
automount=false
automountall=false
";
const HEADLESS: &str = "\
[sdl]
fullscreen=false
waitonerror=false
output=texture
texture_renderer=software
[mouse]
mouse_capture=nomouse
[mixer]
nosound=true
[midi]
mpu401=none
mididevice=none
";

/// The files that steer one run.
pub struct Script {
    pub config: String,
    pub batch: String,
}

impl Script {
    pub fn new(job: &Job, start: &Start) -> Result<Self> {
        Ok(Self {
            config: config(job)?,
            batch: batch(job, start)?,
        })
    }
}

/// Whatever this leaves out is up to the user's own file.
fn config(job: &Job) -> Result<String> {
    let mut settings = job.cartridge.settings()?;
    let headless = job.headless.then_some(Cycles::MAX);
    if let Some(cycles) = job.cycles.or(settings.cycles()).or(headless) {
        settings.set_cycles(cycles);
    }
    let window = match (job.headless, job.fullscreen) {
        (true, _) => HEADLESS,
        (false, true) => "[sdl]\nfullscreen=true\n",
        (false, false) => "",
    };
    Ok([ALWAYS, window, &settings.dosbox_config()].concat())
}

/// The first commands. Both paths are of our own making, from the folder that DOSBox starts in.
pub fn autoexec(cartridge: &Cartridge, files: &Path, run: &Path) -> Vec<String> {
    let mut drives = vec![(cartridge.drive(), files), ('D', run)];
    drives.extend(cartridge.is_single().then(|| ('C', SHARED_C.as_ref())));
    let mut commands = vec!["@echo off".to_owned()];
    // These run from Z:, where no game can have planted a MOUNT or CONFIG of its own.
    commands.extend(
        drives
            .iter()
            .map(|(letter, path)| format!("mount {letter} {}", path.display())),
    );
    commands.extend(["config -securemode", "cls", r"call D:\RUN.BAT", "exit"].map(String::from));
    commands
}

fn batch(job: &Job, start: &Start) -> Result<String> {
    let mut lines = vec!["@echo off".to_owned(), r"echo.>D:\STARTED".to_owned()];
    lines.extend([r"D:\AGENT.COM".to_owned(), start.enter()]);
    lines.push(format!("{} {}", start.call(), arguments(job.arguments)?));
    // A game's own batch file may have turned the echo on.
    lines.extend(["@echo off", r"echo.>D:\ENDED"].map(String::from));
    if !job.headless {
        let quietly = if job.pause { "hold" } else { "end" };
        lines.extend([
            r"if exist D:\NOLOAD if exist D:\YOUNG goto noload".to_owned(),
            r"if errorlevel 1 if exist D:\YOUNG goto failed".to_owned(),
            format!("goto {quietly}"),
        ]);
        lines.extend(
            [
                ":noload",
                "echo DOS could not load the program.",
                "goto hold",
                ":failed",
                "echo.",
                "echo The program ended with an error.",
                ":hold",
                "pause <CON",
                ":end",
            ]
            .map(String::from),
        );
    }
    Ok(lines.join("\r\n") + "\r\n")
}

/// The arguments as a batch file must spell them. DOS has no way to quote a redirection.
fn arguments(arguments: &[String]) -> Result<String> {
    let tail = arguments.join(" ");
    let unspeakable = |c: &char| !matches!(c, ' '..='~') || "<>|".contains(*c);
    let (cause, remedy) = if let Some(bad) = tail.chars().find(unspeakable) {
        (
            format!("a DOS argument cannot contain {bad:?}"),
            "Use printable ASCII without <, > or |. For redirection there are --stdin and --headless.",
        )
    } else if tail.matches('"').count() % 2 == 1 {
        (
            "the DOS arguments have an unclosed quote".into(),
            "Close it.",
        )
    } else if tail.len() > LONGEST_ARGUMENTS {
        (
            format!("the DOS arguments have {} characters", tail.len()),
            "DOS takes at most 125.",
        )
    } else {
        return Ok(tail.replace('%', "%%"));
    };
    Err(Error::Arguments { cause, remedy })
}
