//! `cargo pokets size`.

use std::io::{self, ErrorKind, Write};

use anyhow::Result;

use crate::cli::Choice;

/// Prints where the bytes of the program go.
pub fn report(choice: &Choice) -> Result<()> {
    let (package, program) = choice.one()?;
    let mut report = package.size_report(&program)?;
    // A program that is too large cannot be packed, and its report says so already.
    if choice.pack
        && let Ok(exe) = choice.exe(&package, &program)
    {
        report += &format!("{:>7}  packed\n", exe.len());
    }
    match io::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}
