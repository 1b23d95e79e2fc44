//! `pokets embed`.

use pokets_loader::{Embed, Format, Layout, Picture};

use crate::failure::{About, Outcome};
use crate::{cli, input, output, progress};

pub fn embed(args: &cli::Embed) -> Outcome {
    let format = output::picture_format(&args.output)?;
    input::one_dash([Some(&*args.file), args.cover.as_deref()])?;
    let (file, summary) = progress::show("Embedding", |progress| make(args, format, progress))?;
    output::write(&args.output, &file, args.force, summary)
}

/// The picture file, and a line about it.
fn make(args: &cli::Embed, format: Format, progress: &dyn Fn(f32)) -> Outcome<(Vec<u8>, String)> {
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
            cli::Layout::Hidden => Layout::Hidden,
            cli::Layout::Classic => Layout::Classic,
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
