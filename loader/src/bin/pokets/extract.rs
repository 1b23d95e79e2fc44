//! `pokets extract`, and the search for a payload that other commands share.

use std::path::{Path, PathBuf};

use pokets_loader::legacy::{PlainBmp, Script, Span};
use pokets_loader::{Crc32, Error, MzHeader, Payload, Picture};

use crate::failure::{About, CHECK_FAILED, Failure, Outcome};
use crate::{cli, input, output, progress, terminal};

pub fn extract(args: &cli::Extract) -> Outcome {
    let path = &*args.picture;
    input::one_dash([Some(path), args.debug_script.as_deref()])?;
    let payload = progress::show("Extracting", |_| find(args))?;

    let checked = args.crc32.is_some() || args.debug_script.is_none() && args.offset.is_none();
    let verdict = if checked { "OK" } else { "not checked" };
    let summary = format!(
        "{} bytes, CRC32 {} {verdict}",
        payload.bytes().len(),
        payload.crc32()
    );
    match &args.output {
        Some(output) => output::write(output, payload.bytes(), args.force, summary)?,
        None => {
            let name = default_name(&payload, path);
            if name
                .canonicalize()
                .is_ok_and(|name| path.canonicalize().is_ok_and(|path| path == name))
            {
                return Err(Failure::new("the payload has the picture's own name")
                    .about(path)
                    .remedy("Give -o another name."));
            }
            output::replace(&name, payload.bytes(), args.force)?;
            terminal::say(format_args!("{}: {summary}", name.display()))?;
        }
    }
    if !checked {
        terminal::note(
            "pokets: warning: nothing was checked, so this may be the wrong bytes; add --crc32 HEX to be sure",
        );
    }
    Ok(())
}

fn find(args: &cli::Extract) -> Outcome<Payload> {
    let path = &*args.picture;
    let script = args.debug_script.as_deref().map(read_script).transpose()?;
    let picture = input::picture(path)?;
    let cut = match (script, args.offset.zip(args.length)) {
        (Some(script), _) => PlainBmp::of(&picture).and_then(|bmp| bmp.cut(bmp.span_of(&script))),
        (_, Some((offset, length))) => {
            PlainBmp::of(&picture).and_then(|bmp| bmp.cut(Span { offset, length }))
        }
        (None, None) => return checked_payload(&picture, path, args.crc32),
    };
    verified(cut.about(path)?, path, args.crc32)
}

/// The payload, if it has the checksum that the user gave, or the user gave none.
pub fn verified(payload: Payload, path: &Path, crc32: Option<Crc32>) -> Outcome<Payload> {
    match crc32 {
        Some(expected) => payload.verify(expected).about(path),
        None => Ok(payload),
    }
}

fn read_script(path: &Path) -> Outcome<Script> {
    Script::parse(&input::text(path, input::open(path)?)?).about(path)
}

/// The payload that the picture's marker vouches for, or else the program that has `crc32`.
pub fn checked_payload(picture: &Picture, path: &Path, crc32: Option<Crc32>) -> Outcome<Payload> {
    let error = match pokets_loader::extract(picture) {
        Ok(payload) => return verified(payload, path, crc32),
        Err(error) => error,
    };
    let Ok(bmp) = PlainBmp::of(picture) else {
        return Err(error).about(path);
    };
    if let Some(span) = crc32.and_then(|crc32| bmp.find(crc32)) {
        return bmp.cut(span).about(path);
    }
    let (Error::NothingFound(_), Some(&span)) = (&error, bmp.programs().first()) else {
        return Err(error).about(path);
    };

    let found = bmp.cut(span).about(path)?.crc32();
    let program = format!(
        "a DOS program of {} bytes at offset {:#X}, with CRC32 {found}",
        span.length, span.offset
    );
    let failure = match crc32 {
        Some(expected) => Failure::new(format_args!(
            "CRC32 mismatch: expected {expected}, found only {program}"
        ))
        .remedy("Check the checksum, or get the picture as it was published."),
        None => Failure::new(format_args!(
            "no marker to check against, but there seems to be {program}"
        ))
        .remedy(format_args!("To take it out: {}", command_for(path, span))),
    };
    Err(failure.about(path).status(CHECK_FAILED))
}

/// The command that takes `span` out of the picture, ready to paste into a shell.
fn command_for(picture: &Path, span: Span) -> String {
    let mut path = picture.to_string_lossy().into_owned();
    if path.len() > 1 && path.starts_with('-') {
        path.insert_str(0, "./");
    }
    if !path
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-".contains(c))
    {
        path = if cfg!(windows) {
            format!("\"{path}\"")
        } else {
            format!("'{}'", path.replace('\'', r"'\''"))
        };
    }
    format!(
        "pokets extract {path} --offset {:#X} --length {}",
        span.offset, span.length
    )
}

/// The stored name, or the picture's with a fitting extension. Either way it is in this folder.
fn default_name(payload: &Payload, picture: &Path) -> PathBuf {
    if let Some(name) = payload.name() {
        return name.into();
    }
    let extension = if MzHeader::parse(payload.bytes()).is_some() {
        "exe"
    } else {
        "bin"
    };
    let name = Path::new(
        picture
            .file_name()
            .filter(|_| !input::is_dash(picture))
            .unwrap_or("payload".as_ref()),
    );
    match name.extension() {
        Some(old) if old == old.to_ascii_uppercase() => {
            name.with_extension(extension.to_uppercase())
        }
        _ => name.with_extension(extension),
    }
}
