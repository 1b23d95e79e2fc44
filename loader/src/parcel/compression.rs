//! The ways in which a parcel's bytes can be compressed.

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, TDEFLStatus, compress, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::decompress_to_vec_with_limit;

const DEFLATE_LEVEL: i32 = 9;

/// Each has the number that a header stores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compression {
    None = 0,
    Deflate = 1,
}

impl Compression {
    pub const ALL: [Self; 2] = [Self::None, Self::Deflate];

    /// Gives up as soon as the result proves to be longer than `room`.
    pub fn compress(self, bytes: &[u8], room: usize) -> Option<Vec<u8>> {
        match self {
            Self::None => (bytes.len() <= room).then(|| bytes.to_vec()),
            Self::Deflate => deflate(bytes, room),
        }
    }

    /// `None` if `packed` is unsound, or holds more than `length` bytes.
    pub fn expand(self, packed: &[u8], length: usize) -> Option<Vec<u8>> {
        match self {
            Self::None => self.compress(packed, length),
            Self::Deflate => decompress_to_vec_with_limit(packed, length).ok(),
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
