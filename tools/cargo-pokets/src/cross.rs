//! Runs cargo for the DOS target.

use std::io::{self, BufReader, IsTerminal};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Message;

use crate::{Linked, Package, Program, shell, toolchain};

const TARGET_FILE: &str = "i386-dos.json";
const TARGET: &str = include_str!("../../../pokets-dos/i386-dos.json");

/// Every setting is given, so that nothing is inherited from the user's release profile.
const PROFILE: [(&str, &str); 9] = [
    ("INHERITS", "release"),
    ("OPT_LEVEL", "z"),
    ("LTO", "fat"),
    ("CODEGEN_UNITS", "1"),
    ("STRIP", "false"),
    ("DEBUG", "false"),
    ("DEBUG_ASSERTIONS", "false"),
    ("OVERFLOW_CHECKS", "false"),
    ("INCREMENTAL", "false"),
];

/// No source path gets into the program, and each function's stack frame is noted beside it.
const RUSTFLAGS: [&str; 2] = ["-Zlocation-detail=none", "-Zemit-stack-sizes"];

impl Package {
    /// `cargo SUBCOMMAND`, such as `build` or `clippy`, on this package for the DOS target.
    pub fn cargo(&self, subcommand: &str) -> Result<Command> {
        let folder = self.target.join("cross");
        let mut cargo = shell::cargo(&self.folder);
        let source = match &self.rust_source {
            Some(source) => std::path::absolute(source)?,
            None => toolchain::rust_source(&self.folder, &self.target)?,
        };
        toolchain::with_source(&mut cargo, &self.folder, &self.target, source)?;

        let target = folder.join(TARGET_FILE);
        if fs::read_to_string(&target).ok().as_deref() != Some(TARGET) {
            shell::replace(&target, TARGET.as_bytes())?;
        }
        cargo
            .args([subcommand, "--package", &self.name, "--profile", "dos"])
            .args(self.locked.then_some("--locked"))
            .args(self.quiet.then_some("--quiet"))
            .args([
                "-Zbuild-std=core,alloc",
                "-Zbuild-std-features=compiler-builtins-mem,optimize_for_size",
                "-Zjson-target-spec",
                "--target",
            ])
            .arg(target)
            .env("CARGO_TARGET_DIR", folder);

        // The EXE's bytes must depend on the source alone, not on how the host is being built.
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"CARGO_PROFILE_") {
                cargo.env_remove(name);
            }
        }
        cargo
            .envs(PROFILE.map(|(key, value)| (format!("CARGO_PROFILE_DOS_{key}"), value)))
            .env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS.join("\x1F"))
            .env("CARGO_INCREMENTAL", "0")
            // Empty, not removed: that also overrides a wrapper in cargo's configuration.
            .env("RUSTC_WRAPPER", "")
            .env("RUSTC_WORKSPACE_WRAPPER", "");
        Ok(cargo)
    }

    /// Compiles and links `program`.
    pub fn build(&self, program: &Program) -> Result<Linked> {
        let name = program.exe_name()?;
        let mut cargo = self.cargo("build")?;
        let kind = if program.example { "example" } else { "bin" };
        cargo
            .arg(format!("--{kind}={}", program.target))
            .arg(match io::stderr().is_terminal() {
                true => "--message-format=json-diagnostic-rendered-ansi",
                false => "--message-format=json",
            });
        cargo.stdout(Stdio::piped());
        let mut child = cargo.spawn().context("cannot start cargo")?;

        let (mut elf, mut cause) = (None, None);
        let output = BufReader::new(child.stdout.take().context("no pipe")?);
        for message in Message::parse_stream(output) {
            match message? {
                Message::CompilerArtifact(made) => elf = made.executable.or(elf),
                Message::CompilerMessage(said) => {
                    let report = said.message.rendered.unwrap_or_default();
                    match in_our_words(&report) {
                        None => eprint!("{report}"),
                        ours => cause = ours,
                    }
                }
                _ => {}
            }
        }
        let status = child.wait()?;
        if let Some(cause) = cause {
            bail!("{name} {cause}");
        }
        ensure!(status.success(), "{name} did not build");
        Linked::read(elf.context("cargo made no program")?.into(), &name)
    }
}

/// Explains the failures whose own words would mislead on DOS.
fn in_our_words(report: &str) -> Option<String> {
    // The linker says this of each section that ends outside; the last ends farthest.
    let excesses = report.split("'DOS_SEGMENT': overflowed by ").skip(1);
    let excess = excesses.filter_map(|rest| rest.split(' ').next()?.parse::<u64>().ok());
    if let Some(excess) = excess.max() {
        Some(format!(
            "is {excess} bytes too large: code, data, heap and stack share one segment of 64 KiB.\n\
             Lower `stack` or `heap` in `program!`, or keep large data in a file or a `FarBuffer`."
        ))
    } else if report.contains("no global memory allocator found") {
        Some(
            "uses `alloc` but has no heap.\nGive it one: `program!(main, heap = 16 * 1024)`."
                .into(),
        )
    } else if report.contains("symbol not found: __stack_size") {
        Some("has no entry point.\nName it: `pokets_dos::program!(main);`.".into())
    } else {
        None
    }
}
