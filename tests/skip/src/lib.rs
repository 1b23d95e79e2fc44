//! How a test says that it did not run, and when that is a failure.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::{env, io, thread};

/// Says that this test is about to return early, past the runner's capture of output.
pub fn skip(reason: impl Display) {
    let thread = thread::current();
    let test = thread.name().unwrap_or("a test");
    let _ = writeln!(io::stderr(), "skipped {test}: {reason}");
}

/// Whether `cargo xtask test` is running the tests, and so has installed all that they need.
pub fn strict() -> bool {
    env::var_os("POKETS_STRICT").is_some()
}

/// Skips for want of `program`, or panics if that should have been installed.
pub fn missing(program: impl Display) {
    assert!(!strict(), "{program} is not installed");
    skip(format_args!(
        "{program} is not installed; `cargo xtask test` installs it"
    ));
}

/// The outside test data, if `POKETS_CORPUS` names it; otherwise skips.
pub fn corpus() -> Option<PathBuf> {
    let folder = env::var_os("POKETS_CORPUS").filter(|folder| !folder.is_empty());
    if folder.is_none() {
        skip("POKETS_CORPUS is not set");
    }
    folder.map(PathBuf::from)
}
