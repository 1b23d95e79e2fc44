//! What a game's reading matter tells the player to type.

use std::collections::BTreeSet;
use std::io::Read;

use super::role::is_reading_matter;
use crate::cartridge::Cartridge;
use crate::cartridge::dos_name::split;

/// How many files are read, and how much of each.
const FILES: usize = 20;
const BYTES: u64 = 64 << 10;

impl Cartridge {
    /// Each name that follows a word such as "type", in upper case and without an extension.
    pub(super) fn told_to_type(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        let texts = self
            .files()
            .filter(|file| is_reading_matter(file.dos_path()));
        for file in texts.take(FILES) {
            let mut text = Vec::new();
            // It is only a hint, so what can be read will do.
            let _ = self
                .open(file)
                .map(|file| file.take(BYTES).read_to_end(&mut text));
            let text = String::from_utf8_lossy(&text).to_ascii_uppercase();
            let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c));
            let words = words.map(|word| split(word).0.trim_matches(['.', '-']));
            let words = Vec::from_iter(words.filter(|word| !matches!(*word, "" | "IN")));
            let told = words
                .windows(2)
                .filter(|pair| matches!(pair[0], "TYPE" | "TYPING"));
            names.extend(told.map(|pair| pair[1].to_owned()));
        }
        names
    }
}
