//! `pokets convert`.

use std::path::PathBuf;

use pokets_loader::Format;

use crate::failure::{About, Failure, Outcome};
use crate::{input, output, progress};

/// Convert between GIF and plain 8-bit BMP, keeping the palette indices that DEBUG needs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets convert POKETS.GIF -o POKETS.BMP
  pokets convert POKETS.BMP -o POKETS.GIF")]
pub struct Args {
    /// A GIF, or a BMP with a palette; - for standard input
    #[arg(value_name = "IN")]
    picture: PathBuf,
    /// The picture to write, a .gif or a .bmp; - for a GIF on standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace the output if it exists
    #[arg(short, long)]
    force: bool,
}

pub fn convert(args: &Args) -> Outcome {
    let format = output::picture_format(&args.output)
        .filter(|format| matches!(format, Format::Gif | Format::Bmp))
        .ok_or_else(|| {
            Failure::new("only GIF and BMP keep the palette indices")
                .about(&args.output)
                .remedy("End the name with .gif or .bmp.")
        })?;
    let (picture, file) = progress::show("Converting", |_| -> Outcome<_> {
        let picture = input::picture(&args.picture)?;
        let file = picture.encode(format).about(&args.picture)?;
        Ok((picture, file))
    })?;
    let summary = format_args!(
        "{}x{} {format}, palette and indices unchanged",
        picture.width(),
        picture.height()
    );
    output::write(&args.output, &file, args.force, summary)
}
