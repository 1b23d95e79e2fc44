//! Text files as DOS and Windows editors save them.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::iter;

use encoding_rs_io::DecodeReaderBytesBuilder;
use pokets_formats::sfv::Syntax;

/// The most bytes from one line feed to the next. A file with CR alone for line ends has none.
const LONGEST: u64 = 16 << 20;
const CTRL_Z: u8 = 0x1A;

/// The trimmed [lines](byte_lines) of a short file whose words are ASCII or UTF-8.
pub fn lines(file: &[u8]) -> impl Iterator<Item = (usize, String)> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    byte_lines(file).map_while(move |line| line.ok().map(|(number, bytes)| (number, text(&bytes))))
}

/// The lines of a file, numbered from 1. UTF-16 with a byte-order mark becomes UTF-8, and any other
/// bytes stay as they are. Any line ending will do, and Ctrl-Z outside a comment ends the file.
pub fn byte_lines(file: impl BufRead) -> impl Iterator<Item = io::Result<(usize, Vec<u8>)>> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true);
    let mut text = BufReader::new(decoder.build(file));
    let (mut waiting, mut number, mut ended) = (Vec::new(), 0, false);
    iter::from_fn(move || {
        if waiting.is_empty() && !ended {
            match up_to_line_feed(&mut text) {
                Ok(lines) => waiting = lines,
                Err(error) => {
                    ended = true;
                    return Some(Err(error));
                }
            }
        }
        let mut line = waiting.pop().filter(|_| !ended)?;
        if let Some(end) = line.iter().position(|&byte| byte == CTRL_Z)
            && !is_comment(&line)
            && (number > 0 || !has_zeros(&line))
        {
            line.truncate(end);
            ended = true;
        }
        number += 1;
        Some(Ok((number, line)))
    })
}

/// The next lines, last first.
fn up_to_line_feed(text: &mut impl BufRead) -> io::Result<Vec<Vec<u8>>> {
    let mut bytes = Vec::new();
    match text.take(LONGEST).read_until(b'\n', &mut bytes)? as u64 {
        0 => return Ok(Vec::new()),
        LONGEST => {
            return Err(io::Error::new(
                ErrorKind::InvalidData,
                "a line is over 16 MiB long",
            ));
        }
        _ => {}
    }
    // A CRLF file copied in text mode once too often ends its lines with CR CR LF.
    while bytes.pop_if(|byte| b"\r\n".contains(byte)).is_some() {}
    Ok(bytes.rsplit(|&byte| byte == b'\r').map(Vec::from).collect())
}

/// Such a line is no text, and a Ctrl-Z in it may be half of a letter. Zeros at its end are padding.
fn has_zeros(line: &[u8]) -> bool {
    line.windows(2).any(|pair| pair[0] == 0 && pair[1] != 0)
}

/// Scripts and lists both mark a comment with `;`.
pub fn is_comment(line: &[u8]) -> bool {
    Syntax::<true>::is_comment(line)
}

/// Without white space at its ends. Only in UTF-8 can more than ASCII's be told from letters.
pub fn trim(text: &[u8]) -> &[u8] {
    Syntax::<true>::trim(text)
}

/// The start of a line, quoted so that it is safe to show in a message.
pub fn quote(line: &str) -> String {
    if has_zeros(line.as_bytes()) {
        return "zero bytes, as in UTF-16 with no byte-order mark; save the file as UTF-8".into();
    }
    format!("{:?}", line.chars().take(40).collect::<String>())
}
