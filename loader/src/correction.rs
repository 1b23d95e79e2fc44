//! Error correction with LDPC codes, and the disorder in which a layout lays their bits.
//!
//! A bit's leaning is positive for 0 and negative for 1, and the larger the surer.

use labrador_ldpc::LDPCCode;

const MOST_ROUNDS: usize = 100;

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

pub struct Decoder {
    code: LDPCCode,
    word: Vec<u8>,
    messages: Vec<f32>,
    signs: Vec<u8>,
}

impl Decoder {
    pub fn new(code: LDPCCode) -> Self {
        Self {
            code,
            word: vec![0; code.output_len()],
            messages: vec![0.0; code.decode_ms_working_len()],
            signs: vec![0; code.decode_ms_working_u8_len()],
        }
    }

    pub fn decode(&mut self, leanings: &[f32]) -> Option<&[u8]> {
        let (word, messages, signs) = (&mut self.word, &mut self.messages, &mut self.signs);
        let (sound, _) = self
            .code
            .decode_ms(leanings, word, messages, signs, MOST_ROUNDS);
        sound.then_some(word)
    }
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
