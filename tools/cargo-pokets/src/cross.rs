//! Runs cargo for the DOS target.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use anyhow::{Context, Error, Result, anyhow, bail};
use cargo_metadata::Message;

use crate::{Linked, Package, Program, platform, shell, toolchain};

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

/// A panic reaches the platform's handler.
const DEBUG: Flavour = Flavour {
    folder: "cross/debugging",
    panic_strategy: "abort",
    overflow_checks: "true",
    rustflags: &["--cfg=pokets_debug", "-Zemit-stack-sizes"],
};

impl Package {
    /// `cargo SUBCOMMAND`, such as `build` or `clippy`, on this package for the DOS target.
    pub fn cargo(&self, subcommand: &str) -> Result<Command> {
        self.import_art()?;
        self.cargo_alone(subcommand)
    }

    /// The same, with the art as it is.
    fn cargo_alone(&self, subcommand: &str) -> Result<Command> {
        let flavour = if self.debug { DEBUG } else { SMALL };
        let folder = self.target.join(flavour.folder);
        let mut cargo = shell::cargo(&self.folder);
        let source = match &self.rust_source {
            Some(source) => std::path::absolute(source)?,
            None => toolchain::rust_source(&self.folder, &self.target)?,
        };
        toolchain::with_source(&mut cargo, &self.folder, &self.target, source)?;

        let copy = self.platform.as_ref().and_then(|dos| dos.parent());
        if let Some(copy) = copy.filter(|copy| copy.ends_with("platform")) {
            platform::redate_if_changed(copy, &folder)
                .with_context(|| format!("cannot check {}", copy.display()))?;
        }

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
        let name = program.exe_name()?;
        let linked = self.link_any_size(program)?;
        if let Some(excess) = linked.excess(&name, self.debug)? {
            bail!("{excess}\n`cargo pokets size` says where all the bytes go.");
        }
        let linked = linked.mended(self.checks_stack());
        linked.with_context(|| format!("cannot make {name}"))
    }

    /// Says where the bytes of `program` go, even if it is too large to be built.
    pub fn size_report(&self, program: &Program) -> Result<String> {
        let (name, linked) = (program.exe_name()?, self.link_any_size(program)?);
        match linked.excess(&name, self.debug)? {
            Some(excess) => Ok(format!("{excess}\n\n{}", linked.size_report(&name)?)),
            None => linked.mended(self.checks_stack())?.size_report(&name),
        }
    }

    fn checks_stack(&self) -> bool {
        self.debug || self.settings.check_stack != Some(false)
    }

    /// A program that outgrows its segment cannot run, but it can be measured.
    fn link_any_size(&self, program: &Program) -> Result<Linked> {
        self.import_art()?;
        // The check of the stack must find every pointer to a function.
        let usual = self.checks_stack().then_some("-Clink-arg=--emit-relocs");
        if let Some(linked) = self.link(program, usual.as_slice())? {
            return Ok(linked);
        }
        // The linker finds this memory map first, and forgives addresses past 16 bits.
        let folder = self.target.join("cross/roomy");
        let map = MEMORY_MAP.replace("LENGTH = 0x10000 ", "LENGTH = 0x3FFF0000 ");
        shell::replace(&folder.join("pokets-dos.ld"), map.as_bytes())?;
        let search = format!("-Lnative={}", folder.display());
        let linked = self.link(program, &[&search, "-Clink-arg=--noinhibit-exec"])?;
        linked.context("the program is too large even to be measured")
    }

    /// Builds `program` with `flags` for its own crate. Returns `None` if it outgrows its segment.
    fn link(&self, program: &Program, flags: &[&str]) -> Result<Option<Linked>> {
        let name = program.exe_name()?;
        let mut cargo = self.cargo_alone("rustc")?;
        let kind = if program.example { "example" } else { "bin" };
        cargo.arg(format!("--{kind}={}", program.target));
        match io::stderr().is_terminal() {
            true => cargo
                .arg("--message-format=json-diagnostic-rendered-ansi")
                .env("CARGO_TERM_COLOR", "always"),
            false => cargo.arg("--message-format=json"),
        };
        cargo.arg("--").args(flags);
        cargo.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = cargo.spawn().context("cannot start cargo")?;
        let progress = child.stderr.take().context("no pipe")?;
        let progress = thread::spawn(|| pass_on(progress));

        let (mut elf, mut cause, mut too_large) = (None, None, false);
        let output = BufReader::new(child.stdout.take().context("no pipe")?);
        for message in Message::parse_stream(output) {
            match message? {
                Message::CompilerArtifact(made) => elf = made.executable.or(elf),
                Message::CompilerMessage(said) => {
                    let report = said.message.rendered.unwrap_or_default();
                    if report.contains("'DOS_SEGMENT': overflowed by ") {
                        too_large = true;
                    } else if let Some(ours) = in_our_words(&name, &report) {
                        cause = Some(ours);
                    } else {
                        eprint!("{report}");
                    }
                }
                _ => {}
            }
        }
        let _ = progress.join();
        match child.wait()?.success() {
            true => {
                let elf = elf.context("cargo made no program")?;
                Linked::read(elf.into(), self.game_name(program)?).map(Some)
            }
            false if too_large => Ok(None),
            false => Err(cause.unwrap_or_else(|| anyhow!("{name} did not build"))),
        }
    }
}

/// Prints what cargo says, but for its verdict on a failure: ours follows, and knows the cause.
fn pass_on(progress: impl Read) {
    for line in BufReader::new(progress).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        if !line.contains("could not compile `") {
            eprintln!("{line}");
        }
    }
}

/// Explains the failures whose own words would mislead on DOS.
fn in_our_words(name: &str, report: &str) -> Option<Error> {
    let cause = if report.contains("no global memory allocator found") {
        "uses `alloc` but has no heap.\nGive it one: `program!(main, heap = 16 * 1024)`."
    } else if report.contains("symbol not found: __stack_size") {
        "has no entry point.\nName it: `pokets_dos::program!(main);`."
    } else {
        return None;
    };
    Some(anyhow!("{name} {cause}"))
}
