//! The `pokets` command beside ImageMagick, netpbm, stego-lsb and blind-watermark.

mod hidden;
mod sturdy;

use std::{env, fs, path::Path, process::Command};

use anyhow::{Context, Result};

use super::Bench;
use crate::{
    setup::{self, CHROMIUM, NETPBM, Tool},
    shell::{self, succeeds},
};

const COVERS: [&str; 2] = ["astronaut.png", "coffee.png"];
const VENV: Tool = Tool {
    name: "Python's venv",
    present: || succeeds(Command::new("python3").args(["-c", "import venv, ensurepip"])),
    package: "python3-venv",
};

pub fn run() -> Result<()> {
    let corpus = env::var_os("POKETS_CORPUS").context(
        "set POKETS_CORPUS to a folder with scikit-image's coffee.png and astronaut.png in covers/",
    )?;
    setup::require(&[NETPBM, CHROMIUM, VENV])?;
    let mut bench = Bench::new()?;
    from_pypi(&mut bench, "stego-lsb==1.7.3", "stegolsb")?;
    from_pypi(&mut bench, "blind-watermark==0.4.4", "blind_watermark")?;
    for name in COVERS {
        let cover = Path::new(&corpus).join("covers").join(name);
        fs::copy(cover, bench.path(name)).context(name)?;
    }
    hidden::run(&bench)?;
    sturdy::run(&bench)
}

/// How close two pictures are, in dB. Each is a file, or ImageMagick's steps in brackets.
fn psnr(bench: &Bench, one: &str, other: &str) -> Result<f64> {
    let line = format!("convert {one} {other} -metric PSNR -compare -format %[distortion] info:");
    Ok(bench.read(&line)?.trim().parse()?)
}

/// Gives `bench` a command of a Python package, which is installed on first use.
fn from_pypi(bench: &mut Bench, package: &str, name: &'static str) -> Result<()> {
    let venv = shell::target().join(name);
    let command = venv.join("bin").join(name);
    if !command.exists() {
        shell::step(&format!("Installing {package} in {}", venv.display()));
        shell::run(Command::new("python3").args(["-m", "venv"]).arg(&venv))?;
        shell::run(Command::new(venv.join("bin/pip")).args(["install", "--quiet", package]))?;
    }
    bench.programs.insert(name, command);
    Ok(())
}
