//! Our DOS programs and their size limits. `cargo-pokets` builds them.

use std::{collections::BTreeMap, path::PathBuf, process::Command, sync::Mutex};

use anyhow::{Result, ensure};
use cargo_pokets::{Linked, Package};

use crate::shell;

/// The length of the 2010 program, which its DEBUG recipe writes.
pub const ORIGINAL_SIZE: usize = 0x9FAA;

/// A program of `pokets-dos/programs`.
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
    limit: 28_672,
};
/// Sprout Crush.
pub const SPROUT: Program = Program {
    name: "SPROUT",
    limit: 28_672,
};
/// The reader of pictures and lists.
pub const UNPIC: Program = Program {
    name: "UNPIC",
    limit: 16_384,
};
/// The tests' helper, which is not shipped.
pub const PROBES: Program = Program {
    name: "PROBES",
    limit: ORIGINAL_SIZE,
};
/// The programs that come in pictures.
pub const GAMES: &[Program] = &[POKETS, TETRIBIT, SPROUT];
/// The programs in dist/.
pub const SHIPPED: &[Program] = &[POKETS, TETRIBIT, SPROUT, UNPIC];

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

    /// It is built on first use.
    pub(crate) fn linked(self) -> Result<Linked> {
        static BUILT: Mutex<BTreeMap<&str, Linked>> = Mutex::new(BTreeMap::new());
        let mut built = BUILT.lock().expect("no build panics");
        if !built.contains_key(self.name) {
            let package = package()?;
            built.insert(self.name, package.build(package.program(&self.binary())?)?);
        }
        Ok(built[self.name].clone())
    }

    /// The linked ELF, which still has its symbols.
    pub fn elf(self) -> Result<Vec<u8>> {
        Ok(self.linked()?.elf().to_vec())
    }

    /// The EXE before it is packed.
    pub fn plain_exe(self) -> Result<Vec<u8>> {
        self.linked()?.exe()
    }

    /// Builds it and returns the EXE, which is packed if it is shipped.
    pub fn exe(self) -> Result<Vec<u8>> {
        // Unpacking would overwrite the memory that the probes are there to look at.
        let exe = if self.name == PROBES.name {
            self.plain_exe()?
        } else {
            self.linked()?.packed_exe()?
        };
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
        self.linked()?.symbol(name)
    }
}

#[cfg(feature = "all-tasks")]
impl pokets_rig::Program for Program {
    fn file(&self) -> Result<(String, Vec<u8>)> {
        Ok((self.exe_name(), self.exe()?))
    }
}

/// The package of our programs.
pub fn package() -> Result<Package> {
    let mut package = Package::find(shell::root(), Some("pokets-programs"))?;
    (package.target, package.locked, package.quiet) = (shell::target(), true, true);
    Ok(package)
}

/// `cargo SUBCOMMAND` on our programs, for the DOS target.
pub fn cargo(subcommand: &str) -> Result<Command> {
    let mut package = package()?;
    package.quiet = false;
    package.cargo(subcommand)
}

/// Unpacks a crate that an earlier `cargo pokets new --game` made, with its copy of the platform.
pub fn unpack_earlier_game(folder: &std::path::Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    let archive = shell::root().join("tests/fixtures/cave-1.tar.gz");
    shell::run(
        Command::new("tar")
            .arg("-xmzf")
            .arg(archive)
            .current_dir(folder),
    )
}
