//! Bytes, as editors save them, to signed decimal numbers.

use core::{fmt, hint::select_unpredictable, ops::Range};

use crate::input::Input;

const CTRL_Z: char = '\x1a';
const BYTE_ORDER_MARK: char = '\u{feff}';
const MINUS_SIGN: char = '\u{2212}';
const UTF_16_BE: u8 = 0xFE;
const UTF_16_LE: u8 = 0xFF;

/// What a number that needs more than 64 bits is read as, with its sign.
const TOO_BIG: i128 = 1 << 64;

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

/// Reads numbers one at a time, and never waits for more than the end of each.
pub(crate) struct Numbers<I> {
    /// None once the text has ended, since a terminal could be read past its end.
    input: Option<I>,
    buffer: [u8; 1024],
    unread: Range<usize>,
    /// It tells UTF-16, whose byte-order marks start as no UTF-8 does.
    first_byte: Option<u8>,
    /// The line of the latest number, or of the latest flaw.
    pub line: u64,
    /// The line that the next character is on.
    pub next_line: u64,
    after_return: bool,
}

impl<I: Input> Numbers<I> {
    pub fn new(input: I) -> Self {
        Self {
            input: Some(input),
            buffer: [0; _],
            unread: 0..0,
            first_byte: None,
            line: 1,
            next_line: 1,
            after_return: false,
        }
    }

    #[inline]
    pub fn next(&mut self) -> Result<i128, Flaw> {
        self.short_number()
            .map_or_else(|| self.any_number(), |number| Ok(number.into()))
    }

    /// Nearly every number is a few ASCII digits and one space or line feed.
    /// This reads those without a branch on the sign, which nothing predicts.
    #[inline]
    fn short_number(&mut self) -> Option<i64> {
        let text: &[u8; 8] = self.buffer.get(self.unread.clone())?.first_chunk()?;
        let negative = text[0] == b'-';
        let (mut at, mut size) = (usize::from(negative), 0);
        if matches!(self.first_byte, Some(UTF_16_BE | UTF_16_LE)) || !text[at].is_ascii_digit() {
            return None;
        }
        while text.get(at)?.is_ascii_digit() {
            size = size * 10 + i64::from(text[at] - b'0');
            at += 1;
        }
        if !matches!(text[at], b' ' | b'\n') {
            return None;
        }
        (self.line, self.after_return) = (self.next_line, false);
        self.next_line += u64::from(text[at] == b'\n');
        self.unread.start += at + 1;
        Some(select_unpredictable(negative, -size, size))
    }

    fn any_number(&mut self) -> Result<i128, Flaw> {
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
        let (mut size, mut any_digit) = (0, false);
        while let Some(digit) = next.and_then(|c| c.to_digit(10)) {
            size = TOO_BIG.min(size * 10 + i128::from(digit));
            any_digit = true;
            next = self.char();
        }
        match next {
            Some(c) if !self.skip_space(c) => Err(Flaw::Stray(c)),
            _ if any_digit => Ok(if negative { -size } else { size }),
            _ => Err(Flaw::LoneSign),
        }
    }

    /// Whether `c` separates numbers. LF, CR and CRLF each end one line.
    fn skip_space(&mut self, c: char) -> bool {
        self.next_line += u64::from(c == '\r' || (c == '\n' && !self.after_return));
        self.after_return = c == '\r';
        c.is_whitespace() || c == BYTE_ORDER_MARK
    }

    fn byte(&mut self) -> Option<u8> {
        if self.unread.is_empty() {
            self.unread = 0..self.input.as_mut()?.read(&mut self.buffer);
            self.input.take_if(|_| self.unread.is_empty());
        }
        self.buffer.get(self.unread.next()?).copied()
    }

    fn char(&mut self) -> Option<char> {
        let first = self.byte()?;
        let c = match *self.first_byte.get_or_insert(first) {
            UTF_16_BE => char::from_u32(u16::from_be_bytes([first, self.byte()?]).into()),
            UTF_16_LE => char::from_u32(u16::from_le_bytes([first, self.byte()?]).into()),
            _ if first.is_ascii() => Some(first.into()),
            _ => {
                let bytes = &mut [first; 4][..first.leading_ones().min(4) as usize];
                bytes[1..].fill_with(|| self.byte().unwrap_or(0));
                str::from_utf8(bytes).ok().and_then(|c| c.parse().ok())
            }
        };
        if c == Some(CTRL_Z) {
            (self.input, self.unread) = (None, 0..0);
            return None;
        }
        c.or(Some(char::REPLACEMENT_CHARACTER))
    }
}
