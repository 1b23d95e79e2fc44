//! Asking at a terminal, and what a script is told in its place.

use std::io::{self, IsTerminal};
use std::path::Path;

/// Whether a person is there to answer. A script is never asked.
pub fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Has `tell` put a question until it gets a yes or a no. The end of the input is no answer.
pub fn confirm(question: &str, tell: &dyn Fn(&str)) -> Option<bool> {
    while can_ask() {
        tell(&format!("{question} Type y or n."));
        match &*io::stdin().lines().next()?.ok()?.trim().to_lowercase() {
            "y" | "yes" => return Some(true),
            "n" | "no" => return Some(false),
            _ => {}
        }
    }
    None
}

/// The command that is running, with one more option.
pub(super) fn command_with(option: &str, value: &Path) -> String {
    let mut words = Vec::from_iter(std::env::args_os());
    let end = words.iter().position(|word| word == "--");
    let end = end.unwrap_or(words.len());
    words.splice(end..end, [option.into(), value.into()]);
    let words = words.iter().map(|word| word.to_string_lossy());
    Vec::from_iter(words.map(shell_escape::escape)).join(" ")
}
