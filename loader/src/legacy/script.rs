//! The five `DEBUG` commands that cut a program out of a file.

use std::fmt;

use super::Span;
use crate::{Error, Result, dos::name, dos::text};

/// `DEBUG` loads a file at this address.
const LOADED_AT: u16 = 0x100;

/// What a `DEBUG` script comes to: the registers and the address at its last `W`.
///
/// It prints as a script that `DEBUG` accepts, and so with CR LF: `DEBUG` ends a line only at CR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Script {
    /// BX:CX is the number of bytes to write. A register left alone holds its half of the file's size.
    bx: Option<u16>,
    cx: Option<u16>,
    address: u16,
}

impl Script {
    /// Reads a script of `RBX`, `RCX`, `N`, `W` and `Q`, in any case, encoding and line ending.
    ///
    /// Any other command is an [`Error::Syntax`].
    pub fn parse(script: &[u8]) -> Result<Self> {
        Ok(Self::parse_with_name(script)?.0)
    }

    /// Like [`parse`](Self::parse), and gives the name that `N` set for the file to be written.
    /// It is as safe as a [payload's](crate::Payload::name).
    pub fn parse_with_name(script: &[u8]) -> Result<(Self, Option<String>)> {
        let mut state = Self {
            bx: None,
            cx: None,
            address: LOADED_AT,
        };
        let (mut written, mut name) = (None, None);
        let mut last_line = 1;
        let mut lines = text::lines(script);
        while let Some((line, typed)) = lines.next() {
            if typed.is_empty() || typed.starts_with(';') {
                continue;
            }
            last_line = line;
            let unknown = || refuse(line, "only RBX, RCX, N, W and Q are followed", &typed);
            let command = typed.to_ascii_uppercase();
            let (letter, rest) = command.split_at_checked(1).ok_or_else(unknown)?;
            match (letter, rest.trim_start()) {
                ("Q", "") => break,
                // Further words would be the arguments of a program being debugged.
                ("N", _) => {
                    name = typed[1..]
                        .split_whitespace()
                        .next()
                        .and_then(name::make_safe)
                }
                ("W", address) => {
                    state.address = parse_address(address).ok_or_else(|| {
                        refuse(line, "W takes one hex address from 100 to FFFF", &typed)
                    })?;
                    written = Some((state, name.clone()));
                }
                ("R", rest) => {
                    let (register, value) = match rest.split_at_checked(2) {
                        Some(("BX", value)) => (&mut state.bx, value),
                        Some(("CX", value)) => (&mut state.cx, value),
                        _ => return Err(unknown()),
                    };
                    // DEBUG prompts for the value, and an empty answer keeps the old one.
                    let (line, value) = match value.trim_start() {
                        "" => lines.next().unwrap_or_default(),
                        value => (line, value.to_owned()),
                    };
                    if !value.is_empty() {
                        let wrong =
                            || refuse(line, "a register takes one to four hex digits", &value);
                        *register = Some(word(&value).ok_or_else(wrong)?);
                    }
                }
                _ => return Err(unknown()),
            }
        }
        let reason = "the script ends without a W command, so it writes nothing".to_owned();
        written.ok_or(Error::Syntax {
            line: last_line,
            reason,
        })
    }

    /// The script that takes a payload of `length` bytes out of a picture of the classic layout.
    pub fn classic(length: usize) -> Self {
        let address = Span::classic(length).offset as u16 + LOADED_AT;
        Self {
            bx: Some((length >> 16) as u16),
            cx: Some(length as u16),
            address,
        }
    }

    pub(super) fn span(&self, file_size: usize) -> Span {
        let high = self.bx.map_or(file_size >> 16, usize::from);
        let low = self.cx.map_or(file_size & 0xFFFF, usize::from);
        Span {
            offset: usize::from(self.address - LOADED_AT),
            length: high << 16 | low,
        }
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (register, value) in [("BX", self.bx), ("CX", self.cx)] {
            if let Some(value) = value {
                write!(f, "R{register}\r\n{value:X}\r\n")?;
            }
        }
        write!(f, "W {:X}\r\nQ\r\n", self.address)
    }
}

fn word(digits: &str) -> Option<u16> {
    let plain = digits.len() <= 4 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u16::from_str_radix(digits, 16).ok().filter(|_| plain)
}

/// All segment registers start out the same, so naming one changes nothing.
fn parse_address(text: &str) -> Option<u16> {
    if text.is_empty() {
        return Some(LOADED_AT);
    }
    let offset = ["CS:", "DS:", "ES:", "SS:"]
        .iter()
        .find_map(|segment| text.strip_prefix(segment));
    word(offset.unwrap_or(text)).filter(|&address| address >= LOADED_AT)
}

fn refuse(line: usize, rule: &str, typed: &str) -> Error {
    Error::Syntax {
        line,
        reason: format!("{rule}, found {}", text::quote(typed)),
    }
}
