//! `pokets inspect`.

use std::path::{Path, PathBuf};

use pokets_loader::{
    Choice, Disk, Error, Finding, Layout, Manifest, MzHeader, Payload, Pile, Rect, Seen, Set,
};
use serde_json::{Value, json};

use crate::cartridge::Inventory;
use crate::failure::{Failure, Outcome};
use crate::{gather, input, output, paths, terminal};

/// Describe a picture and what it holds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets inspect POKETS.GIF
  pokets inspect game-*.jpg
  pokets inspect --json photo.gif
  pokets inspect --debug-script POKETS.BMP > TEMP.TMP")]
pub struct Args {
    /// The picture, or the disks of a set, or a folder or a ZIP of them; - for standard input
    #[arg(required = true, value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    /// Print the facts as a JSON object
    #[arg(long)]
    json: bool,
    /// Print only the script with which DOS's DEBUG extracts a classic picture
    #[arg(long, conflicts_with = "json")]
    debug_script: bool,
}

/// Everything that could be learnt about one picture, and the game that it has all or a part of.
struct Report<'a> {
    finding: &'a Finding,
    seen: &'a Seen,
    set: Option<&'a Set>,
    payload: Option<Payload>,
    /// Why there is no payload, unless this is one sound disk alone.
    fault: Option<Failure>,
    /// The other pictures that were given or shown.
    others: Vec<&'a Finding>,
}

/// Prints all that is known, then fails if the pictures hold no sound payload.
pub fn inspect(args: &Args) -> Outcome {
    input::one_dash(args.pictures.iter().map(|path| Some(&**path)))?;
    let pile = gather::read(Pile::default(), &args.pictures);
    let report = output::failing_in_json(args.json, &args.pictures[0], || Report::of(&pile))?;
    if args.json {
        terminal::say_json(&report.json())?;
    } else {
        if !args.debug_script {
            for (label, value) in report.rows() {
                terminal::say(format_args!("{label:<14}{value}"))?;
            }
        }
        match report.seen.script {
            // Flush left and with its own line ends, so that it works as it stands.
            Some((script, None)) => terminal::copy(script.to_string().as_bytes())?,
            refused if args.debug_script && report.fault.is_none() => {
                let why = refused.and_then(|(_, obstacle)| obstacle);
                let why = why.map_or("it is not in the classic layout".into(), |it| {
                    it.to_string()
                });
                return Err(
                    Failure::new(format_args!("DEBUG cannot extract this picture: {why}"))
                        .about(report.path())
                        .remedy("Use `pokets extract`."),
                );
            }
            _ => {}
        }
    }
    report.fault.map_or(Ok(()), Err)
}

fn manifest_of(finding: &Finding) -> Option<&Manifest> {
    finding.seen.as_ref()?.manifest.as_ref()
}

impl<'a> Report<'a> {
    /// Describes the largest picture of the games that may be meant, or else the best that there is.
    fn of(pile: &'a Pile) -> Outcome<Self> {
        let meant = match pile.choose() {
            Choice::Nothing => Vec::new(),
            Choice::One(set) => vec![set],
            Choice::Several(sets) => sets,
        };
        let mut others = Vec::from_iter(pile.findings());
        let worth = |&n: &usize| {
            let is_meant = others[n].set.as_ref().is_ok_and(|set| meant.contains(set));
            let area = manifest_of(others[n]).map(|it| it.art.map(|art| art.width * art.height));
            (is_meant, area, others[n].seen.is_some())
        };
        let best = (0..others.len()).rev().max_by_key(worth);
        let finding = others.remove(best.expect("each path gives a finding"));
        let seen = finding.seen.as_ref().ok_or_else(|| gather::nothing(pile))?;
        let set = finding.set.as_ref().ok().map(|&set| &pile.sets()[set]);
        let is_alone = others.iter().all(|other| other.is_repeat);
        let (payload, fault) = match set.map(|set| (set.payload(), set.here().len())) {
            None => (None, gather::failure(finding)),
            Some((Ok(payload), _)) => (Some(payload), None),
            Some((Err(Error::TooFewDisks { .. }), 1)) if is_alone => (None, None),
            Some((Err(error), _)) => (
                None,
                Some(Failure::from(error).about(finding.file.as_ref())),
            ),
        };
        Ok(Self {
            finding,
            seen,
            set,
            payload,
            fault,
            others,
        })
    }

    fn path(&self) -> &Path {
        self.finding.file.as_ref()
    }

    fn name(&self) -> Option<&str> {
        self.set?.name()
    }

    /// The capacity, and how much of it is free. An empty picture is measured as a cover.
    fn room(&self) -> (usize, usize) {
        let stored = self.seen.manifest.as_ref().map_or(0, |found| found.stored);
        let capacity = self.seen.capacity * self.disk().map_or(1, |disk| disk.needed.into());
        (capacity, capacity.saturating_sub(stored))
    }

    fn disk(&self) -> Option<Disk> {
        self.seen.manifest.as_ref()?.disk
    }

    fn mz(&self) -> Option<MzHeader> {
        let own = self
            .payload
            .as_ref()
            .and_then(|it| MzHeader::parse(it.bytes()));
        own.or(self.seen.unmarked.map(|(_, header)| header))
    }

    fn cartridge(&self) -> Option<Inventory> {
        Inventory::of(self.payload.as_ref()?)
    }

    /// A row for another picture. The disks of the same set have one for them all.
    fn other(&self, other: &Finding) -> Option<(&'static str, String)> {
        let place = match manifest_of(other).and_then(|it| it.art) {
            _ if other.file != self.finding.file => paths::label(other.file.as_ref()),
            Some(Rect { x, y, .. }) => format!("a picture at {x},{y}"),
            None => "another picture".into(),
        };
        match (&other.set, manifest_of(other)) {
            (Ok(set), Some(it))
                if it.disk.is_some() && self.finding.set.as_ref().ok() == Some(set) =>
            {
                None
            }
            (Ok(_), it) => {
                let (length, crc32) = it.map(|it| (it.length, it.crc32))?;
                Some((
                    "Also shown",
                    format!("{place}, of {length} bytes with CRC32 {crc32}"),
                ))
            }
            (Err(reason), _) => Some(("Not read", format!("{place}: {reason}"))),
        }
    }

    fn json(&self) -> Value {
        let (manifest, script, (capacity, free)) =
            (self.seen.manifest.as_ref(), self.seen.script, self.room());
        let others = self.others.iter().filter(|other| other.set.is_ok());
        json!({
            "path": self.finding.file,
            "ok": self.fault.is_none(),
            "error": self.fault.as_ref().map(|fault| &fault.cause),
            "format": self.seen.format.map(|format| format.to_string()),
            "width": self.seen.size.0,
            "height": self.seen.size.1,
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
            "name": self.name(),
            "length": manifest.map(|found| found.length),
            "crc32": manifest.map(|found| found.crc32.to_string()),
            "stored": manifest.map(|found| found.stored),
            "others": Vec::from_iter(others.filter_map(|other| Some(manifest_of(other)?.crc32.to_string()))),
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
            "unmarked_program": self.seen.unmarked.map(|(span, _)| json!({
                "offset": span.offset,
                "length": span.length,
            })),
        })
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        let ((width, height), (capacity, free)) = (self.seen.size, self.room());
        let mut rows = vec![("Picture", paths::label(self.path()))];
        let mut row = |label, value| rows.push((label, value));
        if let Some(format) = self.seen.format {
            row("Format", format.to_string());
        }
        row("Size", format!("{width}x{height}"));
        if let Some(found) = &self.seen.manifest {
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
            if let Some(here) = self.set.map(Set::here).filter(|here| here.len() > 1) {
                row(
                    "Disks here",
                    Vec::from_iter(here.iter().map(u8::to_string)).join(", "),
                );
            }
            if let Some(name) = self.name() {
                row("Name", name.into());
            }
            let (length, stored) = (found.length, found.stored);
            row("Length", format!("{length} bytes, stored in {stored}"));
            let verdict = match (&self.payload, self.set.map(Set::missing)) {
                (Some(_), _) => "OK",
                (_, Some(1..)) => "(checked when the disks are joined)",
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
        for (label, value) in self.others.iter().filter_map(|other| self.other(other)) {
            row(label, value);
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
        rows.extend(self.seen.script.map(|(_, flaw)| match flaw {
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
