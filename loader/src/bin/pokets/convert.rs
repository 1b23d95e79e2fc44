//! `pokets convert`.

use crate::failure::{About, Outcome};
use crate::{cli, input, output, progress};

pub fn convert(args: &cli::Convert) -> Outcome {
    let format = output::picture_format(&args.output)?;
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
