//! `cargo pokets build`.

use std::{collections::BTreeMap, fs::File, io::BufReader, path::Path};

use anyhow::{Context, Result, bail};
use cargo_pokets::{Package, dos_name, shell};
use pokets_loader::{Crc32, Embed, Format, Layout, Payload, Picture, sfv};

use crate::{cli::Build, luggage::Luggage};

/// Writes NAME.EXE, NAME.GIF and NAME.SFV for each program, once all of them have been made.
/// If the picture holds more than the EXE, that is written too, as NAME.ZIP.
pub fn write(build: &Build) -> Result<()> {
    let package = build.choice.package()?;
    let (look, luggage) = (Look::of(&package, build)?, Luggage::of(&package)?);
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
        let exe = build.choice.exe(&package, program)?;
        let game = luggage.with(program, exe.clone())?;
        let mut made = vec![(program.exe_name()?, exe)];
        if game.bytes() != made[0].1 {
            made.push((format!("{name}.ZIP"), game.bytes().to_vec()));
        }
        made.push((format!("{name}.GIF"), look.picture(&game)?));
        let mut list = Vec::new();
        for (file, bytes) in &made {
            let line = sfv::line(file.as_ref(), Crc32::of(bytes));
            list.extend(line.with_context(|| format!("a list cannot name {file}"))?);
        }
        files.extend(made.into_iter().chain([(format!("{name}.SFV"), list)]));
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

/// How the picture is to look.
struct Look {
    cover: Option<Picture>,
    title: Option<String>,
    layout: Option<Layout>,
}

impl Look {
    fn of(package: &Package, build: &Build) -> Result<Self> {
        let settings = &package.settings;
        let usual_cover = settings.cover.as_ref().map(|at| package.folder.join(at));
        let cover = build.cover.as_ref().or(usual_cover.as_ref());
        Ok(Self {
            cover: cover.map(|path| read_cover(path)).transpose()?,
            title: settings.title.clone(),
            layout: settings.layout.as_deref().map(layout).transpose()?,
        })
    }

    fn picture(&self, game: &Payload) -> Result<Vec<u8>> {
        let mut embed = Embed::new(game).enlarge(true);
        if let Some(cover) = &self.cover {
            embed = embed.cover(cover);
        }
        if let Some(title) = &self.title {
            embed = embed.title(title);
        }
        if let Some(layout) = self.layout {
            embed = embed.layout(layout);
        }
        let picture = embed.file(Format::Gif)?;
        for warning in &picture.warnings {
            eprintln!("warning: {warning}");
        }
        Ok(picture.bytes)
    }
}

fn layout(name: &str) -> Result<Layout> {
    Ok(match name {
        "classic" => Layout::Classic,
        "hidden" => Layout::Hidden,
        "sturdy" => Layout::Sturdy,
        _ => bail!("bad `layout` in Cargo.toml: {name:?} is not classic, hidden or sturdy"),
    })
}
