//! Runs the games of `pokets-games` in a terminal, on the same 80x25 screen as on DOS.

mod folder;
mod full_screen;
mod input;
mod keys;
mod output;
mod painter;
mod raw_mode;
mod signals;

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    process::ExitCode,
};

use clap::error::{
    ContextKind::{InvalidArg, InvalidSubcommand, InvalidValue, Suggested},
    ContextValue,
};

pub use folder::RecordFolder;
pub use full_screen::run;
pub use input::with_input;

/// The command line, parsed. A complaint about it quotes no control codes.
pub fn arguments<T: clap::Parser>() -> T {
    T::try_parse().unwrap_or_else(|mut error| {
        for quoted in [InvalidArg, InvalidSubcommand, InvalidValue] {
            if let Some(ContextValue::String(word)) = error.get(quoted)
                && word.contains(char::is_control)
            {
                let harmless = word.replace(char::is_control, "\u{fffd}");
                error.insert(quoted, ContextValue::String(harmless));
                // A tip would quote the word again.
                error.remove(Suggested);
            }
        }
        error.exit()
    })
}

/// A seed that differs from run to run.
pub fn random_seed() -> u32 {
    RandomState::new().hash_one(()) as u32
}

/// The exit status of `program`: 0, 130 after Ctrl-C, or 2 with a message.
/// A closed pipe is no error.
pub fn exit_code(program: &str, result: io::Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) if error.kind() == io::ErrorKind::Interrupted => ExitCode::from(130),
        Err(error) => {
            let _ = writeln!(io::stderr(), "{program}: {error}");
            ExitCode::from(2)
        }
    }
}
