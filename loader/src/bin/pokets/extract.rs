//! `pokets extract`.

use std::path::{Path, PathBuf};

use pokets_loader::legacy::{PlainBmp, Script, Span};
use pokets_loader::{Crc32, Payload};
use serde_json::json;

use crate::failure::{About, Failure, Outcome};
use crate::{gather, input, output, paths, payload, progress, terminal, unpack};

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
    /// The picture, or the disks of a set in any order; - for standard input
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
        let (payload, picture) = match args.pictures.len() {
            1 => (progress::show("Extracting", |_| find(args, first))?, first),
            _ if args.debug_script.is_some() || args.offset.is_some() => {
                return Err(
                    Failure::new("--debug-script and --offset are for one picture")
                        .remedy("Give only that picture."),
                );
            }
            _ => gather::several(&args.pictures, args.crc32)?,
        };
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
    let (length, crc32) = (payload.bytes().len(), payload.crc32());
    if args.json {
        terminal::say_json(&json!({
            "path": first.to_string_lossy(),
            "ok": true,
            "error": null,
            "output": written.to_string_lossy(),
            "name": payload.name(),
            "length": length,
            "crc32": crc32.to_string(),
            "checked": checked,
        }))?;
    } else {
        let verdict = if checked { "OK" } else { "not checked" };
        output::announce(&written, format_args!("{amount}, CRC32 {crc32} {verdict}"))?;
    }
    if !checked {
        terminal::warn(
            "nothing was checked, so this may be the wrong bytes; add --crc32 HEX to be sure",
        );
    }
    Ok(())
}

fn find(args: &Args, path: &Path) -> Outcome<Payload> {
    let script = args.debug_script.as_deref().map(read_script).transpose()?;
    let picture = input::picture(path)?;
    let cut = match (script, args.offset.zip(args.length)) {
        (Some((script, name)), _) => PlainBmp::of(&picture)
            .and_then(|bmp| bmp.cut(bmp.span_of(&script)))
            .and_then(|cut| Payload::new(&name.unwrap_or_default(), cut.bytes().into())),
        (_, Some((offset, length))) => {
            PlainBmp::of(&picture).and_then(|bmp| bmp.cut(Span { offset, length }))
        }
        (None, None) => return gather::one(&picture, path, args.crc32),
    };
    payload::verified(cut.about(path)?, path, args.crc32)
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
