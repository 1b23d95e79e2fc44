//! What travels with a program: its `data/` folder and its speed.

use anyhow::{Context, Result};
use cargo_pokets::{Package, Program, dos_name};
use pokets_loader::Payload;
use pokets_loader::cartridge::{Cartridge, Choices, Cycles};

pub struct Luggage {
    /// By their paths in `data/`.
    files: Vec<(String, Vec<u8>)>,
    cycles: Option<Cycles>,
}

impl Luggage {
    pub fn of(package: &Package) -> Result<Self> {
        let cycles = package.settings.cycles.as_deref().map(str::parse);
        Ok(Self {
            files: data(package).context("cannot use data/")?,
            cycles: cycles.transpose().context("bad `cycles` in Cargo.toml")?,
        })
    }

    /// What `run` starts and `build` puts in the picture: the `exe` alone, or a ZIP of everything.
    pub fn with(&self, program: &Program, exe: Vec<u8>) -> Result<Payload> {
        let name = program.exe_name()?;
        if self.files.is_empty() && self.cycles.is_none() {
            return Ok(Payload::new(&name, exe)?);
        }
        let files = self.files.iter().cloned().chain([(name.clone(), exe)]);
        let choices = Choices {
            start: Some(name.clone()),
            cycles: self.cycles,
        };
        let packed = Cartridge::from_files(&dos_name(&program.target)?, files)
            .and_then(|cartridge| cartridge.pack(&choices))
            .with_context(|| format!("cannot put {name} and data/ together"))?;
        for warning in packed.warnings {
            eprintln!("warning: {warning}");
        }
        Ok(packed.payload)
    }
}

fn data(package: &Package) -> Result<Vec<(String, Vec<u8>)>> {
    let folder = package.folder.join("data");
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listed = Cartridge::from_folder(&folder, None)?;
    let mut files = Vec::new();
    for entry in listed.entries() {
        let slash = if entry.is_folder() { "/" } else { "" };
        let path = entry.path().to_owned() + slash;
        // Such as `.gitkeep`, or an editor's copy of a file that is open.
        if !path.split('/').any(|step| step.starts_with('.')) {
            files.push((path, listed.read(entry)?));
        }
    }
    Ok(files)
}
