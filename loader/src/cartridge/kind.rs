//! Archives and disk images that we know by sight, but do not read.

use super::dos_name::split;
use super::error::{Error, Result};

/// Where the first description of an ISO 9660 volume has its signature.
const ISO_SIGNATURE: usize = 0x8001;
/// How much of a file [`check_kind`] needs to see.
pub const KIND_HEADER: usize = ISO_SIGNATURE + 5;
/// Each sector of a raw CD image starts so.
pub(super) const CD_SYNC: &[u8] = b"\0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0";

/// The kind of archive that starts so, if it is one that is not read.
pub(super) fn archive(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        // The length of ARJ's first header follows, and is at most 2,600.
        [0x60, 0xEA, _, ..=10, ..] => "an ARJ archive",
        [_, _, b'-', b'l', b'h' | b'z', _, b'-', ..] => "an LZH archive",
        [b'R', b'a', b'r', b'!', 0x1A, ..] | [b'R', b'E', b'~', b'^', ..] => "a RAR archive",
        [b'7', b'z', 0xBC, 0xAF, ..] => "a 7z archive",
        _ => return None,
    })
}

/// Refuses an ARJ, LZH, RAR or 7z archive or a CD image, from its name and first [`KIND_HEADER`] bytes.
pub fn check_kind(name: &str, start: &[u8]) -> Result<()> {
    let extension = split(name).1.to_ascii_lowercase();
    let is_cd = start.get(ISO_SIGNATURE..KIND_HEADER) == Some(b"CD001")
        || start.starts_with(CD_SYNC)
        || start.starts_with(b"MComprHD")
        || matches!(&extension[..], "iso" | "cue");
    match archive(start).or(is_cd.then_some("a CD image")) {
        // Any bytes at all may start a .COM program.
        Some(kind) if extension != "com" => Err(Error::NotRead {
            path: name.to_owned(),
            kind,
        }),
        _ => Ok(()),
    }
}
