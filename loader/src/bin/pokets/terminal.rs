//! Printing. Names come from anywhere, so nothing gets out with its control codes intact.

use std::fmt::Display;
use std::io::{self, ErrorKind, Read, Write};

/// Standard output cannot be written.
pub struct Unprinted(pub io::Error);

type Printed = Result<(), Unprinted>;

/// Copies to standard output. A reader that has stopped listening is no error.
pub fn copy(mut bytes: impl Read) -> Printed {
    let mut stdout = io::stdout().lock();
    match io::copy(&mut bytes, &mut stdout).and_then(|_| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Unprinted(error)),
        _ => Ok(()),
    }
}

/// Prints one line of results.
pub fn say(line: impl Display) -> Printed {
    copy(escaped_line(line).as_bytes())
}

/// Prints one line on standard error.
pub fn note(line: impl Display) {
    // There is nowhere left to report a failure of this.
    let _ = io::stderr().write_all(escaped_line(line).as_bytes());
}

pub fn say_json(value: &serde_json::Value) -> Printed {
    // JSON escapes only the controls below the space; terminals obey others too.
    let escaped = |c: char| match c {
        '\n' => c.into(),
        _ if is_control(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    };
    copy(
        format!("{value:#}\n")
            .chars()
            .map(escaped)
            .collect::<String>()
            .as_bytes(),
    )
}

fn escaped_line(line: impl Display) -> String {
    escaped(line) + "\n"
}

/// `text` with its control codes spelt out.
pub fn escaped(text: impl Display) -> String {
    let escaped = |c: char| {
        if is_control(c) {
            c.escape_default().to_string()
        } else {
            c.into()
        }
    };
    text.to_string().chars().map(escaped).collect()
}

/// Control codes, and the marks that reorder text.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
