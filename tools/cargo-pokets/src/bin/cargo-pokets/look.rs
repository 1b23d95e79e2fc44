//! The pictures that `cargo pokets build` writes.

use std::{fs::File, io::BufReader, path::Path};

use anyhow::{Context, Result, anyhow, bail};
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
        Ok(Self {
            cover: cover
                .or(usual_cover.as_deref())
                .map(read_cover)
                .transpose()?,
            title: settings.title.clone().unwrap_or_default(),
            layout: settings.layout.as_deref().map(layout).transpose()?,
        })
    }

    /// One GIF that holds the `game`, or a set of disks.
    pub fn pictures(&self, game: &Payload) -> Result<Vec<Embedded>> {
        let mut embed = Embed::new(game).title(&self.title).enlarge(true);
        if let Some(cover) = &self.cover {
            embed = embed.cover(cover);
        }
        if let Some(layout) = self.layout {
            embed = embed.layout(layout);
        }
        embed.files(Format::Gif).map_err(|error| match error {
            Error::TooLargeForSturdy => anyhow!(
                "{}.\nDisks hold more: set `layout = \"disk\"` in Cargo.toml.",
                error.with_size_of(game)
            ),
            _ => error.into(),
        })
    }
}

fn read_cover(path: &Path) -> Result<Picture> {
    let read = || anyhow::Ok(Picture::read(BufReader::new(File::open(path)?))?);
    read().with_context(|| format!("cannot read the cover {}", path.display()))
}

fn layout(name: &str) -> Result<Layout> {
    Ok(match name {
        "disk" => Layout::Disk,
        "sturdy" => Layout::Sturdy,
        "hidden" => Layout::Hidden,
        "classic" => Layout::Classic,
        _ => bail!("bad `layout` in Cargo.toml: {name:?} is not disk, sturdy, hidden or classic"),
    })
}
