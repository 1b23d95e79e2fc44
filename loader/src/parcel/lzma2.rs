//! LZMA2, with a large file compressed on several cores.
//!
//! Its pieces are compressed apart, and their streams joined into one. Where they are cut depends
//! only on the file, so the bytes are the same on every machine.

use std::collections::{HashMap, HashSet};
use std::io::{Read, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use lzma_rust2::{Lzma2Options, Lzma2Reader, Lzma2Writer};

use crate::parallel;

/// A smaller file is left whole, since a cut would cost more room than it saves time.
const LEAST_TO_CUT: usize = 1 << 20;
const LONGEST_PIECE: usize = 4 << 20;
/// A piece may refer to so many of the bytes before it.
const OVERLAP: usize = 64 << 10;
/// The search takes about twelve times this much memory.
const LONGEST_REACH: usize = 12 << 20;
/// One in so many places of a file is sampled, when looking for repeats.
const SPARSENESS: usize = 256;
const END_OF_STREAM: u8 = 0;

/// Gives up as soon as the result proves to be longer than `room`.
pub fn compress(bytes: &[u8], room: usize, progress: &dyn Fn(f32)) -> Option<Vec<u8>> {
    if is_plainly_over(bytes, room) {
        return None;
    }
    // The pieces share the room, so they all stop when it is full.
    let taken = AtomicUsize::new(0);
    let fits = |more: usize| taken.fetch_add(more, Relaxed) + more <= room;
    let streams = parallel::map(&pieces(bytes), progress, |piece, progress| {
        unended_stream(bytes, piece.clone(), &fits, progress)
    });
    let mut packed = streams.into_iter().collect::<Option<Vec<_>>>()?.concat();
    packed.push(END_OF_STREAM);
    (packed.len() <= room).then_some(packed)
}

/// `None` if `packed` is unsound, or holds more than `length` bytes.
pub fn expand(packed: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let reader = Lzma2Reader::new(packed, dictionary(length), None);
    reader
        .take(length as u64 + 1)
        .read_to_end(&mut bytes)
        .ok()?;
    (bytes.len() <= length).then_some(bytes)
}

/// It follows from the stated length, so no stream can ask for more memory than its file takes.
fn dictionary(length: usize) -> u32 {
    length.max(4096) as u32
}

/// `fits` is told how many bytes each step has added.
fn unended_stream(
    file: &[u8],
    piece: Range<usize>,
    fits: &dyn Fn(usize) -> bool,
    progress: &dyn Fn(f32),
) -> Option<Vec<u8>> {
    const STEP: usize = 64 << 10;
    let before = &file[piece.start.saturating_sub(OVERLAP)..piece.start];
    let mut options = Lzma2Options::with_preset(9);
    let search = &mut options.lzma_options;
    // The search of `xz -9e`. DOS programs and their data are not aligned to four bytes.
    (search.nice_len, search.depth_limit, search.pb) = (273, 512, 0);
    search.dict_size = dictionary((before.len() + piece.len()).min(LONGEST_REACH));
    search.preset_dict = (!before.is_empty()).then(|| before.to_vec());
    let mut writer = Lzma2Writer::new(Vec::new(), options);
    for (n, chunk) in file[piece.clone()].chunks(STEP).enumerate() {
        progress((n * STEP) as f32 / piece.len() as f32);
        let written = writer.inner().len();
        writer.write_all(chunk).ok()?;
        if !fits(writer.inner().len() - written) {
            return None;
        }
    }
    let mut stream = writer.finish().ok()?;
    stream.pop_if(|last| *last == END_OF_STREAM)?;
    Some(stream)
}

/// An even number of equal pieces, unless they repeat each other: then the whole file.
fn pieces(bytes: &[u8]) -> Vec<Range<usize>> {
    let length = bytes.len();
    let halved = |count: usize| length.div_ceil(count.next_multiple_of(2));
    let count = (length >= LEAST_TO_CUT).then(|| length.div_ceil(LONGEST_PIECE));
    let size = count
        .map(halved)
        .filter(|&size| !repeats_across(bytes, size));
    let size = size.unwrap_or(length).max(1);
    let starts = (0..length).step_by(size);
    starts
        .map(|start| start..length.min(start + size))
        .collect()
}

/// Whether cutting into pieces of this size would add over a fiftieth to what must be spelt out.
fn repeats_across(bytes: &[u8], size: usize) -> bool {
    let (mut last_seen, mut lost) = (HashMap::new(), 0);
    for (place, run) in samples(bytes) {
        let reach = (place / size * size).saturating_sub(OVERLAP);
        lost += usize::from(
            last_seen
                .insert(run, place)
                .is_some_and(|last| last < reach),
        );
    }
    50 * lost > last_seen.len()
}

/// Runs of bytes, with their places. They are chosen by their contents, so a repeat is chosen too.
fn samples(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8; 32])> {
    const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;
    bytes.array_windows().enumerate().filter(|(_, run)| {
        let start = u64::from_le_bytes(std::array::from_fn(|n| run[n]));
        (start ^ MIXER).wrapping_mul(MIXER) < u64::MAX / SPARSENESS as u64
    })
}

/// LZMA2 takes seconds to find out that megabytes of noise do not fit. Noise is what does not
/// compress in samples from all over, and seldom repeats itself.
fn is_plainly_over(bytes: &[u8], room: usize) -> bool {
    const PARTS: usize = 64;
    let clearly_over = room.saturating_add(room / 8).max(1 << 20);
    if bytes.len() <= clearly_over {
        return false;
    }
    let parts = bytes.chunks_exact(bytes.len() / PARTS);
    let starts = Vec::from_iter(parts.map(|part| &part[..4096])).concat();
    let runs = samples(bytes).map(|(_, run)| &run[..8]);
    compress(&starts, starts.len() / 100 * 99, &|_| {}).is_none()
        && runs.collect::<HashSet<_>>().len() * SPARSENESS > clearly_over
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(length: usize) -> Vec<u8> {
        let mut noise = vec![0; length];
        fastrand::Rng::with_seed(1).fill(&mut noise);
        noise
    }

    #[test]
    fn only_noise_that_does_not_repeat_is_refused_unseen() {
        let noise = noise(1_400_000);
        assert!(is_plainly_over(&noise, 1_200_000));
        assert!(!is_plainly_over(&noise[..700_001].repeat(2), 1_200_000));
        let digits = Vec::from_iter(noise.iter().map(|byte| byte % 10));
        assert!(!is_plainly_over(&digits, 1_200_000));
    }

    #[test]
    fn pieces_join_into_one_stream() {
        // The second piece starts with a repeat of the first's end, or with noise, which is stored.
        for copies in [1, 7] {
            let rows = noise(1_100_000 / copies);
            let file = Vec::from_iter(rows.chunks(1000).map(|row| row.repeat(copies))).concat();
            assert_eq!(pieces(&file).len(), 2);
            let packed = compress(&file, usize::MAX, &|_| {}).unwrap();
            assert!(packed.len() < rows.len() + rows.len() / 20);
            assert!(compress(&file, packed.len(), &|_| {}).as_ref() == Some(&packed));
            assert!(compress(&file, packed.len() * 3 / 4, &|_| {}).is_none());
            assert!(expand(&packed, file.len()) == Some(file));
        }
    }

    #[test]
    fn a_file_is_not_cut_between_two_copies_of_anything_large() {
        let mut file = noise(1_100_000);
        file.copy_within(..60_000, 900_000);
        assert_eq!(pieces(&file).len(), 1);
    }
}
