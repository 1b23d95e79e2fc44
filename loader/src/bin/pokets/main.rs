//! The `pokets` command: a thin layer of files, messages and exit codes over the library.

#![forbid(unsafe_code)]

mod ask;
mod cartridge;
mod cli;
mod convert;
mod earlier;
mod embed;
mod extract;
mod failure;
mod gather;
mod input;
mod inspect;
mod manual;
mod neighbours;
mod output;
mod paths;
mod progress;
mod run;
mod sfv;
mod source;
mod terminal;
mod unpack;
mod verify;

use std::process::ExitCode;

use clap::Parser;
use clap::error::ContextKind::{InvalidArg, InvalidSubcommand, InvalidValue};
use clap::error::ContextValue;
use pokets_loader::host::interrupt;

use cli::{Cli, Command};

fn main() -> ExitCode {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => return wrong_usage(error),
    };
    let outcome = match command {
        Command::Embed(args) => embed::embed(&args).map(|()| 0),
        Command::Extract(args) => extract::extract(&args).map(|()| 0),
        Command::Verify(args) => verify::verify(&args),
        Command::Sfv(args) => sfv::sfv(&args).map(|()| 0),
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
fn wrong_usage(mut error: clap::Error) -> ExitCode {
    for kind in [InvalidArg, InvalidValue, InvalidSubcommand] {
        if let Some(ContextValue::String(word)) = error.get(kind) {
            error.insert(kind, ContextValue::String(terminal::escaped(word)));
        }
    }
    error.to_string().lines().for_each(terminal::note);
    failure::TROUBLE.into()
}
