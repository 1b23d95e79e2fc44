//! What a game asks for: in its `POKETS.INI`, or in the files that it has for other players.
//!
//! Those files are only read. A value from them passes the same checks as one of ours.

use super::dos_name::{file_name, parent, split};
use super::role::Role;
use super::settings::{self, Settings, without_comment};
use super::start::batch::{self, Command};
use super::start::calls::Calls;
use super::{Cartridge, Entry, Error, Result, Warning};
use crate::dos::text;

/// In bytes. DOSBox-X's own file, with all its comments, has about a quarter of this.
const LONGEST_FOREIGN: u64 = 1 << 20;
const LONGEST_OWN: u64 = 64 << 10;
const WARNINGS_SHOWN: usize = 10;
/// At the top of the game. Each beats those before it.
const FOREIGN: [&str; 4] = [
    "DOSBOX.BAT",
    "dosbox.conf",
    ".jsdos/dosbox.conf",
    "AUTOBOOT.DBP",
];

#[derive(Default)]
pub(super) struct Config {
    pub settings: Settings,
    /// The other player's file that names the start, and the folder that it starts in if that is clear.
    pub origin: Option<(&'static str, Option<String>)>,
    pub warnings: Vec<Warning>,
}

impl Cartridge {
    /// What the cartridge asks for, which may be nothing.
    ///
    /// Its `POKETS.INI` beats its `dosbox.conf` and the like, and [`with_settings`](Self::with_settings)
    /// beats both.
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.config()?.settings)
    }

    /// Overrules the game's own settings when it runs. [`pack`](Self::pack) stores them.
    pub fn with_settings(mut self, settings: Settings) -> Self {
        self.overruled.extend(settings);
        self
    }

    /// Those that belong in `POKETS.INI`.
    pub(super) fn own_settings(&self) -> Result<Settings> {
        let mut settings = match self.files().find(|file| file.dos_path() == settings::FILE) {
            None => Settings::default(),
            Some(file) if file.size() > LONGEST_OWN => Err(Error::Setting {
                line: 1,
                why: "the file is longer than 64 KiB".into(),
            })?,
            Some(file) => Settings::parse(&self.read(file)?)?,
        };
        settings.extend(self.overruled.clone());
        Ok(settings)
    }

    pub(super) fn config(&self) -> Result<Config> {
        let mut config = Config::default();
        for name in FOREIGN {
            if let Some(file) = self.foreign(name) {
                self.read_foreign(name, file, &mut config)?;
            }
        }
        let own = self.own_settings()?;
        if let Some(start) = own.start() {
            // Arguments that were meant for one program are no use to another.
            let start = super::program::called(self.examined(), start).ok();
            if start.map(|start| &start.dos_path[..]) != config.settings.start() {
                config.settings.remove("arguments");
            }
            config.origin = None;
        }
        config.settings.extend(own);
        let ignored = self.files().filter(|file| {
            let is_read = |name| {
                self.foreign(name)
                    .is_some_and(|read| read.path() == file.path())
            };
            file_name(file.path()).eq_ignore_ascii_case("dosbox.conf")
                && !FOREIGN.into_iter().any(is_read)
        });
        let ignored = ignored
            .take(WARNINGS_SHOWN)
            .map(|file| Warning::ConfigIgnored(file.path().to_owned()));
        config.warnings.extend(ignored);
        config.warnings.truncate(WARNINGS_SHOWN);
        Ok(config)
    }

    fn foreign(&self, name: &str) -> Option<&Entry> {
        let top = self.wrapper().len();
        let mut files = self.files().filter(|file| file.size() <= LONGEST_FOREIGN);
        files.find(|file| file.path()[top..].eq_ignore_ascii_case(name))
    }

    fn read_foreign(&self, name: &'static str, file: &Entry, config: &mut Config) -> Result<()> {
        let mut section = if name.ends_with(".conf") {
            ""
        } else {
            "autoexec"
        }
        .to_owned();
        let mut script = Vec::new();
        let mut ignored = Vec::new();
        let mut set = |key: &str, value: &str| {
            let refusal = config.settings.set_for_dosbox(key, value).err();
            ignored.extend(refusal.map(|error| error.to_string()));
        };
        for (_, line) in text::lines(&self.read(file)?) {
            if let Some((heading, _)) = line.strip_prefix('[').and_then(|line| line.split_once(']'))
            {
                section = heading.trim().to_ascii_lowercase();
            } else if section == "autoexec" {
                script.push(line);
            } else if let Some((key, value)) = line.split_once('=') {
                set(key, without_comment(value.trim()));
            }
        }
        let commands = batch::commands(script.into_iter(), "");
        let calls = Calls::new(self.examined());
        let own = |command: &&Command| calls.run_by(command).is_none();
        for (key, value) in commands.iter().filter(own).filter_map(setting) {
            set(&key, &value);
        }
        if let Some(folder) = commands.iter().find_map(|c| self.mounted_by(c)) {
            ignored.push(format!(
                "nothing is mounted, so if the game cannot find its files, use the folder {folder:?} as the game"
            ));
        }
        if let Some((start, command)) = self.start_among(file, &commands, &calls) {
            // Where the command would not find the program from here, its drive was mounted elsewhere.
            let place = command.map(|c| (batch::follow(&c.folder, &c.word), c.folder.clone()));
            let folder = place.filter(|(path, _)| parent(path) == parent(start));
            config.origin = Some((name, folder.map(|(_, folder)| folder)));
            config.settings.remove("arguments");
            config.settings.set_start(start);
            let words = command.iter().flat_map(|c| c.arguments.split(' '));
            // A batch file hands on its own arguments as %1 to %9, and it is given none.
            let words = Vec::from_iter(
                words.filter(|word| !matches!(word.as_bytes(), [b'%', b'1'..=b'9'])),
            );
            let arguments = words.join(" ");
            if arguments.replace("%%", "").matches('%').count() > 1 {
                ignored.push("its arguments have a variable, so they are left out".into());
            } else if !arguments.is_empty() {
                let set = config
                    .settings
                    .set("arguments", &arguments.replace("%%", "%"));
                ignored.extend(set.err().map(|error| error.to_string()));
            }
        }
        config
            .warnings
            .extend(ignored.into_iter().map(|why| Warning::SettingIgnored {
                path: file.path().to_owned(),
                why,
            }));
        Ok(())
    }

    /// The DOS path of the one program that a script is there to start, with the command that does so.
    fn start_among<'a>(
        &'a self,
        script: &'a Entry,
        commands: &'a [Command],
        calls: &Calls,
    ) -> Option<(&'a str, Option<&'a Command>)> {
        let programs = self.examined();
        let runs = commands.iter().filter_map(|c| Some((calls.run_by(c)?, c)));
        let mut runs = Vec::from_iter(runs);
        let mounts = commands.iter().any(|c| c.word.contains("MOUNT"));
        if script.dos_path().ends_with(".BAT") && runs.len() > 1 && !mounts {
            // It loads drivers too, or offers a menu, so it is better run than read.
            return Some((script.dos_path(), None));
        }
        let best = runs.iter().map(|&(index, _)| programs[index].role).min()?;
        runs.retain(|&(index, _)| programs[index].role == best);
        let &(index, command) = runs.last()?;
        let is_clear = runs.iter().all(|&(other, _)| other == index);
        let is_start = match best {
            // An interpreter is given the game. A driver is given only switches.
            Role::Helper => (command.arguments.split(' ')).any(|word| self.has_file_called(word)),
            Role::Installer => !programs.iter().any(|other| other.role == Role::Game),
            _ => true,
        };
        let start = &programs[calls.find(&command.folder, &command.word)?];
        (is_clear && is_start).then_some((&start.dos_path, Some(command)))
    }

    fn has_file_called(&self, word: &str) -> bool {
        let path = batch::as_path(word);
        let mut names = self.files().map(|file| file_name(file.dos_path()));
        !word.starts_with(['/', '-'])
            && names.any(|name| [name, split(name).0].contains(&file_name(&path)))
    }

    /// The folder of the game that a command mounts as C:, unless that is all of it.
    fn mounted_by(&self, command: &Command) -> Option<String> {
        let (drive, path) = command.arguments.split_once(' ')?;
        let folder = batch::follow("", &batch::as_path(path.trim()));
        let inside = |entry: &Entry| entry.dos_path().starts_with(&format!("{folder}/"));
        let mounts_c = command.word == "MOUNT" && drive.starts_with(['c', 'C']);
        (mounts_c && self.entries.iter().any(inside)).then_some(folder)
    }
}

/// The key and value of a command such as `CYCLES 5000` or `CONFIG -set "cpu cycles=5000"`.
fn setting(command: &Command) -> Option<(String, String)> {
    let text = format!("{} {}", command.word, command.arguments).to_ascii_lowercase();
    let words = text
        .split([' ', '\t', '=', '"'])
        .filter(|word| !word.is_empty());
    let mut words = words.skip_while(|word| {
        matches!(
            *word,
            "config" | "-set" | "cpu" | "dosbox" | "dos" | "sblaster"
        )
    });
    let key = words.next()?.to_owned();
    let value = Vec::from_iter(words).join(" ");
    (!value.is_empty()).then_some((key, value))
}
