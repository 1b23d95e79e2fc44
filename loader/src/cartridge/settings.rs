//! The few things that a cartridge may ask of DOSBox.
//!
//! No text of a cartridge's reaches DOSBox's configuration: only our own words, and numbers.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::buttons;
use super::cycles::Cycles;
use super::dos_name::can_spell;
use super::error::{Error, Result};
use crate::{dos::name, dos::text};

/// The file at the top of a game that holds them.
pub const FILE: &str = "POKETS.INI";
/// It leaves room for the game's own folders in a DOS path.
const LONGEST_FOLDER: usize = 40;

enum Values {
    /// Ours alone, and never written for DOSBox.
    Text,
    Arguments,
    Folder,
    Buttons,
    Cycles,
    Megabytes,
    OneOf(&'static [&'static str]),
}

const DMA: Values = Values::OneOf(&["0", "1", "3", "5", "6", "7"]);
const SWITCH: Values = Values::OneOf(&["true", "false"]);

/// Each key, DOSBox's section for it, and the values that every kind of DOSBox takes.
#[rustfmt::skip]
const KEYS: [(&str, &str, Values); 18] = [
    ("name", "", Values::Text),
    ("start", "", Values::Text),
    ("arguments", "", Values::Arguments),
    ("folder", "", Values::Folder),
    ("buttons", "", Values::Buttons),
    ("cycles", "cpu", Values::Cycles),
    ("core", "cpu", Values::OneOf(&["auto", "normal", "dynamic"])),
    ("machine", "dosbox", Values::OneOf(&[
        "hercules", "cga", "tandy", "pcjr", "ega", "vgaonly", "svga_s3", "svga_et3000",
        "svga_et4000", "svga_paradise", "vesa_nolfb", "vesa_oldvbe",
    ])),
    ("memsize", "dosbox", Values::Megabytes),
    ("sbtype", "sblaster", Values::OneOf(&["sb1", "sb2", "sbpro1", "sbpro2", "sb16", "gb", "none"])),
    ("sbbase", "sblaster", Values::OneOf(&["220", "240", "260", "280", "2a0", "2c0", "2e0", "300"])),
    ("irq", "sblaster", Values::OneOf(&["3", "5", "7", "9", "10", "11", "12"])),
    ("dma", "sblaster", DMA),
    ("hdma", "sblaster", DMA),
    ("gus", "gus", SWITCH),
    ("xms", "dos", SWITCH),
    ("ems", "dos", SWITCH),
    ("umb", "dos", SWITCH),
];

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
                let checked = match text.split_once('=') {
                    Some((key, value)) => check(key, without_comment(value.trim()).trim()),
                    None => Err(format!(
                        "{} is not of the form key = value",
                        text::quote(&text)
                    )),
                };
                let (key, value) = checked.map_err(|why| Error::Setting { line, why })?;
                settings.0.insert(key, value);
            }
        }
        Ok(settings)
    }

    /// Sets one of the keys of `POKETS.INI`, if the value is allowed.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let (key, value) = check(key, value.trim()).map_err(Error::Value)?;
        self.0.insert(key, value);
        Ok(())
    }

    /// Takes a line of DOSBox's own configuration, if its key is one that we pass on.
    pub(super) fn set_for_dosbox(&mut self, section: &str, key: &str, value: &str) -> Result<()> {
        match is_for_dosbox(section, key) && !value.is_empty() {
            true => self.set(key, value),
            false => Ok(()),
        }
    }

    pub(super) fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    pub(super) fn extend(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    /// Each key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (*key, value.as_str()))
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.get("name")
    }

    pub(super) fn start(&self) -> Option<&str> {
        self.get("start")
    }

    pub(crate) fn arguments(&self) -> &str {
        self.get("arguments").unwrap_or_default()
    }

    /// As a DOS path, which is empty for the root.
    pub(crate) fn folder(&self) -> Option<String> {
        Some(self.get("folder")?.trim_matches('\\').replace('\\', "/"))
    }

    pub(super) fn set_start(&mut self, path: &str) {
        self.0.insert("start", path.to_owned());
    }

    /// The keys that a phone shows, such as `Ctrl:Jump, Alt:Pogo, Space`.
    pub fn buttons(&self) -> Option<&str> {
        self.get("buttons")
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
                (_, None) => continue,
                _ if section.is_empty() => continue,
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

/// Whether a key is one that we pass on, and belongs in `section` if that is not empty.
pub(super) fn is_for_dosbox(section: &str, key: &str) -> bool {
    let mut keys = KEYS.iter().filter(|(_, own, _)| !own.is_empty());
    keys.any(|(name, own, _)| name.eq_ignore_ascii_case(key) && ["", *own].contains(&section))
}

fn check(key: &str, value: &str) -> Result<(&'static str, String), String> {
    let mut known = KEYS.iter();
    let Some((key, _, values)) = known.find(|(name, ..)| key.trim().eq_ignore_ascii_case(name))
    else {
        let keys = KEYS.map(|(key, ..)| key).join(", ");
        return Err(format!(
            "{} is none of the settings {keys}",
            text::quote(key.trim())
        ));
    };
    let checked = match values {
        Values::Text if value.is_empty() || value.contains(char::is_control) => {
            Err(format!("{key} needs some plain text"))
        }
        Values::Text => Ok(value.to_owned()),
        Values::Arguments => {
            return (command_tail(value).map(|_| (*key, value.to_owned())))
                .map_err(|error| error.to_string());
        }
        Values::Buttons => return buttons::check(value).map(|value| (*key, value)),
        Values::Folder => folder(value).ok_or(format!(
            "{key} is a short path of DOS names, such as GAMES\\KEEN, or \\ for the root"
        )),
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

fn folder(value: &str) -> Option<String> {
    let value = value.to_ascii_uppercase();
    let parts = value
        .strip_prefix("C:")
        .unwrap_or(&value)
        .split(['/', '\\']);
    let parts = Vec::from_iter(parts.filter(|part| !matches!(*part, "" | ".")));
    let path = format!("\\{}", parts.join("\\"));
    let is_plain = parts
        .iter()
        .all(|part| can_spell(part) && !name::is_device(part));
    (is_plain && !value.is_empty() && path.len() <= LONGEST_FOLDER).then_some(path)
}

/// A comment starts a word, since DOS names may hold `#`. Quotes around the whole value keep one out.
pub(super) fn without_comment(value: &str) -> &str {
    if let Some(inside) = value.strip_prefix('"') {
        let is_last = |&at: &usize| {
            matches!(
                inside[at + 1..].trim_start().chars().next(),
                None | Some('#' | ';')
            )
        };
        // Quotes inside the value come in pairs.
        let mut ends = inside.match_indices('"').map(|(at, _)| at).step_by(2);
        if let Some(end) = ends.find(is_last) {
            return &inside[..end];
        }
    }
    let mut marks = value.match_indices(['#', ';']).map(|(at, _)| &value[..at]);
    (marks.find(|before| before.ends_with(char::is_whitespace))).map_or(value, str::trim_end)
}

/// A program's arguments as a batch file must spell them. DOS has no way to quote a redirection.
pub fn command_tail(tail: &str) -> Result<String> {
    let unspeakable = |c: &char| !matches!(c, ' '..='~') || "<>|".contains(*c);
    let why = match tail.chars().find(unspeakable) {
        Some(bad) => format!("cannot contain {bad:?}"),
        None if tail.matches('"').count() % 2 == 1 => "have an unclosed quote".into(),
        // DOS keeps 127 bytes for them, with a space and a carriage return.
        None if tail.len() > 125 => format!("have {} characters", tail.len()),
        None => return Ok(tail.replace('%', "%%")),
    };
    Err(Error::Arguments(why))
}
