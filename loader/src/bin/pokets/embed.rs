//! `pokets embed`.

use std::path::PathBuf;

use pokets_loader::{Embed, Embedded, Error, Format, Layout, Manifest};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::{cartridge, input, output, paths, progress, terminal};

/// Put a file in a picture
#[derive(clap::Args)]
#[command(after_help = "\
Which layout:
  sturdy   to post on the web or in a chat: it survives JPEG, resizing and screenshots
  hidden   to send as a file: it looks like the cover alone, and holds the most
  classic  to extract on DOS itself, with DEBUG

Examples:
  pokets embed GAME.EXE --cover photo.jpg --layout sturdy --title 'My Game' -o post.jpg
  pokets embed GAME.EXE --cover photo.jpg -o photo.gif
  pokets embed GAME.EXE --cover title.png --layout classic -o GAME.BMP
  pokets embed GAME.EXE -o GAME.GIF
  pokets embed mygame/ --start PLAY.BAT --cover photo.jpg -o mygame.gif")]
pub struct Args {
    /// The file to carry, up to 16 MiB, or a DOS game's folder or ZIP; - for standard input
    file: PathBuf,
    /// The picture to write, a .gif, .bmp, .png or, if sturdy, .jpg; - for a GIF on standard output
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    /// The picture to show: PNG, JPEG, GIF, BMP, WebP or PNM
    #[arg(long, value_name = "IMAGE")]
    cover: Option<PathBuf>,
    /// How the file lies in the picture [default: hidden with a cover, else classic]
    #[arg(long, requires_if("hidden", "cover"))]
    layout: Option<LayoutName>,
    /// The title on a sturdy picture's label and on the banner [default: the file's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A web address for the label, as text and as a QR code: where to open the picture
    #[arg(long, value_name = "URL")]
    link: Option<String>,
    /// Scale up a cover that is too small for the file
    #[arg(long, requires = "cover")]
    enlarge: bool,
    #[command(flatten)]
    game: cartridge::Args,
    /// Replace the output if it exists
    #[arg(short, long)]
    force: bool,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum LayoutName {
    /// The cover in a frame, which survives JPEG and resizing; up to 128 KiB after compression
    Sturdy,
    /// Unseen, in a picture of the cover's size
    Hidden,
    /// A visible band below the cover, which DOS's DEBUG can extract too
    Classic,
}

pub fn embed(args: &Args) -> Outcome {
    output::one_stdout(args.json, Some(&args.output))?;
    let made = output::failing_in_json(args.json, &args.output, || {
        let format = format(args)?;
        input::one_dash([Some(&*args.file), args.cover.as_deref()])?;
        let made = progress::show("Embedding", |progress| make(args, format, progress))?;
        output::save(&args.output, &made.picture.bytes, args.force)?;
        Ok(made)
    })?;
    made.warnings.iter().for_each(terminal::warn);

    let Embedded {
        width,
        height,
        manifest,
        bears,
        ..
    } = &made.picture;
    let Manifest {
        layout,
        length,
        crc32,
        stored,
        ..
    } = manifest;
    let format = made.format;
    if !args.json {
        let starts = made
            .start
            .map_or(String::new(), |start| format!(", starts {start}"));
        let summary = format_args!(
            "{width}x{height} {format}, {layout} layout, holds {length} bytes, CRC32 {crc32}{starts}"
        );
        output::announce(&args.output, summary)?;
        return bears.map_or(Ok(()), |bears| output::announce(&args.output, bears));
    }
    Ok(terminal::say_json(&json!({
        "path": args.output.to_string_lossy(),
        "ok": true,
        "error": null,
        "format": format.to_string(),
        "width": width,
        "height": height,
        "layout": layout.to_string(),
        "name": made.name,
        "length": length,
        "crc32": crc32.to_string(),
        "stored": stored,
        "least_width": bears.map(|bears| bears.least_width),
        "survives_chat": bears.map(|bears| bears.survives_chat),
        "start": made.start,
        "warnings": made.warnings,
    }))?)
}

fn format(args: &Args) -> Outcome<Format> {
    let lossy = ["webp", "avif", "heic", "heif", "jxl"];
    let sturdy = args.layout == Some(LayoutName::Sturdy);
    let cause = match output::picture_format(&args.output) {
        Some(format) if sturdy || format != Format::Jpeg => return Ok(format),
        None if sturdy
            || !lossy
                .iter()
                .any(|extension| paths::has_extension(&args.output, extension)) =>
        {
            "only GIF, BMP, PNG and JPEG pictures are written"
        }
        _ => {
            "this format is lossy as a rule: it changes pixels, which would destroy the file in the picture"
        }
    };
    Err(Failure::new(cause)
        .about(&args.output)
        .remedy("End the name with .gif, .bmp or .png, or with .jpg for --layout sturdy."))
}

struct Made {
    picture: Embedded,
    format: Format,
    name: Option<String>,
    /// The program that starts a cartridge.
    start: Option<String>,
    warnings: Vec<String>,
}

fn make(args: &Args, format: Format, progress: &dyn Fn(f32)) -> Outcome<Made> {
    let packed = args.game.pack(&args.file, &args.output)?;
    let payload = packed.payload;
    let cover = args.cover.as_deref().map(input::picture).transpose();
    let cover = cover.map_err(|failure| Failure {
        cause: format!("the cover cannot be used: {}", failure.cause),
        ..failure
    })?;
    let mut embed = Embed::new(&payload)
        .title(args.title.as_deref().unwrap_or_default())
        .link(args.link.as_deref().unwrap_or_default())
        .enlarge(args.enlarge)
        .progress(progress);
    if let Some(cover) = &cover {
        embed = embed.cover(cover);
    }
    if let Some(layout) = args.layout {
        embed = embed.layout(match layout {
            LayoutName::Sturdy => Layout::Sturdy,
            LayoutName::Hidden => Layout::Hidden,
            LayoutName::Classic => Layout::Classic,
        });
    }
    let picture = embed
        .file(format)
        .map_err(|error| match (&error, &args.cover) {
            (Error::BadLink(_), _) => Failure::from(error),
            (Error::TooLargeForSturdy, _) | (_, None) => {
                Failure::from(error.with_size_of(&payload)).about(&args.file)
            }
            (_, Some(cover)) => Failure::from(error).about(cover),
        })?;
    let warnings = packed.warnings.iter().map(ToString::to_string);
    Ok(Made {
        warnings: warnings
            .chain(picture.warnings.iter().map(ToString::to_string))
            .collect(),
        start: packed.start,
        name: payload.name().map(str::to_owned),
        picture,
        format,
    })
}
