//! Turns a folder of PNGs into Rust source: a palette, and a sprite or a sheet for each file.

mod drawing;
mod palette;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, fmt::Write, fs, path::Path};

use anyhow::{Context, Result, bail, ensure};

use crate::shell;
use drawing::Drawing;
use palette::Palette;

const SOURCE: &str = "src/art.rs";
/// The start of that file, by which we know it for ours.
const MARK: &str = "//! Written by `cargo pokets`";

/// Brings `src/art.rs` of the `package` up to date with its folder `art`.
pub fn import(package: &Path, art: &Path) -> Result<()> {
    let drawings = read_all(package, art)?;
    let path = package.join(SOURCE);
    let old = fs::read(&path).ok();
    // Git or an editor may have changed the line ends, or put a byte-order mark first.
    let old = old.map(|bytes| String::from_utf8_lossy(&bytes).replace(['\r', '\u{feff}'], ""));
    let ours = old.as_ref().is_some_and(|old| old.starts_with(MARK));
    if drawings.is_empty() && !ours {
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
    let source = source(&drawings)?;
    // Cargo would compile a rewritten file again, even if it is the same.
    if old.as_ref() != Some(&source) {
        shell::replace(&path, source.as_bytes())?;
    }
    Ok(())
}

/// The folder's PNGs, by the names that they get in Rust.
fn read_all(package: &Path, art: &Path) -> Result<BTreeMap<String, Drawing>> {
    let (folder, mut drawings) = (package.join(art), BTreeMap::new());
    if !folder.exists() {
        return Ok(drawings);
    }
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {art:?}"))? {
        let name = entry?.file_name();
        let lower = name.to_string_lossy().to_ascii_lowercase();
        // macOS leaves `._ship.png` beside `ship.png`.
        let Some(stem) = lower.strip_suffix(".png").filter(|s| !s.starts_with('.')) else {
            continue;
        };
        let file = art.join(&name);
        let drawing = Drawing::read(package, &file, stem);
        let drawing = drawing.with_context(|| format!("cannot make a sprite of {file:?}"))?;
        let name = drawing.name.clone();
        if let Some(other) = drawings.insert(name.clone(), drawing) {
            bail!(
                "{:?} and {file:?} would both be {name}; rename one",
                other.file
            );
        }
    }
    Ok(drawings)
}

fn source(drawings: &BTreeMap<String, Drawing>) -> Result<String> {
    let palette = Palette::of(drawings.values())?;
    let mut source = format!(
        "{MARK} from the PNGs in the art folder. Change those, not this file.\n\
         #![allow(dead_code, unused_imports)]\n\n\
         use pokets_dos::graphics::Sprite;\n\n\
         /// The 16 text colours, then the colours of the art.\n\
         #[rustfmt::skip]\n\
         pub static PALETTE: &[[u8; 3]] = &[\n"
    );
    for colour in palette.colours() {
        writeln!(source, "    {colour:?},")?;
    }
    source += "];\n";

    for (name, drawing) in drawings {
        let (width, height) = drawing.frame_size;
        let mut sprites = Vec::new();
        for frame in drawing.frames() {
            let mut sprite = format!("pokets_dos::sprite!({width}, b\"");
            for row in frame {
                sprite += "\\\n    ";
                for &pixel in row {
                    write!(sprite, "\\x{:02X}", palette.index_of(pixel))?;
                }
            }
            sprites.push(sprite + "\")");
        }
        let (kind, value) = match drawing.is_sheet {
            true => (
                format!("[Sprite; {}]", sprites.len()),
                format!("[{}]", sprites.join(", ")),
            ),
            false => ("Sprite".to_owned(), sprites.concat()),
        };
        writeln!(source, "\n/// {width}x{height} pixels.\n#[rustfmt::skip]")?;
        writeln!(source, "pub static {name}: {kind} = {value};")?;
    }
    Ok(source)
}
