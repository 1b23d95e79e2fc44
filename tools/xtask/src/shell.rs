//! Folders of the checkout, and running other programs.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    sync::OnceLock,
};

use anyhow::Result;
pub use cargo_pokets::shell::{read, run, step, succeeds};

/// The top of the checkout. It is looked up at run time, because cargo does not rebuild a
/// checkout that has moved.
pub fn root() -> &'static Path {
    static ROOT: OnceLock<PathBuf> = OnceLock::new();
    ROOT.get_or_init(|| {
        let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let places = package.into_iter().chain(env::current_dir());
        let mut tops = places.filter_map(|place| {
            let top = place
                .ancestors()
                .find(|top| top.join("tools/xtask").is_dir());
            top.map(Path::to_owned)
        });
        tops.next().expect("xtask runs inside the checkout")
    })
}

/// Cargo's build folder.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The cargo that started us, at the top of the checkout.
pub fn cargo() -> Command {
    let mut cargo = cargo_pokets::shell::cargo(root());
    cargo.env("CARGO_TARGET_DIR", target());
    cargo
}

/// Builds one of the project's commands for release, and returns its path.
pub fn build(package: &str, binary: &str) -> Result<PathBuf> {
    run(cargo().args([
        "build",
        "--release",
        "--locked",
        "--package",
        package,
        "--bin",
        binary,
    ]))?;
    Ok(built("release", binary))
}

/// The `pokets` command, built on first use.
pub fn pokets() -> Result<Command> {
    static PATH: OnceLock<Result<PathBuf, String>> = OnceLock::new();
    let build = || {
        // With xtask's profile and xtask's features, the libraries are already compiled.
        let mut cargo = cargo();
        cargo.args(["build", "--locked", "--quiet", "--bin", "pokets"]);
        // For `play`, the launcher has built it already, in another way.
        if cfg!(feature = "all-tasks") {
            run(cargo.args(["--package", "pokets-loader", "--package", "xtask"]))?;
        }
        anyhow::Ok(built("debug", "pokets"))
    };
    PATH.get_or_init(|| build().map_err(|error| format!("{error:#}")))
        .as_ref()
        .map(Command::new)
        .map_err(|error| anyhow::anyhow!("{error}"))
}

/// Where cargo puts a command that it has built for this machine.
pub fn built(profile: &str, binary: &str) -> PathBuf {
    target()
        .join(profile)
        .join(format!("{binary}{}", env::consts::EXE_SUFFIX))
}
