//! Both ways to install give a `pokets` that plays outside the checkout.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use pokets_skip::{skip, strict};

use crate::support::{POKETS, Scratch, has_dosbox, run};

fn copy_sources(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name();
        if [
            "target",
            "node_modules",
            "dist",
            ".git",
            "corpus",
            "artifacts",
        ]
        .iter()
        .any(|skipped| name == *skipped)
        {
            continue;
        }
        if entry.path().is_dir() {
            copy_sources(&entry.path(), &to.join(name));
        } else {
            fs::copy(entry.path(), to.join(name)).unwrap();
        }
    }
}

#[test]
fn from_git_and_from_the_package() {
    if !strict() {
        return skip("it builds the command twice, so it waits for POKETS_STRICT");
    }
    assert!(has_dosbox());
    // Fixed paths keep the dependencies built, and cargo's cache of clones from growing.
    let work = POKETS.ancestors().nth(2).unwrap().join("tmp/install");
    let (repository, scratch) = (work.join("repository"), Scratch::new());
    let _ = fs::remove_dir_all(&repository);
    copy_sources(
        std::env::current_dir().unwrap().parent().unwrap(),
        &repository,
    );
    for arguments in [
        "init -q",
        "add -A",
        "-c user.name=test -c user.email= -c commit.gpgsign=false commit -qm test",
    ] {
        let mut git = Command::new("git");
        git.current_dir(&repository)
            .env_remove("GIT_DIR")
            .env_remove("GIT_INDEX_FILE")
            .env_remove("GIT_WORK_TREE");
        run(git.args(arguments.split(' '))).exits(0);
    }

    let cargo = |arguments: &str| {
        let mut cargo = scratch.command(env!("CARGO"));
        cargo
            .args(arguments.split(' '))
            .env("CARGO_TARGET_DIR", work.join("target"))
            .env_remove("RUSTC_BOOTSTRAP");
        // Optimising would only make the test slow.
        cargo
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
            .env("CARGO_PROFILE_RELEASE_LTO", "off")
            .env("CARGO_PROFILE_RELEASE_STRIP", "true");
        cargo
    };
    let url = format!("file://{}", repository.display());
    run(cargo("install --root from-git --locked --git").args([&url, "pokets-loader"])).exits(0);

    let package = concat!("pokets-loader-", env!("CARGO_PKG_VERSION"));
    run(cargo("package --locked --no-verify --package pokets-loader").current_dir(&repository))
        .exits(0);
    run(scratch
        .command("tar")
        .arg("xzf")
        .arg(work.join(format!("target/package/{package}.crate"))))
    .exits(0);
    run(cargo("install --root from-package --locked --path").arg(package)).exits(0);

    fs::remove_dir_all(repository).unwrap();
    fs::remove_dir_all(scratch.path(package)).unwrap();
    for root in ["from-git", "from-package"] {
        let play = |arguments: &str| {
            let mut pokets = scratch.command(scratch.path(root).join("bin/pokets"));
            run(pokets
                .args(["run", "--headless", "--"])
                .args(arguments.split(' ')))
            .exits(0)
        };
        play("/?").says("POKETS");
        play("/DEMO /FAST /SEED 1 /PIECES 20")
            .says("STOPPED score=")
            .says("pieces=20");
    }
}
