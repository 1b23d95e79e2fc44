//! Decoding LDPC words, several side by side.
//!
//! This is self-corrected min-sum, which needs no true scale for the leanings. `labrador-ldpc` has
//! it too, a word and a bit at a time, which takes over a second for a disk. Here each check passes
//! on its news at once, which halves the rounds, and one instruction serves eight words.

use labrador_ldpc::LDPCCode;
use wide::i16x8;

/// How many words are decoded together.
pub const LANES: usize = 8;
/// The leaning of a bit that is known to be 0.
pub const KNOWN: f32 = 1e9;

const MOST_ROUNDS: usize = 100;
/// In whole numbers: the mean leaning, and the surest that a leaning or a check may be. A bit has
/// at most six checks, so no sum overflows.
const MEAN: f32 = 160.0;
const SUREST: i16 = 4000;

pub struct Decoder {
    /// The bits of each check, one check after another.
    bits: Vec<u16>,
    /// How many bits each check has.
    sizes: Vec<u8>,
    /// For each of `bits`: what it last told its check, and what it heard back.
    talk: Vec<[i16x8; 2]>,
    /// Each bit's leaning, with all that its checks have said.
    totals: Vec<i16x8>,
}

impl Decoder {
    pub fn new(code: LDPCCode) -> Self {
        let mut checks = vec![Vec::new(); code.n() + code.punctured_bits() - code.k()];
        for (check, bit) in code.iter_paritychecks() {
            checks[check].push(bit as u16);
        }
        let bits = checks.concat();
        Self {
            sizes: checks.iter().map(|check| check.len() as u8).collect(),
            talk: vec![[i16x8::ZERO; 2]; bits.len()],
            totals: vec![i16x8::ZERO; code.n() + code.punctured_bits()],
            bits,
        }
    }

    /// Takes a leaning for each place of each word, and gives the words if all came out sound.
    pub fn decode(&mut self, leanings: &[[f32; LANES]]) -> Option<[Vec<u8>; LANES]> {
        // A sample is enough, and a prime step misses no lane.
        let sizes = leanings
            .as_flattened()
            .iter()
            .step_by(7)
            .map(|leaning| leaning.abs());
        let (sum, count) = sizes
            .filter(|&size| size > 0.0 && size < KNOWN)
            .fold((1e-6, 0.0), |(sum, count), size| (sum + size, count + 1.0));
        let scale = MEAN * count / sum;
        let surest = i16x8::splat(SUREST);
        self.talk.fill([i16x8::ZERO; 2]);
        self.totals.fill(i16x8::ZERO);
        for (total, leanings) in self.totals.iter_mut().zip(leanings) {
            let whole = i16x8::from_array(leanings.map(|leaning| (leaning * scale) as i16));
            *total = whole.max(-surest).min(surest);
        }
        let is_mended = (0..MOST_ROUNDS).any(|_| {
            self.round();
            self.is_sound()
        });
        is_mended.then(|| self.words())
    }

    fn words(&self) -> [Vec<u8>; LANES] {
        // A negative total has -1 for its mask.
        let pack = |byte: i16x8, total: &i16x8| byte + byte - total.is_negative();
        let bytes = self
            .totals
            .chunks(8)
            .map(|totals| totals.iter().fold(i16x8::ZERO, pack));
        let bytes = Vec::from_iter(bytes.map(i16x8::to_array));
        std::array::from_fn(|lane| bytes.iter().map(|byte| byte[lane] as u8).collect())
    }

    fn round(&mut self) {
        let (mut bits, mut talk) = (&self.bits[..], &mut self.talk[..]);
        for &size in &self.sizes {
            let (own_bits, own_talk);
            (own_bits, bits) = bits.split_at(size.into());
            (own_talk, talk) = talk.split_at_mut(size.into());
            check(own_bits, own_talk, &mut self.totals);
        }
    }

    fn is_sound(&self) -> bool {
        let mut bits = self.bits.iter().map(|&bit| self.totals[usize::from(bit)]);
        self.sizes.iter().all(|&size| {
            let check = bits.by_ref().take(size.into());
            let parity = check.fold(i16x8::ZERO, |parity, total| parity ^ total);
            parity.is_negative().none()
        })
    }
}

/// Tells each bit of a check what the others imply, as surely as the least sure of them.
#[inline]
fn check(bits: &[u16], talk: &mut [[i16x8; 2]], totals: &mut [i16x8]) {
    let (mut least, mut next) = (i16x8::splat(SUREST), i16x8::splat(SUREST));
    let mut parity = i16x8::ZERO;
    for (&bit, [told, heard]) in bits.iter().zip(&mut *talk) {
        let total = &mut totals[usize::from(bit)];
        *total -= *heard;
        // A bit that has just changed its mind is not believed.
        let wavers = (*total ^ *told).is_negative() & !told.simd_eq(i16x8::ZERO);
        *told = *total & !wavers;
        parity ^= *told;
        next = next.min(least.max(told.abs()));
        least = least.min(told.abs());
    }
    for (&bit, [told, heard]) in bits.iter().zip(talk) {
        let size = told.abs().simd_eq(least).select(next, least);
        let negative = (parity ^ *told).is_negative();
        *heard = (size ^ negative) - negative;
        totals[usize::from(bit)] += *heard;
    }
}
