//! Input for the games that read scripts.

use std::io::{self, BufReader, Read};

/// Calls `consume` with the bytes of `source`, read as it asks for them.
///
/// # Errors
/// If reading fails. To `consume` that looks like the end of the input.
pub fn with_bytes<R: Read, T>(
    source: R,
    consume: impl FnOnce(&mut Bytes<R>) -> T,
) -> io::Result<T> {
    let mut bytes = Bytes {
        source: BufReader::with_capacity(1 << 16, source).bytes(),
        error: None,
    };
    let result = consume(&mut bytes);
    bytes.error.map_or(Ok(result), Err)
}

/// The bytes of a reader, up to its first error.
#[derive(Debug)]
pub struct Bytes<R> {
    source: io::Bytes<BufReader<R>>,
    error: Option<io::Error>,
}

impl<R: Read> Iterator for Bytes<R> {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        self.source
            .next()?
            .map_err(|error| self.error = Some(error))
            .ok()
    }
}
