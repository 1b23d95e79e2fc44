//! A message becomes one bit for every slot, and their leanings a message again.

use labrador_ldpc::LDPCCode;

use super::grain::{SLOTS, Slots};
use super::header::SturdyHeader;
use crate::correction::{KNOWN, bit, decode, encode, is_inverted, loss, shuffle, sign};
use crate::frame::tile;

const CODE: LDPCCode = LDPCCode::TM8192;
/// The share of a word's bits, counted as information, that the decoder can do without. The code's
/// rate would allow a half.
const BEARABLE_LOSS: f32 = 0.43;

/// How a message is shared among words. The zeros that pad each are not sent.
#[derive(Clone, Copy)]
struct Words {
    count: usize,
    bytes_each: usize,
}

impl Words {
    fn new(length: usize) -> Self {
        let count = length.div_ceil(CODE.k() / 8);
        Self {
            count,
            bytes_each: length.div_ceil(count),
        }
    }

    /// The places in a word of the bits that are sent.
    fn sent(self) -> impl Iterator<Item = usize> + Clone {
        (0..8 * self.bytes_each).chain(CODE.k()..CODE.n())
    }

    /// Each slot of the message, with the word and the place in it of the bit that it carries.
    fn deal(self, cells: [usize; 2], mut take: impl FnMut(usize, usize, usize)) {
        let slots = shuffled_slots(cells);
        for (slots, place) in slots.chunks(self.count).zip(self.sent().cycle()) {
            for (word, &slot) in slots.iter().enumerate() {
                take(slot as usize, word, place);
            }
        }
    }
}

/// The slots that a message of this length needs to send every bit once.
pub fn slots_needed(length: usize) -> usize {
    let words = Words::new(length);
    words.count * (8 * words.bytes_each + CODE.n() - CODE.k())
}

/// The slots that are left for the message.
pub fn slots_free(cells: [usize; 2]) -> usize {
    SLOTS * cells[0] * cells[1] - tile::reserved_in(cells)
}

fn shuffled_slots([columns, rows]: [usize; 2]) -> Vec<u32> {
    let mut slots = Vec::with_capacity(SLOTS * columns * rows);
    for cell in 0..columns * rows {
        let taken = usize::from(tile::reserved(cell % columns, cell / columns).is_some());
        slots.extend((taken..SLOTS).map(|slot| (SLOTS * cell + slot) as u32));
    }
    shuffle(&mut slots);
    slots
}

/// The bit of every slot of the field, the header's too.
pub fn spell(header: SturdyHeader, message: &[u8]) -> Vec<[bool; SLOTS]> {
    let [columns, rows] = header.cells;
    let mut bits = vec![[false; SLOTS]; columns * rows];
    let tiles = tile::bits(header.fields());
    for (cell, bits) in bits.iter_mut().enumerate() {
        bits[0] = tiles(cell % columns, cell / columns).unwrap_or(false);
    }
    let words = Words::new(message.len());
    let coded: Vec<_> = message
        .chunks(words.bytes_each)
        .map(|data| encode(CODE, data))
        .collect();
    words.deal(header.cells, |slot, word, place| {
        bits.as_flattened_mut()[slot] = bit(&coded[word], place) != is_inverted(slot);
    });
    bits
}

/// The message, and the per cent of the correction that its worst word used up.
pub fn recover(header: SturdyHeader, leanings: &[Slots]) -> Option<(Vec<u8>, u8)> {
    let words = Words::new(header.length);
    let mut gathered = vec![0.0; words.count * CODE.n()];
    words.deal(header.cells, |slot, word, place| {
        gathered[word * CODE.n() + place] +=
            leanings.as_flattened()[slot] * sign(is_inverted(slot));
    });
    for leanings in gathered.chunks_mut(CODE.n()) {
        leanings[8 * words.bytes_each..CODE.k()].fill(KNOWN);
    }
    let decoded = decode(CODE, words.count, |word, place| {
        gathered[word * CODE.n() + place]
    })?;
    let (mut message, mut worst) = (Vec::new(), 0f32);
    for (word, leanings) in decoded.iter().zip(gathered.chunks(CODE.n())) {
        message.extend(&word[..words.bytes_each]);
        worst = worst.max(loss(word, leanings, words.sent()));
    }
    message.truncate(header.length);
    Some((
        message,
        (100.0 * worst / BEARABLE_LOSS).round().min(100.0) as u8,
    ))
}
