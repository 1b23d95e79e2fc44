//! `cargo xtask release`: ready-made programs for those who have no Rust.

mod archive;
mod check;
pub mod licences;

use std::{env::consts, fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use archive::Archive;

use crate::{
    cross::UNPIC,
    dist,
    setup::{self, Tool, on_path},
    shell, web,
};

/// The archives' checksums.
const LIST: &str = "RELEASE.SFV";
/// The web page as one file, which is also in the site's archive.
const PAGE: &str = "pokets.html";

const PACKAGES: [&str; 2] = ["pokets-loader", "pokets-terminal"];
const PROGRAMS: [&str; 4] = ["pokets", "pokets-play", "sprout", "tetribit"];

const LINUX: &str = "x86_64-unknown-linux-gnu";
/// The usual Windows target needs `bcryptprimitives.dll`, which Wine 8 lacks.
const WINDOWS: &str = "x86_64-win7-windows-gnu";
/// A target that cargo knows, and that takes the same dependencies as DOS.
const BARE: &str = "x86_64-unknown-none";

/// [`licences::FILES`] in eight and three letters.
const DOS_LICENCES: [&str; 4] = ["LICENSE.MIT", "LICENSE.APA", "LICENSE.3RD", "LICENSE.HTM"];
/// MinGW's start-up code is in every Windows program.
const MINGW_LICENCE: &str = "/usr/share/doc/mingw-w64-common/copyright";

const TOOLS: [Tool; 6] = [
    Tool {
        name: "MinGW-w64",
        present: || on_path("x86_64-w64-mingw32-gcc"),
        package: "gcc-mingw-w64-x86-64-win32",
    },
    Tool {
        name: "Wine",
        present: || on_path("wine"),
        package: "wine",
    },
    // It reserves the addresses that Windows fixes. Without it, Linux now and then puts the
    // heap there, and Wine fails before it starts the program.
    Tool {
        name: "Wine's preloader",
        present: || shell::succeeds(Command::new("dpkg").args(["--status", "wine64-preloader"])),
        package: "wine64-preloader",
    },
    Tool {
        name: "zip",
        present: || on_path("zip"),
        package: "zip",
    },
    Tool {
        name: "unzip",
        present: || on_path("unzip"),
        package: "unzip",
    },
    setup::DOSBOX,
];

/// Replaces `folder` with the archives and their checksum list, once they have passed their checks.
pub fn write(folder: &Path) -> Result<()> {
    ensure!(
        consts::ARCH == "x86_64" && on_path("apt-get"),
        "a release is made on Debian or Ubuntu for x86-64"
    );
    setup::require(&TOOLS)?;
    let parent = folder
        .parent()
        .context("the release needs a folder of its own")?;
    fs::create_dir_all(parent)?;
    let (contents, release) = (tempfile::tempdir()?, tempfile::tempdir_in(parent)?);
    let archives = release.path().join("release");
    fs::create_dir(&archives)?;

    for archive in Archive::ALL {
        let inside = archive.folder(contents.path());
        shell::step(&format!("Making {}", archive.file_name()));
        fs::create_dir(&inside)?;
        match archive {
            Archive::Linux => linux(&inside)?,
            Archive::Windows => windows(&inside)?,
            Archive::Dos => dos(&inside)?,
            Archive::Site => web::write(&inside)?,
        }
        archive.pack(contents.path(), &archives)?;
    }
    let site = Archive::Site.folder(contents.path());
    copy(&site.join(PAGE), &archives.join(PAGE))?;
    let mut sfv = shell::pokets()?;
    sfv.current_dir(&archives).args(["sfv", "-o", LIST, PAGE]);
    shell::run(sfv.args(Archive::ALL.map(Archive::file_name)))?;
    check::all(&archives)?;

    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::rename(archives, folder)?;
    shell::step(&format!("The release is in {}", folder.display()));
    Ok(())
}

fn linux(folder: &Path) -> Result<()> {
    shell::run(&mut build())?;
    for program in PROGRAMS {
        copy(
            &shell::target().join("release").join(program),
            &folder.join(program),
        )?;
    }
    fs::write(folder.join("README.txt"), include_str!("readme-host.txt"))?;
    fs::write(folder.join(UNPIC.exe_name()), UNPIC.exe()?)?;
    licences::write(folder, &PACKAGES, LINUX)
}

fn windows(folder: &Path) -> Result<()> {
    // Its own folder, as build scripts would rerun at every change of RUSTC_BOOTSTRAP.
    let built = shell::target().join("windows");
    // No standard library is published for this target, so it is built as for DOS.
    let mut cargo = build();
    cargo.args(["--target", WINDOWS, "-Zbuild-std=std,panic_abort"]);
    cargo_pokets::with_rust_source(&mut cargo, shell::root(), &shell::target())?;
    shell::run(cargo.env("CARGO_TARGET_DIR", &built))?;
    for exe in PROGRAMS.map(|program| format!("{program}.exe")) {
        copy(
            &built.join(WINDOWS).join("release").join(&exe),
            &folder.join(exe),
        )?;
    }
    fs::write(
        folder.join("README.txt"),
        crlf(include_str!("readme-host.txt")),
    )?;
    fs::write(folder.join(UNPIC.exe_name()), UNPIC.exe()?)?;
    copy(MINGW_LICENCE.as_ref(), &folder.join("LICENSE-MINGW.txt"))?;
    licences::write(folder, &PACKAGES, WINDOWS)
}

fn dos(folder: &Path) -> Result<()> {
    dist::write(folder)?;
    fs::write(
        folder.join("README.TXT"),
        crlf(include_str!("readme-dos.txt")),
    )?;
    licences::write(folder, &["pokets-programs"], BARE)?;
    for (long, short) in licences::FILES.into_iter().zip(DOS_LICENCES) {
        let long = folder.join(long);
        fs::write(folder.join(short), crlf(&fs::read_to_string(&long)?))?;
        fs::remove_file(long)?;
    }
    Ok(())
}

fn build() -> Command {
    let mut cargo = shell::cargo();
    cargo.args(["build", "--release", "--locked"]);
    cargo.args(PACKAGES.iter().flat_map(|package| ["--package", package]));
    cargo
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    Ok(())
}

fn crlf(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\r\n"]).collect()
}
