//! The image of a CD, as a cue sheet of our own.
//!
//! DOSBox opens any file of the host that a sheet names, and tries every image as a sheet first. So it
//! is never given a game's own file, which the game could also have rewritten since it was checked.

use std::io::Read;

use super::places::{Base, Miss, Places};
use crate::cartridge::dos_name::{self, parent};
use crate::cartridge::kind::CD_SYNC;
use crate::cartridge::{Cartridge, Entry};
use crate::dos::text::{self, quote};

/// In bytes. A sheet of 99 tracks has a tenth of this.
const LONGEST: u64 = 128 << 10;
const FILE_TYPES: [&str; 8] = [
    "BINARY", "MOTOROLA", "WAVE", "AIFF", "MP3", "OGG", "FLAC", "OPUS",
];
const TRACK_TYPES: [&str; 6] = [
    "AUDIO",
    "MODE1/2048",
    "MODE1/2352",
    "MODE2/2048",
    "MODE2/2336",
    "MODE2/2352",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet(Vec<Line>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Line {
    /// A DOS path in the game, and its type.
    File(String, &'static str),
    /// Our own words, and numbers.
    Other(String),
}

impl Sheet {
    /// For a cue sheet, or for the image of one track.
    pub(super) fn of(game: &Cartridge, places: &Places, file: &Entry) -> Result<Self, String> {
        let mut start = Vec::new();
        let contents = game.open(file).map_err(|error| error.to_string())?;
        (contents.take(LONGEST).read_to_end(&mut start)).map_err(|error| error.to_string())?;
        if !start.starts_with(CD_SYNC) && file.size() < LONGEST && !start.contains(&0) {
            return Self::parse(&start, places, parent(file.dos_path()));
        }
        let mode = match start.strip_prefix(CD_SYNC) {
            // A raw sector's address follows, and then its mode.
            Some([_, _, _, 2, ..]) => "MODE2/2352",
            Some(_) => "MODE1/2352",
            None => "MODE1/2048",
        };
        Ok(Self(vec![
            Line::File(file.dos_path().to_owned(), "BINARY"),
            Line::Other(format!("TRACK 01 {mode}")),
            Line::Other("INDEX 01 00:00:00".into()),
        ]))
    }

    fn parse(sheet: &[u8], places: &Places, folder: &str) -> Result<Self, String> {
        let is_number =
            |word: &str| word.len() <= 9 && word.bytes().all(|it| matches!(it, b'0'..=b':'));
        let mut lines = Vec::new();
        for (_, line) in text::byte_lines(sheet).map_while(Result::ok) {
            let line = dos_name::decode(line.trim_ascii()).to_uppercase();
            let words = Vec::from_iter(line.split_whitespace());
            let is_sound = match words[..] {
                ["FILE", _, .., kind] => {
                    let name = line["FILE".len()..line.rfind(kind).unwrap_or(line.len())].trim();
                    let kind = FILE_TYPES.into_iter().find(|it| *it == kind);
                    let name = name.trim_matches('"');
                    let path = match places.find(name, &[Base::Folder(folder), Base::Top]) {
                        Ok(place) if place.file.is_some() => place.dos_path.to_owned(),
                        Err(Miss::Outside) => {
                            Err(format!("its track {} lies outside the game", quote(name)))?
                        }
                        _ => Err(format!("the game lacks its track {}", quote(name)))?,
                    };
                    lines.push(Line::File(path, kind.unwrap_or("BINARY")));
                    continue;
                }
                ["TRACK", number, kind] => is_number(number) && TRACK_TYPES.contains(&kind),
                ["INDEX", number, time] => is_number(number) && is_number(time),
                ["PREGAP", time] => is_number(time),
                _ => false,
            };
            lines.extend(is_sound.then(|| Line::Other(words.join(" "))));
        }
        match lines.first() {
            Some(Line::File(..)) => Ok(Self(lines)),
            _ => Err("it is not the image of a CD".into()),
        }
    }

    /// The DOS path of the file with the first track, which has the data.
    pub fn first_file(&self) -> &str {
        match &self.0[0] {
            Line::File(path, _) | Line::Other(path) => path,
        }
    }

    /// The sheet, with each file where the `host` has it.
    pub fn text(&self, host: impl Fn(&str) -> String) -> String {
        let line = |line: &Line| match line {
            Line::File(path, kind) => format!("FILE \"{}\" {kind}\n", host(path)),
            Line::Other(text) => format!("{text}\n"),
        };
        self.0.iter().map(line).collect()
    }
}
