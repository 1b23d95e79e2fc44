//! Builds the static site.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

use super::{packages, script, source};
use crate::{
    dist,
    release::licences,
    shell::{self, step},
};

const PACKAGE: &str = "pokets-web";
const TARGET: &str = "wasm32-unknown-unknown";
/// The most bytes of code: everything but the games' pictures and the licences.
const CODE_LIMIT: u64 = 4_000_000;

/// The files of tools/web/page that need no compiling.
const PAGE: [&str; 4] = ["index.html", "icon.svg", "style.css", "play/style.css"];
/// js-dos is under the GPL: it is copied unchanged, with its licence.
const JS_DOS: [&str; 3] = ["emulators.js", "wdosbox.js", "wdosbox.wasm"];
const FONT: &str = "jersey-15-latin-400-normal.woff2";
const GAMES: [&str; 3] = ["POKETS.PNG", "SPROUT.PNG", "TETRIBIT.PNG"];

/// Builds the site, and only then puts it in the place of `folder`.
pub fn write(folder: &Path) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let parent = folder.parent().context("the site needs a folder")?;
    fs::create_dir_all(parent)?;
    let scratch = tempfile::tempdir_in(parent)?;
    let site = scratch.path().join("site");

    write_code(&site)?;
    let code = size(&site)?;
    eprintln!("The site's code is {code} bytes");
    ensure!(code <= CODE_LIMIT, "that is over {CODE_LIMIT} bytes");
    write_licences(&site)?;
    copy_all(&dist::current()?, &GAMES, &site.join("games"))?;

    if folder.exists() {
        fs::rename(&folder, scratch.path().join("old"))?;
    }
    fs::rename(&site, &folder).with_context(|| format!("cannot write {}", folder.display()))
}

fn write_code(site: &Path) -> Result<()> {
    let packages = packages()?;
    copy_all(&source().join("page"), &PAGE, site)?;
    let js_dos = packages.join("emulators/dist");
    copy_all(&js_dos, &JS_DOS, &site.join("js-dos"))?;
    let fonts = packages.join("@fontsource/jersey-15/files");
    copy_all(&fonts, &[FONT], &site.join("font"))?;

    step("Compiling the page");
    let mut tsc = script("typescript/bin/tsc")?;
    shell::run(tsc.args(["--noEmit", "false", "--outDir"]).arg(site))?;

    step("Compiling the loader to WebAssembly");
    let build = shell::target().join("wasm");
    let mut cargo = shell::cargo();
    cargo.args(["build", "--locked", "--package", PACKAGE]);
    // Building the standard library needs only the source that the DOS build has already.
    cargo.args(["--profile", "web", "--target", TARGET]);
    cargo.args(["-Zbuild-std=std,panic_abort", "--target-dir"]);
    cargo.arg(&build);
    // Flags that are meant for the host would not suit.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
    cargo_pokets::with_rust_source(&mut cargo, shell::root(), &shell::target())?;
    shell::run(&mut cargo)?;

    let mut glue = shell::cargo();
    glue.args(["run", "--locked", "--package", "pokets-web-glue", "--"]);
    glue.arg(build.join(TARGET).join("web/pokets_web.wasm"));
    shell::run(glue.arg(site.join("wasm")))
}

fn write_licences(site: &Path) -> Result<()> {
    let packages = packages()?;
    copy_all(&source().join("page"), &["LICENSES.txt"], site)?;
    for (package, folder) in [("emulators", "js-dos"), ("@fontsource/jersey-15", "font")] {
        copy_all(&packages.join(package), &["LICENSE"], &site.join(folder))?;
    }
    licences::write(site, &[PACKAGE], TARGET)
}

fn copy_all(from: &Path, files: &[&str], to: &Path) -> Result<()> {
    for file in files {
        let (from, to) = (from.join(file), to.join(file));
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::copy(&from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    }
    Ok(())
}

fn size(path: &Path) -> Result<u64> {
    if !path.is_dir() {
        return Ok(path.metadata()?.len());
    }
    fs::read_dir(path)?.map(|entry| size(&entry?.path())).sum()
}
