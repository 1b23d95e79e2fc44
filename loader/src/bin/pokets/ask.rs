//! Asking at a terminal which game is meant, and which program starts it.

use std::io::{self, Write};

pub use pokets_loader::dosbox::can_ask as is_possible;

use crate::{progress, terminal};

/// The list has to fit on a screen. Any other program can be named with `--start`.
const SHOWN: usize = 20;

/// Offers `programs`, of which the likeliest is first.
pub fn which_start(programs: &[String]) -> Option<String> {
    let (shown, rest) = programs.split_at(programs.len().min(SHOWN));
    let more = format!("and {} more, which --start can name", rest.len());
    let question = "Which program starts the game? The likeliest is first.";
    let chosen = which(question, shown, (!rest.is_empty()).then_some(&*more))?;
    Some(shown[chosen].clone())
}

/// The index of the choice that is made. The end of the input is no answer.
pub fn which(question: &str, choices: &[String], last_line: Option<&str>) -> Option<usize> {
    if choices.is_empty() || !is_possible() {
        return None;
    }
    progress::hidden(|| {
        terminal::note(question);
        for (number, choice) in (1..).zip(choices) {
            terminal::note(format_args!("{number:3}  {choice}"));
        }
        last_line.into_iter().for_each(terminal::note);
        loop {
            let _ = write!(
                io::stderr(),
                "Type a number from 1 to {}, or Enter for 1: ",
                choices.len()
            );
            let Some(Ok(answer)) = io::stdin().lines().next() else {
                terminal::note("");
                return None;
            };
            match answer.trim().parse() {
                Ok(number) if (1..=choices.len()).contains(&number) => return Some(number - 1),
                _ if answer.trim().is_empty() => return Some(0),
                _ => {}
            }
        }
    })
}
