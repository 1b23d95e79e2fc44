//! What to run, and how.

use std::path::PathBuf;
use std::time::Duration;

use crate::cartridge::{Cartridge, Cycles};
use crate::launch::{Host, Request};

const HEADLESS_TIMEOUT: Duration = Duration::from_secs(60);

/// The options that `pokets run` and `cargo pokets run` share.
#[derive(Clone, Default, clap::Args)]
pub struct Options {
    /// Run at full speed with no window, and print the program's standard output
    #[arg(long)]
    pub headless: bool,
    /// Fill the screen
    #[arg(long, conflicts_with = "headless")]
    pub fullscreen: bool,
    /// Keep the window open after the program ends, until a key is pressed
    #[arg(long, conflicts_with = "headless")]
    pub pause: bool,
    /// The emulated processor's speed: a number such as 3000, max or auto
    #[arg(long, value_name = "N")]
    pub cycles: Option<Cycles>,
    /// Give the program this file, of up to 256 MiB, as its standard input; - for our own
    #[arg(long, value_name = "FILE")]
    pub stdin: Option<PathBuf>,
    /// Stop the program after this long; 0 for never [default: 60 if headless, else 0]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The emulator to start [default: DOSBox, DOSBox Staging or DOSBox-X, whichever is installed]
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::ExecutablePath)]
    pub dosbox: Option<PathBuf>,
    /// First copy the saves of another game: give that game, or the folder of its saves
    #[arg(long, value_name = "SOURCE")]
    pub saves_from: Option<PathBuf>,
    /// The program's own arguments
    #[arg(last = true, value_name = "DOS ARGUMENTS")]
    pub arguments: Vec<String>,
}

impl Options {
    pub(super) fn time_limit(&self) -> Option<Duration> {
        let limit = self.timeout.or(self.headless.then_some(HEADLESS_TIMEOUT));
        limit.filter(|limit| !limit.is_zero())
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().unwrap_or(f64::NAN);
    Duration::try_from_secs_f64(seconds).or(Err("expected a number of seconds, such as 30 or 0.5"))
}

/// One run of one game.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    /// The game, or the single program.
    pub game: &'a Cartridge,
    /// How it runs.
    pub options: &'a Options,
    /// Is given each line that the user should see on standard error.
    pub tell: &'a dyn Fn(&str),
    /// What to start, in place of the game's choice.
    pub start: Option<&'a str>,
    /// Offers a list of programs when it is not clear which starts, and gives the one to remember.
    pub ask: &'a dyn Fn(&[String]) -> Option<String>,
    /// Whether to ask even when it is clear.
    pub choose: bool,
    /// The game that `--saves-from` names, unless it names [a folder of saves](super::is_save_folder).
    pub other_game: Option<&'a Cartridge>,
    /// Whether the game's maker runs it, whose [edits beat its saves](crate::launch::Saves::edits_win).
    pub edits_win: bool,
}

impl<'a> Invocation<'a> {
    /// With the game's own start and saves.
    pub fn new(game: &'a Cartridge, options: &'a Options, tell: &'a dyn Fn(&str)) -> Self {
        Self {
            game,
            options,
            tell,
            start: None,
            ask: &|_| None,
            choose: false,
            other_game: None,
            edits_win: false,
        }
    }

    pub(super) fn request(&self) -> Request<'a> {
        let &Options {
            headless,
            fullscreen,
            pause,
            cycles,
            ..
        } = self.options;
        Request {
            host: if headless {
                Host::Headless
            } else {
                Host::Window { fullscreen, pause }
            },
            start: self.start,
            arguments: &self.options.arguments,
            cycles,
        }
    }
}
