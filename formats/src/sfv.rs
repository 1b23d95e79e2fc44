//! One line of a checksum list: Simple File Verification, or one of rhash's two other kinds.

use crate::crc32;

/// Each way to read a line as a name and a checksum, likeliest first. There are two if both ends
/// look like a checksum. A name is as it is written: see [`bare`].
pub fn readings(line: &[u8]) -> impl Iterator<Item = (&[u8], u32)> {
    let forms = [bsd, sfv, simple];
    let readings = forms.into_iter().filter_map(|form| form(line));
    readings.filter(|(name, _)| !bare(name).is_empty())
}

/// A name without padding or quotes.
pub fn bare(name: &[u8]) -> &[u8] {
    match trim(name) {
        [b'"', unquoted @ .., b'"'] => unquoted,
        name => name,
    }
}

/// Whether a line is a comment, which `DEBUG`'s scripts mark in the same way.
pub fn is_comment(line: &[u8]) -> bool {
    trim(line).starts_with(b";")
}

/// Without white space at its ends. Only in UTF-8 can more than ASCII's be told from letters.
pub fn trim(text: &[u8]) -> &[u8] {
    str::from_utf8(text).map_or(text.trim_ascii(), |text| text.trim().as_bytes())
}

/// `CRC32 (name) = cbf43926`
fn bsd(line: &[u8]) -> Option<(&[u8], u32)> {
    let (rest, crc32) = sfv(line)?;
    let name = trim(rest)
        .strip_prefix(b"CRC32")?
        .trim_ascii_start()
        .strip_prefix(b"(")?;
    Some((name.strip_suffix(b") =")?, crc32))
}

/// `name CBF43926`
fn sfv(line: &[u8]) -> Option<(&[u8], u32)> {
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
fn simple(line: &[u8]) -> Option<(&[u8], u32)> {
    let (digits, rest) = line.trim_ascii_start().split_at_checked(8)?;
    Some((
        rest.strip_prefix(b"  ").or(rest.strip_prefix(b" *"))?,
        checksum(digits)?,
    ))
}

/// Fewer digits would let a word of a name pass for a checksum.
fn checksum(digits: &[u8]) -> Option<u32> {
    crc32::parse(digits).filter(|_| digits.len() >= 8)
}
