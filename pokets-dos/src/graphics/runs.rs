//! How a sprite's pixels are kept, which is worked out at compile time.
//!
//! A run of solid pixels is the index of its first one if the sprite were drawn at `(0, 0)`, low
//! byte first, then its length, then its colours. Runs come in parts that each fit in a segment.
//! A part starts with the bytes that follow in it, low byte first, and an empty one is the last.

use super::area::{HEIGHT, WIDTH};

const LONGEST_RUN: usize = u8::MAX as usize;
const RUN_HEAD: usize = 3;
const PART_HEAD: usize = 2;
/// A part that is longer than this gets no more runs.
const FULL_PART: usize = 60_000;

/// The `N` bytes of a sprite, for [`sprite!`](crate::sprite).
#[repr(transparent)]
pub struct Runs<const N: usize>(pub(super) [u8; N]);

impl Runs<0> {
    /// The `N` that these pixels need.
    pub const fn len(width: usize, pixels: &[u8]) -> usize {
        encode(width, pixels, &mut [])
    }
}

impl<const N: usize> Runs<N> {
    /// The runs of these pixels.
    pub const fn new(width: usize, pixels: &[u8]) -> Self {
        let mut bytes = [0; N];
        assert!(encode(width, pixels, &mut bytes) == N);
        Self(bytes)
    }
}

/// Writes the runs to `bytes`, unless that is empty, and returns their length.
/// The compiler interprets this for every pixel, so the inner loops are kept to a pattern each.
const fn encode(width: usize, pixels: &[u8], bytes: &mut [u8]) -> usize {
    assert!(
        width > 0 && pixels.len().is_multiple_of(width),
        "a sprite's pixels must fill whole rows"
    );
    assert!(
        width <= WIDTH as usize && pixels.len() / width <= HEIGHT as usize,
        "a sprite is at most 320 by 200 pixels"
    );
    let (mut rows, mut row_start, mut part, mut len) = (pixels, 0, 0, PART_HEAD);
    while let Some((mut row, below)) = rows.split_at_checked(width) {
        loop {
            while let [0, rest @ ..] = row {
                row = rest;
            }
            let mut after = row;
            while let [1..=255, rest @ ..] = after {
                after = rest;
            }
            let solid = row.len() - after.len();
            if solid == 0 {
                break;
            }
            if len - part > FULL_PART {
                (part, len) = (len, len + PART_HEAD);
            }
            let [low, high] = ((row_start + width - row.len()) as u16).to_le_bytes();
            let run;
            (run, row) = row.split_at(if solid > LONGEST_RUN {
                LONGEST_RUN
            } else {
                solid
            });
            let end = len + RUN_HEAD + run.len();
            if !bytes.is_empty() {
                (bytes[len], bytes[len + 1], bytes[len + 2]) = (low, high, run.len() as u8);
                let colours = bytes.split_at_mut(end).0.split_at_mut(len + RUN_HEAD).1;
                colours.copy_from_slice(run);
                [bytes[part], bytes[part + 1]] = ((end - part - PART_HEAD) as u16).to_le_bytes();
            }
            len = end;
        }
        (rows, row_start) = (below, row_start + WIDTH as usize);
    }
    len + PART_HEAD
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The place and the colours of each run, and the number of parts.
    fn runs(width: usize, pixels: &[u8]) -> (Vec<(u16, Vec<u8>)>, usize) {
        let mut bytes = vec![0; Runs::len(width, pixels)];
        encode(width, pixels, &mut bytes);
        let (mut runs, mut parts, mut rest) = (Vec::new(), 0, &bytes[..]);
        while let len @ 1.. = u16::from_le_bytes([rest[0], rest[1]]) {
            let mut part;
            (part, rest) = rest[PART_HEAD..].split_at(len.into());
            parts += 1;
            while let [low, high, len, more @ ..] = part {
                let colours;
                (colours, part) = more.split_at((*len).into());
                runs.push((u16::from_le_bytes([*low, *high]), colours.to_vec()));
            }
        }
        (runs, parts)
    }

    #[test]
    fn a_run_ends_at_a_hole_at_the_edge_and_after_255_pixels() {
        assert_eq!(
            runs(4, &[0, 1, 0, 2, 3, 4, 0, 0]).0,
            [(1, vec![1]), (3, vec![2]), (320, vec![3, 4])]
        );
        assert_eq!(
            runs(320, &[7; 320]).0,
            [(0, vec![7; 255]), (255, vec![7; 65])]
        );
        assert_eq!(runs(2, &[0; 4]), (vec![], 0));
    }

    #[test]
    fn a_screen_full_of_holes_takes_several_parts() {
        let (runs, parts) = runs(320, &[9, 0].repeat(32_000));
        assert!(
            runs.into_iter()
                .eq((0..64_000).step_by(2).map(|at| (at, vec![9])))
        );
        assert_eq!(parts, 3);
    }
}
