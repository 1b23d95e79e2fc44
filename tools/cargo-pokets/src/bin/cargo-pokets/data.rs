//! What travels with a program: its `data/` folder, its speed and its name.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_pokets::{Package, Program, dos_name};
use pokets_loader::Payload;
use pokets_loader::cartridge::{Cartridge, Choices, Cycles, Settings};

pub struct Data<'a> {
    package: &'a Package,
    folder: PathBuf,
    cycles: Option<Cycles>,
    /// Their own files never travel, since a photograph's can tell a place and a time.
    covers: Vec<PathBuf>,
}

impl<'a> Data<'a> {
    pub fn of(package: &'a Package, cover: Option<&Path>) -> Result<Self> {
        let cycles = package.settings.cycles.as_deref().map(str::parse);
        let usual_cover = package
            .settings
            .cover
            .iter()
            .map(|at| package.folder.join(at));
        Ok(Self {
            covers: usual_cover.chain(cover.map(Into::into)).collect(),
            package,
            folder: package.folder.join("data"),
            cycles: cycles.transpose().context("bad `cycles` in Cargo.toml")?,
        })
    }

    /// What `run` starts and `build` puts in the picture: the `exe` alone, or a ZIP of everything.
    pub fn with(&self, program: &Program, exe: Vec<u8>) -> Result<Payload> {
        let name = program.exe_name()?;
        let data = match self.folder.is_dir() {
            true => Cartridge::from_folder(&self.folder)
                .and_then(|data| data.without_files(&self.covers))
                .context("cannot use data/")?,
            false => Cartridge::from_files("", [])?,
        };
        if data.entries().is_empty() && self.cycles.is_none() {
            return Ok(Payload::new(&name, exe)?);
        }
        let choices = Choices {
            start: Some(name.clone()),
            cycles: self.cycles,
        };
        let mut settings = Settings::default();
        // A name in data/POKETS.INI is the one that players' saves have already.
        if !data.settings()?.iter().any(|(key, _)| key == "name") {
            settings.set("name", &self.package.game_name(program)?)?;
        }
        let packed = (data.named(&dos_name(&program.target)?))
            .with_settings(settings)
            .with_file(&name, exe)
            .and_then(|game| game.pack(&choices))
            .with_context(|| format!("cannot put {name} and data/ together"))?;
        for warning in packed.warnings {
            match warning {
                // Such as `.gitkeep`, about which there is nothing to be done.
                pokets_loader::cartridge::Warning::LeftOut(_) => eprintln!("note: {warning}"),
                _ => eprintln!("warning: {warning}"),
            }
        }
        Ok(packed.payload)
    }
}
