//! The folder of C: in which a game expects to lie.

use std::io::Read;

use super::dos_name::{can_spell, is_allowed};
use super::role::{Role, is_program, is_reading_matter};
use super::{Cartridge, Entry, Result};

/// How much of each file is searched.
const SEARCHED: u64 = 4 << 20;

impl Cartridge {
    /// The `folder` setting, or else the folder that the game came in if its files name it as a path.
    ///
    /// It is a DOS path, and empty for the root.
    pub(crate) fn home(&self) -> Result<String> {
        if let Some(folder) = self.settings()?.folder() {
            return Ok(folder);
        }
        // An installer names the folder that it is going to make.
        if self.single || self.start(None).is_ok_and(|start| start.is_installer()) {
            return Ok(String::new());
        }
        // Its own commands say where it lies.
        if self.bundle().drives.get('C').is_some() {
            return Ok(String::new());
        }
        let top = |entry: &Entry| entry.dos_path().split('/').next().map(str::to_owned);
        let top = Vec::from_iter(self.on_drive().iter().filter_map(top));
        let came_in = format!("{}/{}", self.stem(), self.wrapper()).to_ascii_uppercase();
        let parts = Vec::from_iter(
            came_in
                .rsplit('/')
                .skip(1)
                .take(4)
                .take_while(|part| can_spell(part)),
        );
        // The innermost folder, then that with the one around it, and so on.
        let mut homes = Vec::from_iter(
            (1..=parts.len())
                .map(|count| Vec::from_iter(parts[..count].iter().rev().copied()).join("/")),
        );
        // Such a path means the folder inside the game.
        homes.retain(|home| !top.iter().any(|name| home.split('/').next() == Some(name)));

        let mut named = None;
        for file in self
            .files()
            .filter(|file| !homes.is_empty() && has_a_say(file))
        {
            let mut bytes = Vec::new();
            let read = self.open(file)?.take(SEARCHED).read_to_end(&mut bytes);
            read.map_err(|error| file.unreadable(error))?;
            for path in paths(&bytes) {
                if path.has_drive && top.contains(&path.text) {
                    return Ok(String::new());
                }
                let is_named = |home: &&String| match path.text.strip_prefix(&home[..]) {
                    // Alone, it may as well be the start of a file's name.
                    Some("") => {
                        path.is_folder || (path.has_drive && !file.dos_path().ends_with(".BAT"))
                    }
                    // A letter or two between backslashes turns up in any sound or picture.
                    Some(rest) => rest.starts_with('/') && (path.has_drive || home.len() > 2),
                    None => false,
                };
                named = named.or(homes.iter().find(is_named));
            }
        }
        Ok(named.cloned().unwrap_or_default())
    }
}

/// Reading matter tells the player where to put the game, which is not to say that it must lie there.
fn has_a_say(file: &Entry) -> bool {
    let path = file.dos_path();
    !(is_reading_matter(path) || is_program(path) && Role::of(path) == Role::Installer)
}

/// A path from the root, as a file spells it.
struct Path {
    /// In upper case, with `/` between its parts and none before them.
    text: String,
    has_drive: bool,
    /// Whether it follows `CD`.
    is_folder: bool,
}

fn paths(bytes: &[u8]) -> impl Iterator<Item = Path> {
    let in_path = |byte: &u8| is_allowed(char::from(*byte)) || b"\\.".contains(byte);
    let mut next = 0;
    memchr::memchr_iter(b'\\', bytes).filter_map(move |at| {
        let (before, rest) = (&bytes[..at], &bytes[at + 1..]);
        // Only the first backslash of a path can be the root.
        if at < next {
            return None;
        }
        let length = rest.iter().take_while(|byte| in_path(byte)).count();
        next = at + 1 + length;
        let before = before[at.saturating_sub(12)..].to_ascii_uppercase();
        let drive = before.strip_suffix(b"C:");
        let command = drive.unwrap_or(&before).trim_ascii_end();
        let is_folder = command.ends_with(b"CD") || command.ends_with(b"CHDIR");
        // Two letters before it make it part of a relative path. One may be Pascal's byte of length.
        let is_relative = matches!(before[..], [.., a, b] if a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
        let is_elsewhere = (before.ends_with(b":") && drive.is_none()) || before.ends_with(b"..");
        (length > 0 && !is_elsewhere && (is_folder || !is_relative)).then(|| Path {
            text: String::from_utf8_lossy(&rest[..length.min(80)]).to_ascii_uppercase().replace('\\', "/"),
            has_drive: drive.is_some(),
            is_folder,
        })
    })
}
