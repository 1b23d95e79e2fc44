//! `pokets extract`.

use std::path::{Path, PathBuf};

use pokets_loader::legacy::{PlainBmp, Script, Span};
use pokets_loader::{Crc32, Payload, Pile};
use serde_json::json;

use crate::failure::{About, CHECK_FAILED, Failure, Outcome};
use crate::{gather, input, output, paths, progress, terminal, unpack};

/// Take the file out of a picture or a set of disks, if its CRC32 holds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets extract photo.gif
  pokets extract POKETS.GIF -o POKETS.EXE
  pokets extract mygame.gif --unpack mygame
  pokets extract game-*.jpg --unpack mygame

For a picture that someone made for DEBUG:
  pokets extract OLD.GIF --crc32 1A2B3C4D
  pokets extract OLD.GIF --debug-script TEMP.TMP
  pokets extract OLD.GIF --offset 0x440 --length 40874")]
pub struct Args {
    /// The picture, or the disks of a set in any order, or a folder or a ZIP of them; - for standard input
    #[arg(required = true, value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    /// The file to write; - for standard output [default: the stored name, or one like the picture's]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Unpack a game, or any ZIP, into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "output")]
    unpack: Option<PathBuf>,
    /// The checksum that the file must have; also chooses among several, or finds one with no marker
    #[arg(long, value_name = "HEX")]
    crc32: Option<Crc32>,
    /// Follow this DEBUG script's RBX, RCX, N, W and Q on the picture as a plain 8-bit BMP
    #[arg(long, value_name = "SCRIPT", conflicts_with_all = ["offset", "length"])]
    debug_script: Option<PathBuf>,
    /// Start this far into the picture as a plain 8-bit BMP; decimal, or hex with 0x
    #[arg(long, value_name = "N", value_parser = number, requires = "length")]
    offset: Option<usize>,
    /// Take this many bytes from --offset; decimal, or hex with 0x
    #[arg(long, value_name = "N", value_parser = number, requires = "offset")]
    length: Option<usize>,
    /// Replace the output if it exists
    #[arg(short, long)]
    force: bool,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

pub fn extract(args: &Args) -> Outcome {
    output::one_stdout(args.json, args.output.as_deref())?;
    let first = &*args.pictures[0];
    let (payload, written, amount) = output::failing_in_json(args.json, first, || {
        input::one_dash(
            args.pictures
                .iter()
                .chain(&args.debug_script)
                .map(|path| Some(&**path)),
        )?;
        let (payload, picture) = if args.debug_script.is_none() && args.offset.is_none() {
            let pile = gather::read(Pile::expecting(args.crc32), &args.pictures);
            let opened = gather::open(&pile, args.crc32)?;
            (opened.payload, opened.path)
        } else {
            (progress::show("Extracting", |_| cut(args))?, first.into())
        };
        let picture = &*picture;
        let (written, amount) = match &args.unpack {
            Some(folder) => (
                folder.clone(),
                unpack::unpack(&payload, picture, folder, args.force)?,
            ),
            None => (
                save(args, &payload, picture)?,
                format!("{} bytes", payload.bytes().len()),
            ),
        };
        Ok((payload, written, amount))
    })?;

    let checked = args.crc32.is_some() || args.debug_script.is_none() && args.offset.is_none();
    // The checksum of unchecked bytes is withheld: given back as the check, it would pass any damage.
    let (length, crc32) = (payload.bytes().len(), checked.then(|| payload.crc32()));
    if args.json {
        terminal::say_json(&json!({
            "path": first.to_string_lossy(),
            "ok": true,
            "error": null,
            "output": written.to_string_lossy(),
            "name": payload.name(),
            "length": length,
            "crc32": crc32.map(|crc32| crc32.to_string()),
            "checked": checked,
        }))?;
    } else {
        let verdict = crc32.map_or("not checked".into(), |crc32| format!("CRC32 {crc32} OK"));
        output::announce(&written, format_args!("{amount}, {verdict}"))?;
    }
    if !checked {
        terminal::warn(
            "nothing was checked, so this may be the wrong bytes; to be sure, add --crc32 with the checksum that was published",
        );
    }
    Ok(())
}

/// What the script or the numbers point at.
fn cut(args: &Args) -> Outcome<Payload> {
    let [path] = &args.pictures[..] else {
        return Err(
            Failure::new("--debug-script and --offset are for one picture")
                .remedy("Give only that picture."),
        );
    };
    let script = args.debug_script.as_deref().map(read_script).transpose()?;
    let bmp = PlainBmp::of(&input::picture(path)?).about(path)?;
    let (span, name) = match script {
        Some((script, name)) => (bmp.span_of(&script), name),
        None => {
            let (offset, length) = args.offset.zip(args.length).unwrap_or_default();
            (Span { offset, length }, None)
        }
    };
    let cut = bmp.cut(span).about(path)?;
    match args.crc32 {
        Some(expected) if expected != cut.crc32() => Err(Failure::new(format_args!(
            "the {} bytes at offset {:#X} do not have the CRC32 {expected}",
            span.length, span.offset
        ))
        .status(CHECK_FAILED)
        .about(path)
        .remedy("Check the checksum and the numbers, or get the picture as it was published.")),
        _ => Payload::new(&name.unwrap_or_default(), cut.bytes().into()).about(path),
    }
}

fn read_script(path: &Path) -> Outcome<(Script, Option<String>)> {
    Script::parse_with_name(&input::text(path, input::open(path)?)?).about(path)
}

/// Returns where it went. A name that the user did not choose is in this folder.
fn save(args: &Args, payload: &Payload, path: &Path) -> Outcome<PathBuf> {
    if let Some(output) = &args.output {
        output::save(output, payload.bytes(), args.force)?;
        return Ok(output.clone());
    }
    let picture = path.file_name().filter(|_| !paths::is_dash(path));
    let name = PathBuf::from(payload.file_name(&picture.unwrap_or_default().to_string_lossy()));
    let is_a_picture = |name| {
        args.pictures
            .iter()
            .any(|path| path.canonicalize().is_ok_and(|path| path == name))
    };
    if name
        .canonicalize()
        .is_ok_and(|name: PathBuf| is_a_picture(name))
    {
        return Err(
            Failure::new("the file in the picture has the picture's own name")
                .about(path)
                .remedy("Give -o another name."),
        );
    }
    output::replace(&name, payload.bytes(), args.force)?;
    Ok(name)
}

fn number(text: &str) -> Result<usize, &'static str> {
    let parsed = match text.to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => usize::from_str_radix(digits, 16),
        None => text.parse(),
    };
    parsed.map_err(|_| "expected a decimal number such as 1088, or hex such as 0x440")
}
