//! Our own files for one run: the batch files that start the game, and a few tiny programs.

use yore::code_pages::CP437;

use super::drives::Mounts;
use super::plan::{ENDED, Host};
use crate::cartridge::{Script, Start};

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
/// A program that does nothing: `ret`.
const IDLE: [u8; 1] = [0xC3];

/// The folder of `C:` for what a game has written to our own drive, which lasts for one run. It is
/// a new one each time, so that no earlier run's file is replaced.
pub fn rescue_folder(exists: impl Fn(&str) -> bool) -> String {
    let (mut name, mut number) = ("RESCUED".to_owned(), 1);
    while exists(&name) {
        number += 1;
        name = format!("RESCUED.{number}");
    }
    name
}

/// What is to run, once the drives are locked.
pub(super) struct Commands<'a> {
    pub start: &'a Start,
    /// The start's arguments.
    pub tail: &'a str,
    pub script: Option<&'a Script>,
    /// Whether the script's own arguments give way to `tail`.
    pub overrules_script: bool,
    /// Whether one of the game's batch files will run `MOUNT`, which would complain of the lock.
    pub mounts_again: bool,
}

impl Commands<'_> {
    /// The files by their paths. The last has the lines that start the game.
    pub fn files(&self, host: Host, mounts: &Mounts) -> Vec<(String, Vec<u8>)> {
        let ours = format!("{}:", mounts.ours);
        let letters = Vec::from_iter(mounts.letters());
        let select = |letter: char| match letters.contains(&letter) {
            true => format!("{ours}\\BIN\\DRIVE-{letter}.COM"),
            false => format!("{letter}:"),
        };
        let (start, tail) = (self.start, self.tail);
        let mut game = Vec::new();
        game.extend(
            self.mounts_again
                .then(|| format!("set PATH={ours}\\BIN;Z:\\")),
        );
        game.extend(
            (self.script).map(|it| it.batch(self.overrules_script.then_some(tail), select)),
        );
        if self.script.is_none_or(Script::is_prelude) {
            game.extend(
                (self.script.is_some() || start.drive() != 'C').then(|| select(start.drive())),
            );
            game.extend([start.enter(), format!("{} {tail}", start.call())]);
        }
        let game = game.join("\n");

        let mut files = Vec::new();
        for letter in letters
            .iter()
            .filter(|&&letter| game.contains(&select(letter)))
        {
            files.push((format!("BIN/DRIVE-{letter}.COM"), selector(*letter)));
        }
        for name in ["MOUNT", "IMGMOUNT"].iter().filter(|_| self.mounts_again) {
            files.push((format!("BIN/{name}.COM"), IDLE.into()));
        }
        // A game's own batch file may have turned the echo on.
        let ended = format!("@echo off\necho.>{ours}\\{ENDED}");
        let hold = HOLD_AFTER_FAILURE.replace("Y:", &ours);
        let end = match host {
            Host::Page => ":wait\npause>nul\ngoto wait".to_owned(),
            Host::Headless => String::new(),
            Host::Window { pause: true, .. } => format!("{hold}pause <CON\n:end"),
            Host::Window { .. } => format!("{hold}:end"),
        };
        let call = match host {
            // A game's own batch file gets a shell of its own to EXIT from.
            Host::Page if start.is_batch() || self.script.is_some() => {
                "C:\nZ:\\COMMAND.COM /C".to_owned()
            }
            Host::Page => "C:\ncall".to_owned(),
            _ => format!("echo.>{ours}\\STARTED\n{ours}\\AGENT.COM\ncall"),
        };
        let run = format!("cls\n{call} {ours}\\GAME.BAT\n{ended}\n{end}");
        files.extend([("RUN.BAT", run), ("GAME.BAT", game)].map(|(name, lines)| {
            let text = format!("@echo off\n{lines}\n").replace('\n', "\r\n");
            (
                name.to_owned(),
                CP437.encode_lossy(&text, b'?').into_owned(),
            )
        }));
        files
    }
}

/// A program that goes to a drive, which DOSBox-X's shell refuses to do once the mounts are locked.
#[rustfmt::skip]
fn selector(letter: char) -> Vec<u8> {
    vec![
        0xB4, 0x0E, 0xB2, letter as u8 - b'A', 0xCD, 0x21, // select the drive
        0xB4, 0x4D, 0xCD, 0x21,                            // get the last errorlevel
        0xB4, 0x4C, 0xCD, 0x21,                            // and end with it
    ]
}
