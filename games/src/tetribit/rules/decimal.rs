//! A float to two decimals, digit for digit as `{:.2}` prints it. That
//! formatter would be a third of TETRIBIT.EXE, and leave no room for a screen.

use core::fmt;

/// The largest `f64` has 309 digits before its point.
const MOST_DIGITS: usize = 309 + 2;
const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// A number of hundredths, in decimal.
pub(crate) struct Hundredths {
    /// The last digit comes first.
    digits: [u8; MOST_DIGITS],
    length: usize,
}

impl Hundredths {
    /// The nearest to `value`, which is at least 1. Infinity has none.
    pub fn of(value: f64) -> Option<Self> {
        if !value.is_finite() {
            return None;
        }
        let (one, bits) = (1 << FRACTION_BITS, value.to_bits());
        let exponent = (bits >> FRACTION_BITS) as u32 - (f64::MAX_EXP as u32 - 1);
        let mut hundredths = 100 * (one | bits & (one - 1));
        if let Some(surplus @ 1..) = FRACTION_BITS.checked_sub(exponent) {
            // A tie goes to the even neighbour.
            let odd = hundredths >> surplus & 1;
            hundredths = (hundredths + (1 << (surplus - 1)) - 1 + odd) >> surplus;
        }
        let mut number = Self {
            digits: [0; _],
            length: 0,
        };
        for place in 0..u64::BITS + exponent.saturating_sub(FRACTION_BITS) {
            number.append_bit((hundredths.unbounded_shl(place) >> (u64::BITS - 1)) as u8);
        }
        Some(number)
    }

    /// Doubles the number and adds `carry`.
    fn append_bit(&mut self, mut carry: u8) {
        for digit in &mut self.digits[..self.length] {
            let sum = 2 * *digit + carry;
            (*digit, carry) = (sum % 10, sum / 10);
        }
        if carry > 0 {
            self.digits[self.length] = carry;
            self.length += 1;
        }
    }

    /// The digits, from the first to the second decimal.
    pub fn digits(&self) -> impl ExactSizeIterator<Item = u8> {
        self.digits[..self.length].iter().copied().rev()
    }
}

impl fmt::Display for Hundredths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (written, digit) in self.digits().enumerate() {
            let point = if written + 2 == self.length { "." } else { "" };
            f.write_str(point)?;
            write!(f, "{}", u64::from(digit))?;
        }
        Ok(())
    }
}
