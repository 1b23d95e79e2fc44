//! What repeats all over the field, so that any part of a copy tells where and what it is.

use labrador_ldpc::LDPCCode;

use crate::Crc32;
use crate::correction::{self, bit, encode, is_inverted};

/// A tile's side, in cells.
pub const TILE: usize = 32;

const CODE: LDPCCode = LDPCCode::TC256;
pub const HEADER_BITS: usize = CODE.n();

/// A layout's header, without the CRC32 that follows it.
pub type Fields = [u8; 12];

/// What the slope across a cell carries when that is not the message.
#[derive(Clone, Copy)]
pub enum Reserved {
    /// A bit that the reader knows.
    Pilot(bool),
    /// One of the header's coded bits, and whether it is inverted.
    Header(usize, bool),
}

pub fn reserved(column: usize, row: usize) -> Option<Reserved> {
    let (x, y) = (column % TILE, row % TILE);
    let inverted = || is_inverted(y * TILE + x);
    match (x % 2, y % 4) {
        (0, 0 | 2) => Some(Reserved::Header(y / 2 * (TILE / 2) + x / 2, inverted())),
        (1, 1) => Some(Reserved::Pilot(inverted())),
        _ => None,
    }
}

/// How many slots of a field are reserved.
pub fn reserved_in([columns, rows]: [usize; 2]) -> usize {
    columns.div_ceil(2) * rows.div_ceil(2) + columns / 2 * ((rows + 2) / 4)
}

/// For a column and a row, the bit that the tiles of this header put there, if any.
pub fn bits(fields: Fields) -> impl Fn(usize, usize) -> Option<bool> {
    let header = coded(fields);
    move |column, row| match reserved(column, row)? {
        Reserved::Pilot(bit) => Some(bit),
        Reserved::Header(place, inverted) => Some(header[place] != inverted),
    }
}

fn coded(fields: Fields) -> [bool; HEADER_BITS] {
    let check = Crc32::of(&fields).0.to_le_bytes();
    let word = encode(CODE, &[&fields[..], &check].concat());
    std::array::from_fn(|n| bit(&word, n))
}

/// Reads a header from the leanings of its bits, if they amount to one.
pub fn decode(leanings: &[f32; HEADER_BITS]) -> Option<Fields> {
    let words = correction::decode(CODE, 1, |_, place| leanings[place])?;
    let (fields, check) = words[0].split_first_chunk()?;
    check
        .starts_with(&Crc32::of(fields).0.to_le_bytes())
        .then_some(*fields)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_is_mended_or_noticed() {
        let mut random = fastrand::Rng::with_seed(1);
        for flips in (0..600).map(|case| case / 4) {
            let mut leanings = coded(*b"twelve bytes").map(correction::sign);
            for _ in 0..flips {
                leanings[random.usize(..HEADER_BITS)] *= -1.0;
            }
            match decode(&leanings) {
                Some(fields) => assert_eq!(&fields, b"twelve bytes"),
                None => assert!(flips > 6, "{flips} wrong bits were not mended"),
            }
        }
    }
}
