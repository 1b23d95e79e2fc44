//! The time from a fresh clone of the last commit to the end of a first game.

use std::process::Command;

use anyhow::Result;

use crate::{setup, shell};

pub fn run() -> Result<()> {
    setup::require(&[setup::GNU_TIME, setup::DOSBOX])?;
    let clone = tempfile::tempdir()?;
    let mut git = Command::new("git");
    shell::run(
        git.args(["clone", "-q"])
            .args([shell::root(), clone.path()]),
    )?;

    let mut time = Command::new("time");
    time.arg("--format=cargo xtask play: %e s, with %U + %S s of processor time");
    // With no display, the computer plays.
    for name in [
        "CARGO_TARGET_DIR",
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "SDL_VIDEODRIVER",
    ] {
        time.env_remove(name);
    }
    shell::run(time.args(["cargo", "xtask", "play"]).current_dir(&clone))
}
