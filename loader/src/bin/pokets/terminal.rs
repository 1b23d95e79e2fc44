//! Printing. Names come from anywhere, so nothing gets out with its control codes intact.

use std::fmt::Display;
use std::io::{self, ErrorKind, Read, Write};
use std::mem;

use serde_json::Value;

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

fn print(text: &str) -> Printed {
    copy(text.as_bytes())
}

/// Prints one line of results.
pub fn say(line: impl Display) -> Printed {
    print(&escaped_line(line))
}

/// Prints one line on standard error.
pub fn note(line: impl Display) {
    // There is nowhere left to report a failure of this.
    let _ = io::stderr().write_all(escaped_line(line).as_bytes());
}

/// Prints a warning on standard error.
pub fn warn(line: impl Display) {
    note(format_args!("pokets: warning: {line}"));
}

pub fn say_json(value: &Value) -> Printed {
    print(&(json(value) + "\n"))
}

/// A JSON array that is printed an element at a time.
#[derive(Default)]
pub struct JsonArray {
    open: bool,
}

impl JsonArray {
    pub fn push(&mut self, value: &Value) -> Printed {
        let before = if mem::replace(&mut self.open, true) {
            ','
        } else {
            '['
        };
        print(&format!(
            "{before}\n  {}",
            json(value).replace('\n', "\n  ")
        ))
    }

    pub fn close(self) -> Printed {
        print(if self.open { "\n]\n" } else { "[]\n" })
    }
}

/// JSON escapes only the controls below the space; terminals obey others too.
fn json(value: &Value) -> String {
    spelt_out(format!("{value:#}"), |c| match c {
        '\n' => c.into(),
        _ => format!("\\u{:04x}", u32::from(c)),
    })
}

fn escaped_line(line: impl Display) -> String {
    escaped(line) + "\n"
}

/// `text` with its control codes spelt out.
pub fn escaped(text: impl Display) -> String {
    spelt_out(text.to_string(), |c| c.escape_default().to_string())
}

fn spelt_out(text: String, spell: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) {
            safe += &spell(c);
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Control codes, and the marks that reorder text.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
