//! `sprout`: Sprout Crush in a terminal, through a pipe, or between programs.

mod ai;
mod piped;

use std::{
    io::{self, IsTerminal},
    ops::RangeInclusive,
    process::ExitCode,
};

use clap::{Args, Parser, Subcommand, builder::RangedI64ValueParser};
use pokets_games::sprout::{Best, Settings, Sprout};
use pokets_terminal::RecordFolder;

/// Sprout Crush, a match-3 game, in a terminal of at least 80x25.
///
/// With piped input it reads moves as `row col row col`, counted from 0, and
/// prints the board after each.
#[derive(Parser)]
#[command(
    name = "sprout",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "The keys are on the game's screen."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    rules: Rules,
    /// The same gems every time, as with /SEED on DOS
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Watch the computer play
    #[arg(long)]
    demo: bool,
    /// Start muted, as with /MUTE on DOS; a terminal is silent in any case
    #[arg(long)]
    mute: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Let a computer player play many games, and report how it did
    Ai(ai::Arguments),
}

#[derive(Args)]
struct Rules {
    /// 1 for the highest score, 2 for the fewest steps
    #[arg(long, value_name = "1|2", value_parser = within(1..=2))]
    mode: Option<u32>,
    /// The length of a mode 1 game [default: 10]
    #[arg(long, value_name = "N", value_parser = within(Settings::STEPS))]
    steps: Option<u32>,
    /// The score that ends a mode 2 game [default: 18000]
    #[arg(long, value_name = "N", value_parser = within(Settings::TARGETS))]
    target: Option<u32>,
}

impl Rules {
    fn settings(&self, seed: u32) -> Settings {
        let mut settings = Settings::new(seed);
        (settings.mode, settings.steps, settings.target) = (self.mode, self.steps, self.target);
        settings
    }
}

fn within(range: RangeInclusive<u32>) -> RangedI64ValueParser<u32> {
    RangedI64ValueParser::new().range(i64::from(*range.start())..=i64::from(*range.end()))
}

fn main() -> ExitCode {
    pokets_terminal::exit_code("sprout", run(pokets_terminal::arguments()))
}

fn run(arguments: Arguments) -> io::Result<()> {
    if let Some(Command::Ai(arguments)) = &arguments.command {
        return ai::run(arguments);
    }
    let seed = arguments.seed.unwrap_or_else(pokets_terminal::random_seed);
    let mut settings = arguments.rules.settings(seed);
    (settings.demo, settings.mute) = (arguments.demo, arguments.mute);
    if settings.demo || io::stdin().is_terminal() {
        pokets_terminal::run(&mut Sprout::new(
            settings,
            Best::default(),
            RecordFolder::new("SPROUT"),
        ))
    } else {
        piped::run(&settings)
    }
}
