//! The speed of the emulated processor.

use std::fmt;
use std::str::FromStr;

use super::error::{Error, Result};

const RANGE: std::ops::RangeInclusive<u32> = 100..=2_000_000;

/// The speed of the emulated processor, in DOSBox's words: instructions in a millisecond, `max` or `auto`.
///
/// `max` may have a limit, as in `max limit 20000`. `auto` is slow in real mode and `max` in protected
/// mode, and `auto 3000 limit 60000` gives both speeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycles {
    speed: Speed,
    limit: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Speed {
    /// With the speed in real mode.
    Auto(Option<u32>),
    Max,
    Fixed(u32),
}

impl Cycles {
    /// As fast as the host can go.
    pub const MAX: Self = Self {
        speed: Speed::Max,
        limit: None,
    };
}

impl FromStr for Cycles {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_ascii_lowercase();
        // A share of the host's processor says nothing on another host.
        let is_share =
            |word: &str| (word.strip_suffix('%')).is_some_and(|it| it.parse::<u8>().is_ok());
        let words = text.trim().trim_start_matches("fixed").split_whitespace();
        let words = Vec::from_iter(words.filter(|word| !is_share(word)));
        let number =
            |word: &str| (word.parse().ok().filter(|it| RANGE.contains(it))).ok_or(Error::Cycles);
        let (words, limit) = match &words[..] {
            [words @ .., "limit", limit] => (words, Some(number(limit)?)),
            words => (words, None),
        };
        let speed = match words {
            ["max"] => Speed::Max,
            ["auto"] | ["auto", "max"] => Speed::Auto(None),
            ["auto", real] | ["auto", real, "max"] => Speed::Auto(Some(number(real)?)),
            [fixed] if limit.is_none() => Speed::Fixed(number(fixed)?),
            _ => return Err(Error::Cycles),
        };
        Ok(Self { speed, limit })
    }
}

impl fmt::Display for Cycles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.speed {
            Speed::Auto(None) => f.write_str("auto"),
            Speed::Auto(Some(real)) => write!(f, "auto {real}"),
            Speed::Max => f.write_str("max"),
            Speed::Fixed(number) => number.fmt(f),
        }?;
        (self.limit.iter()).try_for_each(|limit| write!(f, " limit {limit}"))
    }
}
