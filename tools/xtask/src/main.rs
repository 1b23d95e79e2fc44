//! `cargo xtask`: builds, checks and measures the project.

use std::process::ExitCode;

use clap::Parser;
use xtask::{bench, checks, dist, pictures, play, release, shell, size, web};

/// Builds, checks and measures POKETS. Each task installs what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the game, put it in a picture, take it out, verify it and run it in DOSBox
    Play,
    /// Run rustfmt, clippy, every test and the checksum checks
    Test {
        /// Leave out the end-to-end tests, the web page, and the lints for DOS and of the manual
        #[arg(long)]
        quick: bool,
    },
    /// Run only the linters: rustfmt, actionlint, ShellCheck, cargo check, clippy, rustdoc, ESLint and tsc
    Lint,
    /// Write the release files to dist/
    Dist,
    /// Write and check the archives for Linux, Windows, DOS and the web, in dist/release
    Release,
    /// Write the page that plays pictures to dist/web
    Web {
        /// Then serve it on loopback
        #[arg(long)]
        serve: bool,
    },
    /// Refresh the committed pictures and checksums after a change to a game
    Picture,
    /// Refresh the recording in the manual
    Record,
    /// Show where the bytes of an EXE go
    Size {
        /// Which program
        #[arg(default_value = "POKETS")]
        program: String,
    },
    /// Measure speed and the computer players
    Bench {
        /// Which benchmarks [default: all]
        suites: Vec<bench::Suite>,
    },
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Play => play::run(),
        Task::Test { quick: false } => checks::run_all(),
        Task::Test { quick: true } => checks::run_quick(),
        Task::Lint => checks::lint(),
        Task::Dist => dist::write(&shell::root().join("dist")),
        Task::Release => release::write(&shell::root().join("dist/release")),
        Task::Web { serve } => web::run(serve),
        Task::Picture => pictures::refresh_built_in_game()
            .and_then(|()| dist::publish())
            .and_then(|()| pictures::refresh_disk()),
        Task::Record => pictures::refresh_recording(),
        Task::Size { program } => size::report(&program),
        Task::Bench { suites } => bench::run(&suites),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
