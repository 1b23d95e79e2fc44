//! `pokets inspect`.

use std::path::{Path, PathBuf};

use pokets_loader::legacy::{PlainBmp, Script, Span};
use pokets_loader::{Error, Layout, Manifest, MzHeader, Payload, Picture};
use serde_json::{Value, json};

use crate::failure::{About, Outcome};
use crate::{input, paths, payload, progress, terminal};

/// Describe a picture and what it holds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets inspect POKETS.GIF
  pokets inspect --json photo.gif")]
pub struct Args {
    /// The picture; - for standard input
    picture: PathBuf,
    /// Print the facts as a JSON object
    #[arg(long)]
    json: bool,
}

/// Everything that could be learnt about a picture.
struct Report {
    picture: Picture,
    manifest: Option<Manifest>,
    payload: Result<Payload, Error>,
    /// In a picture with no marker, what looks like a DOS program.
    unmarked: Option<(Span, Payload)>,
}

/// Prints all that is known, then fails if the picture holds no sound payload.
pub fn inspect(args: &Args) -> Outcome {
    let path = &*args.picture;
    let report = match progress::show("Reading", |_| input::picture(path).map(Report::of)) {
        Ok(report) => report,
        Err(failure) if args.json => {
            terminal::say_json(
                &json!({ "path": path.to_string_lossy(), "ok": false, "error": failure.cause }),
            )?;
            return Err(failure);
        }
        Err(failure) => return Err(failure),
    };
    if args.json {
        terminal::say_json(&report.json(path))?;
    } else {
        for (label, value) in report.rows(path) {
            terminal::say(format_args!("{label:<14}{value}"))?;
        }
    }
    match report.unmarked {
        Some(_) => payload::find(&report.picture, path, None).map(drop),
        None => report.payload.map(drop).about(path),
    }
}

impl Report {
    fn of(picture: Picture) -> Self {
        let payload = pokets_loader::extract(&picture);
        let unmarked = matches!(payload, Err(Error::NothingFound(_))).then(|| {
            let bmp = PlainBmp::of(&picture).ok()?;
            let span = *bmp.programs().first()?;
            Some((span, bmp.cut(span).ok()?))
        });
        Self {
            manifest: pokets_loader::manifest(&picture).ok(),
            payload,
            unmarked: unmarked.flatten(),
            picture,
        }
    }

    /// The capacity, and how much of it is free. An empty picture is measured as a cover.
    fn room(&self) -> (usize, usize) {
        let (layout, stored) = self
            .manifest
            .as_ref()
            .map_or((Layout::Hidden, 0), |found| (found.layout, found.stored));
        let capacity = layout.capacity(&self.picture);
        (capacity, capacity.saturating_sub(stored))
    }

    fn mz(&self) -> Option<MzHeader> {
        let program = self
            .payload
            .as_ref()
            .ok()
            .or(self.unmarked.as_ref().map(|(_, program)| program))?;
        MzHeader::parse(program.bytes())
    }

    /// The script for a classic picture, and whether this copy still has the indices that it needs.
    fn script(&self) -> Option<(Script, bool)> {
        let manifest = self
            .manifest
            .as_ref()
            .filter(|manifest| manifest.layout == Layout::Classic)?;
        let script = Script::classic(manifest.length);
        let tried = PlainBmp::of(&self.picture)
            .and_then(|bmp| bmp.cut(bmp.span_of(&script))?.verify(manifest.crc32));
        Some((script, tried.is_ok()))
    }

    fn json(&self, path: &Path) -> Value {
        let (manifest, script, (capacity, free)) =
            (self.manifest.as_ref(), self.script(), self.room());
        json!({
            "path": path.to_string_lossy(),
            "ok": self.payload.is_ok(),
            "error": self.payload.as_ref().err().map(Error::to_string),
            "format": self.picture.format().map(|format| format.to_string()),
            "width": self.picture.width(),
            "height": self.picture.height(),
            "layout": manifest.map(|found| found.layout.to_string()),
            "version": manifest.map(|found| found.version),
            "depth": manifest.map(|found| found.depth),
            "name": self.payload.as_ref().ok().and_then(Payload::name),
            "length": manifest.map(|found| found.length),
            "crc32": manifest.map(|found| found.crc32.to_string()),
            "stored": manifest.map(|found| found.stored),
            "capacity": capacity,
            "free": free,
            "mz": self.mz().map(|mz| json!({
                "length": mz.length,
                "header_length": mz.header_length,
                "relocations": mz.relocations,
                "min_extra_memory": mz.min_extra_memory,
                "max_extra_memory": mz.max_extra_memory,
                "entry": address(mz.entry),
                "stack": address(mz.stack),
            })),
            "debug_script": script.map(|(script, _)| script.to_string()),
            "debug_script_works": script.map(|(_, works)| works),
            "unmarked_program": self.unmarked.as_ref().map(|(span, program)| json!({
                "offset": span.offset,
                "length": span.length,
                "crc32": program.crc32().to_string(),
            })),
        })
    }

    fn rows(&self, path: &Path) -> Vec<(&'static str, String)> {
        let (picture, (capacity, free)) = (&self.picture, self.room());
        let mut rows = vec![("Picture", paths::label(path))];
        rows.extend(
            picture
                .format()
                .map(|format| ("Format", format.to_string())),
        );
        rows.push(("Size", format!("{}x{}", picture.width(), picture.height())));
        match &self.manifest {
            Some(Manifest {
                layout,
                version,
                depth,
                length,
                stored,
                crc32,
                ..
            }) => {
                let bits = if *depth == 1 { "bit" } else { "bits" };
                rows.push((
                    "Layout",
                    format!("{layout}, version {version}, up to {depth} {bits} a pixel"),
                ));
                rows.extend(
                    self.payload
                        .as_ref()
                        .ok()
                        .and_then(Payload::name)
                        .map(|name| ("Name", name.into())),
                );
                rows.push(("Length", format!("{length} bytes, stored in {stored}")));
                rows.push((
                    "CRC32",
                    format!(
                        "{crc32} {}",
                        if self.payload.is_ok() { "OK" } else { "FAILED" }
                    ),
                ));
                let price = if *layout == Layout::Classic {
                    ", in place of the art"
                } else {
                    ""
                };
                rows.push(("Free", format!("{free} of {capacity} bytes{price}")));
            }
            None => rows.extend([
                ("Layout", "none found".into()),
                ("Free", format!("{free} bytes as a cover")),
            ]),
        }
        if let Some(mz) = self.mz() {
            rows.extend([
                (
                    "MZ program",
                    format!(
                        "{} bytes, of which {} are header",
                        mz.length, mz.header_length
                    ),
                ),
                ("  Relocations", mz.relocations.to_string()),
                (
                    "  Entry",
                    format!("CS:IP {}, SS:SP {}", address(mz.entry), address(mz.stack)),
                ),
                (
                    "  Memory",
                    format!(
                        "{} to {} bytes more",
                        mz.min_extra_memory, mz.max_extra_memory
                    ),
                ),
            ]);
        }
        if let Some((script, works)) = self.script() {
            let note = if works {
                "for this picture as a plain 8-bit BMP"
            } else {
                "for the original only: this copy has lost its indices"
            };
            rows.push(("DEBUG script", format!("({note})")));
            rows.extend(script.to_string().lines().map(|line| ("", line.into())));
        }
        rows
    }
}

fn address((segment, offset): (u16, u16)) -> String {
    format!("{segment:04X}:{offset:04X}")
}
