//! The words of a DOS command line.

/// Splits `/SEED 7`, `/SEED=7`, `/SEED:7` and `/DEMO/FAST` alike into words.
#[derive(Clone, Debug)]
pub struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    /// The words of `line`.
    pub fn new(line: &'a [u8]) -> Self {
        Self(line)
    }

    /// The next word as a decimal number, if it is one and fits.
    pub fn number(&mut self) -> Option<u32> {
        let mut value = 0u32;
        for &byte in self.next()? {
            let digit = byte.wrapping_sub(b'0');
            if digit > 9 {
                return None;
            }
            value = value.checked_mul(10)?.checked_add(digit.into())?;
        }
        Some(value)
    }
}

/// Control codes separate words too, so a word is always safe to echo.
fn separates(byte: u8) -> bool {
    byte <= b' ' || byte == b'=' || byte == b':'
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        while separates(*self.0.first()?) {
            self.0 = &self.0[1..];
        }
        let mut len = 1;
        while self.0.get(len).is_some_and(|&b| !separates(b) && b != b'/') {
            len += 1;
        }
        let (word, rest) = self.0.split_at_checked(len)?;
        self.0 = rest;
        Some(word)
    }
}

/// Whether `word` is the upper-case `option`, typed in any letter case.
pub fn is(word: &[u8], option: &[u8]) -> bool {
    word.len() == option.len()
        && word
            .iter()
            .zip(option)
            .all(|(w, o)| w.to_ascii_uppercase() == *o)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_as_dos_users_type() {
        let words: Vec<_> = Words::new(b" /demo/FAST\t/Seed=7 /PIECES:9 x\x1b[2J").collect();
        let expected = ["/demo", "/FAST", "/Seed", "7", "/PIECES", "9", "x", "[2J"];
        assert_eq!(words, expected.map(str::as_bytes));
        assert!(is(words[2], b"/SEED") && !is(words[2], b"/SEEDS"));
    }

    #[test]
    fn numbers_are_plain_decimals_that_fit() {
        let number = |text: &str| Words::new(text.as_bytes()).number();
        assert_eq!(number("007"), Some(7));
        assert_eq!(number("4294967295"), Some(u32::MAX));
        for bad in ["", "4294967296", "-1", "1x", "/FAST"] {
            assert_eq!(number(bad), None, "{bad}");
        }
    }
}
