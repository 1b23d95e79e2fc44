//! Asking at a terminal which program starts a game.

use std::io::{self, IsTerminal, Write};

use crate::{progress, terminal};

/// The list has to fit on a screen. Any other program can be named with `--start`.
const SHOWN: usize = 20;

/// Whether a person is there to answer. A script gets an error in place of a question.
pub fn is_possible() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Offers `programs`, of which the likeliest is first. The end of the input is no answer.
pub fn which_start(programs: &[String]) -> Option<String> {
    let shown = &programs[..programs.len().min(SHOWN)];
    if shown.is_empty() || !is_possible() {
        return None;
    }
    progress::hidden(|| {
        terminal::note("Which program starts the game? The likeliest is first.");
        for (number, program) in (1..).zip(shown) {
            terminal::note(format_args!("{number:3}  {program}"));
        }
        if programs.len() > SHOWN {
            terminal::note(format_args!(
                "and {} more, which --start can name",
                programs.len() - SHOWN
            ));
        }
        loop {
            let _ = write!(
                io::stderr(),
                "Type a number from 1 to {}, or Enter for 1: ",
                shown.len()
            );
            let Some(Ok(answer)) = io::stdin().lines().next() else {
                terminal::note("");
                return None;
            };
            let number = if answer.trim().is_empty() {
                Ok(1)
            } else {
                answer.trim().parse::<usize>()
            };
            if let Some(program) = number.ok().and_then(|n| shown.get(n.checked_sub(1)?)) {
                return Some(program.clone());
            }
        }
    })
}
