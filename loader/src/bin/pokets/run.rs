//! `pokets run`.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pokets_loader::cartridge::{Cartridge, Cycles, is_zip};
use pokets_loader::dosbox::{self, Error, Job};
use pokets_loader::{Crc32, Picture};

use crate::failure::{About, Failure, Outcome};
use crate::interrupt::Deferred;
use crate::{cartridge, input, paths, payload, pipes, progress, terminal};

const BUILT_IN_GAME: &[u8] = include_bytes!("../../../assets/pokets.gif");
const HEADLESS_TIMEOUT: Duration = Duration::from_secs(60);
/// The statuses that `timeout` and shells use for these.
const TIMED_OUT: u8 = 124;
const SIGNALLED: u8 = 128;

/// Verify a DOS game or program and start it in DOSBox
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets run
  pokets run photo.gif --fullscreen
  pokets run GAME.ZIP --start SETUP.EXE
  pokets run --headless -- /DEMO /FAST
  pokets run SORT.EXE --headless --stdin names.txt > sorted.txt

The exit status is the program's errorlevel, 124 if it ran out of time, or 2 if it could not start.")]
pub struct Args {
    /// A picture, a game's folder or ZIP, or an .EXE or .COM file [default: the built-in game]
    #[arg(value_name = "PICTURE|FOLDER|ZIP|EXE")]
    program: Option<PathBuf>,
    /// The EXE, COM or BAT file to start, in a game of several files
    #[arg(long, value_name = "PATH")]
    start: Option<String>,
    /// The checksum that the program must have; also finds it in a picture with no marker
    #[arg(long, value_name = "HEX")]
    crc32: Option<Crc32>,
    /// Run at full speed with no window, and print the program's standard output
    #[arg(long)]
    headless: bool,
    /// Fill the screen
    #[arg(long, conflicts_with = "headless")]
    fullscreen: bool,
    /// The emulated processor's speed: a number such as 3000, max or auto
    #[arg(long, value_name = "N")]
    cycles: Option<Cycles>,
    /// Give the program this file, of up to 256 MiB, as its standard input; - for our own
    #[arg(long, value_name = "FILE")]
    stdin: Option<PathBuf>,
    /// Stop the program after this long; 0 for never [default: 60 if headless, else 0]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Keep the window open after the program ends, until a key is pressed
    #[arg(long, conflicts_with = "headless")]
    pause: bool,
    /// Print where the game's saves are kept, and do not start it
    #[arg(long)]
    saves: bool,
    /// The emulator to start [default: DOSBox, DOSBox Staging or DOSBox-X, whichever is installed]
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::ExecutablePath)]
    dosbox: Option<PathBuf>,
    /// The program's own arguments
    #[arg(last = true, value_name = "DOS ARGUMENTS")]
    arguments: Vec<String>,
}

/// Returns the program's errorlevel.
pub fn run(args: &Args) -> Outcome<u8> {
    input::one_dash([args.program.as_deref(), args.stdin.as_deref()])?;
    let path = args
        .program
        .as_deref()
        .unwrap_or(Path::new("the built-in game"));
    let (game, in_picture) = progress::show("Verifying", |_| load(args, path))?;
    if !in_picture {
        cartridge::warn(&game.warnings());
    }

    let interrupt = Deferred::new();
    let stop = || interrupt.signal().is_some();
    let outcome = if args.saves {
        print_saves(&game, path, &stop)
    } else {
        play(args, &game, path, in_picture, &stop)
    };
    match interrupt.signal() {
        Some(signal) => {
            interrupt.dismiss();
            Ok(SIGNALLED + signal)
        }
        None => outcome,
    }
}

/// The game, and whether it came out of a picture.
fn load(args: &Args, path: &Path) -> Outcome<(Cartridge, bool)> {
    let plain = |game| Ok((cartridge::checked(game, path)?, false));
    let picture = match &args.program {
        None => Picture::decode(BUILT_IN_GAME).about(path)?,
        Some(_) if cartridge::is_folder(path) => {
            if args.crc32.is_some() {
                let failure = Failure::new("a folder has no checksum").about(path);
                return Err(failure.remedy("Leave out --crc32."));
            }
            return plain(Cartridge::from_folder(path, None));
        }
        // Read from the disk, a ZIP need not fit in a picture.
        Some(_) if args.crc32.is_none() && is_zip_file(path) => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            return plain(Cartridge::from_zip_file(
                &name,
                File::open(path).about(path)?,
            ));
        }
        Some(_) => match input::sniff(path)? {
            (Some(format), reader) => input::read_picture(path, format, reader)?,
            (None, reader) => {
                let file = payload::verified(input::payload(path, reader)?, path, args.crc32)?;
                return plain(Cartridge::from_payload(&file));
            }
        },
    };
    let payload = payload::find(&picture, path, args.crc32)?;
    let game = cartridge::checked(Cartridge::from_payload(&payload), path)?;
    Ok((game, true))
}

fn is_zip_file(path: &Path) -> bool {
    let mut start = [0; 8];
    let mut read = || File::open(path)?.read_exact(&mut start);
    !paths::is_dash(path) && path.is_file() && read().is_ok() && is_zip(&start)
}

fn print_saves(game: &Cartridge, path: &Path, stop: &dyn Fn() -> bool) -> Outcome<u8> {
    for folder in dosbox::saves(game, stop).map_err(|error| failure(error, path))? {
        terminal::say(folder.display())?;
    }
    Ok(0)
}

fn play(
    args: &Args,
    game: &Cartridge,
    path: &Path,
    in_picture: bool,
    stop: &dyn Fn() -> bool,
) -> Outcome<u8> {
    let timeout = args.timeout.or(args.headless.then_some(HEADLESS_TIMEOUT));
    let job = Job {
        cartridge: game,
        start: args.start.as_deref(),
        arguments: &args.arguments,
        stdin: args.stdin.as_deref(),
        headless: args.headless,
        pause: args.pause,
        fullscreen: args.fullscreen,
        cycles: args.cycles,
        timeout: timeout.filter(|timeout| !timeout.is_zero()),
        dosbox: args.dosbox.as_deref(),
    };
    let finished = dosbox::run(&job, pipes::Output::default(), stop);
    let finished = finished.map_err(|error| failure(error, path))?;
    let errorlevel = match finished.errorlevel {
        // A reader that has stopped listening is no error.
        Err(Error::Stopped) => return Ok(0),
        errorlevel => errorlevel,
    };

    if !matches!(errorlevel, Ok(0)) {
        finished.errors.lines().for_each(terminal::note);
    }
    // DOS has no errorlevel for a command that it does not know.
    if finished.started_nothing {
        terminal::warn("the batch file started no program; in a window, --pause shows why");
    }
    if args.stdin.is_none() && pipes::input_is_waiting() {
        terminal::note(
            "pokets: hint: the program did not get what is on standard input; add --stdin - to pass it on",
        );
    }
    let failed = matches!(errorlevel, Ok(1..) | Err(Error::TimedOut(_)));
    if failed && game.is_single() && !in_picture {
        suggest_folder(path);
    }
    errorlevel.map_err(|error| failure(error, path))
}

/// A program that runs alone cannot see the files beside it.
fn suggest_folder(program: &Path) {
    let folder = program.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    let neighbours = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names = neighbours.map(|entry| entry.file_name());
    let name = program.file_name().unwrap_or_default();
    let is_other = |other: OsString| other != name && !other.as_encoded_bytes().starts_with(b".");
    if !paths::is_dash(program) && program.is_file() && names.any(is_other) {
        let word = |text: &OsStr| shell_escape::escape(text.to_string_lossy()).into_owned();
        terminal::note(format_args!(
            "pokets: hint: the program ran alone. If it needs the files beside it, run the folder: pokets run {} --start {}",
            word(folder.as_os_str()),
            word(name)
        ));
    }
}

fn failure(error: Error, path: &Path) -> Failure {
    let failure = Failure {
        remedy: error.remedy().map(str::to_owned),
        ..Failure::new(&error)
    };
    match error {
        Error::Cartridge(error) => cartridge::failure(error, path),
        Error::TimedOut(_) => failure.about(path).status(TIMED_OUT),
        Error::NotLoaded(_) | Error::EndedEarly { .. } => failure.about(path),
        _ => failure,
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 30 or 0.5")
}
