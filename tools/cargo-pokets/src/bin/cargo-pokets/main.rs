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
use pokets_loader::cartridge;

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
        let of_the_game = error.downcast_ref::<cartridge::Error>();
        if let Some(remedy) = of_the_game.and_then(cartridge::Error::remedy) {
            eprintln!("{remedy}");
        }
        2
    }))
}
