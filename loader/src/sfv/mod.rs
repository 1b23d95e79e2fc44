//! Checksum lists in the Simple File Verification format, and rhash's two other kinds of line.

mod line;
mod locate;

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::{Crc32, Error, Result, dos::text};
use line::Line;
use locate::Locator;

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
    lines(list)
        .map(|line| Ok(line?.entry(CodePage::default())))
        .collect()
}

/// The encoding of names that match no file byte for byte. The default is Windows-1252.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodePage(&'static Encoding);

impl CodePage {
    /// The code page that the WHATWG calls `label`, such as `cp866` or `cp1251`.
    pub fn for_label(label: &str) -> Option<Self> {
        Encoding::for_label(label.as_bytes())
            .filter(|encoding| encoding.is_ascii_compatible())
            .map(Self)
    }
}

impl Default for CodePage {
    fn default() -> Self {
        Self(WINDOWS_1252)
    }
}

/// The file that a line of a list names.
#[derive(Debug)]
#[non_exhaustive]
pub struct Listed {
    /// Its path, as the disk spells it if it is there.
    pub path: PathBuf,
    /// The checksum that it should have.
    pub crc32: Crc32,
    /// Its length, or why it is no regular file that could be summed.
    pub length: io::Result<u64>,
    /// Whether the name is not UTF-8, so that in another code page it might be another file's.
    pub needs_code_page: bool,
}

/// Finds each file that a list names, from `folder`, reading the list a line at a time.
///
/// A name is first of all bytes. If no file has them, it is read in `code_page`, with `\` between
/// folders; then letter case and Unicode composition may differ.
pub fn locate(
    list: impl BufRead,
    folder: &Path,
    code_page: CodePage,
) -> impl Iterator<Item = Result<Listed>> {
    let mut locator = Locator::new(folder);
    lines(list).map(move |line| {
        let line = line?;
        let (path, crc32, found) = locator.locate(&line, code_page);
        // A list could name a device or a pipe, which would never end.
        let length = found.and_then(|found| {
            found
                .is_file()
                .then_some(found.len())
                .ok_or_else(|| io::Error::other("not a regular file"))
        });
        Ok(Listed {
            path,
            crc32,
            length,
            needs_code_page: !line.is_utf8(),
        })
    })
}

/// The line that lists the file at the relative `path`, or `None` if a list cannot hold that name:
/// it has a line break or Ctrl-Z, ends in white space, or would be read back as another.
///
/// ```
/// use pokets_loader::{Crc32, sfv};
///
/// let line = sfv::line("My Games/POKETS.EXE".as_ref(), Crc32(0xBE9B4F5F));
/// assert_eq!(line.unwrap(), b"My Games/POKETS.EXE BE9B4F5F\n");
/// ```
pub fn line(path: &Path, crc32: Crc32) -> Option<Vec<u8>> {
    let parts: Vec<_> = path.iter().map(|part| part.as_encoded_bytes()).collect();
    let name = parts.join(&b'/');
    if name.last()?.is_ascii_whitespace() || name.iter().any(|byte| b"\r\n\x1A".contains(byte)) {
        return None;
    }
    // Readers would take such a line for a comment, or drop its first character.
    let shield =
        text::is_comment(&name) || b"#*".contains(&name[0]) || name[0].is_ascii_whitespace();
    let name = [if shield { b"./" } else { &b""[..] }, &name].concat();
    let line = [&name, format!(" {crc32}").as_bytes()].concat();
    let read_back = Line::parse(&line)?.paths(CodePage::default());
    (read_back.first() == Some(&(name, crc32))).then(|| [&line[..], b"\n"].concat())
}

fn lines(list: impl BufRead) -> impl Iterator<Item = Result<Line>> {
    text::byte_lines(list).filter_map(|line| match line {
        Err(error) => Some(Err(error.into())),
        Ok((_, bytes)) if text::trim(&bytes).is_empty() || text::is_comment(&bytes) => None,
        Ok((line, bytes)) => Some(Line::parse(&bytes).ok_or_else(|| Error::Syntax {
            line,
            reason: format!(
                "expected a file name and eight hex digits, found {}",
                text::quote(String::from_utf8_lossy(&bytes).trim())
            ),
        })),
    })
}
