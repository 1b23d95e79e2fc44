//! Bytes, as editors save them, to signed decimal numbers.

use core::fmt;

const CTRL_Z: char = '\x1a';
const BYTE_ORDER_MARK: char = '\u{feff}';
const MINUS_SIGN: char = '\u{2212}';

/// A whole decimal number of any length.
#[derive(Clone, Copy)]
pub(crate) struct Number {
    pub negative: bool,
    /// `None` if it needs more than 64 bits.
    pub size: Option<u64>,
}

/// Why there was no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    End,
    Stray(char),
    LoneSign,
}

impl Flaw {
    /// Says, in printable ASCII, what is wrong with the number called `name`.
    pub fn describe(self, name: impl fmt::Display, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::End => write!(f, "the input ends before {name}"),
            Self::LoneSign => write!(f, "{name} is a sign with no digits"),
            Self::Stray(c) => {
                write!(f, "{name} is not a whole decimal number: it has ")?;
                match c {
                    '!'..='~' => write!(f, "'{c}'"),
                    char::REPLACEMENT_CHARACTER => f.write_str("a byte that is not text"),
                    _ => write!(f, "the character U+{:04X}", u32::from(c)),
                }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Unknown,
    Utf8,
    Utf16 { big_endian: bool },
    Ended,
}

/// Reads numbers one at a time, and never further than the end of each.
pub(crate) struct Numbers<I> {
    bytes: I,
    encoding: Encoding,
    /// The line of the latest number, or of the latest flaw.
    pub line: u64,
    /// The line that the next character is on.
    pub next_line: u64,
    after_return: bool,
}

impl<I: Iterator<Item = u8>> Numbers<I> {
    pub fn new(bytes: I) -> Self {
        Self {
            bytes,
            encoding: Encoding::Unknown,
            line: 1,
            next_line: 1,
            after_return: false,
        }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Number, Flaw> {
        let mut next = loop {
            let c = self.char().ok_or(Flaw::End)?;
            if !self.skip_space(c) {
                break Some(c);
            }
        };
        self.line = self.next_line;
        self.after_return = false;

        let negative = matches!(next, Some('-' | MINUS_SIGN));
        if negative || next == Some('+') {
            next = self.char();
        }
        let (mut size, mut any_digit) = (Some(0u64), false);
        while let Some(digit) = next.and_then(|c| c.to_digit(10)) {
            size = size.and_then(|size| size.checked_mul(10)?.checked_add(digit.into()));
            any_digit = true;
            next = self.char();
        }
        match next {
            Some(c) if !self.skip_space(c) => Err(Flaw::Stray(c)),
            _ if any_digit => Ok(Number { negative, size }),
            _ => Err(Flaw::LoneSign),
        }
    }

    /// Whether `c` separates numbers. LF, CR and CRLF each end one line.
    #[inline]
    fn skip_space(&mut self, c: char) -> bool {
        self.next_line += u64::from(c == '\r' || (c == '\n' && !self.after_return));
        self.after_return = c == '\r';
        c.is_whitespace() || c == BYTE_ORDER_MARK
    }

    #[inline]
    fn char(&mut self) -> Option<char> {
        if self.encoding == Encoding::Ended {
            return None;
        }
        match self.bytes.next() {
            Some(byte @ (b'\t'..=b'\r' | b' '..=b'~')) if self.encoding == Encoding::Utf8 => {
                Some(byte.into())
            }
            first => self.rare_char(first),
        }
    }

    #[cold]
    fn rare_char(&mut self, first: Option<u8>) -> Option<char> {
        let c = first
            .and_then(|first| self.decode(first))
            .filter(|&c| c != CTRL_Z);
        if c.is_none() {
            self.encoding = Encoding::Ended;
        }
        c
    }

    /// The character that starts with the byte `first`.
    fn decode(&mut self, first: u8) -> Option<char> {
        if self.encoding == Encoding::Unknown {
            // No UTF-8 starts with these two, and both marks of UTF-16 do.
            self.encoding = match first {
                0xFE | 0xFF => Encoding::Utf16 {
                    big_endian: first == 0xFE,
                },
                _ => Encoding::Utf8,
            };
        }
        if let Encoding::Utf16 { big_endian } = self.encoding {
            let (first, second) = (u32::from(first), u32::from(self.bytes.next()?));
            let unit = if big_endian {
                first << 8 | second
            } else {
                second << 8 | first
            };
            return Some(char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        let mut bytes = [first, 0, 0, 0];
        let length = (first.leading_ones() as usize).clamp(1, 4);
        for byte in &mut bytes[1..length] {
            *byte = self.bytes.next().unwrap_or(0);
        }
        let text = str::from_utf8(&bytes[..length]).ok();
        text.and_then(|text| text.chars().next())
            .or(Some(char::REPLACEMENT_CHARACTER))
    }
}
