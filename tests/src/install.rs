//! Installs our commands as an outsider would.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::Mutex,
};

use anyhow::Result;
use xtask::shell;

use crate::copy_checkout;

/// Every installation builds here, so that they share their libraries.
pub fn target() -> PathBuf {
    shell::target().join("tmp/install")
}

/// A cargo for installing. Optimising would only make the tests slow.
pub fn cargo() -> Command {
    let mut cargo = shell::cargo();
    cargo
        .env("CARGO_TARGET_DIR", target())
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
        .env("CARGO_PROFILE_RELEASE_LTO", "off")
        // A package lacks the workspace's profile, and any difference compiles every library again.
        .env("CARGO_PROFILE_RELEASE_STRIP", "true")
        .env_remove("RUSTC_BOOTSTRAP");
    cargo
}

/// Keeps other installations out of the build folder while the result lives.
pub fn take_turn() -> impl Sized {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    ONE_AT_A_TIME.lock()
}

/// Installs `package` in `root`, from a git repository of these sources that is then deleted.
pub fn from_git(package: &str, root: &Path) -> Result<()> {
    let _turn = take_turn();
    // Cargo would find the files of an earlier commit unchanged, and take that build for this one.
    shell::run(cargo().args(["clean", "--quiet", "--release", "--workspace"]))?;
    // Cargo keeps a copy for each address and commit, so neither may change without need.
    let repository = target().join("repository");
    let _ = fs::remove_dir_all(&repository);
    copy_checkout(&repository)?;
    for words in ["init -q", "add -A", "commit -q -m Sources"] {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.org"]);
        git.envs(
            ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, "2010-01-01T00:00:00Z")),
        );
        git.env("GIT_CONFIG_GLOBAL", "/dev/null");
        // In a git hook, these would lead to the user's repository.
        for name in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            git.env_remove(name);
        }
        shell::run(git.args(words.split(' ')).current_dir(&repository))?;
    }
    let mut cargo = cargo();
    cargo.args(["install", "--quiet", "--locked", package, "--git"]);
    cargo.arg(format!("file://{}", repository.display()));
    shell::read(cargo.arg("--root").arg(root))?;
    Ok(fs::remove_dir_all(repository)?)
}
