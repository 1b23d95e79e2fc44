//! `pokets run`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use pokets_loader::{Crc32, MzHeader, Payload, Picture};

use crate::dosbox::{Emulator, Ending, Job, Session};
use crate::failure::{About, Failure, Outcome};
use crate::{input, paths, payload, progress, terminal};

const BUILT_IN_GAME: &[u8] = include_bytes!("../../../assets/pokets.gif");
const HEADLESS_TIMEOUT: Duration = Duration::from_secs(60);
/// A .COM program shares one segment with its 256-byte prefix.
const LONGEST_COM: usize = 0xFF00;
/// The statuses that `timeout` and shells use for these.
const TIMED_OUT: u8 = 124;
const SIGNALLED: u8 = 128;

/// Verify a DOS program and start it in DOSBox
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets run
  pokets run photo.gif
  pokets run --headless -- /DEMO /FAST
  pokets run SORT.EXE --headless --stdin names.txt > sorted.txt

The exit status is the program's errorlevel, or 124 if it ran out of time.")]
pub struct Args {
    /// A picture with a program in it, or an .EXE or .COM file [default: the built-in game]
    #[arg(value_name = "PICTURE|EXE")]
    program: Option<PathBuf>,
    /// The checksum that the program must have; also finds it in a picture with no marker
    #[arg(long, value_name = "HEX")]
    crc32: Option<Crc32>,
    /// Run at full speed with no window, and print the program's standard output
    #[arg(long)]
    headless: bool,
    /// Give the program this file as its standard input; - for our own
    #[arg(long, value_name = "FILE")]
    stdin: Option<PathBuf>,
    /// Stop the program after this long; 0 for never [default: 60 if headless, else 0]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Keep the window open after the program ends, until a key is pressed
    #[arg(long, conflicts_with = "headless")]
    pause: bool,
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
    let program = progress::show("Verifying", |_| load(args, path))?;
    let job = Job {
        program: program.bytes(),
        extension: extension(&program).map_err(|failure| failure.about(path))?,
        arguments: &args.arguments,
        stdin: args.stdin.as_deref(),
        headless: args.headless,
        pause: args.pause,
    };
    let emulator = Emulator::find(args.dosbox.as_deref())?;
    let session = Session::prepare(&job)?;
    if !args.headless && !pokets_loader::has_display() {
        return Err(Failure::new("there is no display to open a window on")
            .remedy("Run this in a desktop session, or add --headless."));
    }

    let timeout = args
        .timeout
        .or(args.headless.then_some(HEADLESS_TIMEOUT))
        .filter(|timeout| !timeout.is_zero());
    let ending = emulator.run(&session, args.headless, timeout)?;
    if let Some(output) = session.output() {
        terminal::copy(output)?;
    }
    match (session.errorlevel(), ending) {
        (Some(errorlevel), _) => Ok(errorlevel),
        (None, Ending::Signalled(signal)) => Ok(SIGNALLED + signal),
        (None, Ending::TimedOut(after)) => Err(Failure::new(format_args!(
            "timed out: still running after {} s, so it was stopped",
            after.as_secs_f64()
        ))
        .about(path)
        .status(TIMED_OUT)
        .remedy("Allow it longer with --timeout. A program that waits for keys needs a window.")),
        // The player closed the window.
        (None, Ending::Exited(status))
            if !args.headless && status.success() && session.started() =>
        {
            Ok(0)
        }
        (None, Ending::Exited(status)) => Err(Failure::new(format_args!(
            "DOSBox ended before the program did ({status}){}",
            session.last_words()
        ))
        .about(path)
        .remedy("Check that DOSBox works on its own, or name another with --dosbox.")),
    }
}

fn load(args: &Args, path: &Path) -> Outcome<Payload> {
    let picture = match &args.program {
        None => Picture::decode(BUILT_IN_GAME).about(path)?,
        Some(_) => match input::sniff(path)? {
            (Some(format), reader) => input::read_picture(path, format, reader)?,
            (None, reader) => {
                return payload::verified(input::payload(path, reader)?, path, args.crc32);
            }
        },
    };
    payload::find(&picture, path, args.crc32)
}

/// DOS would run any bytes at all as a .COM program, so that takes a name which says so.
fn extension(program: &Payload) -> Outcome<&'static str> {
    let bytes = program.bytes();
    if let Some(header) = MzHeader::parse(bytes) {
        // Linkers differ on how they count the last page, and DOS forgives them.
        if header.length > bytes.len().next_multiple_of(512) {
            let cause = format!(
                "the program is cut short: it has {} of its {} bytes",
                bytes.len(),
                header.length
            );
            return Err(Failure::new(cause).remedy("Get a fresh copy."));
        }
        Ok("EXE")
    } else if bytes.starts_with(b"MZ") && bytes.len() >= 28 {
        Ok("EXE")
    } else if program
        .name()
        .is_some_and(|name| paths::has_extension(name.as_ref(), "com"))
        && (1..=LONGEST_COM).contains(&bytes.len())
    {
        Ok("COM")
    } else {
        Err(Failure::new("not a DOS program: it has no MZ header and is not a .COM file")
            .remedy("Use `pokets extract` for other payloads. A .COM program runs under a name that ends in .COM."))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 30 or 0.5")
}
