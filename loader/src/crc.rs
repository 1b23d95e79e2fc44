//! The checksum, and how people write it.

use std::{fmt, io, str::FromStr};

/// A CRC32 as ZIP files and `.sfv` lists use it. It prints as eight upper-case hex digits.
///
/// ```
/// # use pokets_loader::Crc32;
/// assert_eq!(Crc32::of(b"123456789"), "0xcbf43926".parse()?);
/// # Ok::<(), pokets_loader::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Crc32(pub u32);

impl Crc32 {
    /// The checksum of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self(crc32fast::hash(bytes))
    }

    /// The checksum of all that `reader` has left, in constant memory.
    pub fn of_reader(reader: impl io::Read) -> io::Result<Self> {
        let mut sum = Sum::default();
        io::copy(
            &mut io::BufReader::with_capacity(64 << 10, reader),
            &mut sum,
        )?;
        Ok(Self(sum.0.finalize()))
    }
}

#[derive(Default)]
struct Sum(crc32fast::Hasher);

impl io::Write for Sum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::Display for Crc32 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08X}", self.0)
    }
}

/// The text is not a checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a CRC32 is up to eight hex digits, with or without 0x")]
pub struct NotACrc32;

/// Takes up to eight hex digits in either case, with or without `0x`.
impl FromStr for Crc32 {
    type Err = NotACrc32;

    fn from_str(text: &str) -> Result<Self, NotACrc32> {
        pokets_formats::crc32::parse(text.trim().as_bytes())
            .map(Self)
            .ok_or(NotACrc32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_is_read_as_people_write_it() {
        for text in ["00ABCDEF", "abcdef", "0xAbCdEf", "0X00abcdef", " abcdef\r"] {
            assert_eq!(text.parse().ok(), Some(Crc32(0xAB_CDEF)), "{text:?}");
        }
        for text in ["", "0x", "+1", "-1", "123456789", "12 34", "0x0x1", "G"] {
            assert!(text.parse::<Crc32>().is_err(), "{text:?}");
        }
    }
}
