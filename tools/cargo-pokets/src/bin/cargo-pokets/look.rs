//! The pictures that `cargo pokets build` writes.

use std::{fs::File, io::BufReader, path::Path};

use anyhow::{Context, Result, anyhow};
use cargo_pokets::Package;
use pokets_loader::{Embed, Embedded, Error, Format, Layout, Payload, Picture};

/// How a picture is to look.
pub struct Look {
    cover: Option<Picture>,
    title: String,
    layout: Option<Layout>,
}

impl Look {
    /// As the package's settings say, but with any `cover` from the command line.
    pub fn of(package: &Package, cover: Option<&Path>) -> Result<Self> {
        let settings = &package.settings;
        let usual_cover = settings.cover.as_ref().map(|at| package.folder.join(at));
        let layout = settings.layout.as_deref().map(str::parse);
        Ok(Self {
            cover: cover
                .or(usual_cover.as_deref())
                .map(read_cover)
                .transpose()?,
            title: settings.title.clone().unwrap_or_default(),
            layout: layout.transpose().context("bad `layout` in Cargo.toml")?,
        })
    }

    /// One GIF that holds the `game`, or a set of disks.
    pub fn pictures(&self, game: &Payload) -> Result<Vec<Embedded>> {
        let embed = Embed::new(game)
            .cover(self.cover.as_ref())
            .title(&self.title);
        let embed = embed.for_chat(true).layout(self.layout);
        embed.files(Format::Gif).map_err(with_remedy)
    }
}

fn with_remedy(error: Error) -> anyhow::Error {
    let remedy = match error.roomier_layout() {
        Some(Layout::Hidden) => {
            "Take files out of data/, or set `layout = \"hidden\"` in Cargo.toml and send the picture as a file."
        }
        Some(_) => "For more room, set `layout = \"disk\"` in Cargo.toml.",
        None => error.remedy().unwrap_or_default(),
    };
    anyhow!("{}", format!("{error}.\n{remedy}").trim_end())
}

fn read_cover(path: &Path) -> Result<Picture> {
    let read = || anyhow::Ok(Picture::read(BufReader::new(File::open(path)?))?);
    read().with_context(|| format!("cannot read the cover {}", path.display()))
}
