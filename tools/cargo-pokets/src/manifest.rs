//! What a `Cargo.toml` says about the DOS build.

use std::{collections::BTreeMap, fs, path::Path, path::PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, de::DeserializeOwned};

/// The table `[package.metadata.pokets]`. Its paths start at the package's folder.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// What says which game this is, for saves.
    pub name: Option<String>,
    /// The folder of pictures, maps and sounds that become `src/art.rs`.
    pub art: Option<PathBuf>,
    /// The title on the picture.
    pub title: Option<String>,
    /// The picture to show.
    pub cover: Option<PathBuf>,
    /// How the program lies in the picture.
    pub layout: Option<String>,
    /// DOSBox's speed.
    #[serde(default, deserialize_with = "word_or_number")]
    pub cycles: Option<String>,
    /// Whether an overflow of the stack is noticed, as it is unless this is `false`.
    #[serde(rename = "check-stack")]
    pub check_stack: Option<bool>,
}

impl Settings {
    pub(crate) fn read(manifest: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Manifest {
            package: Package,
        }
        #[derive(Deserialize)]
        struct Package {
            metadata: Option<Metadata>,
        }
        #[derive(Deserialize)]
        struct Metadata {
            pokets: Option<Settings>,
        }
        let metadata = read::<Manifest>(manifest)?.package.metadata;
        Ok(metadata.and_then(|all| all.pokets).unwrap_or_default())
    }
}

/// The `opt-level`s that a workspace asks for. `cargo metadata` does not tell them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Profile {
    #[serde(rename = "opt-level", deserialize_with = "word_or_number")]
    pub opt_level: Option<String>,
    /// For single packages, and as `*` for all that are outside the workspace.
    pub package: BTreeMap<String, Profile>,
}

impl Profile {
    /// `[profile.dos]` of the workspace's `manifest`, over the `[profile.release]` that it inherits.
    pub fn read(manifest: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Manifest {
            #[serde(default)]
            profile: BTreeMap<String, Profile>,
        }
        let mut profiles = read::<Manifest>(manifest)?.profile;
        let release = profiles.remove("release").unwrap_or_default();
        let dos = profiles.remove("dos").unwrap_or_default();
        Ok(Self {
            opt_level: dos.opt_level.or(release.opt_level),
            package: release.package.into_iter().chain(dos.package).collect(),
        })
    }
}

fn read<T: DeserializeOwned>(manifest: &Path) -> Result<T> {
    let parse = || anyhow::Ok(toml::from_str(&fs::read_to_string(manifest)?)?);
    parse().with_context(|| format!("cannot use {}", manifest.display()))
}

fn word_or_number<'a, D: serde::Deserializer<'a>>(from: D) -> Result<Option<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a whole number, or a word in quotes")]
    enum Either {
        Word(String),
        Number(i64),
    }
    Ok(Some(match Either::deserialize(from)? {
        Either::Word(word) => word,
        Either::Number(number) => number.to_string(),
    }))
}
