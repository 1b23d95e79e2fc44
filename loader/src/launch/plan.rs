//! What DOSBox is told: its settings, its drives and the batch files of a run.
//!
//! Until the mounts are locked, DOSBox gets only our own words, numbers, checked labels and the DOS
//! paths of the game's entries. The game's own commands come after that.

use super::choice::notice;
use super::drives::Mounts;
use super::saves::Saves;
use super::scratch::Commands;
use crate::cartridge::dos_name::join;
use crate::cartridge::{Cartridge, Cycles, Reason, Result, Script, Start, command_tail};

/// The file that appears on [`Drive::Scratch`] when the program has ended.
pub const ENDED: &str = "ENDED";

// Each kind of DOSBox ignores the settings that are meant for the others.
const DESKTOP: &str = "\
[dosbox]
working directory option=noprompt
quit warning=false
fastbioslogo=true
startbanner=false
startup_verbosity=quiet
automount=false
[dos]
automount=false
automountall=false
";
const HEADLESS: &str = "\
[sdl]
fullscreen=false
waitonerror=false
output=texture
texture_renderer=software
[mouse]
mouse_capture=nomouse
[mixer]
nosound=true
[midi]
mpu401=none
mididevice=none
";
/// Where a game runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Host {
    /// js-dos in a web page. DOSBox waits at the end, so that the last saves can be read from it.
    #[default]
    Page,
    /// DOSBox with no window. The host puts the resident helper of `pokets run` on [`Drive::Scratch`].
    #[doc(hidden)]
    Headless,
    /// The same in a window, which `pause` keeps open at the end.
    #[doc(hidden)]
    Window { fullscreen: bool, pause: bool },
}

/// What the player asks for. Each wish beats the game's settings. Make one with `..Default::default()`.
#[derive(Clone, Debug, Default)]
pub struct Request<'a> {
    /// Where it runs.
    pub host: Host,
    /// The program to start.
    pub start: Option<&'a str>,
    /// The program's arguments, in place of any that the game stores for its usual start.
    pub arguments: &'a [String],
    /// The speed.
    pub cycles: Option<Cycles>,
}

/// The folders that a host provides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    /// The store of the game's [version](Saves::version): its files, with its saves over them.
    Game,
    /// Our own files, for this run only. It is `Y:`, unless the game wants that letter.
    Scratch,
    /// More files for this run, which DOSBox reads and no drive shows.
    Unseen,
}

/// All that a host needs to run a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// What starts.
    pub start: Start,
    /// A sentence that tells the player which program was chosen, where there was a choice.
    pub notice: Option<String>,
    /// DOSBox's configuration. Whatever it leaves out is up to the user's own.
    pub config: String,
    /// What the game asks to have mounted, and does not get.
    pub warnings: Vec<String>,
    /// The folders of [`Drive::Game`] that take turns in one floppy drive, if there are several.
    ///
    /// The host points [`FLOPPY_LINK`](super::FLOPPY_LINK) at the first, and later at whichever the
    /// player asks for. One that cannot make links clears this list.
    pub floppies: Vec<String>,
    /// The empty folders that the host makes on [`Drive::Game`].
    pub folders: &'static [&'static str],
    /// The paths and contents of the files on [`Drive::Scratch`].
    pub scratch: Vec<(String, Vec<u8>)>,
    /// Whether more than one program may run.
    pub is_batch: bool,
    mounts: Mounts,
}

impl Plan {
    /// It is an error if it is not clear what starts, or DOS could not be given the arguments.
    pub fn new(game: &Cartridge, saves: &Saves, request: &Request) -> Result<Self> {
        let start = saves.start(game, request.start)?;
        let mut settings = game.settings()?;
        let full_speed = (request.host == Host::Headless).then_some(Cycles::MAX);
        if let Some(cycles) = request.cycles.or(settings.cycles()).or(full_speed) {
            settings.set_cycles(cycles);
        }
        let config = match request.host {
            Host::Page => String::new(),
            Host::Headless => format!("{DESKTOP}{HEADLESS}"),
            Host::Window { fullscreen, .. } if fullscreen => {
                format!("{DESKTOP}[sdl]\nfullscreen=true\n")
            }
            Host::Window { .. } => DESKTOP.to_owned(),
        };
        let is_usual = match game.start(None) {
            Ok(usual) => usual.path() == start.path() || start.reason == Reason::Installed,
            Err(_) => request.start.is_none(),
        };
        let tail = match request.arguments {
            [] if is_usual => command_tail(settings.arguments())?,
            words => command_tail(&words.join(" "))?,
        };
        let (drives, home) = (saves.drives(game, &start), &saves.version.folder);
        let mut mounts = Mounts::new(&drives, home, request.host);
        // A script knows nothing of a folder that the game has been moved to.
        let script = (game.bundle().script.as_ref()).filter(|it| {
            it.runs_for(Some(&start)) && (home.is_empty() || it.start().flatten().is_none())
        });
        // An installer copies from the drive that it runs on.
        let original = game
            .on_first_floppy(start.path())
            .filter(|_| start.is_installer());
        let start = match original {
            _ if script.is_some_and(|script| !script.is_prelude()) => start,
            Some(path) => mounts.reach(start.copy_at(join(home, path))),
            None => mounts.reach(start),
        };
        let commands = Commands {
            start: &start,
            tail: &tail,
            script,
            overrules_script: !request.arguments.is_empty()
                || game.has_own_arguments()?
                || matches!(start.reason, Reason::NamedIn(_)) && !tail.is_empty(),
            mounts_again: drives.are_mounted_again,
        };
        Ok(Self {
            notice: notice(&start, script.is_some_and(Script::is_menu))
                .filter(|_| request.start.is_none()),
            config: config + &settings.dosbox_config(),
            warnings: drives.warnings().map(|it| it.to_string()).collect(),
            floppies: mounts.floppies().map_or(Vec::new(), |(_, all)| all),
            // Programs that keep their records there count on it, as every hard disk had it.
            folders: if game.is_single() { &["DOS"] } else { &[] },
            scratch: commands.files(request.host, &mounts),
            is_batch: start.is_batch() || script.is_some(),
            mounts,
            start,
        })
    }

    /// The letter of [`Drive::Scratch`].
    pub fn scratch_letter(&self) -> char {
        self.mounts.ours
    }

    /// The names and texts of the files on [`Drive::Unseen`], given the folder of [`Drive::Game`].
    /// The page needs none of them.
    pub fn unseen(&self, store: &str) -> Vec<(String, String)> {
        self.mounts.sheets(store)
    }

    /// DOSBox's first commands. Each `folder` must be a path of the host's own making, with no space.
    pub fn commands(&self, folder: impl Fn(Drive) -> String) -> Vec<String> {
        let linked = self.mounts.floppies().filter(|_| !self.floppies.is_empty());
        let mut commands = vec!["@echo off".to_owned()];
        // These run from Z:, where no game can have planted a MOUNT or CONFIG of its own.
        commands.extend(
            self.mounts
                .commands(&folder, linked.map(|(letter, _)| letter)),
        );
        let run = format!("call {}:\\RUN.BAT", self.mounts.ours);
        commands.extend(["config -securemode".into(), run, "exit".into()]);
        commands
    }
}
