//! Turns a folder of pictures, maps and sounds into Rust source, with a static for each file.

mod drawing;
mod image;
mod map;
mod palette;
mod recording;
mod source;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use crate::shell;
use drawing::Drawing;
use map::{Map, Pool};
use palette::Palette;
use recording::Recording;

const SOURCE: &str = "src/art.rs";
/// The start of that file, by which we know it for ours.
const MARK: &str = "//! Written by `cargo pokets`";

/// What a package's copy of the platform can use.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Everything,
    Sprites,
}

/// Brings `src/art.rs` of the `package` up to date with its folder `art`. `tell` hears of
/// whatever will not be as it was made.
pub fn import(
    package: &Path,
    art: &Path,
    wanted: Wanted,
    tell: &mut dyn FnMut(String),
) -> Result<()> {
    let found = Art::read(package, art, wanted, tell)?;
    let path = package.join(SOURCE);
    let old = fs::read(&path).ok();
    // Git or an editor may have changed the line ends, or put a byte-order mark first.
    let old = old.map(|bytes| String::from_utf8_lossy(&bytes).replace(['\r', '\u{feff}'], ""));
    let ours = old.as_ref().is_some_and(|old| old.starts_with(MARK));
    if found.items.is_empty() && !ours {
        return Ok(());
    }
    ensure!(
        package.join(art).exists(),
        "{SOURCE} was made from art, but there is no folder {art:?}.\n\
         Correct the line `art = ...` in Cargo.toml, or delete {SOURCE}."
    );
    ensure!(
        ours || !path.exists(),
        "the art would replace {SOURCE}, which `cargo pokets` did not write.\n\
         Rename that file, or take the line `art = ...` out of Cargo.toml."
    );
    let mut source = String::new();
    source::write(&mut source, &found, &found.palette(tell))?;
    // Cargo would compile a rewritten file again, even if it is the same.
    if old.as_ref() != Some(&source) {
        shell::replace(&path, source.as_bytes())?;
    }
    Ok(())
}

#[derive(Default)]
struct Art {
    /// By their names in Rust, each with its path from the package's folder.
    items: BTreeMap<String, (PathBuf, Item)>,
    pools: Vec<Pool>,
}

enum Item {
    Drawing(Drawing),
    Map(Map),
    Recording(Recording),
}

/// In the order of reading: the maps tell which pictures are no sprites.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Format {
    Tiled,
    Png,
    Wav,
}

impl Art {
    fn read(
        package: &Path,
        art: &Path,
        wanted: Wanted,
        tell: &mut dyn FnMut(String),
    ) -> Result<Self> {
        let mut found = Self::default();
        for (format, name, stem) in
            list(&package.join(art)).with_context(|| format!("cannot list {art:?}"))?
        {
            let (file, mut stem) = (art.join(name), &*stem);
            let path = package.join(&file);
            let (what, item) = match (format, drawing::split_size(stem)) {
                (Format::Png, None) if found.is_tileset(&path) => continue,
                (Format::Png, sheet) => {
                    stem = sheet.map_or(stem, |(name, _)| name);
                    let cut = sheet.map(|(_, size)| size);
                    ("sprite", Drawing::read(&path, cut).map(Item::Drawing))
                }
                _ if wanted == Wanted::Sprites => {
                    tell(format!(
                        "{file:?} is left out: maps and samples need a newer platform/."
                    ));
                    continue;
                }
                (Format::Tiled, _) => {
                    let mut tell = |note| tell(format!("in {file:?}, {note}"));
                    (
                        "map",
                        Map::read(&path, &mut found.pools, &mut tell).map(Item::Map),
                    )
                }
                (Format::Wav, _) => ("sample", Recording::read(&path).map(Item::Recording)),
            };
            let named = rust_name(stem).and_then(|name| Ok((name, item?)));
            let (name, item) =
                named.with_context(|| format!("cannot make a {what} of {file:?}"))?;
            if let Some((other, _)) = found.items.insert(name.clone(), (file.clone(), item)) {
                bail!("{other:?} and {file:?} would both be {name}; rename one");
            }
        }
        Ok(found)
    }

    fn is_tileset(&self, picture: &Path) -> bool {
        let tilesets = self.pools.iter().flat_map(|pool| &pool.tilesets);
        let mut used = tilesets.filter_map(|(_, picture)| picture.as_ref()?.canonicalize().ok());
        picture
            .canonicalize()
            .is_ok_and(|picture| used.any(|other| other == picture))
    }

    /// A pool of tiles goes by the name of the first map that uses it.
    fn pool_name(&self, pool: usize) -> &str {
        let mut items = self.items.iter();
        let first = items.find(|(_, (_, item))| matches!(item, Item::Map(map) if map.pool == pool));
        first.map_or("", |(name, _)| name)
    }

    fn palette(&self, tell: &mut dyn FnMut(String)) -> Palette {
        let tiles =
            |pool: &Pool| Vec::from_iter(pool.tiles.iter().flat_map(|tile| &tile.pixels).copied());
        let tiles = Vec::from_iter(self.pools.iter().map(tiles));
        let sources = self.items.values().filter_map(|(file, item)| match item {
            Item::Drawing(drawing) => Some((&**file, &*drawing.image.pixels)),
            Item::Map(map) => Some((&**file, &*tiles[map.pool])),
            Item::Recording(_) => None,
        });
        Palette::of(&Vec::from_iter(sources), tell)
    }
}

/// The format, the name and the stem in lower case of each file in `folder` that is art.
fn list(folder: &Path) -> Result<Vec<(Format, PathBuf, String)>> {
    let mut files = Vec::new();
    for entry in folder
        .exists()
        .then(|| fs::read_dir(folder))
        .transpose()?
        .into_iter()
        .flatten()
    {
        let name = entry?.file_name();
        let lower = name.to_string_lossy().to_ascii_lowercase();
        let (stem, format) = match lower.rsplit_once('.') {
            // macOS leaves `._ship.png` beside `ship.png`.
            _ if lower.starts_with('.') => continue,
            Some((stem, "tmx" | "tmj")) => (stem, Format::Tiled),
            Some((stem, "png")) => (stem, Format::Png),
            Some((stem, "wav")) => (stem, Format::Wav),
            _ => continue,
        };
        files.push((format, name.into(), stem.into()));
    }
    files.sort();
    Ok(files)
}

fn rust_name(stem: &str) -> Result<String> {
    let name = stem.replace(['-', ' ', '.'], "_").to_ascii_uppercase();
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'),
        "start its name with a letter, and use only A to Z, digits, - and _"
    );
    ensure!(name != "PALETTE", "the palette has that name; rename it");
    Ok(name)
}
