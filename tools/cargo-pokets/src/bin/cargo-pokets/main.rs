//! `cargo pokets`: makes, builds and runs DOS programs.

mod cli;
mod data;
mod dist;
mod look;
mod new;
mod run;
mod size;

use std::process::ExitCode;

use clap::Parser;
use cli::{Cargo, Task};

fn main() -> ExitCode {
    let Cargo::Pokets(task) = Cargo::parse();
    let status = match task {
        Task::New { path, game } => new::create(&path, game).map(|()| 0),
        Task::Build(build) => dist::write(&build).map(|()| 0),
        Task::Size(choice) => size::report(&choice).map(|()| 0),
        Task::Run(run) => run::start(&run),
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        2
    }))
}
