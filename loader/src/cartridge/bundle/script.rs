//! The commands of an `[autoexec]` section, made fit to run as a batch file once the drives are locked.
//!
//! Mounts and settings are taken out, since they are carried out before. The rest runs as it is written.

use std::collections::BTreeSet;

use super::Bundle;
use super::shell::{Run, Shell};
use crate::cartridge::drives::{Base, Mounter, is_mount};
use crate::cartridge::role::Role;
use crate::cartridge::start::batch::{self, Parts, as_path};
use crate::cartridge::{Cartridge, Entry, Reason, Start};

/// DOSBox's shell takes no longer line.
const LONGEST_LINE: usize = 4000;
/// The label that stands for `EXIT`, which would close DOSBox.
const END: &str = "pokets_end";

/// The commands that a game came with.
#[derive(Debug)]
pub(crate) struct Script {
    /// The path of the file that has them.
    pub file: String,
    lines: Vec<Line>,
    /// The program that it is there to start, by its index and its path, or its own path if that lies in
    /// an image. Without one it only readies the machine, for whatever starts.
    start: Option<(Option<usize>, String)>,
    /// Whether it chooses among programs of the same standing, or goes on to some that are not there yet.
    is_menu: bool,
}

#[derive(Debug)]
struct Line {
    /// Any `IF`, `CALL` or `LOADFIX` before the command.
    head: String,
    action: Action,
}

#[derive(Debug)]
pub(super) enum Action {
    Exit,
    Select(char),
    /// The index of one of the game's programs, the word that calls it, and the whole command.
    Run(usize, String, String),
    /// The same word and command, for a drive whose files we cannot see.
    RunUnseen(String, String),
    Other(String),
}

impl Script {
    /// Gives `bundle` the script, unless it could not start the game here.
    pub(super) fn read(
        game: &Cartridge,
        file: &Entry,
        lines: Vec<String>,
        mounter: &mut Mounter,
        bundle: &mut Bundle,
    ) {
        let mut shell = Shell::new(game);
        let (mut kept, mut has_branch) = (Vec::new(), false);
        for line in &lines {
            let parts = batch::parts(line);
            let word = as_path(parts.word);
            has_branch |= matches!(&word[..], "GOTO" | "CHOICE") || batch::is_conditional(&parts);
            if line.len() > LONGEST_LINE {
                bundle.ignore(file, format!("it has more than {LONGEST_LINE} characters"));
            } else if is_mount(&word) {
                mounter.obey(
                    file.path(),
                    &word,
                    parts.arguments,
                    &[bundle.base, Base::Top],
                );
            } else if let Some(action) = shell.step(&parts, &mounter.drives) {
                let head = parts.head.to_owned();
                kept.push(Line { head, action });
            } else if word == "BOOT" {
                bundle.ignore(file, "a disk cannot be booted");
            } else if let Some((key, value)) = setting(&parts) {
                bundle.set(file, "", &key, &value);
            }
        }

        let programs = game.examined();
        let best = shell.runs.iter().map(|run| run.role).min();
        shell.runs.retain(|run| Some(run.role) == best);
        let is_sole = BTreeSet::from_iter(shell.runs.iter().map(|run| run.index)).len() == 1;
        // Where none is clearly the game it is the last, since drivers come first.
        let likeliest = game.rank(programs, &[]).choice().ok();
        let exact = shell.runs.iter().rev().filter(|run| run.is_exact);
        let is_likeliest =
            |run: &&Run| likeliest.is_some_and(|it| it.path == programs[run.index].path);
        let main = (exact.clone().find(is_likeliest))
            .or(exact.clone().next())
            .or(shell.runs.last());
        let has_game = programs.iter().any(|program| program.role == Role::Game);
        let start = match main {
            _ if shell.runs_from_image && best != Some(Role::Game) => {
                Some((None, file.path().to_owned()))
            }
            None => None,
            Some(run) if run.role == Role::Helper => None,
            // It is left over from setting the game up.
            Some(run) if run.role == Role::Installer && has_game => return,
            Some(run) => {
                if is_sole {
                    // The script itself gets its arguments whole, whatever they are.
                    let _ = bundle.set_start(file, &programs[run.index].dos_path, &run.arguments);
                }
                // Its author had the game elsewhere, so it would not find the program here.
                if !run.is_exact {
                    return;
                }
                Some((Some(run.index), programs[run.index].path.clone()))
            }
        };
        bundle.origin = start.is_some().then(|| file.path().to_owned());
        let is_menu =
            (!is_sole && has_branch) || (best == Some(Role::Installer) && shell.runs_unknown);
        let has_work = kept.iter().any(|line| match &line.action {
            Action::Other(text) => text.to_ascii_uppercase().starts_with("SET "),
            action => matches!(action, Action::Run(..)),
        });
        bundle.script = (start.is_some() || has_work).then_some(Self {
            file: file.path().to_owned(),
            lines: kept,
            start,
            is_menu,
        });
    }

    /// The program that stands for it, if it starts the game: an index, or none for one in an image.
    pub fn start(&self) -> Option<Option<usize>> {
        self.start.as_ref().map(|(index, _)| *index)
    }

    pub fn is_menu(&self) -> bool {
        self.is_menu
    }

    /// Whether it only readies the machine, so that the start must follow it.
    pub fn is_prelude(&self) -> bool {
        self.start.is_none()
    }

    /// Whether it runs when `start` is what starts. A program that the player names beats a menu.
    pub fn runs_for(&self, start: Option<&Start>) -> bool {
        match (&self.start, start) {
            (Some((_, own)), Some(start)) => match start.reason {
                Reason::Scripted(_) => true,
                _ => own == start.path() && !self.is_menu,
            },
            _ => true,
        }
    }

    /// The indices of the programs that it runs.
    pub fn programs(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().filter_map(|line| match line.action {
            Action::Run(index, ..) => Some(index),
            _ => None,
        })
    }

    /// Its lines, with any `tail` in place of its start's arguments. `select` gives the command for a drive.
    pub fn batch(&self, tail: Option<&str>, select: impl Fn(char) -> String) -> String {
        let is_unseen = |line: &Line| matches!(line.action, Action::RunUnseen(..));
        let unseen =
            (self.lines.iter().rposition(is_unseen)).filter(|_| self.start() == Some(None));
        let line = |(at, Line { head, action }): (usize, &Line)| match (action, tail) {
            (Action::Exit, _) => format!("{head}goto {END}\n"),
            (Action::Select(letter), _) => format!("{head}{}\n", select(*letter)),
            (Action::Run(index, word, _), Some(tail)) if self.start() == Some(Some(*index)) => {
                format!("{head}{word} {tail}\n")
            }
            (Action::RunUnseen(word, _), Some(tail)) if unseen == Some(at) => {
                format!("{head}{word} {tail}\n")
            }
            (Action::Run(.., text) | Action::RunUnseen(_, text) | Action::Other(text), _) => {
                format!("{head}{text}\n")
            }
        };
        String::from_iter(self.lines.iter().enumerate().map(line)) + ":" + END
    }
}

/// The key and value of a command such as `CYCLES 5000` or `CONFIG -set "cpu cycles=5000"`.
fn setting(parts: &Parts) -> Option<(String, String)> {
    let text = format!("{} {}", parts.word, parts.arguments).to_ascii_lowercase();
    let words = text.split([' ', '\t', '=', '"']);
    let mut words = words.filter(|word| !word.is_empty()).skip_while(|word| {
        word.contains("config") || matches!(*word, "-set" | "cpu" | "dosbox" | "dos" | "sblaster")
    });
    let key = words.next()?.replace("cpu_cycles", "cycles");
    Some((key, Vec::from_iter(words).join(" ")))
}
