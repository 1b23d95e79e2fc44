//! `cargo pokets build`.

use std::{collections::BTreeMap, fs::File, io::BufReader, path::Path};

use anyhow::{Context, Result, bail};
use cargo_pokets::{dos_name, shell};
use pokets_loader::{Crc32, Embed, Format, Payload, Picture, sfv};

use crate::cli::Build;

/// Writes NAME.EXE, NAME.GIF and NAME.SFV for each program, once all of them have been made.
pub fn write(build: &Build) -> Result<()> {
    let cover = build.cover.as_deref().map(read_cover).transpose()?;
    let package = build.choice.package()?;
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

    let mut files = Vec::new();
    for (name, program) in named {
        let exe = (program.exe_name()?, build.choice.exe(&package, program)?);
        let gif = (
            format!("{name}.GIF"),
            picture(&exe.0, &exe.1, cover.as_ref())?,
        );
        let mut list = Vec::new();
        for (file, bytes) in [&exe, &gif] {
            let line = sfv::line(file.as_ref(), Crc32::of(bytes));
            list.extend(line.with_context(|| format!("a list cannot name {file}"))?);
        }
        files.extend([exe, gif, (format!("{name}.SFV"), list)]);
    }
    for (name, bytes) in files {
        let path = package.folder.join("dist").join(name);
        shell::replace(&path, &bytes)?;
        let shown = path.strip_prefix(std::env::current_dir()?).unwrap_or(&path);
        println!("{}: {} bytes", shown.display(), bytes.len());
    }
    Ok(())
}

fn read_cover(path: &Path) -> Result<Picture> {
    let read = || anyhow::Ok(Picture::read(BufReader::new(File::open(path)?))?);
    read().with_context(|| format!("cannot read the cover {}", path.display()))
}

fn picture(name: &str, exe: &[u8], cover: Option<&Picture>) -> Result<Vec<u8>> {
    let payload = Payload::new(name, exe.to_vec())?;
    let embed = match cover {
        Some(cover) => Embed::new(&payload).cover(cover).enlarge(true),
        None => Embed::new(&payload),
    };
    let picture = embed.file(Format::Gif)?;
    for warning in &picture.warnings {
        eprintln!("warning: {warning}");
    }
    Ok(picture.bytes)
}
