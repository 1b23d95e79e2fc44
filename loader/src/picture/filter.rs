//! Resampling along one axis, which scales covers, lays grain and picks it up again.
//!
//! Sums are taken in a fixed order, with no fused or dispatched instructions, so that every
//! machine writes the same picture.

use std::ops::Range;

/// Partial sums kept side by side, which lets the compiler use vector registers.
const LANES: usize = 4;

/// For each place in the output, the weights of a run of places in the input.
pub struct Filter {
    starts: Vec<usize>,
    run: usize,
    weights: Vec<f32>,
}

impl Filter {
    /// Puts `kernel`, stretched by `stretch`, at each of `centres` in an input of `length` places.
    ///
    /// Place `n` covers `n` to `n + 1`. The kernel is even, and zero from `reach` on.
    pub fn new(
        length: usize,
        centres: impl Iterator<Item = f64>,
        (reach, stretch): (f32, f64),
        kernel: impl Fn(f32) -> f32,
    ) -> Self {
        let reach = f64::from(reach) * stretch;
        let run = ((2.0 * reach).ceil() as usize)
            .next_multiple_of(LANES)
            .min(length);
        let (mut starts, mut weights) = (Vec::new(), Vec::new());
        let shrink = 1.0 / stretch as f32;
        for centre in centres {
            let start = ((centre - reach + 0.5) as usize).min(length - run);
            let first = (start as f64 + 0.5 - centre) as f32;
            starts.push(start);
            weights.extend((0..run).map(|n| kernel(((first + n as f32) * shrink).abs())));
        }
        Self {
            starts,
            run,
            weights,
        }
    }

    /// Makes each output a weighted mean, or zero where the input hardly reaches it.
    pub fn averaging(mut self) -> Self {
        for weights in self.weights.chunks_mut(self.run) {
            let sum: f32 = weights.iter().sum();
            let scale = if sum > 0.25 { 1.0 / sum } else { 0.0 };
            weights.iter_mut().for_each(|weight| *weight *= scale);
        }
        self
    }

    /// The places of the input that any output depends on.
    pub fn span(&self) -> Range<usize> {
        let starts = || self.starts.iter().copied();
        starts().min().unwrap_or(0)..starts().max().map_or(0, |start| start + self.run)
    }

    /// Filters one row.
    pub fn across(&self, input: &[f32], output: &mut [f32]) {
        let runs = self.starts.iter().zip(self.weights.chunks(self.run));
        for (output, (&start, weights)) in output.iter_mut().zip(runs) {
            *output = dot(weights, &input[start..][..self.run]);
        }
    }

    /// Makes output row `y` from the input's rows, which start `stride` apart in `rows`.
    pub fn down<T: Copy + Into<f32>>(
        &self,
        y: usize,
        rows: &[T],
        stride: usize,
        output: &mut [f32],
    ) {
        output.fill(0.0);
        let weights = &self.weights[y * self.run..][..self.run];
        for (row, &weight) in (self.starts[y]..).zip(weights) {
            if weight != 0.0 {
                for (sum, &value) in output.iter_mut().zip(&rows[row * stride..]) {
                    *sum += weight * value.into();
                }
            }
        }
    }
}

#[inline]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        sums = [
            sums[0] + a[0] * b[0],
            sums[1] + a[1] * b[1],
            sums[2] + a[2] * b[2],
            sums[3] + a[3] * b[3],
        ];
    }
    let sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    a_rest
        .iter()
        .zip(b_rest)
        .fold(sum, |sum, (a, b)| sum + a * b)
}
