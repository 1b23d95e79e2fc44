//! The checksum of ZIP files and `.sfv` lists.

/// A function that gives the CRC32 of some bytes. The quick ones are too large for DOS, so each
/// reader brings its own.
pub type Checksum = fn(&[u8]) -> u32;

/// Reads up to eight hex digits in either case, with or without `0x`.
pub fn parse(text: &[u8]) -> Option<u32> {
    let ([b'0', b'x' | b'X', digits @ ..] | digits) = text;
    if !(1..=8).contains(&digits.len()) {
        return None;
    }
    let add = |sum, &digit| Some(sum << 4 | char::from(digit).to_digit(16)?);
    digits.iter().try_fold(0, add)
}
