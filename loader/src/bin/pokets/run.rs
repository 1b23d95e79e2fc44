//! `pokets run`.

use std::path::Path;
use std::time::Duration;

use pokets_loader::{MzHeader, Payload, Picture};

use crate::dosbox::{Emulator, Ending, Job, Session};
use crate::failure::{About, Failure, Outcome};
use crate::{cli, extract, input, progress, terminal};

const BUILT_IN_GAME: &[u8] = include_bytes!("../../../assets/pokets.gif");
const HEADLESS_TIMEOUT: Duration = Duration::from_secs(60);
/// A .COM program shares one segment with its 256-byte prefix.
const LONGEST_COM: usize = 0xFF00;
/// The statuses that `timeout` and shells use for these.
const TIMED_OUT: u8 = 124;
const SIGNALLED: u8 = 128;

/// Returns the program's errorlevel.
pub fn run(args: &cli::Run) -> Outcome<u8> {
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
    if !args.headless && !has_display() {
        return Err(Failure::new("there is no display to open a window on")
            .remedy("Run this in a desktop session, or add --headless."));
    }

    let timeout = args
        .timeout
        .or(args.headless.then_some(HEADLESS_TIMEOUT))
        .filter(|timeout| !timeout.is_zero());
    let ending = emulator.run(&session, args.headless, timeout)?;
    if let Some(output) = session.output() {
        terminal::pour(output)?;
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

fn load(args: &cli::Run, path: &Path) -> Outcome<Payload> {
    let picture = match &args.program {
        None => Picture::decode(BUILT_IN_GAME),
        Some(_) => match input::sniff(path)? {
            (true, reader) => Picture::read(reader),
            (false, reader) => {
                return extract::verified(input::payload(path, reader)?, path, args.crc32);
            }
        },
    };
    extract::checked_payload(&picture.about(path)?, path, args.crc32)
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
        .is_some_and(|name| input::has_extension(name.as_ref(), "com"))
        && (1..=LONGEST_COM).contains(&bytes.len())
    {
        Ok("COM")
    } else {
        Err(Failure::new("not a DOS program: it has no MZ header and is not a .COM file")
            .remedy("Use `pokets extract` for other payloads. A .COM program runs under a name that ends in .COM."))
    }
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"]
            .into_iter()
            .any(is_set)
}
