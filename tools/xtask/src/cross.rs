//! Cross-builds the DOS programs.

use std::{collections::BTreeMap, env, fs, path::PathBuf, process::Command, sync::Mutex};

use anyhow::{Context, Result, ensure};

use crate::{mz, setup, shell};

/// The length of the 2010 program, which its DEBUG recipe writes.
pub const ORIGINAL_SIZE: usize = 0x9FAA;

/// A DOS program of `pokets-dos`.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    /// Its name without `.EXE`. The binary target is `dos-` and this in lower case.
    pub name: &'static str,
    /// The build fails if the EXE is longer.
    pub limit: usize,
}

/// The Tetris.
pub const POKETS: Program = Program {
    name: "POKETS",
    limit: 16_384,
};
/// Tetris on a 64-bit map, played from standard input.
pub const TETRIBIT: Program = Program {
    name: "TETRIBIT",
    limit: ORIGINAL_SIZE,
};
/// Sprout Crush.
pub const SPROUT: Program = Program {
    name: "SPROUT",
    limit: ORIGINAL_SIZE,
};
/// The tests' helper, which is not shipped.
pub const PROBES: Program = Program {
    name: "PROBES",
    limit: ORIGINAL_SIZE,
};
/// The programs in dist/.
pub const SHIPPED: &[Program] = &[POKETS, TETRIBIT, SPROUT];

impl Program {
    /// Its file name.
    pub fn exe_name(self) -> String {
        format!("{}.EXE", self.name)
    }

    fn binary(self) -> String {
        format!("dos-{}", self.name.to_lowercase())
    }

    /// Where cargo leaves the ELF in its build folder.
    pub fn elf_path(self) -> PathBuf {
        ["i386-dos", "dos", &self.binary()].iter().collect()
    }

    /// The linked ELF, which still has its symbols. It is built on first use.
    pub fn elf(self) -> Result<Vec<u8>> {
        static BUILT: Mutex<BTreeMap<&str, Vec<u8>>> = Mutex::new(BTreeMap::new());
        let mut built = BUILT.lock().expect("no build panics");
        if let Some(elf) = built.get(self.name) {
            return Ok(elf.clone());
        }
        shell::run(cargo("build")?.args(["--quiet", "--bin", &self.binary()]))?;
        let path = folder().join(self.elf_path());
        let elf = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        built.insert(self.name, elf.clone());
        Ok(elf)
    }

    /// Builds it and returns the EXE.
    pub fn exe(self) -> Result<Vec<u8>> {
        let exe = mz::from_elf(&self.elf()?)?;
        ensure!(
            exe.len() <= self.limit,
            "{} is {} bytes, over its limit of {}; see `cargo xtask size {}`",
            self.exe_name(),
            exe.len(),
            self.limit,
            self.name
        );
        Ok(exe)
    }

    /// The value of a symbol of the linker script.
    pub fn symbol(self, name: &str) -> Result<u64> {
        use object::{Object, ObjectSymbol};
        let elf = self.elf()?;
        Ok(object::File::parse(&*elf)?
            .symbol_by_name(name)
            .context("no such symbol")?
            .address())
    }
}

fn folder() -> PathBuf {
    shell::target().join("cross")
}

/// `cargo SUBCOMMAND` on `pokets-dos`, for the DOS target.
pub fn cargo(subcommand: &str) -> Result<Command> {
    let mut cargo = shell::cargo();
    cargo.arg(subcommand);
    cargo.args([
        "--locked",
        "--package",
        "pokets-programs",
        "--profile",
        "dos",
    ]);
    cargo.args(["--target", "pokets-dos/i386-dos.json", "-Zjson-target-spec"]);
    cargo.args([
        "-Zbuild-std=core",
        "-Zbuild-std-features=compiler-builtins-mem,optimize_for_size",
    ]);

    // The EXE's bytes must depend on the source alone, not on how the host is being built.
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PROFILE_"))
        {
            cargo.env_remove(name);
        }
    }
    cargo
        .env("RUSTC_WRAPPER", "")
        .env_remove("RUSTC_WORKSPACE_WRAPPER");
    cargo
        .env("CARGO_ENCODED_RUSTFLAGS", "-Zlocation-detail=none")
        .env("CARGO_INCREMENTAL", "0");
    cargo.env("CARGO_TARGET_DIR", folder());
    // Custom targets are unstable; this unlocks them in the pinned stable compiler.
    cargo
        .env("RUSTC_BOOTSTRAP", "1")
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", setup::rust_source()?);
    Ok(cargo)
}
