//! What cargo knows about a crate of DOS programs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::MetadataCommand;

use crate::manifest::{Profile, Settings};
use crate::{dos_name, shell};

const PLATFORM: &str = "pokets-dos";

/// A cargo package whose binaries are DOS programs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Package {
    /// Its name.
    pub name: String,
    /// The folder of its `Cargo.toml`.
    pub folder: PathBuf,
    /// Its binaries and examples.
    pub programs: Vec<Program>,
    /// Cargo's build folder. The DOS build keeps to `cross/` in there.
    pub target: PathBuf,
    /// Whether the build fails instead of changing `Cargo.lock`.
    pub locked: bool,
    /// Whether cargo keeps its progress to itself.
    pub quiet: bool,
    /// The `library` folder of `rust-src`. Unless set, it is [found or installed](crate::rust_source).
    pub rust_source: Option<PathBuf>,
    /// Whether a panic prints its message and place, and arithmetic that overflows is one.
    pub debug: bool,
    #[doc(hidden)]
    pub settings: Settings,
    pub(crate) profile: Profile,
    /// The folder of the `pokets-dos` that it uses.
    pub(crate) platform: Option<PathBuf>,
}

/// A binary or an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// What cargo calls it.
    pub target: String,
    /// Whether it is an example.
    pub example: bool,
}

impl Program {
    /// Its [name on DOS](dos_name), with `.EXE`.
    pub fn exe_name(&self) -> Result<String> {
        Ok(dos_name(&self.target)? + ".EXE")
    }
}

impl Package {
    /// The package called `name` in the workspace around `folder`, or else the one that `folder` is in.
    pub fn find(folder: &Path, name: Option<&str>) -> Result<Self> {
        let folder = folder
            .canonicalize()
            .with_context(|| format!("cannot open {}", folder.display()))?;
        let mut cargo = shell::cargo(&folder);
        cargo.args(["metadata", "--no-deps", "--format-version", "1"]);
        let workspace = shell::read(&mut cargo)
            .context("cargo cannot read a crate here; `cargo pokets new NAME` makes one")?;
        let workspace = MetadataCommand::parse(workspace)?;

        let home = |package: &cargo_metadata::Package| package.manifest_path.with_file_name("");
        let mut packages = workspace.packages.iter();
        let package = match name {
            Some(name) => packages
                .find(|package| package.name == name)
                .with_context(|| format!("this workspace has no package {name:?}"))?,
            None => packages
                .filter(|p| {
                    home(p)
                        .canonicalize()
                        .is_ok_and(|at| folder.starts_with(at))
                })
                .max_by_key(|package| home(package))
                .context("this is a workspace: choose a package with --package, or go into one")?,
        };
        let name = package.name.as_str();
        let platform = package.dependencies.iter().find(|d| d.name == PLATFORM);
        ensure!(
            name == PLATFORM || platform.is_some(),
            "{name} does not depend on {PLATFORM}; `cargo pokets new NAME` makes a crate that does"
        );

        let targets = package.targets.iter();
        let programs = targets.filter(|target| target.is_bin() || target.is_example());
        let programs = programs.map(|target| Program {
            target: target.name.clone(),
            example: target.is_example(),
        });
        Ok(Self {
            name: name.into(),
            folder: home(package).into(),
            programs: programs.collect(),
            target: workspace.target_directory.clone().into(),
            locked: false,
            quiet: false,
            rust_source: None,
            debug: false,
            settings: Settings::read(package.manifest_path.as_ref())?,
            profile: Profile::read(workspace.workspace_root.join("Cargo.toml").as_ref())?,
            platform: platform.and_then(|platform| Some(platform.path.clone()?.into())),
        })
    }

    /// Brings `src/art.rs` up to date, if the package has art. Each build does this first.
    pub fn import_art(&self) -> Result<()> {
        match &self.settings.art {
            #[cfg(feature = "full")]
            Some(folder) => {
                use crate::art::{Wanted, import};
                // A crate keeps its copy of the platform, and may have drafts of maps and sounds.
                let wanted = match &self.platform {
                    Some(platform) if !platform.join("src/art.rs").exists() => Wanted::Sprites,
                    _ => Wanted::Everything,
                };
                import(&self.folder, folder, wanted, &mut |note| {
                    eprintln!("note: {note}")
                })
            }
            #[cfg(not(feature = "full"))]
            Some(_) => anyhow::bail!(crate::NEEDS_FULL),
            None => Ok(()),
        }
    }

    /// The `name` setting of a program's builds, by which saves follow it from version to version.
    pub fn game_name(&self, program: &Program) -> Result<String> {
        let name = self.settings.name.as_deref().unwrap_or(&self.name).trim();
        ensure!(
            !name.is_empty() && !name.contains(char::is_control),
            "bad `name` in Cargo.toml: it needs some plain text"
        );
        Ok(match &program.target {
            target if *target == self.name => name.to_owned(),
            target => format!("{name}/{}", target.strip_prefix("dos-").unwrap_or(target)),
        })
    }

    /// The program that cargo calls `target`.
    pub fn program(&self, target: &str) -> Result<&Program> {
        let mut programs = self.programs.iter();
        programs
            .find(|program| program.target == target)
            .with_context(|| format!("{} has no program {target:?}", self.name))
    }
}
