//! Text files as DOS and Windows editors save them.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The trimmed lines of a file, numbered from 1. Any line ending will do, and Ctrl-Z ends the file.
pub fn lines(bytes: &[u8]) -> Vec<(usize, String)> {
    // Only a guess: `decode` lets a byte-order mark overrule it.
    let encoding = match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, _, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, ..) = encoding.decode(bytes);
    let text = text.split('\x1A').next().unwrap_or_default();
    // A CRLF file copied in text mode once too often ends its lines with CR CR LF.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    (1..)
        .zip(text.split(['\r', '\n']).map(|line| line.trim().to_owned()))
        .collect()
}

/// A number of one to `most` hex digits, and nothing else.
pub fn hex(digits: &str, most: usize) -> Option<u32> {
    let plain = digits.len() <= most && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| plain)
}

/// The start of a line, quoted so that it is safe to show in a message.
pub fn quote(line: &str) -> String {
    format!("{:?}", line.chars().take(40).collect::<String>())
}
