//! One step of the [trellis](super::trellis), where nearly all the time of hiding goes.

use pokets_formats::hidden::STATES;

/// Sixteen bits, so that eight states fit in the vector registers that every target has.
pub type Cost = i16;
/// Marks a sum that would shift out the wrong bits. Two real costs never add up to this.
const WRONG: Cost = 0x4000;
pub const DEAREST: Cost = WRONG / 2 - 1;

/// What is yet to pay for each sum that a step may give. The table is there twice over, so that
/// adding a term to every state is taking a slice.
pub type Outlook = [Cost; 2 * STATES];

/// One way to take a step.
#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub index: u8,
    pub term: u8,
    pub cost: Cost,
}

/// Works out the outlook of a step from the next one's. The step must shift out `bits`, one of
/// `PATTERNS`, which leaves one of `LEFT` sums.
pub fn look_ahead<const LEFT: usize, const PATTERNS: usize>(
    next: Option<(&Outlook, &[Edge])>,
    bits: usize,
    outlook: &mut Outlook,
) {
    // The page's WebAssembly has no vector instructions, which Safari lacks before 16.4.
    if cfg!(all(target_family = "wasm", not(target_feature = "simd128"))) {
        in_words::<LEFT, PATTERNS>(next, bits, outlook);
    } else {
        in_vectors::<LEFT, PATTERNS>(next, bits, outlook);
    }
}

#[inline(always)]
fn in_vectors<const LEFT: usize, const PATTERNS: usize>(
    next: Option<(&Outlook, &[Edge])>,
    bits: usize,
    outlook: &mut Outlook,
) {
    // Folding whole arrays keeps them in registers.
    let costs = next.map_or([0; LEFT], |(later, edges)| {
        edges.iter().fold([WRONG; LEFT], |costs, edge| {
            let later = &later[usize::from(edge.term) % STATES..][..LEFT];
            std::array::from_fn(|sum| costs[sum].min(later[sum] + edge.cost))
        })
    });
    // Only differences matter, and keeping the least at zero keeps them all in range.
    let least = costs.iter().copied().fold(WRONG, Cost::min);
    let marks: [Cost; PATTERNS] =
        std::array::from_fn(|pattern| if pattern == bits { 0 } else { WRONG });
    for (sums, cost) in outlook.as_chunks_mut::<PATTERNS>().0.iter_mut().zip(&costs) {
        let cost = (cost - least).min(DEAREST);
        *sums = std::array::from_fn(|pattern| cost | marks[pattern]);
    }
    outlook.copy_within(..STATES, STATES);
}

/// Four costs side by side. None has its top bit set, so adding and subtracting keep them apart.
type Word = u64;
const EACH: Word = 0x0001_0001_0001_0001;
const WORDS: usize = STATES / 4;

/// The same outlook as [`in_vectors`] gives, in plain arithmetic on four costs at a time.
fn in_words<const LEFT: usize, const PATTERNS: usize>(
    next: Option<(&Outlook, &[Edge])>,
    bits: usize,
    outlook: &mut Outlook,
) {
    let mut words = [if next.is_some() {
        EACH * WRONG as Word
    } else {
        0
    }; WORDS];
    let costs = &mut words[..LEFT / 4];
    if let Some((later, edges)) = next {
        for edge in edges {
            let later = later[usize::from(edge.term) % STATES..][..LEFT]
                .as_chunks::<4>()
                .0;
            for (cost, &later) in costs.iter_mut().zip(later) {
                *cost = lesser(
                    *cost,
                    bytemuck::cast::<_, Word>(later) + EACH * edge.cost as Word,
                );
            }
        }
    }
    let least = costs.iter().copied().fold(EACH * WRONG as Word, lesser);
    let least = lesser(least, least.rotate_left(32));
    let least = lesser(least, least.rotate_left(16));
    for cost in costs {
        *cost = lesser(*cost - least, EACH * DEAREST as Word);
    }

    let marks: [Cost; 16] =
        std::array::from_fn(|sum| if sum % PATTERNS == bits { 0 } else { WRONG });
    let marks: [Word; 4] = bytemuck::cast(marks);
    let sums = outlook.as_chunks_mut::<4>().0;
    for at in 0..WORDS {
        let cost = |sum: usize| words[sum / PATTERNS / 4] >> (sum / PATTERNS % 4 * 16) & 0xFFFF;
        let word = match PATTERNS {
            1 => words[at],
            2 => (cost(4 * at) | cost(4 * at + 2) << 32) * 0x0001_0001,
            _ => cost(4 * at) * EACH,
        };
        sums[at] = bytemuck::cast(word | marks[at % 4]);
        sums[at + WORDS] = sums[at];
    }
}

/// The lesser of each pair of costs.
fn lesser(a: Word, b: Word) -> Word {
    const TOPS: Word = EACH << 15;
    // A top bit survives where `a` is no less than `b`, and below it is the difference.
    let differences = (a | TOPS) - b;
    let tops = differences & TOPS;
    a - (differences & (tops - (tops >> 15)))
}

#[cfg(all(test, target_endian = "little"))]
mod tests {
    use super::*;

    fn agree<const LEFT: usize, const PATTERNS: usize>() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut later: Option<Outlook> = None;
        for _ in 0..2000 {
            let dearest = [9, 900, DEAREST][random.usize(..3)];
            let edge = |_| Edge {
                index: 0,
                term: random.u8(..),
                cost: random.i16(0..=dearest),
            };
            let edges = Vec::from_iter((0..PATTERNS + 2).map(edge));
            let next = later.as_ref().map(|later| (later, &edges[..]));
            let (bits, mut both) = (random.usize(..PATTERNS), [[-1; 2 * STATES]; 2]);
            in_vectors::<LEFT, PATTERNS>(next, bits, &mut both[0]);
            in_words::<LEFT, PATTERNS>(next, bits, &mut both[1]);
            assert_eq!(both[0], both[1]);
            later = Some(both[0]);
        }
    }

    #[test]
    fn words_give_the_same_outlook_as_vectors() {
        agree::<64, 1>();
        agree::<32, 2>();
        agree::<16, 4>();
        agree::<8, 8>();
        agree::<4, 16>();
    }
}
