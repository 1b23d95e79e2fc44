//! `cargo xtask play`: from the source to a game, by way of a picture.

use anyhow::Result;

use crate::{cross, dist, setup, shell};

/// Builds POKETS, puts it in a picture, takes it out, verifies it and runs it.
pub fn run() -> Result<()> {
    shell::step("Trying DOSBox");
    setup::require(&[setup::ANY_DOSBOX])?;
    setup::rust_source()?;
    let dist = shell::root().join("dist");
    dist::write_classic(cross::POKETS, &dist)?;

    let scratch = tempfile::tempdir()?;
    let exe = scratch.path().join("POKETS.EXE");
    shell::step("Taking POKETS.EXE out of dist/POKETS.GIF");
    shell::run(
        shell::pokets()?
            .current_dir(&dist)
            .args(["extract", "POKETS.GIF", "-o"])
            .arg(&exe),
    )?;
    let mut verify = shell::pokets()?;
    verify
        .current_dir(&scratch)
        .args(["verify", "POKETS.EXE", "--same-as"]);
    shell::run(verify.arg(dist.join("POKETS.EXE")))?;

    let mut run = shell::pokets()?;
    run.arg("run").arg(&exe);
    if pokets_loader::host::has_display() {
        shell::step("Starting DOSBox");
    } else {
        shell::step("No display: the computer plays one game in DOSBox");
        run.args(["--headless", "--", "/DEMO", "/FAST"]);
    }
    shell::run(&mut run)
}
