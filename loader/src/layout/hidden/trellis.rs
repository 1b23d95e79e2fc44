//! The Viterbi search for the colours that spell a message with the least squared error.
//!
//! The state is the reader's running sum. Working backwards, we find what each value of it costs
//! from there on. Then we walk forwards from the sum that the reader will really have.

use pokets_formats::hidden::{STATES, Step, Stretch};

use super::options::{Choice, Options};
use super::outlook::{Cost, DEAREST, Edge, Outlook, look_ahead};
use crate::picture::Rgb;

/// Pixels searched at a time: few enough to stay in the cache.
const BLOCK: usize = 512;

/// Sets the indices of the stretch's pixels so that they spell `message`.
pub fn spell(
    message: &[u8],
    stretch: Stretch,
    colours: &[Rgb],
    options: &Options,
    indices: &mut [Option<u8>],
    progress: &dyn Fn(f32),
) {
    let mut message = Bits {
        bytes: message.iter(),
        pending: 0,
        count: 0,
    };
    let mut steps = stretch
        .columns()
        .flatten()
        .map(|step| (step, message.take(step.bits)));
    let mut block = Vec::new();
    let mut search = Search {
        colours,
        options,
        edges: vec![Edge::default(); BLOCK * options.count()],
        outlooks: vec![[0; 2 * STATES]; BLOCK],
        sum: 0,
    };
    for done in (0..stretch.pixels()).step_by(BLOCK) {
        progress(done as f32 / stretch.pixels() as f32);
        block.clear();
        block.extend(steps.by_ref().take(BLOCK));
        search.spell(&block, indices);
    }
}

struct Search<'a> {
    colours: &'a [Rgb],
    options: &'a Options,
    edges: Vec<Edge>,
    outlooks: Vec<Outlook>,
    /// The reader's running sum after the blocks so far.
    sum: usize,
}

impl Search<'_> {
    /// Takes a block of steps, each with the bits that it must shift out.
    ///
    /// A browser optimises a function only for its next call, so this must stay one that is called often.
    #[inline(never)]
    fn spell(&mut self, block: &[(Step, usize)], indices: &mut [Option<u8>]) {
        let (colours, options, mut sum) = (self.colours, self.options, self.sum);
        let (edges, outlooks) = (&mut self.edges[..], &mut self.outlooks[..]);
        // A pass of its own lets these cache misses overlap.
        let lists: Vec<_> = block
            .iter()
            .map(|(step, _)| options.of(colours[step.pixel]))
            .collect();
        for (((step, _), list), edges) in block
            .iter()
            .zip(lists)
            .zip(edges.chunks_exact_mut(options.count()))
        {
            for (
                edge,
                Choice {
                    index,
                    label,
                    error,
                },
            ) in edges.iter_mut().zip(list)
            {
                *edge = Edge {
                    index,
                    term: step.term(label) as u8,
                    cost: error.min(DEAREST.into()) as Cost,
                };
            }
        }
        let edges_at = |at: usize| &edges[at * options.count()..][..options.count()];

        for (at, &(step, bits)) in block.iter().enumerate().rev() {
            let (outlook, later) = outlooks[at..block.len()]
                .split_first_mut()
                .expect("`at` is in the block");
            let next = later.first().map(|outlook| (outlook, edges_at(at + 1)));
            match step.bits {
                0 => look_ahead::<64, 1>(next, bits, outlook),
                1 => look_ahead::<32, 2>(next, bits, outlook),
                2 => look_ahead::<16, 4>(next, bits, outlook),
                3 => look_ahead::<8, 8>(next, bits, outlook),
                _ => look_ahead::<4, 16>(next, bits, outlook),
            }
        }

        for (at, (step, _)) in block.iter().enumerate() {
            // Packed into one number, the cheapest edge is found without a branch.
            let ranked = edges_at(at).iter().map(|edge| {
                let total = outlooks[at][(sum + usize::from(edge.term)) % STATES] + edge.cost;
                (total as u32) << 16 | u32::from(edge.index) << 8 | u32::from(edge.term)
            });
            let [term, index, ..] = ranked.fold(u32::MAX, u32::min).to_le_bytes();
            indices[step.pixel] = Some(index);
            sum = ((sum + usize::from(term)) % STATES) >> step.bits;
        }
        self.sum = sum;
    }
}

/// A message, least significant bit first.
struct Bits<'a> {
    bytes: std::slice::Iter<'a, u8>,
    pending: usize,
    count: u32,
}

impl Bits<'_> {
    fn take(&mut self, count: u32) -> usize {
        if self.count < count {
            self.pending |= usize::from(self.bytes.next().copied().unwrap_or(0)) << self.count;
            self.count += 8;
        }
        let bits = self.pending % (1 << count);
        (self.pending, self.count) = (self.pending >> count, self.count - count);
        bits
    }
}
