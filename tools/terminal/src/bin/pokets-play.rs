//! `pokets-play`: POKETS in a terminal.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{Parser, ValueEnum};
use pokets_games::{
    pokets::{Options, Session},
    screen::Language,
};
use pokets_terminal::RecordFolder;

/// POKETS, a Tetris with prizes and pockets, in a terminal of at least 80x25.
#[derive(Parser)]
#[command(
    name = "pokets-play",
    version,
    after_help = "The keys are on the game's screen."
)]
struct Arguments {
    /// The same pieces every time, as with /SEED on DOS
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Watch the computer play one game, then print its result
    #[arg(long)]
    demo: bool,
    /// No waiting; with --demo, no screen either
    #[arg(long)]
    fast: bool,
    /// Stop after N pieces and print the result
    #[arg(long, value_name = "N")]
    pieces: Option<u32>,
    /// English or Russian; L on the title changes it [default: the locale's]
    #[arg(long, value_enum, ignore_case = true)]
    lang: Option<Lang>,
    /// Start muted, as with /MUTE on DOS; a terminal is silent in any case
    #[arg(long)]
    mute: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    En,
    Ru,
}

impl Lang {
    fn of_locale() -> Option<Self> {
        Self::from_str(sys_locale::get_locale()?.split('-').next()?, true).ok()
    }
}

fn main() -> ExitCode {
    pokets_terminal::exit_code("pokets-play", play(pokets_terminal::arguments()))
}

fn play(asked: Arguments) -> io::Result<()> {
    let mut options = Options::new(asked.seed.unwrap_or_else(pokets_terminal::random_seed));
    (options.demo, options.fast) = (asked.demo, asked.fast);
    (options.pieces, options.muted) = (asked.pieces, asked.mute);
    options.language = match asked.lang.or_else(Lang::of_locale) {
        Some(Lang::Ru) => Language::Russian,
        Some(Lang::En) | None => Language::English,
    };
    let mut session = Session::new(options, RecordFolder::new("TETRIS"));
    if options.unattended() {
        session.play_out();
    } else {
        let ended = pokets_terminal::run(&mut session);
        // The screen that would have said so has gone.
        if session.unsaved() {
            let _ = writeln!(
                io::stderr(),
                "pokets-play: not saved: pokets/ in your data folder is not a folder, or its disk is full or protected"
            );
        }
        ended?;
    }
    if options.reports() {
        writeln!(io::stdout(), "{}", session.outcome())?;
    }
    Ok(())
}
