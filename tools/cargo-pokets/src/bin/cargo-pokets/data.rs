//! What travels with a program: its `data/` folder and its speed.

use std::path::PathBuf;

use anyhow::{Context, Result};
use cargo_pokets::{Package, Program, dos_name};
use pokets_loader::Payload;
use pokets_loader::cartridge::{Cartridge, Choices, Cycles};

pub struct Data {
    folder: PathBuf,
    cycles: Option<Cycles>,
}

impl Data {
    pub fn of(package: &Package) -> Result<Self> {
        let cycles = package.settings.cycles.as_deref().map(str::parse);
        Ok(Self {
            folder: package.folder.join("data"),
            cycles: cycles.transpose().context("bad `cycles` in Cargo.toml")?,
        })
    }

    /// What `run` starts and `build` puts in the picture: the `exe` alone, or a ZIP of everything.
    pub fn with(&self, program: &Program, exe: Vec<u8>) -> Result<Payload> {
        let name = program.exe_name()?;
        let data = match self.folder.is_dir() {
            true => Cartridge::from_folder(&self.folder).context("cannot use data/")?,
            false => Cartridge::from_files("", [])?,
        };
        if data.entries().is_empty() && self.cycles.is_none() {
            return Ok(Payload::new(&name, exe)?);
        }
        let choices = Choices {
            start: Some(name.clone()),
            cycles: self.cycles,
        };
        let packed = (data.named(&dos_name(&program.target)?))
            .with_file(&name, exe)
            .and_then(|game| game.pack(&choices))
            .with_context(|| format!("cannot put {name} and data/ together"))?;
        for warning in packed.warnings {
            eprintln!("warning: {warning}");
        }
        Ok(packed.payload)
    }
}
