//! Input for the games that read scripts.

use std::io::{self, BufReader, ErrorKind, Read};

/// Calls `consume` with `source` as an [`Input`](pokets_games::input::Input).
///
/// # Errors
/// If reading fails. To `consume` that looks like the end of the input.
pub fn with_input<T>(
    source: impl Read,
    consume: impl FnOnce(&mut dyn FnMut(&mut [u8]) -> usize) -> T,
) -> io::Result<T> {
    let (mut source, mut failure) = (BufReader::with_capacity(1 << 16, source), None);
    let result = consume(&mut |buffer| loop {
        match source.read(buffer) {
            Ok(length) => break length,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                failure = Some(error);
                break 0;
            }
        }
    });
    failure.map_or(Ok(result), Err)
}
