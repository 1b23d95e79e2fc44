//! `cargo pokets new`.
//!
//! The platform's source is compiled into this command and copied into the crate. So the crate
//! takes it from no registry and no URL, and does not need the checkout that this command was installed from.

use std::hash::{BuildHasher, RandomState};
use std::{fs, io, path::Path};

use anyhow::{Context, Result, ensure};
use cargo_pokets::Package;
use include_dir::{Dir, include_dir};

/// Where a file of the checkout goes in the crate, and its text.
macro_rules! copy {
    ($folder:literal, $path:literal) => {
        (
            concat!($folder, $path),
            include_str!(concat!("../../../../../", $path)),
        )
    };
}

const FILES: [(&str, &str); 8] = [
    (".gitignore", "/dist/\n/target/\n"),
    copy!("", "rust-toolchain.toml"),
    copy!("platform/", "LICENSE-APACHE"),
    copy!("platform/", "LICENSE-MIT"),
    copy!("platform/", "pokets-dos/Cargo.toml"),
    copy!("platform/", "pokets-dos/build.rs"),
    copy!("platform/", "pokets-dos/link.ld"),
    copy!("platform/", "runtime/Cargo.toml"),
];
const HELLO: &str = include_str!("../../../../../pokets-dos/examples/hello.rs");
const MANIFEST: &str = include_str!("../../../template/Cargo.toml.in");
const WORKSPACE: &str = include_str!("../../../template/platform.toml.in");
const GAME_SETTINGS: &str = include_str!("../../../template/game.toml.in");
const WORKFLOW: &str = include_str!("../../../template/picture.yml.in");
static GAME: Dir = include_dir!("$CARGO_MANIFEST_DIR/template/game");
static DOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../pokets-dos/src");
static RUNTIME: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../runtime/src");

/// Cargo has folders of these names beside its binaries, and the platform has the packages.
const TAKEN: [&str; 6] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "pokets-dos",
    "pokets-runtime",
];

/// Makes a crate that is a `game`, or else prints one line.
pub fn create(path: &Path, game: bool) -> Result<()> {
    let name = path
        .file_name()
        .context("end the path with the program's name")?;
    let name = name.to_string_lossy();
    let exe = cargo_pokets::dos_name(&name)?;
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic()),
        "{name:?} cannot name a crate: start it with a letter"
    );
    ensure!(
        !TAKEN.contains(&&*name),
        "{name:?} cannot name a crate: that name is taken"
    );
    ensure!(
        !path.exists() || fs::read_dir(path).is_ok_and(|mut files| files.next().is_none()),
        "{} exists already; choose another name",
        path.display()
    );

    write(path, &name, &exe, game).with_context(|| format!("cannot create {}", path.display()))?;
    if game {
        // An editor needs `src/art.rs` before the first build.
        Package::find(path, None)?.import_art()?;
    }
    eprintln!(
        "Made {}. In there, `cargo pokets run` starts it and `cargo pokets build` puts it in a picture, dist/{exe}.GIF.",
        path.display()
    );
    Ok(())
}

fn write(folder: &Path, name: &str, exe: &str, game: bool) -> io::Result<()> {
    let put = |file: &str, text: &str| {
        let path = folder.join(file);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)
    };
    for (file, text) in FILES {
        put(file, text)?;
    }
    put(
        ".github/workflows/picture.yml",
        &WORKFLOW.replace("@EXE@", exe),
    )?;
    let digits = format!("{:06}", RandomState::new().hash_one(name) % 1_000_000);
    let mut manifest = MANIFEST
        .replace("@NAME@", name)
        .replace("@DIGITS@", &digits);
    if game {
        manifest += GAME_SETTINGS;
        GAME.extract(folder)?;
    } else {
        put("src/main.rs", HELLO)?;
    }
    put("Cargo.toml", &manifest)?;
    let workspace = WORKSPACE
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@RUST@", env!("CARGO_PKG_RUST_VERSION"));
    put("platform/Cargo.toml", &workspace)?;
    for (place, source) in [("pokets-dos/src", &DOS), ("runtime/src", &RUNTIME)] {
        let place = folder.join("platform").join(place);
        fs::create_dir_all(&place)?;
        source.extract(place)?;
    }
    Ok(())
}
