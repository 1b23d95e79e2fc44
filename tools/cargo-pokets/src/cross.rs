//! Runs cargo for the DOS target.

use std::io::{self, BufReader, IsTerminal};
use std::process::{Command, Stdio};
use std::{env, fmt, fs};

use anyhow::{Context, Error, Result, anyhow};
use cargo_metadata::Message;

use crate::{Linked, Package, Program, shell, toolchain};

const TARGET_FILE: &str = "i386-dos.json";
const TARGET: &str = include_str!("../../../pokets-dos/i386-dos.json");
const MEMORY_MAP: &str = include_str!("../../../pokets-dos/link.ld");

/// Given, so that none is inherited from the user's release profile.
const PROFILE: [(&str, &str); 7] = [
    ("INHERITS", "release"),
    ("LTO", "fat"),
    ("CODEGEN_UNITS", "1"),
    ("STRIP", "false"),
    ("DEBUG", "false"),
    ("DEBUG_ASSERTIONS", "false"),
    ("INCREMENTAL", "false"),
];

/// What differs between the usual build and one for debugging.
struct Flavour {
    /// Its place in cargo's build folder. Each has a `core` of its own.
    folder: &'static str,
    panic_strategy: &'static str,
    overflow_checks: &'static str,
    rustflags: &'static [&'static str],
}

/// No source path gets into the program, and each function's stack frame is noted beside it.
const SMALL: Flavour = Flavour {
    folder: "cross",
    panic_strategy: "immediate-abort",
    overflow_checks: "false",
    rustflags: &["-Zlocation-detail=none", "-Zemit-stack-sizes"],
};

/// A panic reaches the platform's handler, and each function first calls its check of the stack.
const DEBUG: Flavour = Flavour {
    folder: "cross/debugging",
    panic_strategy: "abort",
    overflow_checks: "true",
    rustflags: &[
        "--cfg=pokets_debug",
        "-Zinstrument-mcount",
        "-Zemit-stack-sizes",
    ],
};

impl Package {
    /// `cargo SUBCOMMAND`, such as `build` or `clippy`, on this package for the DOS target.
    pub fn cargo(&self, subcommand: &str) -> Result<Command> {
        self.import_art()?;
        let flavour = if self.debug { DEBUG } else { SMALL };
        let folder = self.target.join(flavour.folder);
        let mut cargo = shell::cargo(&self.folder);
        let source = match &self.rust_source {
            Some(source) => std::path::absolute(source)?,
            None => toolchain::rust_source(&self.folder, &self.target)?,
        };
        toolchain::with_source(&mut cargo, &self.folder, &self.target, source)?;

        let target = folder.join(TARGET_FILE);
        let description = TARGET.replace(SMALL.panic_strategy, flavour.panic_strategy);
        if fs::read_to_string(&target).ok().as_ref() != Some(&description) {
            shell::replace(&target, description.as_bytes())?;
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
        // The level is for the workspace's own code. `core` and the rest stay small unless named.
        let opt_level = self.profile.opt_level.as_deref();
        let others = self.profile.package.get("*");
        if opt_level.is_some() && others.is_none_or(|others| others.opt_level.is_none()) {
            // Without `strip`, cargo would take them for other builds than the usual ones.
            let settings = ["opt-level='z'", "strip=false"];
            cargo.args(
                settings.map(|setting| format!("--config=profile.dos.package.'*'.{setting}")),
            );
        }
        cargo
            .envs(PROFILE.map(|(key, value)| (format!("CARGO_PROFILE_DOS_{key}"), value)))
            .env("CARGO_PROFILE_DOS_OPT_LEVEL", opt_level.unwrap_or("z"))
            .env("CARGO_PROFILE_DOS_OVERFLOW_CHECKS", flavour.overflow_checks)
            .env("CARGO_ENCODED_RUSTFLAGS", flavour.rustflags.join("\x1F"))
            .env("CARGO_INCREMENTAL", "0")
            // Empty, not removed: that also overrides a wrapper in cargo's configuration.
            .env("RUSTC_WRAPPER", "")
            .env("RUSTC_WORKSPACE_WRAPPER", "");
        Ok(cargo)
    }

    /// Compiles and links `program`.
    pub fn build(&self, program: &Program) -> Result<Linked> {
        let linked = self.link(program, "build", &[]).map_err(|error| match error.is::<TooLarge>() {
            true if self.debug => anyhow!(
                "{error}\nA build with --debug is several kilobytes larger; `cargo pokets size --debug` measures it."
            ),
            _ => error,
        })?;
        linked.check_stack(&program.exe_name()?)?;
        Ok(linked)
    }

    /// Says where the bytes of `program` go, even if it is too large to be built.
    pub fn size_report(&self, program: &Program) -> Result<String> {
        let linked = match self.link(program, "build", &[]) {
            Err(error) if error.is::<TooLarge>() => {
                // The linker finds this memory map first, and forgives addresses past 16 bits.
                let folder = self.target.join("cross/roomy");
                let map = MEMORY_MAP.replace("LENGTH = 0x10000", "LENGTH = 0x7FFF0000");
                shell::replace(&folder.join("pokets-dos.ld"), map.as_bytes())?;
                let search = format!("-Lnative={}", folder.display());
                self.link(
                    program,
                    "rustc",
                    &["--", &search, "-Clink-arg=--noinhibit-exec"],
                )
            }
            other => other,
        };
        linked?.size_report(&program.exe_name()?)
    }

    fn link(&self, program: &Program, subcommand: &str, last: &[&str]) -> Result<Linked> {
        let name = program.exe_name()?;
        let mut cargo = self.cargo(subcommand)?;
        let kind = if program.example { "example" } else { "bin" };
        cargo
            .arg(format!("--{kind}={}", program.target))
            .arg(match io::stderr().is_terminal() {
                true => "--message-format=json-diagnostic-rendered-ansi",
                false => "--message-format=json",
            });
        cargo.args(last).stdout(Stdio::piped());
        let mut child = cargo.spawn().context("cannot start cargo")?;

        let (mut elf, mut cause) = (None, None);
        let output = BufReader::new(child.stdout.take().context("no pipe")?);
        for message in Message::parse_stream(output) {
            match message? {
                Message::CompilerArtifact(made) => elf = made.executable.or(elf),
                Message::CompilerMessage(said) => {
                    let report = said.message.rendered.unwrap_or_default();
                    match in_our_words(&name, &report) {
                        None => eprint!("{report}"),
                        ours => cause = ours,
                    }
                }
                _ => {}
            }
        }
        let status = child.wait()?;
        if !status.success() {
            return Err(cause.unwrap_or_else(|| anyhow!("{name} did not build")));
        }
        Linked::read(elf.context("cargo made no program")?.into())
    }
}

/// A program, and by how many bytes it outgrows its segment.
#[derive(Debug)]
struct TooLarge(String, u64);

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(name, excess) = self;
        write!(
            f,
            "{name} is {excess} bytes too large: code, data, heap and stack share one segment of 64 KiB.\n\
             `cargo pokets size` says where the bytes go. Lower `stack` or `heap` in `program!`, \
             or keep large data in a file or a `FarBuffer`."
        )
    }
}

/// Explains the failures whose own words would mislead on DOS.
fn in_our_words(name: &str, report: &str) -> Option<Error> {
    // The linker says this of each section that ends outside; the last ends farthest.
    let excesses = report.split("'DOS_SEGMENT': overflowed by ").skip(1);
    let excess = excesses.filter_map(|rest| rest.split(' ').next()?.parse::<u64>().ok());
    let cause = if let Some(excess) = excess.max() {
        return Some(Error::msg(TooLarge(name.into(), excess)));
    } else if report.contains("no global memory allocator found") {
        "uses `alloc` but has no heap.\nGive it one: `program!(main, heap = 16 * 1024)`."
    } else if report.contains("symbol not found: __stack_size") {
        "has no entry point.\nName it: `pokets_dos::program!(main);`."
    } else if report.contains("undefined symbol: mcount") {
        "has a copy of the platform that lacks what --debug needs.\n\
         Take platform/ from a crate that this `cargo pokets new` has made."
    } else {
        return None;
    };
    Some(anyhow!("{name} {cause}"))
}
