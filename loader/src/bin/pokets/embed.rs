//! `pokets embed`.

use std::path::PathBuf;

use pokets_loader::{Embed, Format, Layout, Picture};

use crate::failure::{About, Outcome};
use crate::{input, output, progress};

/// Put a file in a GIF or BMP picture
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets embed GAME.EXE --cover photo.jpg -o photo.gif
  pokets embed GAME.EXE --cover title.png --layout classic -o GAME.BMP
  pokets embed GAME.EXE -o GAME.GIF")]
pub struct Args {
    /// The file to carry, up to 16 MiB; - for standard input
    file: PathBuf,
    /// The picture to write, a .gif or a .bmp; - for a GIF on standard output
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    /// The picture to show: PNG, JPEG, GIF, BMP, WebP or PNM
    #[arg(long, value_name = "IMAGE")]
    cover: Option<PathBuf>,
    /// How the file lies in the picture [default: hidden with a cover, else classic]
    #[arg(long, requires_if("hidden", "cover"))]
    layout: Option<LayoutName>,
    /// Scale up a cover that is too small for the file
    #[arg(long, requires = "cover")]
    enlarge: bool,
    /// Replace the output if it exists
    #[arg(short, long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayoutName {
    /// Unseen, in a picture of the cover's size
    Hidden,
    /// A visible band below the cover, which DOS's DEBUG can extract too
    Classic,
}

pub fn embed(args: &Args) -> Outcome {
    let format = output::picture_format(&args.output)?;
    input::one_dash([Some(&*args.file), args.cover.as_deref()])?;
    let (file, summary) = progress::show("Embedding", |progress| make(args, format, progress))?;
    output::write(&args.output, &file, args.force, summary)
}

/// The picture file, and a line about it.
fn make(args: &Args, format: Format, progress: &dyn Fn(f32)) -> Outcome<(Vec<u8>, String)> {
    let payload = input::payload(&args.file, input::open(&args.file)?)?;
    let cover = args.cover.as_deref().map(input::picture).transpose()?;
    let mut embed = Embed::new(&payload)
        .enlarge(args.enlarge)
        .progress(progress);
    if let Some(cover) = &cover {
        embed = embed.cover(cover);
    }
    if let Some(layout) = args.layout {
        embed = embed.layout(match layout {
            LayoutName::Hidden => Layout::Hidden,
            LayoutName::Classic => Layout::Classic,
        });
    }
    let file = embed
        .picture()
        .and_then(|picture| picture.encode(format))
        .about(args.cover.as_ref().unwrap_or(&args.file))?;
    drop(cover);

    // What is reported as written has been read back.
    let picture = Picture::decode(&file).about(&args.output)?;
    pokets_loader::extract(&picture)
        .and_then(|found| found.verify(payload.crc32()))
        .about(&args.output)?;
    let layout = pokets_loader::manifest(&picture)
        .about(&args.output)?
        .layout;
    let (width, height, length) = (picture.width(), picture.height(), payload.bytes().len());
    Ok((
        file,
        format!(
            "{width}x{height} {format}, {layout} layout, holds {length} bytes, CRC32 {}",
            payload.crc32()
        ),
    ))
}
