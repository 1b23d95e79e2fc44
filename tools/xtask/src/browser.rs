//! Screenshots of pages, as a reader of a site would take them.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use crate::setup;
use crate::shell::{read, succeeds};

/// Has Chromium show a local `page` in a window of this size and pixel density, and saves what it shows.
pub fn screenshot(
    page: &Path,
    (width, height): (u32, u32),
    density: f32,
    png: &Path,
) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut browser = Command::new(setup::chromium().context("Chromium is missing")?);
    browser.current_dir(&folder).args([
        "--headless",
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--user-data-dir=profile",
        "--screenshot=shot.png",
        &format!("--window-size={width},{height}"),
        &format!("--force-device-scale-factor={density}"),
    ]);
    // As root it does not start otherwise.
    if read(Command::new("id").arg("-u"))?.trim() == "0" {
        browser.arg("--no-sandbox");
    }
    ensure!(
        succeeds(browser.arg(page)),
        "Chromium could not show {}",
        page.display()
    );
    fs::copy(folder.path().join("shot.png"), png).context("Chromium saved no screenshot")?;
    Ok(())
}
