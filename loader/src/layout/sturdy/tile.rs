//! What repeats all over the field, so that any part of a copy tells where and what it is.

/// A tile's side, in cells.
pub const TILE: usize = 32;

/// The format's source of disorder.
pub fn hash(n: usize) -> u32 {
    let mut x = (n as u32).wrapping_add(1).wrapping_mul(0x9E37_79B9);
    x = (x ^ x >> 15).wrapping_mul(0x85EB_CA6B);
    x = (x ^ x >> 13).wrapping_mul(0xC2B2_AE35);
    x ^ x >> 16
}

/// Whether the bit in a slot with this number is inverted. Regular bits would show as a pattern.
pub fn is_inverted(slot: usize) -> bool {
    hash(slot) >> 31 == 1
}

/// What the first slot of a cell carries when that is not the message.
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

/// 1 for the bit 0 and -1 for the bit 1, as in a leaning.
pub fn sign(bit: bool) -> f32 {
    if bit { -1.0 } else { 1.0 }
}
