//! The few things that a cartridge may ask of DOSBox.
//!
//! No text of a cartridge's reaches DOSBox's configuration: only our own words, and numbers.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Cartridge, Entry, Error, Result};
use crate::text;

/// The file at the top of a game that holds them.
pub const FILE: &str = "POKETS.INI";
const LONGEST_FILE: u64 = 64 << 10;

enum Values {
    /// Ours alone, and never written for DOSBox.
    Text,
    Cycles,
    Megabytes,
    OneOf(&'static [&'static str]),
}

const SWITCH: Values = Values::OneOf(&["true", "false"]);

/// Each key, DOSBox's section for it, and the values that every kind of DOSBox takes.
#[rustfmt::skip]
const KEYS: [(&str, &str, Values); 11] = [
    ("name", "", Values::Text),
    ("start", "", Values::Text),
    ("cycles", "cpu", Values::Cycles),
    ("core", "cpu", Values::OneOf(&["auto", "normal", "dynamic"])),
    ("machine", "dosbox", Values::OneOf(&[
        "hercules", "cga", "tandy", "pcjr", "ega", "vgaonly", "svga_s3", "svga_et3000",
        "svga_et4000", "svga_paradise", "vesa_nolfb", "vesa_oldvbe",
    ])),
    ("memsize", "dosbox", Values::Megabytes),
    ("sbtype", "sblaster", Values::OneOf(&["sb1", "sb2", "sbpro1", "sbpro2", "sb16", "gb", "none"])),
    ("gus", "gus", SWITCH),
    ("xms", "dos", SWITCH),
    ("ems", "dos", SWITCH),
    ("umb", "dos", SWITCH),
];

/// The speed of the emulated processor: `auto`, `max`, or instructions in a millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycles(Speed);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Speed {
    Auto,
    Max,
    Fixed(u32),
}

impl Cycles {
    /// As fast as the host can go.
    pub const MAX: Self = Self(Speed::Max);
}

impl FromStr for Cycles {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_ascii_lowercase();
        let number = text.strip_prefix("fixed").unwrap_or(&text).trim().parse();
        Ok(Self(match (&text[..], number) {
            ("auto", _) => Speed::Auto,
            ("max", _) => Speed::Max,
            (_, Ok(number @ 100..=2_000_000)) => Speed::Fixed(number),
            _ => return Err(Error::Cycles),
        }))
    }
}

impl fmt::Display for Cycles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Speed::Auto => f.write_str("auto"),
            Speed::Max => f.write_str("max"),
            Speed::Fixed(number) => number.fmt(f),
        }
    }
}

/// The checked contents of a cartridge's `POKETS.INI`. It prints as that file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(BTreeMap<&'static str, String>);

impl Settings {
    /// Reads lines of `key = value`.
    pub fn parse(file: &[u8]) -> Result<Self> {
        let mut settings = Self::default();
        for (line, text) in text::lines(file) {
            // Headings are allowed, so that lines can be pasted from a `dosbox.conf`.
            let heading = text.starts_with('[') && text.ends_with(']');
            if !(text.is_empty() || text.starts_with(['#', ';']) || heading) {
                let (key, value) = check(&text).map_err(|why| Error::Setting { line, why })?;
                settings.0.insert(key, value);
            }
        }
        Ok(settings)
    }

    /// Each key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (*key, value.as_str()))
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.get("name")
    }

    pub(super) fn start(&self) -> Option<&str> {
        self.get("start")
    }

    pub(super) fn set_start(&mut self, path: &str) {
        self.0.insert("start", path.to_owned());
    }

    /// The speed, if one is set.
    pub fn cycles(&self) -> Option<Cycles> {
        self.get("cycles")?.parse().ok()
    }

    /// Sets the speed.
    pub fn set_cycles(&mut self, cycles: Cycles) {
        self.0.insert("cycles", cycles.to_string());
    }

    /// Lines for DOSBox's configuration, with their headings.
    pub fn dosbox_config(&self) -> String {
        let mut config = String::new();
        for (key, section, values) in &KEYS {
            let _ = match (values, self.get(key)) {
                (Values::Text, _) | (_, None) => continue,
                (Values::Cycles, Some(number)) if number.parse::<u32>().is_ok() => {
                    writeln!(config, "[{section}]\n{key}=fixed {number}")
                }
                (_, Some(value)) => writeln!(config, "[{section}]\n{key}={value}"),
            };
        }
        config
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(key, value)| {
            let quote = if without_comment(value) == value {
                ""
            } else {
                "\""
            };
            write!(f, "{key} = {quote}{value}{quote}\r\n")
        })
    }
}

fn check(line: &str) -> Result<(&'static str, String), String> {
    let (key, value) = line.split_once('=').unwrap_or_default();
    let mut known = KEYS.iter();
    let Some((key, _, values)) = known.find(|(name, ..)| key.trim().eq_ignore_ascii_case(name))
    else {
        let keys = KEYS.map(|(key, ..)| key).join(", ");
        return Err(format!("{} sets none of {keys}", text::quote(line)));
    };
    let value = without_comment(value.trim());
    let checked = match values {
        Values::Text if value.is_empty() || value.contains(char::is_control) => {
            Err(format!("{key} needs some plain text"))
        }
        Values::Text => Ok(value.to_owned()),
        Values::Cycles => match value.parse::<Cycles>() {
            Ok(cycles) => Ok(cycles.to_string()),
            Err(error) => Err(error.to_string()),
        },
        Values::Megabytes => match value.parse::<u8>() {
            Ok(size @ 1..=63) => Ok(size.to_string()),
            _ => Err(format!("{key} is from 1 to 63 megabytes")),
        },
        Values::OneOf(words) => match words.iter().find(|w| value.eq_ignore_ascii_case(w)) {
            Some(&word) => Ok(word.to_owned()),
            None => Err(format!("{key} is one of {}", words.join(", "))),
        },
    };
    checked
        .map(|value| (*key, value))
        .map_err(|why| format!("{why}, not {}", text::quote(value)))
}

/// A comment starts a word, since DOS names may hold `#`. Quotes keep one out.
fn without_comment(value: &str) -> &str {
    if let Some((quoted, _)) = value.strip_prefix('"').and_then(|v| v.split_once('"')) {
        return quoted;
    }
    let mut marks = value.match_indices(['#', ';']).map(|(at, _)| &value[..at]);
    (marks.find(|before| before.ends_with(char::is_whitespace))).map_or(value, str::trim_end)
}

impl Cartridge {
    pub(super) fn settings_file(&self) -> Option<&Entry> {
        self.files().find(|file| file.dos_path() == FILE)
    }

    /// What the cartridge asks for, which may be nothing.
    pub fn settings(&self) -> Result<Settings> {
        match self.settings_file() {
            None => Ok(Settings::default()),
            Some(file) if file.size() > LONGEST_FILE => Err(Error::Setting {
                line: 1,
                why: "the file is longer than 64 KiB".into(),
            }),
            Some(file) => Settings::parse(&self.read(file)?),
        }
    }
}
