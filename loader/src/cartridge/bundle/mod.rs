//! The files that a game has for other players: DOSBox and its forks, js-dos, and the shops.
//!
//! A value from them passes the same checks as one of ours, and their commands run only after the
//! drives are locked.

mod conf;
mod pure;
mod script;
mod shell;

use super::dos_name::{self, file_name};
use super::drives::{Base, Drives, Mounter};
use super::{Cartridge, Entry, Error, Settings, Warning};
use crate::dos::text;
pub(crate) use script::Script;

/// In bytes. DOSBox-X's own file, with all its comments, has about a quarter of this.
const LONGEST: u64 = 1 << 20;
const WARNINGS_SHOWN: usize = 10;

/// What those files ask for.
#[derive(Debug, Default)]
pub(crate) struct Bundle {
    /// With the program that they start, and its arguments.
    pub settings: Settings,
    /// The file that names that program.
    pub origin: Option<String>,
    pub script: Option<Script>,
    pub drives: Drives,
    /// Where DOSBox would have been started.
    pub base: Base<'static>,
    /// The path of a file, and what is wrong with one of its lines.
    ignored: Vec<(String, String)>,
    /// The paths of configurations that are not read.
    unread: Vec<String>,
}

impl Bundle {
    /// Each file beats those before it, and the last that has any commands gives the script.
    pub(super) fn read(game: &Cartridge) -> Self {
        let mut bundle = Self::default();
        let at_top = |file: &&Entry| !file.dos_path().contains('/') && file.size() <= LONGEST;
        let top = Vec::from_iter(game.files().filter(at_top));
        let name = |file: &Entry| file_name(file.path()).to_ascii_lowercase();
        let called = |wanted: &str| top.iter().copied().find(|file| name(file) == wanted);
        let js_dos = game.files().filter(|it| it.size() <= LONGEST).find(|file| {
            let is_inside = file.dos_path().matches('/').count() == 1;
            is_inside
                && file
                    .path()
                    .to_ascii_lowercase()
                    .ends_with(".jsdos/dosbox.conf")
        });
        let single = top.iter().find_map(|&file| {
            let stem = name(file).strip_suffix("_single.conf")?.to_owned();
            stem.starts_with("dosbox").then_some((stem, file))
        });
        let shop = single.map(|(stem, file)| [called(&format!("{stem}.conf")), Some(file)]);
        let groups = [
            ([called("dosbox.bat"), None], Base::Top),
            ([called("dosbox.conf"), None], Base::Top),
            (shop.unwrap_or_default(), Base::OneDown),
            ([js_dos, None], Base::Top),
        ];

        let mut commands = None;
        for (files, base) in groups {
            let mut lines = Vec::new();
            for file in files.into_iter().flatten() {
                lines.extend(conf::read(&mut bundle, file, lines_of(game, file)));
                commands = (!lines.is_empty())
                    .then(|| (file, lines.clone(), base))
                    .or(commands);
            }
        }
        let mut mounter = Mounter::new(game, Drives::default());
        if let Some((file, lines, base)) = commands {
            bundle.base = base;
            Script::read(game, file, lines, &mut mounter, &mut bundle);
        }
        if let Some(file) = called("dos.yml") {
            pure::read_yml(game, file, &mut mounter, &mut bundle);
        }
        if let Some(file) = called("autoboot.dbp") {
            let first = lines_of(game, file).into_iter().next();
            pure::start(
                game,
                file,
                &first.unwrap_or_default(),
                &mut mounter,
                &mut bundle,
            );
        }
        bundle.drives = mounter.drives;

        let read = Vec::from_iter(groups.iter().flat_map(|it| it.0).flatten().map(Entry::path));
        let unread = game
            .files()
            .filter(|it| name(it) == "dosbox.conf" && !read.contains(&it.path()));
        bundle.unread = unread
            .take(WARNINGS_SHOWN)
            .map(|it| it.path().to_owned())
            .collect();
        bundle
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = Warning> {
        let ignored =
            (self.ignored.iter().cloned()).map(|(path, why)| Warning::SettingIgnored { path, why });
        ignored.chain(self.unread.iter().cloned().map(Warning::ConfigIgnored))
    }

    fn ignore(&mut self, file: &Entry, why: impl ToString) {
        if self.ignored.len() < WARNINGS_SHOWN {
            self.ignored.push((file.path().to_owned(), why.to_string()));
        }
    }

    /// Takes a setting of DOSBox's, if it is one that we pass on.
    fn set(&mut self, file: &Entry, section: &str, key: &str, value: &str) {
        if let Err(error) = self.settings.set_for_dosbox(section, key, value) {
            self.ignore(file, error);
        }
    }

    fn set_start(&mut self, file: &Entry, dos_path: &str, arguments: &str) -> Result<(), Error> {
        self.origin = Some(file.path().to_owned());
        self.settings.set_start(dos_path);
        self.settings.remove("arguments");
        match arguments {
            "" => Ok(()),
            _ => self.settings.set("arguments", arguments),
        }
    }
}

/// Whoever copies a file that cannot be read reports that.
fn lines_of(game: &Cartridge, file: &Entry) -> Vec<String> {
    let bytes = game.read(file).unwrap_or_default();
    let lines = text::byte_lines(&bytes[..]).map_while(Result::ok);
    // A menu may be drawn in DOS's code page.
    (lines.map(|(_, line)| dos_name::decode(line.trim_ascii_start()).into_owned())).collect()
}
