//! The command line.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use cargo_pokets::{Package, Program};
use clap::{Args, Parser, Subcommand};

#[derive(Parser)]
#[command(bin_name = "cargo")]
pub enum Cargo {
    /// Write a DOS program in Rust, and put it in a picture
    #[command(subcommand, version, display_name = "cargo-pokets")]
    Pokets(Task),
}

#[derive(Subcommand)]
pub enum Task {
    /// Make a crate that builds as it is
    New {
        /// Its folder, which also names the program
        path: PathBuf,
        /// Start from a small side-scroller, with art, a Tiled level, sound and a best score
        #[arg(long)]
        game: bool,
    },
    /// Write the EXE, a picture that holds it with data/, and a checksum list to dist/
    Build(Build),
    /// Build the program and run it in DOSBox; its errorlevel is the exit status
    ///
    /// Where there is no display, it runs headless.
    Run(Run),
    /// Say where the program's bytes go, even if it is too large to be built
    Size(Choice),
}

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    pub choice: Choice,
    /// The picture to show [default: `cover` in Cargo.toml, or else a banner]
    #[arg(long, value_name = "PICTURE")]
    pub cover: Option<PathBuf>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub choice: Choice,
    #[command(flatten)]
    pub options: pokets_loader::dosbox::Options,
}

/// Which programs to build, and how.
#[derive(Args)]
pub struct Choice {
    /// This package of the workspace [default: the one that you are in]
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// Only this binary
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// This example instead of the binaries
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Compress the EXE, which then unpacks itself as it starts
    #[arg(long)]
    pub pack: bool,
    /// Print a panic's message and place, and notice arithmetic that overflows
    #[arg(long)]
    debug: bool,
    /// Fail instead of changing Cargo.lock
    #[arg(long)]
    locked: bool,
}

impl Choice {
    /// The package, with only the chosen programs. There is at least one.
    pub fn package(&self) -> Result<Package> {
        let mut package = Package::find(".".as_ref(), self.package.as_deref())?;
        (package.locked, package.debug) = (self.locked, self.debug);
        let (example, name) = (
            self.example.is_some(),
            self.example.as_ref().or(self.bin.as_ref()),
        );
        package.programs.retain(|program| {
            program.example == example && name.is_none_or(|name| *name == program.target)
        });
        ensure!(
            !package.programs.is_empty(),
            "{} has no {}{}",
            package.name,
            if example { "example" } else { "binary" },
            name.map(|name| format!(" {name:?}")).unwrap_or_default()
        );
        Ok(package)
    }

    /// The package and its one chosen program.
    pub fn one(&self) -> Result<(Package, Program)> {
        let package = self.package()?;
        let [program] = package.programs.as_slice() else {
            let names: Vec<_> = package.programs.iter().map(|p| &*p.target).collect();
            bail!("choose a program with --bin: {}", names.join(", "));
        };
        let program = program.clone();
        Ok((package, program))
    }

    pub fn exe(&self, package: &Package, program: &Program) -> Result<Vec<u8>> {
        let linked = package.build(program)?;
        let exe = if self.pack {
            linked.packed_exe()
        } else {
            linked.exe()
        };
        exe.with_context(|| format!("cannot make an EXE of {}", program.target))
    }
}
