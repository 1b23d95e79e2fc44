//! Error correction with LDPC codes, and the disorder in which a layout lays their bits.
//!
//! A bit's leaning is positive for 0 and negative for 1, and the larger the surer.

mod decoder;

use labrador_ldpc::LDPCCode;

pub use decoder::KNOWN;
use decoder::{Decoder, LANES};

/// The formats' source of disorder.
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

/// Shuffles places, so that damage to one part of a picture costs every word a little.
pub fn shuffle<T>(places: &mut [T]) {
    for n in 1..places.len() {
        places.swap(n, (hash(n) % (n as u32 + 1)) as usize);
    }
}

/// 1 for the bit 0 and -1 for the bit 1, as in a leaning.
pub fn sign(bit: bool) -> f32 {
    if bit { -1.0 } else { 1.0 }
}

pub fn bit(bytes: &[u8], n: usize) -> bool {
    bytes[n / 8] & 0x80 >> (n % 8) != 0
}

/// The word that starts with `data`, padded with zeros.
pub fn encode(code: LDPCCode, data: &[u8]) -> Vec<u8> {
    let mut word = vec![0u64; code.n() / 64];
    bytemuck::cast_slice_mut(&mut word)[..data.len()].copy_from_slice(data);
    code.encode(&mut word).to_vec()
}

/// Mends `count` words, given the `leaning` of each word at each place. It gives up at the first
/// that is lost.
pub fn decode(
    code: LDPCCode,
    count: usize,
    leaning: impl Fn(usize, usize) -> f32,
) -> Option<Vec<Vec<u8>>> {
    let mut decoder = Decoder::new(code);
    let mut words = Vec::with_capacity(count);
    for first in (0..count).step_by(LANES) {
        let lanes = LANES.min(count - first);
        let mut leanings = vec![[0.0; LANES]; code.n()];
        for (place, leanings) in leanings.iter_mut().enumerate() {
            for (lane, value) in leanings[..lanes].iter_mut().enumerate() {
                *value = leaning(first + lane, place);
            }
        }
        words.extend(decoder.decode(&leanings)?.into_iter().take(lanes));
    }
    Some(words)
}

/// The share of the word's information that its leanings lacked: the entropy of being wrong, among
/// bits of like sureness.
pub fn loss(word: &[u8], leanings: &[f32], sent: impl Iterator<Item = usize> + Clone) -> f32 {
    const GRADES: usize = 16;
    let sum: f32 = sent.clone().map(|place| leanings[place].abs()).sum();
    let scale = 6.0 * sent.clone().count() as f32 / sum;
    let mut tallies = [[0f32; 2]; GRADES];
    for place in sent {
        let grade = ((leanings[place].abs() * scale).ceil() as usize).min(GRADES - 1);
        tallies[grade][usize::from(bit(word, place) != (leanings[place] < 0.0))] += 1.0;
    }
    let bits = |part: f32, whole: f32| {
        if part > 0.0 {
            part * (whole / part).log2()
        } else {
            0.0
        }
    };
    let lost =
        tallies.map(|[right, wrong]| bits(right, right + wrong) + bits(wrong, right + wrong));
    lost.iter().sum::<f32>() / leanings.len() as f32
}
