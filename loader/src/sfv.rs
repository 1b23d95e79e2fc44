//! Checksum lists in the Simple File Verification format.

use crate::{Crc32, Error, Result, text};

/// One line of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The file's path from the list's folder, with `/` between its parts. It is the list's own
    /// text, so escape it before showing it.
    pub path: String,
    /// The checksum that the file should have.
    pub crc32: Crc32,
}

/// Reads a list: an entry, or an [`Error::Syntax`], for each line that is not blank or a comment.
///
/// ```
/// let entries = pokets_loader::sfv::parse(b"; made on Windows\r\nMy Games\\POKETS.EXE be9b4f5f\r\n");
/// assert_eq!(entries[0].as_ref().unwrap().path, "My Games/POKETS.EXE");
/// ```
pub fn parse(list: &[u8]) -> Vec<Result<Entry>> {
    text::lines(list)
        .into_iter()
        .filter(|(_, text)| !text.is_empty() && !text.starts_with(';'))
        .map(|(line, text)| {
            entry(&text).ok_or_else(|| Error::Syntax {
                line,
                reason: format!(
                    "expected a file name and eight hex digits, found {}",
                    text::quote(&text)
                ),
            })
        })
        .collect()
}

fn entry(line: &str) -> Option<Entry> {
    let (path, digits) = line.rsplit_once(char::is_whitespace)?;
    let path = path.trim_end();
    let unquoted = path
        .strip_prefix('"')
        .and_then(|path| path.strip_suffix('"'));
    // Fewer digits would let the last word of a name pass for a checksum.
    let crc32 = digits.parse().ok().filter(|_| digits.len() >= 8)?;
    Some(Entry {
        path: unquoted.unwrap_or(path).replace('\\', "/"),
        crc32,
    })
}
