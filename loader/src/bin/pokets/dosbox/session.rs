//! The folders and files of one run.
//!
//! C: is the user's lasting drive. D: is this run's alone, and goes when it ends. DOSBox starts in
//! the folder above both and mounts them by relative paths of our own making, so no text of the
//! user's, and no name from a picture, appears in its configuration.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tempfile::TempDir;

use crate::failure::{About, Failure, Outcome};
use crate::input;

const DRIVE_C: &str = "drive-c";
const DRIVE_D: &str = "drive-d";
const CONFIG: &str = "dosbox.conf";
const LOG: &str = "dosbox.log";
/// DOS keeps 127 bytes for a program's arguments: a space, these, and a carriage return.
const LONGEST_ARGUMENTS: usize = 125;

/// What to run, and how.
pub struct Job<'a> {
    pub program: &'a [u8],
    pub extension: &'static str,
    pub arguments: &'a [String],
    pub stdin: Option<&'a Path>,
    pub headless: bool,
    pub pause: bool,
}

pub struct Session {
    home: PathBuf,
    folder: TempDir,
}

impl Session {
    pub fn prepare(job: &Job) -> Outcome<Self> {
        let batch = batch(job)?;
        let home = etcetera::choose_base_strategy()
            .map_err(|error| Failure::new(error).remedy("Set HOME to a folder of your own."))?
            .data_dir()
            .join("pokets");
        create_private(&home.join(DRIVE_C).join("DOS")).about(&home)?;
        let session = Self {
            folder: TempDir::with_prefix_in("run-", &home).about(&home)?,
            home,
        };

        let write = || {
            create_private(&session.on_d(""))?;
            fs::write(
                session.home.join(session.config()),
                config(job, &session.name().to_string_lossy()),
            )?;
            fs::write(session.on_d("RUN.BAT"), batch)?;
            fs::write(
                session.on_d("PROGRAM").with_extension(job.extension),
                job.program,
            )?;
            File::create(session.on_d("STDIN"))
        };
        let mut stdin = write().about(session.folder.path())?;
        if let Some(path) = job.stdin {
            io::copy(&mut input::open(path)?, &mut stdin).about(path)?;
        }
        Ok(session)
    }

    /// The folder that DOSBox must start in.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The configuration file, from [`home`](Self::home).
    pub fn config(&self) -> PathBuf {
        self.name().join(CONFIG)
    }

    pub fn create_log(&self) -> Outcome<File> {
        File::create(self.folder.path().join(LOG)).about(self.folder.path())
    }

    /// The last line that DOSBox itself printed, as the end of a sentence.
    pub fn last_words(&self) -> String {
        let log = fs::read(self.folder.path().join(LOG)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        log.trim_end()
            .lines()
            .last()
            .map(|line| format!(": {line}"))
            .unwrap_or_default()
    }

    pub fn started(&self) -> bool {
        self.on_d("STARTED").exists()
    }

    /// What a headless program wrote to standard output.
    pub fn output(&self) -> Option<File> {
        File::open(self.on_d("STDOUT")).ok()
    }

    /// The errorlevel, if the program ran to its end.
    pub fn errorlevel(&self) -> Option<u8> {
        fs::read_to_string(self.on_d("STATUS"))
            .ok()?
            .trim()
            .parse()
            .ok()
    }

    fn name(&self) -> &Path {
        Path::new(self.folder.path().file_name().unwrap_or_default())
    }

    fn on_d(&self, name: &str) -> PathBuf {
        self.folder.path().join(DRIVE_D).join(name)
    }
}

fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Each kind of DOSBox ignores the settings that are meant for the others.
fn config(job: &Job, folder: &str) -> String {
    let pace = if job.headless {
        "[sdl]\noutput=texture\ntexture_renderer=software\n\
         [mouse]\nmouse_capture=nomouse\n\
         [cpu]\ncycles=max\n\
         [mixer]\nnosound=true\n\
         [midi]\nmpu401=none\nmididevice=none\n"
    } else {
        ""
    };
    // The commands run from Z:, where no DOS program can have planted a MOUNT or CONFIG of its own.
    format!(
        "{pace}\
         [dosbox]\n\
         working directory option=noprompt\n\
         quit warning=false\n\
         fastbioslogo=true\n\
         startbanner=false\n\
         startup_verbosity=quiet\n\
         autoexec_section=overwrite\n\
         automount=false\n\
         [dos]\n\
         automount=false\n\
         [autoexec]\n\
         @echo off\n\
         mount c {DRIVE_C}\n\
         mount d {folder}/{DRIVE_D}\n\
         config -securemode\n\
         c:\n\
         cls\n\
         call D:\\RUN.BAT\n\
         exit\n"
    )
}

fn batch(job: &Job) -> Outcome<String> {
    let mut command = format!(
        "D:\\PROGRAM.{} {}",
        job.extension,
        arguments(job.arguments)?
    );
    if job.headless || job.stdin.is_some() {
        command += " <D:\\STDIN";
    }
    if job.headless {
        command += " >D:\\STDOUT";
    }
    let mut lines = vec![
        "@echo off".to_owned(),
        "echo.>D:\\STARTED".to_owned(),
        command,
    ];
    // The errorlevel never reaches the host, and a batch file can only ask "is it at least n?".
    lines.extend((0..=255).map(|level| format!("if errorlevel {level} set LEVEL={level}")));
    lines.push("echo %LEVEL% >D:\\STATUS".to_owned());
    lines.extend(job.pause.then(|| "pause".to_owned()));
    Ok(lines.join("\r\n") + "\r\n")
}

/// The arguments as a batch file must spell them. DOS has no way to quote a redirection.
fn arguments(arguments: &[String]) -> Outcome<String> {
    let tail = arguments.join(" ");
    if let Some(bad) = tail
        .chars()
        .find(|c| !matches!(c, ' '..='~') || "<>|".contains(*c))
    {
        return Err(Failure::new(format_args!("a DOS argument cannot contain {bad:?}"))
            .remedy("Use printable ASCII without <, > or |. For redirection there are --stdin and --headless."));
    }
    // An open quote would swallow the redirections that follow.
    if tail.matches('"').count() % 2 == 1 {
        return Err(Failure::new("the DOS arguments have an unclosed quote").remedy("Close it."));
    }
    if tail.len() > LONGEST_ARGUMENTS {
        return Err(Failure::new(format_args!(
            "the DOS arguments have {} characters",
            tail.len()
        ))
        .remedy(format_args!("DOS takes at most {LONGEST_ARGUMENTS}.")));
    }
    Ok(tail.replace('%', "%%"))
}
