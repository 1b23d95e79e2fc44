//! `cargo pokets new`.
//!
//! The platform's source is compiled into this command and copied into the crate. So the crate
//! needs no registry, no URL, and not the checkout that this command was installed from.

use std::{fs, io, path::Path};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};

/// A file of the checkout.
macro_rules! ours {
    ($path:literal) => {
        include_str!(concat!("../../../../../", $path))
    };
}

const FILES: [(&str, &str); 9] = [
    ("src/main.rs", ours!("pokets-dos/examples/hello.rs")),
    (".gitignore", "/dist/\n/target/\n"),
    ("rust-toolchain.toml", ours!("rust-toolchain.toml")),
    ("platform/LICENSE-APACHE", ours!("LICENSE-APACHE")),
    ("platform/LICENSE-MIT", ours!("LICENSE-MIT")),
    (
        "platform/pokets-dos/Cargo.toml",
        ours!("pokets-dos/Cargo.toml"),
    ),
    ("platform/pokets-dos/build.rs", ours!("pokets-dos/build.rs")),
    ("platform/pokets-dos/link.ld", ours!("pokets-dos/link.ld")),
    ("platform/runtime/Cargo.toml", ours!("runtime/Cargo.toml")),
];
const TEMPLATES: [(&str, &str); 2] = [
    (
        "Cargo.toml",
        include_str!("../../../template/Cargo.toml.in"),
    ),
    (
        "platform/Cargo.toml",
        include_str!("../../../template/platform.toml.in"),
    ),
];
const FOLDERS: [(&str, Dir); 2] = [
    (
        "platform/pokets-dos/src",
        include_dir!("$CARGO_MANIFEST_DIR/../../pokets-dos/src"),
    ),
    (
        "platform/runtime/src",
        include_dir!("$CARGO_MANIFEST_DIR/../../runtime/src"),
    ),
];

/// Cargo has folders of these names beside its binaries, and the platform has the packages.
const TAKEN: [&str; 6] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "pokets-dos",
    "pokets-runtime",
];

pub fn create(path: &Path) -> Result<()> {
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

    write(path, &name).with_context(|| format!("cannot create {}", path.display()))?;
    eprintln!(
        "Made {}. In there, `cargo pokets run` starts it and `cargo pokets build` writes dist/{exe}.EXE.",
        path.display()
    );
    Ok(())
}

fn write(folder: &Path, name: &str) -> io::Result<()> {
    let put = |file: &str, text: &str| {
        let path = folder.join(file);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)
    };
    for (file, text) in FILES {
        put(file, text)?;
    }
    for (file, template) in TEMPLATES {
        let text = template
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
            .replace("@RUST@", env!("CARGO_PKG_RUST_VERSION"))
            .replace("@NAME@", name);
        put(file, &text)?;
    }
    for (place, source) in FOLDERS {
        fs::create_dir_all(folder.join(place))?;
        source.extract(folder.join(place))?;
    }
    Ok(())
}
