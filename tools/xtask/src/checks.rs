//! `cargo xtask test`: everything that CI runs.

use anyhow::Result;

use crate::{
    cross, dist,
    setup::{
        self, CHROMIUM, CKSFV, DOSBOX, GIFSICLE, IMAGEMAGICK, NETPBM, PILLOW, RHASH, WEBP, XDOTOOL,
        XVFB,
    },
    shell::{self, cargo, run, step},
    web,
};

/// The fuzz targets are a workspace of their own.
const MANIFESTS: [&str; 2] = ["Cargo.toml", "loader/fuzz/Cargo.toml"];
const DENY_WARNINGS: [&str; 3] = ["--", "--deny", "warnings"];

/// Runs the quick checks first.
pub fn run_all() -> Result<()> {
    setup::require(&[
        DOSBOX,
        XVFB,
        XDOTOOL,
        IMAGEMAGICK,
        GIFSICLE,
        NETPBM,
        WEBP,
        PILLOW,
        CKSFV,
        RHASH,
        CHROMIUM,
    ])?;
    setup::require_component("fmt", "rustfmt")?;
    setup::require_component("clippy", "clippy")?;

    step("rustfmt");
    for manifest in MANIFESTS {
        run(cargo().args(["fmt", "--all", "--check", "--manifest-path", manifest]))?;
    }
    step("cargo check");
    run(cargo().args(["check", "--locked", "--workspace"]))?;
    step("clippy");
    for manifest in MANIFESTS {
        let mut clippy = cargo();
        clippy.args([
            "clippy",
            "--locked",
            "--workspace",
            "--all-targets",
            "--manifest-path",
            manifest,
        ]);
        run(clippy.args(DENY_WARNINGS))?;
    }
    step("clippy for DOS");
    run(cross::cargo("clippy")?.args(DENY_WARNINGS))?;
    step("rustdoc");
    run(cargo()
        .args(["doc", "--locked", "--workspace", "--lib", "--no-deps"])
        .env("RUSTDOCFLAGS", "-Dwarnings"))?;
    web::lint()?;

    dist::write(&shell::root().join("dist"))?;

    step("tests");
    // Everything is installed now, so a test that finds a program missing must fail, not skip.
    run(cargo()
        .args(["test", "--locked", "--workspace", "--no-fail-fast"])
        .env("POKETS_STRICT", "1"))?;
    web::test()
}
