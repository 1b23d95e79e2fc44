//! `tetribit`: prints or animates a game of TetriBit.

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufRead, IsTerminal, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;
use pokets_games::tetribit::{self, LEAST_BUFFER, Stop, Watch};
use pokets_games::{input::Input, screen::Screen};
use pokets_terminal::with_input;

/// TetriBit: Tetris on an 8x8 map that is one 64-bit number.
///
/// Reads a game and prints every frame and the score. A game is the map, the
/// number of moves, and for each move a piece and eight shifts, all as decimal
/// numbers.
#[derive(Parser)]
#[command(
    name = "tetribit",
    version,
    after_help = "Example: echo 252 1  12 0 0 0 2 0 0 0 0 | tetribit"
)]
struct Arguments {
    /// The game; standard input if it is missing or `-`
    file: Option<PathBuf>,
    /// Animate the game in the terminal
    #[arg(long, requires = "file")]
    watch: bool,
    /// Animate a built-in game
    #[arg(long, conflicts_with = "file")]
    demo: bool,
}

fn main() -> ExitCode {
    pokets_terminal::exit_code("tetribit", play(&pokets_terminal::arguments()))
}

fn play(arguments: &Arguments) -> io::Result<()> {
    if arguments.demo {
        return show_example();
    }
    let path = arguments
        .file
        .as_deref()
        .filter(|&path| path != Path::new("-"));
    // Debug formatting quotes the name and escapes any control codes in it.
    let name = path.map_or("standard input".into(), |path| format!("{path:?}"));
    let blame = |cause: &dyn Display| io::Error::other(format!("{name}: {cause}"));

    let typed = path.is_none() && io::stdin().is_terminal();
    let source: Box<dyn Read> = match path {
        Some(path) => Box::new(File::open(path).map_err(|error| blame(&error))?),
        None if typed && arguments.watch => return Err(blame(&"--watch needs a file or a pipe")),
        None if typed && io::stdout().is_terminal() => match welcome()? {
            line if line.is_empty() => return Ok(()),
            line if line.trim_ascii().is_empty() => return show_example(),
            line => Box::new(io::Cursor::new(line).chain(io::stdin())),
        },
        None if typed => {
            let _ = writeln!(
                io::stderr(),
                "Type the map, the number of moves, and the moves."
            );
            Box::new(io::stdin())
        }
        None => Box::new(io::stdin()),
    };
    let played = with_input(source, |input| match arguments.watch {
        true => watch(input),
        false => print(input, typed),
    });
    played
        .map_err(|error| blame(&error))?
        .map_err(|stop| match stop {
            Stop::Script(error) => blame(&error),
            Stop::Output(error) => error,
        })
}

/// Explains the game to someone who has brought none, and returns the line that they type.
fn welcome() -> io::Result<Vec<u8>> {
    let mut screen = Screen::new();
    tetribit::explain(&mut screen);
    writeln!(
        io::stdout(),
        "{}\n\n   Press Enter to watch a built-in game, or type your own. Ctrl-C leaves.",
        screen.to_string().trim_end()
    )?;
    let mut line = Vec::new();
    io::stdin().lock().read_until(b'\n', &mut line)?;
    Ok(line)
}

fn show_example() -> io::Result<()> {
    pokets_terminal::run(&mut Watch::new(tetribit::EXAMPLE).map_err(io::Error::other)?)
}

fn print(input: impl Input, typed: bool) -> Result<(), Stop<io::Error>> {
    // A person wants each move answered at once; a file is best served in bulk.
    let mut buffer = vec![0; if typed { LEAST_BUFFER } else { 1 << 16 }];
    let mut output = io::stdout().lock();
    tetribit::transcribe(input, &mut buffer, |text| output.write_all(text))
}

fn watch(input: impl Input) -> Result<(), Stop<io::Error>> {
    let mut watch = Watch::new(input).map_err(Stop::Script)?;
    pokets_terminal::run(&mut watch).map_err(Stop::Output)?;
    watch
        .error()
        .map_or(Ok(()), |error| Err(Stop::Script(error)))
}
