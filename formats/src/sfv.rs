//! One line of a checksum list: Simple File Verification, or one of rhash's two other kinds.

use crate::crc32;

/// The rules of a line. With `UNICODE`, one that is UTF-8 may have white space beyond ASCII's.
pub struct Syntax<const UNICODE: bool>;

impl<const UNICODE: bool> Syntax<UNICODE> {
    /// Each way to read a line as a name and a checksum, likeliest first. There are two if both
    /// ends look like a checksum. A name is as it is written: see [`bare`](Self::bare).
    pub fn readings(line: &[u8]) -> impl Iterator<Item = (&[u8], u32)> {
        let forms = [Self::bsd, Self::sfv, simple];
        let readings = (0..forms.len()).filter_map(move |at| forms[at](line));
        readings.filter(|(name, _)| !Self::bare(name).is_empty())
    }

    /// A name without padding or quotes.
    pub fn bare(name: &[u8]) -> &[u8] {
        match Self::trim(name) {
            [b'"', unquoted @ .., b'"'] => unquoted,
            name => name,
        }
    }

    /// Whether a line is a comment.
    pub fn is_comment(line: &[u8]) -> bool {
        Self::trim(line).first() == Some(&b';')
    }

    /// Without white space at its ends.
    pub fn trim(bytes: &[u8]) -> &[u8] {
        Self::text(bytes).map_or(bytes.trim_ascii(), |text| text.trim().as_bytes())
    }

    /// Only in UTF-8 can more white space than ASCII's be told from letters.
    fn text(bytes: &[u8]) -> Option<&str> {
        if UNICODE {
            str::from_utf8(bytes).ok()
        } else {
            None
        }
    }

    /// `CRC32 (name) = cbf43926`
    fn bsd(line: &[u8]) -> Option<(&[u8], u32)> {
        let (rest, crc32) = Self::sfv(line)?;
        match Self::trim(rest).strip_prefix(b"CRC32")?.trim_ascii_start() {
            [b'(', name @ .., b')', b' ', b'='] => Some((name, crc32)),
            _ => None,
        }
    }

    /// `name CBF43926`
    fn sfv(line: &[u8]) -> Option<(&[u8], u32)> {
        let line =
            Self::text(line).map_or(line.trim_ascii_end(), |line| line.trim_end().as_bytes());
        let gap = line
            .iter()
            .rposition(|byte| !byte.is_ascii_alphanumeric())?;
        let (rest, digits) = line.split_at(gap + 1);
        let name = match Self::text(rest) {
            Some(rest) => rest.strip_suffix(char::is_whitespace)?.as_bytes(),
            None => line[gap].is_ascii_whitespace().then_some(&line[..gap])?,
        };
        Some((name, checksum(digits)?))
    }
}

/// `cbf43926  name`, where `*` for the second space means a binary file.
fn simple(line: &[u8]) -> Option<(&[u8], u32)> {
    match line.trim_ascii_start().split_at_checked(8)? {
        (digits, [b' ', b' ' | b'*', name @ ..]) => Some((name, checksum(digits)?)),
        _ => None,
    }
}

/// Fewer digits would let a word of a name pass for a checksum.
fn checksum(digits: &[u8]) -> Option<u32> {
    crc32::parse(digits).filter(|_| digits.len() >= 8)
}
