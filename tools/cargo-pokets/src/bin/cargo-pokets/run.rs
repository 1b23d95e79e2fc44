//! `cargo pokets run`.

use std::{io, time::Duration};

use anyhow::{Result, anyhow, bail};
use cargo_pokets::shell;
use pokets_loader::{
    Payload,
    cartridge::Cartridge,
    dosbox::{self, Job},
};

use crate::cli::Run;

const HEADLESS_SECONDS: u32 = 60;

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

    let headless = run.headless || !pokets_loader::has_display();
    if headless && !run.headless {
        shell::step(&format!("No display: running {name} without a window"));
    }
    let seconds = run.timeout.or(headless.then_some(HEADLESS_SECONDS));
    let job = Job {
        arguments: &run.arguments,
        stdin: run.stdin.as_deref(),
        headless,
        // Or the window would close on the program's last words.
        pause: !headless,
        timeout: seconds
            .filter(|&seconds| seconds > 0)
            .map(|seconds| Duration::from_secs(seconds.into())),
        dosbox: run.dosbox.as_deref(),
        ..Job::new(&cartridge)
    };
    let finished = dosbox::run(&job, io::stdout(), &|| false).map_err(with_remedy)?;
    for line in finished.errors.lines() {
        eprintln!("{}", line.replace(char::is_control, " "));
    }
    finished.errorlevel.map_err(with_remedy)
}

fn with_remedy(error: dosbox::Error) -> anyhow::Error {
    match error.remedy() {
        Some(remedy) => anyhow!("{error}\n{remedy}"),
        None => error.into(),
    }
}
