//! `cargo pokets build`.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, bail};
use cargo_pokets::{dos_name, shell};
use pokets_loader::{Crc32, MAX_DISKS, sfv};

use crate::{cli::Build, data::Data, look::Look};

/// Names and bytes.
type Files = Vec<(String, Vec<u8>)>;

/// Writes NAME.EXE, NAME.GIF and NAME.SFV for each program, once all of them have been made.
/// If the picture holds more than the EXE, that is written too, as NAME.ZIP.
pub fn write(build: &Build) -> Result<()> {
    let package = build.choice.package()?;
    let look = Look::of(&package, build.cover.as_deref())?;
    let data = Data::of(&package, build.cover.as_deref())?;
    let mut named = BTreeMap::new();
    for program in &package.programs {
        if let Some(other) = named.insert(dos_name(&program.target)?, program) {
            bail!(
                "{} and {} would both be {}; make their first eight letters differ",
                other.target,
                program.target,
                program.exe_name()?
            );
        }
    }

    let mut made = Vec::new();
    for (name, program) in named {
        let exe = build.choice.exe(&package, program)?;
        let game = data.with(program, exe.clone())?;
        let mut files = vec![(program.exe_name()?, exe)];
        let pictures = look.pictures(&game)?;
        if game.bytes() != files[0].1 {
            // Disks give a ZIP back repacked, and the list must hold for what they give.
            let zip = pictures[0].repacked.as_ref().unwrap_or(&game);
            files.push((format!("{name}.ZIP"), zip.bytes().to_vec()));
        }
        let is_set = pictures.len() > 1;
        for (number, picture) in (1..).zip(pictures) {
            for warning in picture.warnings {
                eprintln!("warning: {warning}");
            }
            files.push((picture_name(&name, is_set.then_some(number)), picture.bytes));
        }
        made.push((name, files));
    }
    let folder = package.folder.join("dist");
    made.into_iter()
        .try_for_each(|(name, files)| replace(&folder, &name, files))
}

fn picture_name(name: &str, disk: Option<usize>) -> String {
    disk.map_or(format!("{name}.GIF"), |disk| format!("{name}-{disk}.GIF"))
}

/// Puts `files` and their list in place of the last build of the program called `name`.
fn replace(folder: &Path, name: &str, mut files: Files) -> Result<()> {
    let list_name = format!("{name}.SFV");
    let old_list = fs::read_to_string(folder.join(&list_name)).unwrap_or_default();
    let mut list = Vec::new();
    for (file, bytes) in &files {
        let line = sfv::line(file.as_ref(), Crc32::of(bytes));
        list.extend(line.with_context(|| format!("a list cannot name {file}"))?);
    }
    files.push((list_name, list));
    for (file, bytes) in &files {
        let path = folder.join(file);
        shell::replace(&path, bytes)?;
        let shown = path.strip_prefix(std::env::current_dir()?).unwrap_or(&path);
        println!("{}: {} bytes", shown.display(), bytes.len());
    }

    // Or an old game would be shared along with the new one.
    let disks = (1..=MAX_DISKS).map(Some).chain([None]);
    let pictures = disks.map(|disk| picture_name(name, disk));
    for old in pictures.chain([format!("{name}.ZIP")]) {
        let was_ours = old_list
            .lines()
            .any(|line| line.starts_with(&format!("{old} ")));
        if was_ours && files.iter().all(|(file, _)| *file != old) {
            let _ = fs::remove_file(folder.join(old));
        }
    }
    Ok(())
}
