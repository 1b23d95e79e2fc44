//! `pokets embed`.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pokets_loader::{DISK_SIZES, Embed, Embedded, Error, Format, Layout, MAX_DISKS};
use serde_json::json;

use crate::failure::{About, Failure, Outcome};
use crate::{cartridge, earlier, input, output, paths, progress, terminal};

/// Put a game, or any file, in pictures that survive a chat
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets embed mygame/
  pokets embed GAME.ZIP --cover art.png --title 'My Game' -o post.jpg
  pokets embed GAME.EXE --cover photo.jpg -o photo.png
  pokets embed GAME.EXE --cover title.png --layout classic -o GAME.BMP")]
pub struct Args {
    /// The file to carry, up to 16 MiB, or a DOS game's folder or ZIP; - for standard input
    file: PathBuf,
    /// The picture to write: a .jpg for a chat, or a .png, .gif or .bmp to send as a file; - for a GIF on standard output [default: for a chat, and named after the game]
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,
    /// The picture to show: PNG, JPEG, GIF, BMP, WebP or PNM
    #[arg(long, value_name = "IMAGE")]
    cover: Option<PathBuf>,
    /// How the file lies in the picture [default: for a chat, sturdy if that survives one, else disk; as a file, hidden with a cover, else classic]
    #[arg(long, requires_if("hidden", "cover"), value_parser = layouts())]
    layout: Option<Layout>,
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
    /// Changes nothing: a cover that is too small is always enlarged
    #[arg(long, hide = true)]
    enlarge: bool,
    #[command(flatten)]
    game: cartridge::Args,
    /// Replace the picture, or the whole set, of that name
    #[arg(short, long)]
    force: bool,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

fn layouts() -> impl TypedValueParser<Value = Layout> {
    let layouts = [
        (
            "disk",
            "A floppy disk for a chat; a larger game is a set, NAME-1, NAME-2 and so on",
        ),
        (
            "sturdy",
            "A small program under its cover in a frame, which bears the most resizing",
        ),
        ("hidden", "Unseen in the cover, to send as a file"),
        (
            "classic",
            "A visible band below the cover, which DOS's DEBUG can extract too",
        ),
    ];
    PossibleValuesParser::new(layouts.map(|(name, help)| PossibleValue::new(name).help(help)))
        .try_map(|name| name.parse::<Layout>())
}

/// What was written.
struct Made {
    pictures: Vec<Embedded>,
    /// The name of the picture, or of the set without a number, and the name of each file.
    output: PathBuf,
    paths: Vec<PathBuf>,
    removed: Vec<PathBuf>,
    name: Option<String>,
    /// The program that starts a cartridge.
    start: Option<String>,
    left_out: Vec<String>,
    warnings: Vec<String>,
}

pub fn embed(args: &Args) -> Outcome {
    output::one_stdout(args.json, args.output.as_deref())?;
    let subject = args.output.as_ref().unwrap_or(&args.file);
    let made = output::failing_in_json(args.json, subject, || {
        progress::show("Embedding", |progress| make(args, progress))
    })?;
    made.warnings.iter().for_each(terminal::warn);

    let first = &made.pictures[0];
    let repacked = first.repacked.is_some() && !paths::is_folder(&args.file);
    if !args.json {
        return tell(args, &made, repacked);
    }
    let (manifest, bears) = (&first.manifest, first.bears);
    Ok(terminal::say_json(&json!({
        "path": made.output.to_string_lossy(),
        "ok": true,
        "error": null,
        "format": first.format().to_string(),
        "width": first.width,
        "height": first.height,
        "layout": manifest.layout.to_string(),
        "name": made.name,
        "length": manifest.length,
        "crc32": manifest.crc32.to_string(),
        "stored": manifest.stored,
        "least_width": bears.map(|bears| bears.least_width),
        "survives_chat": bears.map(|bears| bears.survives_chat),
        "least_quality": bears.and_then(|bears| bears.least_quality),
        "pictures": Vec::from_iter(made.paths.iter().map(|path| path.to_string_lossy())),
        "needed": manifest.disk.map_or(1, |disk| disk.needed),
        "repacked": repacked,
        "start": made.start,
        "left_out": made.left_out,
        "warnings": made.warnings,
    }))?)
}

fn tell(args: &Args, made: &Made, repacked: bool) -> Outcome {
    let (first, count) = (&made.pictures[0], made.paths.len());
    let manifest = &first.manifest;
    let picture = format!("{}x{} {}", first.width, first.height, first.format());
    let mut holds = format!("holds {} bytes, CRC32 {}", manifest.length, manifest.crc32);
    holds.extend(made.start.iter().map(|start| format!(", starts {start}")));

    let mut lines = vec![match manifest.disk.filter(|_| count > 1) {
        Some(disk) => {
            for (path, number) in made.paths.iter().zip(1..) {
                output::announce(path, format_args!("{picture}, disk {number} of {count}"))?;
            }
            let which = if disk.needed < disk.count {
                "any"
            } else {
                "all"
            };
            format!(
                "The set {holds}. It opens with {which} {} of its disks.",
                disk.needed
            )
        }
        None => format!("{picture}, {} layout, {holds}", manifest.layout),
    }];
    lines.push(match first.bears {
        Some(bears) => bears.to_string(),
        None => format!(
            "It must travel as a file: a chat would destroy what it holds. For a chat, use -o {}{}.",
            shell_escape::escape(made.output.with_extension("jpg").to_string_lossy()),
            args.layout.map_or("", |_| " and no --layout"),
        ),
    });
    lines.extend(repacked.then(|| "The ZIP was repacked to take less room. It comes back with the same files, but as a ZIP it has another length and CRC32.".into()));
    lines.extend((!made.removed.is_empty()).then(|| {
        format!(
            "Removed the rest of what it replaces: {}",
            listed(&made.removed)
        )
    }));
    lines.iter().try_for_each(|line| match count {
        1 => output::announce(&made.output, line),
        _ => Ok(terminal::say(line)?),
    })
}

fn make(args: &Args, progress: &dyn Fn(f32)) -> Outcome<Made> {
    let format = args
        .output
        .as_deref()
        .map(|path| format(args, path))
        .transpose()?;
    let may_be_disks = match args.layout {
        Some(layout) => layout == Layout::Disk,
        None => matches!(format, None | Some(Format::Jpeg)),
    };
    if !may_be_disks && (args.size.is_some() || args.spare.is_some()) {
        return Err(
            Failure::new("--size and --spare are only for disks").remedy("Add --layout disk.")
        );
    }
    let inputs = [Some(&*args.file), args.cover.as_deref()];
    input::one_dash(inputs)?;
    let names = match &args.output {
        Some(output) => vec![output.clone()],
        None => usual_names(args)?,
    };

    let mut others = earlier::inside(&args.file, &names);
    others.extend(args.output.iter().chain(&args.cover).cloned());
    let packed = args.game.pack(&args.file, &others)?;
    let cover = args.cover.as_deref().map(input::picture).transpose();
    let cover = cover.map_err(|failure| Failure {
        cause: format!("the cover cannot be used: {}", failure.cause),
        ..failure
    })?;
    let pictures = Embed::new(&packed.payload)
        .cover(cover.as_ref())
        .layout(args.layout)
        .title(args.title.as_deref().unwrap_or_default())
        .link(args.link.as_deref().unwrap_or_default())
        .size(args.size)
        .spare(args.spare.map(usize::from))
        .progress(progress)
        .files(format)
        .map_err(|error| match (&error, &args.cover) {
            (Error::BadLink(_), _) => Failure::from(error),
            (_, Some(cover)) if error.roomier_layout().is_none() => {
                Failure::from(error).about(cover)
            }
            _ => Failure::from(error).about(&args.file),
        })?;

    let output = match &args.output {
        Some(output) => output.clone(),
        None => names[0].with_extension(pictures[0].format().extension()),
    };
    let paths = match pictures.len() {
        1 => vec![output.clone()],
        count => Vec::from_iter((1..=count).map(|number| earlier::numbered(&output, number))),
    };
    let mut outdated = earlier::outdated(&names, &paths);
    outdated.retain(|(old, _)| {
        !inputs
            .iter()
            .flatten()
            .any(|input| paths::is_same(old, input))
    });
    save(&output, &paths, &pictures, args.force)?;
    let (mut removed, mut left) = (Vec::new(), Vec::new());
    for (old, is_replaced) in outdated {
        match args.force && is_replaced && fs::remove_file(&old).is_ok() {
            true => removed.push(old),
            false => left.push(old),
        }
    }

    let mut warnings = Vec::from_iter(packed.warnings.iter().map(ToString::to_string));
    warnings.extend(pictures[0].warnings.iter().map(ToString::to_string));
    warnings.extend((!left.is_empty()).then(|| {
        format!("these pictures were here already, and are not of the new set: {}. Move or delete them, so that they are not opened with it", listed(&left))
    }));
    Ok(Made {
        name: packed.payload.name().map(str::to_owned),
        start: packed.start,
        left_out: packed.left_out,
        pictures,
        output,
        paths,
        removed,
        warnings,
    })
}

/// The game's name in the current folder, with each extension that it could get.
fn usual_names(args: &Args) -> Outcome<Vec<PathBuf>> {
    let whole = match args.file.file_name() {
        Some(_) => args.file.clone(),
        None => fs::canonicalize(&args.file).about(&args.file)?,
    };
    // The 9 of "Doom v1.9" is no extension.
    let is_number = |end: &OsStr| end.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    let stem = match whole.is_dir() || whole.extension().is_some_and(is_number) {
        true => whole.file_name(),
        false => whole.file_stem(),
    };
    let stem = stem.filter(|&stem| stem != "-").unwrap_or("game".as_ref());
    let named = |suffix: &str| {
        let extensions = match args.layout {
            Some(Layout::Classic) => &[".bmp"][..],
            _ => &[".jpg", ".png"],
        };
        let name = |end: &&str| OsString::from_iter([stem, suffix.as_ref(), end.as_ref()]).into();
        Vec::<PathBuf>::from_iter(extensions.iter().map(name))
    };
    // A cover is often named after its game too.
    let mut inputs = args.cover.iter().chain([&args.file]);
    let is_taken = inputs.any(|input| named("").iter().any(|name| paths::is_same(name, input)));
    Ok(named(if is_taken { "-pokets" } else { "" }))
}

fn save(output: &Path, paths: &[PathBuf], pictures: &[Embedded], force: bool) -> Outcome {
    if let [picture] = pictures {
        return output::save(output, &picture.bytes, force);
    }
    if paths::is_dash(output) {
        let count = pictures.len();
        let cause = format!("this needs {count} disks, and standard output takes only one");
        return Err(Failure::new(cause).remedy("Give -o a file's name."));
    }
    let disks = pictures.iter().map(|disk| &disk.bytes[..]);
    output::replace_all(&Vec::from_iter(paths.iter().cloned().zip(disks)), force)
}

fn listed(files: &[PathBuf]) -> String {
    Vec::from_iter(files.iter().map(|path| paths::label(path))).join(", ")
}

fn format(args: &Args, output: &Path) -> Outcome<Format> {
    let failure = match (output::picture_format(output), args.layout) {
        (Some(Format::Jpeg), Some(layout @ (Layout::Hidden | Layout::Classic))) => {
            Failure::new(format_args!(
                "this format is lossy: it changes pixels, which would destroy a {layout} picture"
            ))
            .remedy("End the name with .gif, .bmp or .png, or leave out --layout.")
        }
        (Some(format), _) => return Ok(format),
        (None, _) => Failure::new("only GIF, BMP, PNG and JPEG pictures are written").remedy(
            "End the name with .gif, .bmp or .png to send it as a file, or with .jpg for a chat.",
        ),
    };
    Err(failure.about(output))
}
