//! What DOSBox is told: its settings, its drives and the batch files of a run.
//!
//! The only text here that is not our own is the start's DOS name and its arguments, and DOS sees
//! those only after the mounts are locked.

use super::choice::notice;
use super::saves::Saves;
use crate::cartridge::{Cartridge, Cycles, Reason, Result, Start, command_tail};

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
/// Keeps a window open after a failure that came too soon to be read, and else goes on.
const HOLD_AFTER_FAILURE: &str = r"if not exist Y:\YOUNG goto over
if exist Y:\NOLOAD echo DOS could not load the program.
if exist Y:\NOLOAD goto hold
if not errorlevel 1 goto over
echo.
echo The program ended with an error.
:hold
pause <CON
goto end
:over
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
    /// Our own files, for this run only. It is `Y:`, as the batch files here and `agent.s` spell
    /// out: games expect their CD on `D:` or soon after, and `Z:` is DOSBox's.
    Scratch,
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
    /// What is mounted, by letter.
    pub drives: Vec<(char, Drive)>,
    /// The empty folders that the host makes on [`Drive::Game`].
    pub folders: &'static [&'static str],
    /// The names and contents of the files on [`Drive::Scratch`].
    pub scratch: Vec<(&'static str, String)>,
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
        Ok(Self {
            notice: notice(&start).filter(|_| request.start.is_none()),
            config: config + &settings.dosbox_config(),
            drives: vec![('C', Drive::Game), ('Y', Drive::Scratch)],
            // Programs that keep their records there count on it, as every hard disk had it.
            folders: if game.is_single() { &["DOS"] } else { &[] },
            scratch: batch_files(request.host, &start, &tail),
            start,
        })
    }

    /// DOSBox's first commands. Each `folder` must be a path of the host's own making, with no space.
    pub fn commands(&self, folder: impl Fn(Drive) -> String) -> Vec<String> {
        let mount = |&(letter, drive)| format!("mount {letter} {}", folder(drive));
        let mut commands = vec!["@echo off".to_owned()];
        // These run from Z:, where no game can have planted a MOUNT or CONFIG of its own.
        commands.extend(self.drives.iter().map(mount));
        commands.extend(["config -securemode", "cls", r"call Y:\RUN.BAT", "exit"].map(Into::into));
        commands
    }
}

fn batch_files(host: Host, start: &Start, tail: &str) -> Vec<(&'static str, String)> {
    let batch = |lines: String| format!("@echo off\n{lines}\n").replace('\n', "\r\n");
    let game = format!("{}\n{} {tail}", start.enter(), start.call());
    // A game's own batch file may have turned the echo on.
    let ended = format!("@echo off\necho.>Y:\\{ENDED}");
    let end = match host {
        Host::Page => {
            // A game's own batch file gets a shell of its own to EXIT from.
            let shell = if start.is_batch() {
                r"Z:\COMMAND.COM /C"
            } else {
                "call"
            };
            let run = format!("{shell} Y:\\GAME.BAT\n{ended}\n:wait\npause>nul\ngoto wait");
            return vec![
                ("RUN.BAT", batch(run)),
                ("GAME.BAT", batch(format!("C:\n{game}"))),
            ];
        }
        Host::Headless => String::new(),
        Host::Window { pause: true, .. } => format!("{HOLD_AFTER_FAILURE}pause <CON\n:end"),
        Host::Window { .. } => format!("{HOLD_AFTER_FAILURE}:end"),
    };
    let run = format!("echo.>Y:\\STARTED\nY:\\AGENT.COM\n{game}\n{ended}\n{end}");
    vec![("RUN.BAT", batch(run))]
}
