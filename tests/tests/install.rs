//! Both ways to install give a `pokets` that plays outside the checkout.

use std::{fs, process::Command};

use anyhow::Result;
use pokets_tests::{have, install};
use xtask::{setup::DOSBOX, shell};

#[test]
fn from_git_and_from_the_package() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let [from_git, from_package] = ["git", "package"].map(|name| scratch.path().join(name));
    install::from_git("pokets-loader", &from_git)?;

    let words = "package --quiet --locked --allow-dirty --no-verify --package pokets-formats --package pokets-loader";
    shell::run(install::cargo().args(words.split(' ')))?;
    let [formats, unpacked] = ["pokets-formats", "pokets-loader"].map(|name| {
        let package = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let archive = install::target().join(format!("package/{package}.crate"));
        let mut tar = Command::new("tar");
        shell::run(tar.current_dir(&scratch).arg("xzf").arg(archive))?;
        anyhow::Ok(scratch.path().join(package))
    });
    let (formats, unpacked) = (formats?, unpacked?);
    // The registry would have the one package that the other needs. No other version changes.
    let patch = format!("patch.crates-io.pokets-formats.path={formats:?}");
    let words = ["update", "--quiet", "--offline", "pokets-formats"];
    let mut update = install::cargo();
    shell::run(
        update
            .current_dir(&unpacked)
            .args(words)
            .args(["--config", &patch]),
    )?;
    let (turn, mut cargo) = (install::take_turn(), install::cargo());
    cargo
        .args([
            "install", "--quiet", "--locked", "--config", &patch, "--path",
        ])
        .arg(&unpacked);
    shell::read(cargo.arg("--root").arg(&from_package))?;
    drop(turn);
    fs::remove_dir_all(formats)?;
    fs::remove_dir_all(unpacked)?;

    for root in [from_git, from_package] {
        let mut pokets = Command::new(root.join("bin/pokets"));
        pokets.current_dir(&root).env("XDG_DATA_HOME", &root);
        let words = "run --headless -- /DEMO /FAST /SEED 1 /PIECES 2";
        let printed = shell::read(pokets.args(words.split(' ')))?;
        assert_eq!(
            printed.trim_end(),
            "STOPPED score=80 prizes=0 lines=0 pieces=2"
        );
    }
    Ok(())
}
