//! `pokets inspect`.

use std::path::{Path, PathBuf};

use pokets_loader::legacy::{Obstacle, PlainBmp, Script, Span};
use pokets_loader::{Disk, Error, Layout, Manifest, MzHeader, Payload, Picture, Pile, Rect};
use serde_json::{Value, json};

use crate::cartridge::Inventory;
use crate::failure::{Failure, Outcome};
use crate::{gather, input, output, paths, payload, progress, terminal};

/// Describe a picture and what it holds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets inspect POKETS.GIF
  pokets inspect --json photo.gif
  pokets inspect --debug-script POKETS.BMP > TEMP.TMP")]
pub struct Args {
    /// The picture; - for standard input
    picture: PathBuf,
    /// Print the facts as a JSON object
    #[arg(long)]
    json: bool,
    /// Print only the script with which DOS's DEBUG extracts a classic picture
    #[arg(long, conflicts_with = "json")]
    debug_script: bool,
}

/// Everything that could be learnt about a picture.
struct Report {
    picture: Picture,
    manifest: Option<Manifest>,
    /// The other pictures of a screenshot.
    others: Vec<Manifest>,
    name: Option<String>,
    payload: Result<Payload, Error>,
    /// In a picture with no marker, what looks like a DOS program.
    unmarked: Option<(Span, Payload)>,
}

/// Prints all that is known, then fails if the picture holds no sound payload.
pub fn inspect(args: &Args) -> Outcome {
    let path = &*args.picture;
    let report = output::failing_in_json(args.json, path, || {
        progress::show("Reading", |_| input::picture(path).map(Report::of))
    })?;
    if args.json {
        terminal::say_json(&report.json(path))?;
    } else {
        if !args.debug_script {
            for (label, value) in report.rows(path) {
                terminal::say(format_args!("{label:<14}{value}"))?;
            }
        }
        match report.script() {
            // Flush left and with its own line ends, so that it works as it stands.
            Some((script, None)) => terminal::copy(script.to_string().as_bytes())?,
            refused if args.debug_script && report.fault().is_none() => {
                let why = refused
                    .and_then(|(_, flaw)| flaw)
                    .map_or("it is not in the classic layout".into(), |flaw| {
                        flaw.to_string()
                    });
                return Err(
                    Failure::new(format_args!("DEBUG cannot extract this picture: {why}"))
                        .about(path)
                        .remedy("Use `pokets extract`."),
                );
            }
            _ => {}
        }
    }
    match report.payload {
        Err(error) if is_fault(&error) => Err(payload::explain(error, path)),
        _ => Ok(()),
    }
}

/// A disk of a set is sound, although it gives no file alone.
fn is_fault(error: &Error) -> bool {
    !matches!(error, Error::TooFewDisks { .. })
}

impl Report {
    fn of(picture: Picture) -> Self {
        let (mut others, mut pile) = (Vec::new(), Pile::default());
        let reading = gather::readings(&picture).map(|mut all| {
            let area = |n: &usize| all[*n].manifest.art.map(|art| art.width * art.height);
            let largest = all.remove((0..all.len()).rev().max_by_key(area).unwrap_or(0));
            others.extend(all.into_iter().map(|other| other.manifest));
            largest
        });
        let manifest = reading.as_ref().ok().map(|found| found.manifest.clone());
        let set = reading
            .and_then(|reading| pile.add(reading))
            .map(|set| &pile.sets()[set]);
        let name = set
            .as_ref()
            .ok()
            .and_then(|set| set.name())
            .map(str::to_owned);
        let payload = set.and_then(|set| set.payload());
        let unmarked = matches!(payload, Err(Error::NothingFound(_))).then(|| {
            let bmp = PlainBmp::of(&picture).ok()?;
            let span = *bmp.programs().first()?;
            Some((span, bmp.cut(span).ok()?))
        });
        let unmarked = unmarked.flatten();
        let payload = match unmarked {
            Some(_) => pokets_loader::find(&picture, None),
            None => payload,
        };
        Self {
            picture,
            manifest,
            others,
            name,
            payload,
            unmarked,
        }
    }

    fn fault(&self) -> Option<&Error> {
        self.payload.as_ref().err().filter(|error| is_fault(error))
    }

    /// The capacity, and how much of it is free. An empty picture is measured as a cover.
    fn room(&self) -> (usize, usize) {
        let (layout, stored) = self
            .manifest
            .as_ref()
            .map_or((Layout::Hidden, 0), |found| (found.layout, found.stored));
        let capacity =
            layout.capacity(&self.picture) * self.disk().map_or(1, |disk| disk.needed.into());
        (capacity, capacity.saturating_sub(stored))
    }

    fn disk(&self) -> Option<Disk> {
        self.manifest.as_ref()?.disk
    }

    fn mz(&self) -> Option<MzHeader> {
        let program = self
            .payload
            .as_ref()
            .ok()
            .or(self.unmarked.as_ref().map(|(_, program)| program))?;
        MzHeader::parse(program.bytes())
    }

    fn cartridge(&self) -> Option<Inventory> {
        Inventory::of(self.payload.as_ref().ok()?)
    }

    /// The script for a classic picture, and why it would fail on this copy.
    fn script(&self) -> Option<(Script, Option<Obstacle>)> {
        let manifest = self
            .manifest
            .as_ref()
            .filter(|manifest| manifest.layout == Layout::Classic)?;
        let obstacle = Script::for_picture(&self.picture, manifest.length, manifest.crc32).err();
        Some((Script::classic(manifest.length), obstacle))
    }

    fn json(&self, path: &Path) -> Value {
        let (manifest, script, (capacity, free)) =
            (self.manifest.as_ref(), self.script(), self.room());
        json!({
            "path": path.to_string_lossy(),
            "ok": self.fault().is_none(),
            "error": self.fault().map(Error::to_string),
            "format": self.picture.format().map(|format| format.to_string()),
            "width": self.picture.width(),
            "height": self.picture.height(),
            "layout": manifest.map(|found| found.layout.to_string()),
            "version": manifest.map(|found| found.version),
            "depth": manifest.map(|found| found.depth),
            "art": manifest.and_then(|found| found.art).map(|art| json!({
                "x": art.x,
                "y": art.y,
                "width": art.width,
                "height": art.height,
            })),
            "correction_used": manifest.and_then(|found| found.correction_used),
            "disk": self.disk().map(|disk| json!({
                "number": disk.number,
                "count": disk.count,
                "needed": disk.needed,
            })),
            "name": self.name,
            "length": manifest.map(|found| found.length),
            "crc32": manifest.map(|found| found.crc32.to_string()),
            "stored": manifest.map(|found| found.stored),
            "others": Vec::from_iter(self.others.iter().map(|other| other.crc32.to_string())),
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
            "cartridge": self.cartridge().map(|contents| contents.json()),
            "debug_script": script.map(|(script, _)| script.to_string()),
            "debug_script_works": script.map(|(_, flaw)| flaw.is_none()),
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
        let mut row = |label, value| rows.push((label, value));
        if let Some(format) = picture.format() {
            row("Format", format.to_string());
        }
        row("Size", format!("{}x{}", picture.width(), picture.height()));
        if let Some(found) = &self.manifest {
            let (layout, version) = (found.layout, found.version);
            let depth = match found.depth {
                0 => String::new(),
                1 => ", up to 1 bit a pixel".into(),
                depth => format!(", up to {depth} bits a pixel"),
            };
            row("Layout", format!("{layout}, version {version}{depth}"));
            if let Some(art @ Rect { x, y, .. }) = found.art {
                row("Art", format!("{}x{} at {x},{y}", art.width, art.height));
            }
            if let Some(Disk {
                number,
                count,
                needed,
                ..
            }) = found.disk
            {
                row(
                    "Disk",
                    format!("{number} of {count}, OK; it takes {needed} to open the file"),
                );
            }
            if let Some(name) = &self.name {
                row("Name", name.into());
            }
            let (length, stored) = (found.length, found.stored);
            row("Length", format!("{length} bytes, stored in {stored}"));
            let verdict = match (&self.payload, self.fault()) {
                (Ok(_), _) => "OK",
                (_, None) => "(checked when the disks are joined)",
                _ => "FAILED",
            };
            row("CRC32", format!("{} {verdict}", found.crc32));
            if let Some(used) = found.correction_used {
                row("Tolerance", format!("{used}% used up in this copy"));
            }
            let price = match layout {
                Layout::Classic => ", in place of the art",
                Layout::Sturdy => ", in a larger picture",
                _ => "",
            };
            row("Free", format!("{free} of {capacity} bytes{price}"));
        } else {
            row("Layout", "none found".into());
            row("Free", format!("{free} bytes as a cover"));
        }
        for other in &self.others {
            let (length, crc32) = (other.length, other.crc32);
            let Rect { x, y, .. } = other.art.expect("only framed pictures have neighbours");
            row(
                "Also shown",
                format!("a picture at {x},{y}, of {length} bytes with CRC32 {crc32}"),
            );
        }
        if let Some(mz) = self.mz() {
            let (length, header) = (mz.length, mz.header_length);
            let size = format!("{length} bytes, of which {header} are header");
            row("MZ program", size);
            row("  Relocations", mz.relocations.to_string());
            let (entry, stack) = (address(mz.entry), address(mz.stack));
            row("  Entry", format!("CS:IP {entry}, SS:SP {stack}"));
            let (least, most) = (mz.min_extra_memory, mz.max_extra_memory);
            row("  Memory", format!("{least} to {most} bytes more"));
        }
        rows.extend(self.cartridge().iter().flat_map(Inventory::rows));
        rows.extend(self.script().map(|(_, flaw)| match flaw {
            None => (
                "DEBUG script",
                "for this picture as a plain 8-bit BMP:".into(),
            ),
            Some(flaw) => ("DEBUG script", format!("none: {flaw}")),
        }));
        rows
    }
}

fn address((segment, offset): (u16, u16)) -> String {
    format!("{segment:04X}:{offset:04X}")
}
