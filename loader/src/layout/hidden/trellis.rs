//! The Viterbi search for the colours that spell a message with the least squared error.
//!
//! The state is the reader's running sum. For each of its values we keep the cost of the cheapest
//! choices that lead there while shifting out the right bits, then walk back from the best.

use super::code::{STATES, Step, Stretch};
use super::options::Options;
use crate::picture::Rgb;

/// Pixels searched at a time. Longer blocks gain nothing measurable and leave the cache.
const BLOCK: usize = 1024;

/// Sixteen bits, so that eight states fit in the vector registers that every target has.
type Cost = i16;
const UNREACHABLE: Cost = 20_000;
const DEAREST: Cost = Cost::MAX - UNREACHABLE;

/// The cost of reaching each state, twice over, so that a rotation is a slice.
type Costs = [Cost; 2 * STATES];

/// One way to take a step.
#[derive(Clone, Copy)]
struct Edge {
    index: u8,
    term: u8,
    cost: Cost,
}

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
    let mut steps = stretch.steps().map(|step| (step, message.take(step.bits)));
    let (mut block, mut edges) = (Vec::new(), Vec::new());
    let mut costs = vec![[UNREACHABLE; 2 * STATES]; BLOCK + 1];
    let mut state = 0;
    for done in (0..stretch.pixels()).step_by(BLOCK) {
        progress(done as f32 / stretch.pixels() as f32);
        block.clear();
        block.extend(steps.by_ref().take(BLOCK));
        edges.clear();
        for &(step, _) in &block {
            add_edges(&mut edges, step, colours[step.pixel], options);
        }
        let stages = block
            .iter()
            .zip(edges.chunks_exact(options.count()))
            .enumerate();

        costs[0].fill(UNREACHABLE);
        (costs[0][state], costs[0][state + STATES]) = (0, 0);
        for (at, (&(step, bits), edges)) in stages.clone() {
            let [before, after] = costs
                .get_disjoint_mut([at, at + 1])
                .expect("a block has room");
            advance(before, edges, step.bits, bits, after);
        }

        state = (0..STATES)
            .min_by_key(|&state| costs[block.len()][state])
            .unwrap_or(0);
        let mut after = state;
        for (at, (&(step, bits), edges)) in stages.rev() {
            let before = |edge: &Edge| {
                (STATES + (after << step.bits | bits) - usize::from(edge.term)) % STATES
            };
            let edge = edges
                .iter()
                .min_by_key(|edge| costs[at][before(edge)] + edge.cost)
                .expect("a pixel has options");
            indices[step.pixel] = Some(edge.index);
            after = before(edge);
        }
    }
}

fn add_edges(edges: &mut Vec<Edge>, step: Step, colour: Rgb, options: &Options) {
    edges.extend(options.of(colour).map(|choice| Edge {
        index: choice.index,
        term: step.term(choice.label) as u8,
        cost: choice.error.min(DEAREST.into()) as Cost,
    }));
}

/// Works out the costs after a step that must shift out these `count` `bits`.
fn advance(before: &Costs, edges: &[Edge], count: u32, bits: usize, after: &mut Costs) {
    let mut sums = [UNREACHABLE; STATES];
    for edge in edges {
        let rotated = &before[STATES - usize::from(edge.term) % STATES..][..STATES];
        for (sum, cost) in sums.iter_mut().zip(rotated) {
            *sum = (*sum).min(cost + edge.cost);
        }
    }
    for bit in 0..count {
        shift_out(&mut sums, bits >> bit & 1);
    }
    // Only differences matter, and keeping the least at zero keeps them all in range.
    let least = sums.into_iter().fold(UNREACHABLE, Cost::min);
    for (state, sum) in sums.into_iter().enumerate() {
        let cost = if sum < UNREACHABLE {
            sum - least
        } else {
            UNREACHABLE
        };
        (after[state], after[state + STATES]) = (cost, cost);
    }
}

/// Keeps the states whose lowest bit is `bit`, and halves them.
#[inline(never)] // Inlined, its arrays are broken up into scalars.
fn shift_out(costs: &mut [Cost; STATES], bit: usize) {
    let mut halved = [UNREACHABLE; STATES];
    for (cost, &[even, odd]) in halved.iter_mut().zip(costs.as_chunks().0) {
        // As a shift, the choice compiles to vector instructions.
        let pair = u32::from(even as u16) | u32::from(odd as u16) << 16;
        *cost = (pair >> (16 * bit)) as Cost;
    }
    *costs = halved;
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
