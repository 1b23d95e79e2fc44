//! The ways in which a parcel's bytes can be compressed.

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, TDEFLStatus, compress, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use pokets_formats::parcel::{DEFLATE, LZMA2, STORED};

use super::lzma2;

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
            Self::Lzma2 => lzma2::compress(bytes, room, progress),
        }
    }

    /// `None` if `packed` is unsound, or holds more than `length` bytes.
    pub fn expand(self, packed: &[u8], length: usize) -> Option<Vec<u8>> {
        match self {
            Self::None => (packed.len() <= length).then(|| packed.to_vec()),
            Self::Deflate => decompress_to_vec_with_limit(packed, length).ok(),
            Self::Lzma2 => lzma2::expand(packed, length),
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

#[cfg(test)]
mod tests {
    use super::*;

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
