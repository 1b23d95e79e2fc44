//! The search for a program in a picture that was made for `DEBUG`, and so has no marker.

use crate::{MAX_PAYLOAD, mz::MzHeader};

/// A picture full of forged headers must not keep the search busy.
pub const MOST_PROGRAMS: usize = 16;
/// How far a file may run on past its header's length. Each byte tried is one more chance in 2^32
/// that a checksum matches by accident.
pub const LONGEST_OVERLAY: usize = 64 << 10;

/// The length of the program that begins with `start`, if one does and it ends within `room` bytes.
#[inline]
pub fn program_length(start: &[u8], room: usize) -> Option<usize> {
    if start.first() != Some(&b'M') {
        return None;
    }
    let length = MzHeader::parse(start)?.length;
    (length <= room.min(MAX_PAYLOAD)).then_some(length)
}
