//! `cargo pokets run`.

use anyhow::Result;
use cargo_pokets::shell;
use pokets_loader::{
    cartridge::Cartridge,
    dosbox::{self, Error, Finished, Invocation},
};

use crate::{cli::Run, data::Data};

/// Returns the program's errorlevel.
pub fn start(run: &Run) -> Result<u8> {
    let (package, program) = run.choice.one()?;
    let name = program.exe_name()?;
    let data = Data::of(&package, None)?;
    let game = data.with(&program, run.choice.exe(&package, &program)?)?;
    let cartridge = Cartridge::from_payload(&game)?;

    let mut options = run.options.clone();
    if !options.headless && !pokets_loader::host::has_display() {
        shell::step(&format!("No display: running {name} without a window"));
        options.headless = true;
    }
    // Or the window would close on the program's last words.
    options.pause = true;
    let tell = |line: &str| eprintln!("{}", line.replace(char::is_control, " "));
    let Finished { errorlevel, errors } = dosbox::run(&Invocation {
        edits_win: true,
        ..Invocation::new(&cartridge, &options, &tell)
    });
    errors.lines().for_each(tell);
    Ok(errorlevel.unwrap_or_else(|error| {
        if !matches!(error, Error::Stopped(_)) {
            tell(&format!("error: {error}"));
            error.remedy().into_iter().for_each(tell);
        }
        error.status()
    }))
}
