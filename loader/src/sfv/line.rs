//! One line of a list, and the names that it may mean.

use super::{CodePage, Entry};
use crate::{Crc32, dos::text};

/// Each way to read a line, likeliest first. There are two if both ends look like a checksum.
pub struct Line(Vec<Reading>);

struct Reading {
    name: Vec<u8>,
    crc32: Crc32,
}

impl Line {
    pub fn parse(line: &[u8]) -> Option<Self> {
        let readings: Vec<_> = [bsd(line), sfv(line), simple(line)]
            .into_iter()
            .flatten()
            .filter(|(name, _)| !tidy(name).is_empty())
            .map(|(name, crc32)| Reading {
                name: name.into(),
                crc32,
            })
            .collect();
        (!readings.is_empty()).then_some(Self(readings))
    }

    pub fn is_utf8(&self) -> bool {
        str::from_utf8(&self.0[0].name).is_ok()
    }

    /// The likeliest reading, as text.
    pub fn entry(&self, code_page: CodePage) -> Entry {
        let Reading { name, crc32 } = &self.0[0];
        let name = str::from_utf8(name).map_or_else(|_| decode(name, code_page), str::to_owned);
        Entry {
            path: String::from_utf8_lossy(&tidy(name.as_bytes())).into_owned(),
            crc32: *crc32,
        }
    }

    /// The paths to try, in order: the very bytes first, and then as another system may have meant them.
    pub fn paths(&self, code_page: CodePage) -> Vec<(Vec<u8>, Crc32)> {
        let mut paths = Vec::new();
        for Reading { name, crc32 } in &self.0 {
            let decoded = tidy(decode(name, code_page).as_bytes());
            paths.extend([name.clone(), tidy(name), decoded].map(|path| (path, *crc32)));
        }
        paths.dedup();
        paths
    }
}

/// `CRC32 (name) = cbf43926`
fn bsd(line: &[u8]) -> Option<(&[u8], Crc32)> {
    let (rest, crc32) = sfv(line)?;
    let name = text::trim(rest)
        .strip_prefix(b"CRC32")?
        .trim_ascii_start()
        .strip_prefix(b"(")?;
    Some((name.strip_suffix(b") =")?, crc32))
}

/// `name CBF43926`
fn sfv(line: &[u8]) -> Option<(&[u8], Crc32)> {
    let line =
        str::from_utf8(line).map_or(line.trim_ascii_end(), |line| line.trim_end().as_bytes());
    let (rest, digits) = line.split_at(
        line.iter()
            .rposition(|byte| !byte.is_ascii_alphanumeric())?
            + 1,
    );
    let name = match str::from_utf8(rest) {
        Ok(rest) => rest.strip_suffix(char::is_whitespace)?.as_bytes(),
        Err(_) => {
            rest.split_last()
                .filter(|(last, _)| last.is_ascii_whitespace())?
                .1
        }
    };
    Some((name, checksum(digits)?))
}

/// `cbf43926  name`, where `*` for the second space means a binary file.
fn simple(line: &[u8]) -> Option<(&[u8], Crc32)> {
    let (digits, rest) = line.trim_ascii_start().split_at_checked(8)?;
    Some((
        rest.strip_prefix(b"  ").or(rest.strip_prefix(b" *"))?,
        checksum(digits)?,
    ))
}

/// Fewer digits would let a word of a name pass for a checksum.
fn checksum(digits: &[u8]) -> Option<Crc32> {
    let whole = digits.len() >= 8 && digits.iter().all(u8::is_ascii_alphanumeric);
    str::from_utf8(digits).ok().filter(|_| whole)?.parse().ok()
}

fn decode(name: &[u8], code_page: CodePage) -> String {
    code_page.0.decode_without_bom_handling(name).0.into_owned()
}

/// Without padding or quotes, and with `/` between folders.
fn tidy(name: &[u8]) -> Vec<u8> {
    let name = text::trim(name);
    let unquoted = name
        .strip_prefix(b"\"")
        .and_then(|name| name.strip_suffix(b"\""));
    let slashed = |&byte| if byte == b'\\' { b'/' } else { byte };
    unquoted.unwrap_or(name).iter().map(slashed).collect()
}
