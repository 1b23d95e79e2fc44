//! The ways in which a parcel's bytes can be compressed.

use std::collections::HashSet;
use std::io::{Read, Write};

use lzma_rust2::{Lzma2Options, Lzma2Reader, Lzma2Writer};
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, TDEFLStatus, compress, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use pokets_formats::parcel::{DEFLATE, LZMA2, STORED};

const DEFLATE_LEVEL: i32 = 9;

/// Each has the number that a header stores.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum Compression {
    None = STORED,
    Deflate = DEFLATE,
    /// What `xz` uses, without its container.
    Lzma2 = LZMA2,
}

impl Compression {
    pub const ALL: [Self; 3] = [Self::None, Self::Deflate, Self::Lzma2];

    /// Gives up as soon as the result proves to be longer than `room`.
    pub fn compress(self, bytes: &[u8], room: usize, progress: &dyn Fn(f32)) -> Option<Vec<u8>> {
        match self {
            Self::None => (bytes.len() <= room).then(|| bytes.to_vec()),
            Self::Deflate => deflate(bytes, room),
            Self::Lzma2 if is_plainly_over(bytes, room) => None,
            Self::Lzma2 => lzma2(bytes, room, progress),
        }
    }

    /// `None` if `packed` is unsound, or holds more than `length` bytes.
    pub fn expand(self, packed: &[u8], length: usize) -> Option<Vec<u8>> {
        match self {
            Self::None => (packed.len() <= length).then(|| packed.to_vec()),
            Self::Deflate => decompress_to_vec_with_limit(packed, length).ok(),
            Self::Lzma2 => {
                let mut bytes = Vec::new();
                let reader = Lzma2Reader::new(packed, dictionary(length), None);
                reader
                    .take(length as u64 + 1)
                    .read_to_end(&mut bytes)
                    .ok()?;
                (bytes.len() <= length).then_some(bytes)
            }
        }
    }
}

fn deflate(bytes: &[u8], room: usize) -> Option<Vec<u8>> {
    let mut compressor =
        CompressorOxide::new(create_comp_flags_from_zip_params(DEFLATE_LEVEL, 0, 0));
    let mut output = vec![0; room];
    let (status, _, written) = compress(&mut compressor, bytes, &mut output, TDEFLFlush::Finish);
    output.truncate(written);
    (status == TDEFLStatus::Done).then_some(output)
}

/// It follows from the stated length, so no stream can ask for more memory than was used to write it.
fn dictionary(length: usize) -> u32 {
    length.max(4096) as u32
}

fn lzma2(bytes: &[u8], room: usize, progress: &dyn Fn(f32)) -> Option<Vec<u8>> {
    const STEP: usize = 64 << 10;
    let mut options = Lzma2Options::with_preset(9);
    let search = &mut options.lzma_options;
    // The search of `xz -9e`. DOS programs and their data are not aligned to four bytes.
    (search.nice_len, search.depth_limit, search.pb) = (273, 512, 0);
    search.dict_size = dictionary(bytes.len());
    let mut writer = Lzma2Writer::new(Vec::new(), options);
    for (n, chunk) in bytes.chunks(STEP).enumerate() {
        progress((n * STEP) as f32 / bytes.len() as f32);
        writer.write_all(chunk).ok()?;
        if writer.inner().len() > room {
            return None;
        }
    }
    writer.finish().ok().filter(|packed| packed.len() <= room)
}

/// LZMA2 takes seconds to find out that megabytes of noise do not fit. Noise is what does not
/// compress in samples from all over, and seldom repeats itself.
fn is_plainly_over(bytes: &[u8], room: usize) -> bool {
    const SAMPLES: usize = 64;
    /// One in so many runs of eight bytes is looked for elsewhere.
    const SPARSENESS: usize = 256;
    let clearly_over = room.saturating_add(room / 8).max(1 << 20);
    if bytes.len() <= clearly_over {
        return false;
    }
    let starts = bytes
        .chunks_exact(bytes.len() / SAMPLES)
        .map(|part| &part[..4096]);
    let sample = Vec::from_iter(starts).concat();
    let runs = bytes.array_windows().map(|&run| u64::from_le_bytes(run));
    let chosen =
        runs.filter(|run| run.wrapping_mul(0x9E37_79B9_7F4A_7C15) < u64::MAX / SPARSENESS as u64);
    lzma2(&sample, sample.len() / 100 * 99, &|_| {}).is_none()
        && chosen.collect::<HashSet<_>>().len() * SPARSENESS > clearly_over
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_noise_that_does_not_repeat_is_refused_unseen() {
        let mut noise = vec![0; 1_400_000];
        fastrand::Rng::with_seed(1).fill(&mut noise);
        assert!(is_plainly_over(&noise, 1_200_000));
        assert!(!is_plainly_over(&noise[..700_001].repeat(2), 1_200_000));
        let digits = Vec::from_iter(noise.iter().map(|byte| byte % 10));
        assert!(!is_plainly_over(&digits, 1_200_000));
    }

    #[test]
    fn a_stream_that_runs_past_its_stated_length_is_refused() {
        let bytes = b"again and ".repeat(5000);
        for compression in Compression::ALL {
            let packed = compression.compress(&bytes, bytes.len(), &|_| {}).unwrap();
            assert!(compression.expand(&packed, bytes.len()) == Some(bytes.clone()));
            assert_eq!(compression.expand(&packed, bytes.len() - 1), None);
        }
    }
}
