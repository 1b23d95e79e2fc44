//! What a game asks for: in its `POKETS.INI`, or in the files that it has for other players.

use super::bundle::Bundle;
use super::settings::{self, Settings};
use super::{Cartridge, Error, Result, program};

/// In bytes.
const LONGEST: u64 = 64 << 10;

impl Cartridge {
    /// What the cartridge asks for, which may be nothing.
    ///
    /// Its `POKETS.INI` beats its `dosbox.conf` and the like, and [`with_settings`](Self::with_settings)
    /// beats both.
    pub fn settings(&self) -> Result<Settings> {
        let (mut settings, own) = (self.bundle().settings.clone(), self.own_settings()?);
        if let Some(start) = own.start() {
            // Arguments that were meant for one program are no use to another.
            let start = program::called(self.examined(), start).ok();
            if start.map(|start| &start.dos_path[..]) != settings.start() {
                settings.remove("arguments");
            }
        }
        settings.extend(own);
        Ok(settings)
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
            Some(file) if file.size() > LONGEST => Err(Error::Setting {
                line: 1,
                why: "the file is longer than 64 KiB".into(),
            })?,
            Some(file) => Settings::parse(&self.read(file)?)?,
        };
        settings.extend(self.overruled.clone());
        Ok(settings)
    }

    /// Whether those give the start its arguments.
    pub(crate) fn has_own_arguments(&self) -> Result<bool> {
        Ok(self.own_settings()?.get("arguments").is_some())
    }

    pub(crate) fn bundle(&self) -> &Bundle {
        self.derived.bundle.get_or_init(|| Bundle::read(self))
    }
}
