//! What the README and the manual publish, checked as they tell a reader to.

use std::{env, fs, path::Path, process::Command};

use anyhow::{Context, Result};
use pokets_loader::{Crc32, Picture, extract};
use pokets_tests::{dist, have};
use xtask::{
    browser,
    cross::{ORIGINAL_SIZE, POKETS},
    setup::CHROMIUM,
    shell,
};

const STALE: &str = "if a game has changed, run `cargo xtask picture`";

#[test]
fn the_manuals_ci_recipe_passes() -> Result<()> {
    let page = fs::read_to_string(shell::root().join("docs/guide/check-files.md"))?;
    let (_, recipe) = page.rsplit_once("```sh\n").context("no recipe")?;
    let (recipe, _) = recipe.split_once("```").context("no end")?;
    assert_eq!(recipe.lines().count(), 3);

    let pokets = shell::pokets()?;
    let installed = Path::new(pokets.get_program())
        .parent()
        .context("no folder")?;
    let others = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(
        [installed.into()]
            .into_iter()
            .chain(env::split_paths(&others)),
    )?;
    let mut sh = Command::new("sh");
    // As `shell::cargo` does, so that nothing is rebuilt.
    for (name, _) in shell::cargo()
        .get_envs()
        .filter(|(_, value)| value.is_none())
    {
        sh.env_remove(name);
    }
    shell::run(
        sh.args(["-ec", recipe])
            .current_dir(shell::root())
            .env("PATH", path),
    )
    .context(STALE)
}

#[test]
fn a_screenshot_of_the_readmes_picture_is_the_game() -> Result<()> {
    if !have(&[CHROMIUM]) {
        return Ok(());
    }
    let readme = fs::read_to_string(shell::root().join("README.md"))?;
    let first_picture = readme
        .split_once("![")
        .and_then(|(_, rest)| rest.split_once("]("));
    let (path, _) = first_picture
        .and_then(|(_, rest)| rest.split_once(')'))
        .context("no picture")?;
    let scratch = tempfile::tempdir()?;
    fs::copy(shell::root().join(path), scratch.path().join("picture.png"))?;

    // A README's column is about 830 CSS pixels wide in a laptop's window, and 1,012 at most.
    for (column, density, colours) in [
        (830, 1.0, "#fff"),
        (830, 1.25, "#fff"),
        (830, 2.0, "#0d1117"),
        (1012, 1.0, "#fff"),
    ] {
        let page = format!(
            "<body style='background: {colours}; color: #888; width: {column}px; margin: auto'>\
             <h1>POKETS</h1><img src=picture.png style='max-width: 100%'><p>This picture is the game."
        );
        fs::write(scratch.path().join("page.html"), page)?;
        let [page, shot] = ["page.html", "shot.png"].map(|name| scratch.path().join(name));
        browser::screenshot(&page, (1366, 1100), density, &shot)?;

        let mut extract = shell::pokets()?;
        extract
            .current_dir(&scratch)
            .args(["extract", "shot.png", "--force"]);
        shell::run(&mut extract)
            .with_context(|| format!("at {column} pixels and density {density}"))?;
        assert!(
            fs::read(scratch.path().join("POKETS.EXE"))? == POKETS.exe()?,
            "{STALE}"
        );
    }
    Ok(())
}

#[test]
fn the_readmes_disk_is_the_game() -> Result<()> {
    let disk = Picture::decode(&fs::read(shell::root().join("docs/disk.jpg"))?)?;
    assert!(extract(&disk)?.bytes() == POKETS.exe()?, "{STALE}");
    Ok(())
}

#[test]
fn the_list_gives_the_checksum_of_what_the_2010_recipe_writes() -> Result<()> {
    let text = |name| fs::read_to_string(dist().join(name));
    assert_eq!(text("TEMP.TMP")?, "RCX\r\n9FAA\r\nW 540\r\nQ\r\n");
    assert!(text("POKETS.BAT")?.starts_with("DEBUG POKETS.BMP <TEMP.TMP\r\n"));
    let written = Crc32::of(&fs::read(dist().join("POKETS.BMP"))?[0x440..][..ORIGINAL_SIZE]);
    assert!(text("POKETS.SFV")?.ends_with(&format!("POKETS.EXE --crc32 {written}\n")));
    Ok(())
}
