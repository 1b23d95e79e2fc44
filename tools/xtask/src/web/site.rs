//! Builds the static site. tools/web/build.js writes the parts that need no Rust.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result};

use super::{node, source};
use crate::{
    cross, dist,
    release::licences,
    shell::{self, step},
};

const PACKAGE: &str = "pokets-web";
const GLUE: &str = "pokets-web-glue";
const TARGET: &str = "wasm32-unknown-unknown";
/// The width of the pictures on the shelf, which stand for ones of 3 MB each.
const THUMBNAIL: u32 = 560;

/// Builds the site, and only then puts it in the place of `folder`.
pub fn write(folder: &Path) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let parent = folder.parent().context("the site needs a folder")?;
    fs::create_dir_all(parent)?;
    let scratch = tempfile::tempdir_in(parent)?;
    let site = scratch.path().join("site");

    fs::create_dir_all(site.join("games"))?;
    let dist = dist::current()?;
    for game in cross::GAMES {
        let picture = dist.join(game.name).with_extension("PNG");
        let small = site.join("games").join(game.name).with_extension("JPG");
        image::open(picture)?
            .thumbnail(THUMBNAIL, u32::MAX)
            .into_rgb8()
            .save(small)?;
    }
    licences::write(&site, &[PACKAGE], TARGET)?;
    compile_library()?;
    shell::run(node()?.arg("build.js").arg(&site).arg(dist))?;

    if folder.exists() {
        fs::rename(&folder, scratch.path().join("old"))?;
    }
    fs::rename(&site, &folder).with_context(|| format!("cannot write {}", folder.display()))
}

/// Writes the loader's WebAssembly to page/wasm, with the JavaScript that calls it and its types.
pub fn compile_library() -> Result<()> {
    step("Compiling the loader to WebAssembly");
    let build = shell::target().join("wasm");
    let mut cargo = shell::cargo();
    cargo.args(["build", "--locked", "--package", PACKAGE]);
    cargo.args(["--profile", "web", "--target", TARGET, "--target-dir"]);
    // Building the standard library needs only the source that the DOS build has already.
    // Its default features are for backtraces and unwinding, which WebAssembly does not have.
    cargo.arg(&build);
    cargo.args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="]);
    // These replace any flags that are meant for the host. The page could not show a panic's
    // message, so the code that words one is left out.
    let flags = "-Zunstable-options\x1f-Cpanic=immediate-abort";
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags);
    cargo_pokets::with_rust_source(&mut cargo, shell::root(), &shell::target())?;
    shell::run(&mut cargo)?;

    let module = build.join(TARGET).join("web/pokets_web.wasm");
    let bindings = source().join("page/wasm");
    let changed = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if changed(&bindings.join("pokets_web.d.ts")) < changed(&module) {
        // With the whole workspace's features, it shares the libraries that are compiled already.
        let mut glue = shell::cargo();
        shell::run(glue.args(["build", "--locked", "--workspace", "--bin", GLUE]))?;
        shell::run(Command::new(shell::built("debug", GLUE)).args([module, bindings]))?;
    }
    Ok(())
}
