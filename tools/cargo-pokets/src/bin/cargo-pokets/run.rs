//! `cargo pokets run`.

use anyhow::{Result, bail};
use cargo_pokets::shell;
use pokets_loader::{
    Payload,
    cartridge::Cartridge,
    dosbox::{self, Error, Finished, Job},
};

use crate::cli::Run;

/// Returns the program's errorlevel.
pub fn start(run: &Run) -> Result<u8> {
    let package = run.choice.package()?;
    let [program] = &package.programs[..] else {
        let names: Vec<_> = package.programs.iter().map(|p| &*p.target).collect();
        bail!("choose a program with --bin: {}", names.join(", "));
    };
    let name = program.exe_name()?;
    let exe = Payload::new(&name, run.choice.exe(&package, program)?)?;
    let cartridge = Cartridge::from_payload(&exe)?;

    let mut options = run.options.clone();
    if !options.headless && !pokets_loader::has_display() {
        shell::step(&format!("No display: running {name} without a window"));
        options.headless = true;
    }
    // Or the window would close on the program's last words.
    options.pause = true;
    let tell = |line: &str| eprintln!("{}", line.replace(char::is_control, " "));
    let Finished { errorlevel, errors } = dosbox::run(&Job::new(&cartridge, &options, &tell));
    errors.lines().for_each(tell);
    Ok(errorlevel.unwrap_or_else(|error| {
        if !matches!(error, Error::Stopped(_)) {
            tell(&format!("error: {error}"));
            error.remedy().into_iter().for_each(tell);
        }
        error.status()
    }))
}
