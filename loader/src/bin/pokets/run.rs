//! `pokets run`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use pokets_loader::Crc32;
use pokets_loader::cartridge::{Cartridge, Settings, Warning};
use pokets_loader::dosbox::{self, Error, Finished, Invocation, Options};

use crate::failure::{CHECK_FAILED, Failure, Outcome};
use crate::{ask, cartridge, input, neighbours, source, terminal};

/// Verify a DOS game or program and start it in DOSBox
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets run
  pokets run photo.gif --fullscreen
  pokets run game-*.jpg
  pokets run GAME.ZIP --start SETUP.EXE
  pokets run --headless -- /DEMO /FAST
  pokets run SORT.EXE --headless --stdin names.txt > sorted.txt

The exit status is the program's errorlevel, 124 if it ran out of time, or 2 if it could not start.")]
pub struct Args {
    /// A picture or a set of disks, a game's folder, ZIP or floppy image, or an .EXE, .COM or .BAT file [default: the built-in game]
    #[arg(value_name = "PICTURE|FOLDER|ZIP|EXE")]
    sources: Vec<PathBuf>,
    /// The EXE, COM or BAT file to start this time, in a game of several files
    #[arg(long, value_name = "PATH")]
    start: Option<String>,
    /// List the game's programs, and remember the one you pick as its start
    #[arg(long, conflicts_with_all = ["start", "saves"])]
    choose: bool,
    /// The folder of C: that the game must lie in, such as GAMES/KEEN; / for the root
    #[arg(long, value_name = "PATH")]
    folder: Option<String>,
    /// The checksum that the program must have; also chooses among several, or finds one with no marker
    #[arg(long, value_name = "HEX")]
    crc32: Option<Crc32>,
    /// Print where the game's saves are kept, and do not start it
    #[arg(long)]
    saves: bool,
    #[command(flatten)]
    options: Options,
}

/// Returns the program's errorlevel.
pub fn run(args: &Args) -> Outcome<u8> {
    let inputs = args
        .sources
        .iter()
        .chain(&args.options.saves_from)
        .chain(&args.options.stdin);
    input::one_dash(inputs.map(|path| Some(&**path)))?;
    if args.choose && !ask::is_possible() {
        let failure = Failure::new("--choose needs a terminal to ask at");
        return Err(failure.remedy("In a script, name the program with --start."));
    }
    let source = source::load(&args.sources, args.crc32)?;
    let (mut game, path, in_picture) = (source.game, &*source.path, source.in_picture);
    let mut start = args.start.clone();
    let is_alone = game.is_single() && !in_picture && args.sources.len() == 1;
    if is_alone && !args.saves && !args.choose && start.is_none() {
        let known = Vec::from_iter(args.options.stdin.clone());
        // A checksum is the program's own, and what is typed may be for the program.
        let may_ask = args.crc32.is_none() && args.options.stdin.is_none();
        if let Some((folder, name)) = neighbours::offer_folder(path, &known, may_ask) {
            game = cartridge::checked(Cartridge::from_folder(&folder), &folder)?;
            start = Some(name);
        }
    }
    let mut settings = Settings::default();
    cartridge::set(&mut settings, "folder", args.folder.as_deref())?;
    let game = game.with_settings(settings);
    let batch_file = path
        .file_name()
        .filter(|_| cartridge::is_batch_file(path) && !args.choose);
    let other = (args.options.saves_from.as_deref())
        .filter(|path| !dosbox::is_save_folder(path))
        .map(|path| source::load(&[path.into()], None).map_err(for_saves_from))
        .transpose()?;
    if !in_picture {
        let mut warnings = game.warnings();
        // The run itself tells of those, for the program that really starts.
        warnings.retain(|warning| !matches!(warning, Warning::NotMounted { .. }));
        cartridge::warn(&warnings);
    }
    let tell = |line: &str| terminal::note(format_args!("pokets: {line}"));
    let invocation = Invocation {
        start: (start.as_deref()).or(batch_file.and_then(OsStr::to_str)),
        ask: &ask::which_start,
        choose: args.choose,
        other_game: other.as_ref().map(|other| &other.game),
        ..Invocation::new(&game, &args.options, &tell)
    };
    if args.saves {
        let folder = dosbox::saves(&invocation).map_err(|error| failure(error, path))?;
        terminal::say(folder.display())?;
        return Ok(0);
    }

    let Finished { errorlevel, errors } = dosbox::run(&invocation);
    match errorlevel {
        Ok(status @ 0) | Err(Error::Stopped(status)) => return Ok(status),
        _ => errors.lines().for_each(terminal::note),
    }
    errorlevel.map_err(|error| failure(error, path))
}

/// The usual advice names options and further pictures, which cannot go with this one.
fn for_saves_from(failure: Failure) -> Failure {
    match failure.status {
        CHECK_FAILED => failure.remedy("Give --saves-from the other game itself, a sound picture of it, or a folder or a ZIP of its disks."),
        _ => failure,
    }
}

fn failure(error: Error, path: &Path) -> Failure {
    let failure = Failure {
        remedy: error.remedy().map(str::to_owned),
        ..Failure::new(&error).status(error.status())
    };
    match error {
        Error::Cartridge(error) => cartridge::failure(&error, path),
        Error::TimedOut(_) | Error::NotLoaded(_) | Error::EndedEarly { .. } => failure.about(path),
        _ => failure,
    }
}
