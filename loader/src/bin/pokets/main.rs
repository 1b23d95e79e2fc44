//! The `pokets` command: a thin layer of files, messages and exit codes over the library.

#![forbid(unsafe_code)]

mod cli;
mod convert;
mod dosbox;
mod embed;
mod extract;
mod failure;
mod input;
mod inspect;
mod manual;
mod output;
mod progress;
mod run;
mod terminal;
mod verify;

use std::process::ExitCode;

use clap::Parser;

use cli::{Cli, Command};

fn main() -> ExitCode {
    let outcome = match parse_arguments().command {
        Command::Embed(args) => embed::embed(&args).map(|()| 0),
        Command::Extract(args) => extract::extract(&args).map(|()| 0),
        Command::Verify(args) => verify::verify(&args),
        Command::Run(args) => run::run(&args),
        Command::Inspect(args) => inspect::inspect(&args).map(|()| 0),
        Command::Convert(args) => convert::convert(&args).map(|()| 0),
        Command::Completions { shell } => manual::completions(shell).map(|()| 0),
        Command::Man => manual::man().map(|()| 0),
    };
    ExitCode::from(outcome.unwrap_or_else(|failure| {
        failure.report();
        failure.status
    }))
}

/// Clap quotes a bad argument as it is, and a file's name can hold control codes.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let escaped = std::env::args_os().map(|word| terminal::escaped(word.display()));
        Cli::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}
