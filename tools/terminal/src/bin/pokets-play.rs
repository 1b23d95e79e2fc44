//! `pokets-play`: POKETS in a terminal.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::Parser;
use pokets_games::pokets::{Options, Session};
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
}

fn main() -> ExitCode {
    pokets_terminal::exit_code("pokets-play", play(pokets_terminal::arguments()))
}

fn play(
    Arguments {
        seed,
        demo,
        fast,
        pieces,
    }: Arguments,
) -> io::Result<()> {
    let mut options = Options::new(seed.unwrap_or_else(pokets_terminal::random_seed));
    (options.demo, options.fast, options.pieces) = (demo, fast, pieces);
    let mut session = Session::new(options, RecordFolder::new("TETRIS"));
    if options.unattended() {
        session.play_out();
    } else {
        pokets_terminal::run(&mut session)?;
    }
    if options.reports() {
        writeln!(io::stdout(), "{}", session.outcome())?;
    }
    Ok(())
}
