//! The checksum of ZIP files and `.sfv` lists, in little code. For a header's few bytes that is
//! quick enough anywhere. The tables of the libraries would take a sixteenth of UNPIC.EXE, or more.

const POLYNOMIAL: u32 = 0xEDB8_8320;

/// What each value of the lowest four bits adds as it is shifted out.
static NIBBLES: [u32; 16] = {
    let (mut table, mut step) = ([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 0);
    while step < 4 * table.len() {
        let entry = &mut table[step / 4];
        *entry = (*entry >> 1) ^ (POLYNOMIAL * (*entry & 1));
        step += 1;
    }
    table
};

/// The checksum of `bytes`.
pub fn of(bytes: &[u8]) -> u32 {
    extend(0, bytes)
}

/// The checksum of whatever has `crc32`, followed by `bytes`.
pub fn extend(crc32: u32, bytes: &[u8]) -> u32 {
    let mut state = !crc32;
    for &byte in bytes {
        state ^= u32::from(byte);
        state = state >> 4 ^ NIBBLES[state as usize % 16];
        state = state >> 4 ^ NIBBLES[state as usize % 16];
    }
    !state
}

/// Reads up to eight hex digits in either case, with or without `0x`.
pub fn parse(text: &[u8]) -> Option<u32> {
    let ([b'0', b'x' | b'X', digits @ ..] | digits) = text;
    if !(1..=8).contains(&digits.len()) {
        return None;
    }
    let add = |sum, &digit| Some(sum << 4 | char::from(digit).to_digit(16)?);
    digits.iter().try_fold(0, add)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_the_standards_check_value_in_any_number_of_parts() {
        assert_eq!(of(b"123456789"), 0xCBF4_3926);
        assert_eq!(extend(of(b"1234"), b"56789"), 0xCBF4_3926);
    }
}
