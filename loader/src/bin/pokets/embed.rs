//! `pokets embed`.

use pokets_loader::{Embed, Layout, Picture};

use crate::failure::{About, Outcome};
use crate::{cli, input, output};

pub fn embed(args: &cli::Embed) -> Outcome {
    let format = output::picture_format(&args.output)?;
    input::one_dash([Some(&*args.file), args.cover.as_deref()])?;
    let payload = input::payload(&args.file, input::open(&args.file)?)?;
    let cover = args.cover.as_deref().map(input::picture).transpose()?;

    let mut embed = Embed::new(&payload);
    if let Some(cover) = &cover {
        embed = embed.cover(cover);
    }
    if let Some(layout) = args.layout {
        embed = embed.layout(match layout {
            cli::Layout::Classic => Layout::Classic,
        });
    }
    let file = embed
        .picture()
        .and_then(|picture| picture.encode(format))
        .about(args.cover.as_ref().unwrap_or(&args.file))?;

    // What is reported as written has been read back.
    let picture = Picture::decode(&file).about(&args.output)?;
    pokets_loader::extract(&picture)
        .and_then(|found| found.verify(payload.crc32()))
        .about(&args.output)?;
    let layout = pokets_loader::manifest(&picture)
        .about(&args.output)?
        .layout;
    let summary = format_args!(
        "{}x{} {format}, {layout} layout, holds {} bytes, CRC32 {}",
        picture.width(),
        picture.height(),
        payload.bytes().len(),
        payload.crc32()
    );
    output::write(&args.output, &file, args.force, summary)
}
