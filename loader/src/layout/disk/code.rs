//! A message becomes one bit for every slot, and their leanings a message again.
//!
//! Slots are counted wave by wave, then bit by bit, then cell by cell, and dealt to the words in
//! turn. So every word gets its share of the sure bits and the unsure, from all over the disk.

use labrador_ldpc::LDPCCode;

use super::density::Density;
use super::field::DiskField;
use crate::correction::{bit, decode, encode, is_inverted, loss, shuffle, sign};

const CODE: LDPCCode = LDPCCode::TM6144;
const WORD_BYTES: usize = CODE.k() / 8;
/// The share of a word's bits, counted as information, that the decoder can do without. The code's
/// rate would allow a third.
const BEARABLE_LOSS: f32 = 0.26;
/// The words whose wear is measured. The others are much the same.
const SAMPLE: usize = 16;

/// The longest message of which every coded bit gets a slot.
pub fn capacity(field: &DiskField, density: &Density) -> usize {
    field.data.len() * density.bits_in_a_cell() / CODE.n() * WORD_BYTES
}

/// For each place in a word, the round of dealing in which it is sent.
fn rounds() -> Vec<usize> {
    let mut rounds = Vec::from_iter(0..CODE.n());
    shuffle(&mut rounds);
    rounds
}

/// The bit of each slot, without end: slots that are left over repeat the words.
pub fn spell(message: &[u8]) -> impl Iterator<Item = bool> {
    let words = Vec::from_iter(message.chunks(WORD_BYTES).map(|data| encode(CODE, data)));
    let mut dealt = vec![false; words.len() * CODE.n()];
    for (place, round) in rounds().into_iter().enumerate() {
        for (dealt, word) in dealt[round * words.len()..].iter_mut().zip(&words) {
            *dealt = bit(word, place);
        }
    }
    let slots = dealt.into_iter().cycle().enumerate();
    slots.map(|(slot, bit)| bit != is_inverted(slot))
}

/// Takes the leanings of the slots in order, and adds up those of each bit.
pub struct Tally {
    length: usize,
    dealt: Vec<f32>,
    slots: usize,
}

impl Tally {
    pub fn new(length: usize) -> Self {
        let dealt = vec![0.0; length.div_ceil(WORD_BYTES) * CODE.n()];
        Self {
            length,
            dealt,
            slots: 0,
        }
    }

    pub fn add(&mut self, mut leanings: &[f32]) {
        while !leanings.is_empty() {
            let start = self.slots % self.dealt.len();
            let (now, later) = leanings.split_at(leanings.len().min(self.dealt.len() - start));
            for (n, (sum, leaning)) in self.dealt[start..].iter_mut().zip(now).enumerate() {
                *sum += leaning * sign(is_inverted(self.slots + n));
            }
            self.slots += now.len();
            leanings = later;
        }
    }

    /// The message, and the per cent of the correction that it used up.
    pub fn recover(self) -> Option<(Vec<u8>, u8)> {
        let (count, rounds) = (self.length.div_ceil(WORD_BYTES), rounds());
        let leaning = |word: usize, place: usize| self.dealt[rounds[place] * count + word];
        let words = decode(CODE, count, leaning)?;
        let losses = words.iter().take(SAMPLE).enumerate().map(|(n, word)| {
            let leanings = Vec::from_iter((0..CODE.n()).map(|place| leaning(n, place)));
            loss(word, &leanings, 0..CODE.n())
        });
        let used = 100.0 * losses.fold(0.0, f32::max) / BEARABLE_LOSS;
        let mut message = Vec::from_iter(words.iter().map(|word| &word[..WORD_BYTES])).concat();
        message.truncate(self.length);
        Some((message, used.round().min(100.0) as u8))
    }
}
