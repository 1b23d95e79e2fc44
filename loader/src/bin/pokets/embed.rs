//! `pokets embed`.

use std::iter;
use std::path::{Path, PathBuf};

use pokets_loader::{DISK_SIZES, Embed, Embedded, Error, Format, Layout, MAX_DISKS, Manifest};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::{cartridge, input, output, paths, progress, terminal};

/// Put a file in a picture
#[derive(clap::Args)]
#[command(after_help = "\
Which layout:
  disk     to post a game in a chat or on the web: 180 KiB a picture, and a set for more
  sturdy   to post a small program under its full-size cover: it bears the most resizing
  hidden   to send as a file: it looks like the cover alone, and holds the most
  classic  to extract on DOS itself, with DEBUG

Examples:
  pokets embed mygame/ --layout disk --cover art.png --title 'My Game' -o game.jpg
  pokets embed GAME.EXE --cover photo.jpg --layout sturdy --title 'My Game' -o post.jpg
  pokets embed GAME.EXE --cover photo.jpg -o photo.gif
  pokets embed GAME.EXE --cover title.png --layout classic -o GAME.BMP
  pokets embed GAME.EXE -o GAME.GIF
  pokets embed mygame/ --start PLAY.BAT --cover photo.jpg -o mygame.gif")]
pub struct Args {
    /// The file to carry, up to 16 MiB, or a DOS game's folder or ZIP; - for standard input
    file: PathBuf,
    /// The picture to write, a .gif, .bmp, .png or, for a disk or a sturdy picture, .jpg; - for a GIF on standard output
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    /// The picture to show: PNG, JPEG, GIF, BMP, WebP or PNM
    #[arg(long, value_name = "IMAGE")]
    cover: Option<PathBuf>,
    /// How the file lies in the picture [default: hidden with a cover, else classic]
    #[arg(long, requires_if("hidden", "cover"))]
    layout: Option<LayoutName>,
    /// The title on the label and on the banner [default: the file's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A web address for the label, as text and as a QR code: where to open the picture
    #[arg(long, value_name = "URL")]
    link: Option<String>,
    /// The most pixels that a disk has each way, for a site that keeps fewer [default: 1280]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(i64::from(*DISK_SIZES.start())..=i64::from(*DISK_SIZES.end())))]
    size: Option<u32>,
    /// How many disks of a set may be lost [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..MAX_DISKS as i64 - 1))]
    spare: Option<u8>,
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
    /// A floppy disk that survives a chat; a larger game is a set, NAME-1, NAME-2 and so on
    Disk,
    /// The cover in a frame, which survives JPEG and resizing; up to 128 KiB after compression
    Sturdy,
    /// Unseen, in a picture of the cover's size
    Hidden,
    /// A visible band below the cover, which DOS's DEBUG can extract too
    Classic,
}

pub fn embed(args: &Args) -> Outcome {
    output::one_stdout(args.json, Some(&args.output))?;
    let (mut made, paths) = output::failing_in_json(args.json, &args.output, || {
        let format = format(args)?;
        if args.layout != Some(LayoutName::Disk) && (args.size.is_some() || args.spare.is_some()) {
            return Err(
                Failure::new("--size and --spare are only for disks").remedy("Add --layout disk.")
            );
        }
        input::one_dash([Some(&*args.file), args.cover.as_deref()])?;
        let made = progress::show("Embedding", |progress| make(args, format, progress))?;
        let paths = save(args, &made.pictures)?;
        Ok((made, paths))
    })?;
    made.warnings.extend(left_over(args, &paths));
    made.warnings.iter().for_each(terminal::warn);

    let Embedded {
        width,
        height,
        manifest,
        bears,
        repacked,
        ..
    } = &made.pictures[0];
    let repacked = *repacked && !cartridge::is_folder(&args.file);
    let Manifest {
        layout,
        length,
        crc32,
        stored,
        disk,
        ..
    } = manifest;
    let format = made.format;
    if !args.json {
        let starts = made
            .start
            .map_or(String::new(), |start| format!(", starts {start}"));
        let holds = format!("holds {length} bytes, CRC32 {crc32}{starts}");
        let mut lines = Vec::new();
        match disk.filter(|disk| disk.count > 1) {
            Some(disk) => {
                for (path, number) in paths.iter().zip(1..) {
                    output::announce(
                        path,
                        format_args!("{width}x{height} {format}, disk {number} of {}", disk.count),
                    )?;
                }
                let which = if disk.needed < disk.count {
                    "any"
                } else {
                    "all"
                };
                lines.push(format!(
                    "The set {holds}. It opens with {which} {} of its disks.",
                    disk.needed
                ));
            }
            None => output::announce(
                &args.output,
                format_args!("{width}x{height} {format}, {layout} layout, {holds}"),
            )?,
        }
        lines.extend(bears.map(|bears| bears.to_string()));
        lines.extend(repacked.then(|| "The ZIP was repacked to take less room. It comes back with the same files, but as a ZIP it has another length and CRC32.".into()));
        return lines.iter().try_for_each(|line| match &paths[..] {
            [path] => output::announce(path, line),
            _ => Ok(terminal::say(line)?),
        });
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
        "least_quality": bears.and_then(|bears| bears.least_quality),
        "pictures": Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())),
        "needed": disk.map_or(1, |disk| disk.needed),
        "repacked": repacked,
        "start": made.start,
        "warnings": made.warnings,
    }))?)
}

/// Writes the picture, or all of a set, and gives their names.
fn save(args: &Args, pictures: &[Embedded]) -> Outcome<Vec<PathBuf>> {
    if let [picture] = pictures {
        output::save(&args.output, &picture.bytes, args.force)?;
        return Ok(vec![args.output.clone()]);
    }
    if paths::is_dash(&args.output) {
        let cause = format!(
            "this needs {} disks, and standard output takes only one",
            pictures.len()
        );
        return Err(Failure::new(cause).remedy("Give -o a file's name."));
    }
    let files = Vec::from_iter(
        (1..)
            .zip(pictures)
            .map(|(number, picture)| (numbered(&args.output, number), &picture.bytes[..])),
    );
    output::replace_all(&files, args.force)?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// The files that are there under any name that this command could write.
fn existing_outputs(args: &Args) -> Vec<PathBuf> {
    let numbers = (1..=MAX_DISKS).filter(|_| args.layout == Some(LayoutName::Disk));
    let paths = iter::once(args.output.clone()).chain(numbers.map(|n| numbered(&args.output, n)));
    paths.filter(|path| path.is_file()).collect()
}

/// Disks of an earlier set would be posted, or opened, together with the new ones.
fn left_over(args: &Args, written: &[PathBuf]) -> Option<String> {
    let mut others = existing_outputs(args);
    others.retain(|path| !written.contains(path));
    let names = Vec::from_iter(others.iter().map(|path| paths::label(path))).join(", ");
    (!others.is_empty() && !paths::is_dash(&args.output)).then(|| {
        format!("these files were here already, and are not of the new set: {names}. Delete them if they are old disks")
    })
}

/// `game.jpg` becomes `game-2.jpg`.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

fn format(args: &Args) -> Outcome<Format> {
    let lossy = ["webp", "avif", "heic", "heif", "jxl"];
    let framed = matches!(args.layout, Some(LayoutName::Sturdy | LayoutName::Disk));
    let cause = match output::picture_format(&args.output) {
        Some(format) if framed || format != Format::Jpeg => return Ok(format),
        None if framed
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
        .remedy("End the name with .gif, .bmp or .png, or with .jpg for --layout sturdy or disk."))
}

struct Made {
    pictures: Vec<Embedded>,
    format: Format,
    name: Option<String>,
    /// The program that starts a cartridge.
    start: Option<String>,
    warnings: Vec<String>,
}

fn make(args: &Args, format: Format, progress: &dyn Fn(f32)) -> Outcome<Made> {
    let mut others = existing_outputs(args);
    others.extend(args.cover.clone());
    let packed = args.game.pack(&args.file, &others)?;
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
    if let Some(size) = args.size {
        embed = embed.size(size);
    }
    if let Some(spare) = args.spare {
        embed = embed.spare(spare.into());
    }
    if let Some(layout) = args.layout {
        embed = embed.layout(match layout {
            LayoutName::Disk => Layout::Disk,
            LayoutName::Sturdy => Layout::Sturdy,
            LayoutName::Hidden => Layout::Hidden,
            LayoutName::Classic => Layout::Classic,
        });
    }
    let pictures = embed
        .files(format)
        .map_err(|error| match (&error, &args.cover) {
            (Error::BadLink(_), _) => Failure::from(error),
            (Error::TooLargeForSturdy | Error::TooManyDisks { .. }, _) | (_, None) => {
                Failure::from(error.with_size_of(&payload)).about(&args.file)
            }
            (_, Some(cover)) => Failure::from(error).about(cover),
        })?;
    let warnings = packed.warnings.iter().map(ToString::to_string);
    Ok(Made {
        warnings: warnings
            .chain(pictures[0].warnings.iter().map(ToString::to_string))
            .collect(),
        start: packed.start,
        name: payload.name().map(str::to_owned),
        pictures,
        format,
    })
}
