//! `cargo xtask test`: everything that CI runs, and the part of it that suits a small change.

use std::{
    env,
    fs::File,
    io::{self, Seek},
    process::Command,
};

use anyhow::{Result, ensure};

use crate::{
    cross,
    setup::{
        self, CHROMIUM, CKSFV, DOSBOX, FIREFOX, GIFSICLE, IMAGEMAGICK, NETPBM, PILLOW, RHASH,
        SCRIPT, SHELLCHECK, Tool, WEBP, XDOTOOL, XVFB, ZBAR,
    },
    shell::{cargo, root, run, step},
    web, workflows,
};

/// The outside programs of the tests and the linters.
const TOOLS: &[Tool] = &[
    DOSBOX,
    XVFB,
    XDOTOOL,
    IMAGEMAGICK,
    GIFSICLE,
    NETPBM,
    WEBP,
    PILLOW,
    ZBAR,
    CKSFV,
    RHASH,
    SCRIPT,
    CHROMIUM,
    FIREFOX,
    SHELLCHECK,
];
const WORKSPACE: &str = "Cargo.toml";
/// The fuzz targets are a workspace of their own.
const FUZZ: &str = "loader/fuzz/Cargo.toml";
const DENY_WARNINGS: [&str; 3] = ["--", "--deny", "warnings"];

/// Runs every linter and every test.
pub fn run_all() -> Result<()> {
    prepare()?;
    workflows::actionlint()?;
    step("Compiling the tests");
    run(tests().arg("--no-run"))?;

    // Many tests wait for DOSBox's clock, so the linters get the time that they leave.
    let mut log: File = tempfile::tempfile()?;
    let mut lint = Command::new("nice");
    lint.arg("-n19").arg(env::current_exe()?).arg("lint");
    let mut lint = lint
        .stdout(log.try_clone()?)
        .stderr(log.try_clone()?)
        .spawn()?;
    step("Tests, with the linters in the background");
    let tested = run(&mut tests());
    let linted = lint.wait()?;
    log.rewind()?;
    io::copy(&mut log, &mut io::stderr())?;
    ensure!(
        linted.success(),
        "a linter failed; `cargo xtask lint` repeats it"
    );
    tested?;
    web::test()
}

/// Runs rustfmt, clippy, the unit tests and the tests of the `pokets` command.
pub fn run_quick() -> Result<()> {
    prepare()?;
    clippy(WORKSPACE)?;
    step("Tests");
    let mut tests = tests();
    // `--bins` would run our DOS programs on the host, although they are marked as having no tests.
    tests.args(["--exclude", "pokets-programs"]);
    run(tests.args(["--lib", "--bins", "--test", "it"]))
}

/// Runs every linter.
pub fn lint() -> Result<()> {
    rustfmt()?;
    workflows::lint()?;
    setup::require(&[SHELLCHECK])?;
    step("shellcheck");
    run(Command::new("shellcheck")
        .args([".ci/run", ".ci/verify"])
        .current_dir(root()))?;
    step("cargo check");
    run(cargo().args(["check", "--locked", "--workspace"]))?;
    clippy(WORKSPACE)?;
    clippy(FUZZ)?;
    step("rustdoc");
    run(cargo()
        .args(["doc", "--locked", "--workspace", "--lib", "--no-deps"])
        .env("RUSTDOCFLAGS", "-Dwarnings"))?;
    web::lint()?;
    step("clippy for DOS");
    run(cross::cargo("clippy")?.args(DENY_WARNINGS))
}

fn prepare() -> Result<()> {
    setup::require(TOOLS)?;
    // The tests of disks take MozJPEG from among the page's packages.
    web::install()?;
    rustfmt()
}

fn rustfmt() -> Result<()> {
    setup::require_component("fmt", "rustfmt")?;
    step("rustfmt");
    for manifest in [WORKSPACE, FUZZ] {
        run(cargo().args(["fmt", "--all", "--check", "--manifest-path", manifest]))?;
    }
    Ok(())
}

fn clippy(manifest: &str) -> Result<()> {
    setup::require_component("clippy", "clippy")?;
    step(&format!("clippy on {manifest}"));
    let mut clippy = cargo();
    clippy.args(["clippy", "--locked", "--workspace", "--all-targets"]);
    clippy.args((manifest == FUZZ).then_some("--no-default-features"));
    run(clippy
        .args(["--manifest-path", manifest])
        .args(DENY_WARNINGS))
}

fn tests() -> Command {
    let mut cargo = cargo();
    cargo.args(["test", "--locked", "--workspace", "--no-fail-fast"]);
    // Their tests run in a browser, and their libraries would change the features of everyone's.
    cargo.args(["--exclude", "pokets-web", "--exclude", "pokets-web-glue"]);
    // Everything is installed now, so a test that finds a program missing must fail, not skip.
    cargo.env("POKETS_STRICT", "1");
    cargo
}
