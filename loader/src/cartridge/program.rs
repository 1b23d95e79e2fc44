//! Whether some bytes are a DOS program.

use super::{Error, Result, dos_name};
use crate::MzHeader;

/// A .COM program shares one segment with its 256-byte prefix.
const LONGEST_COM: u64 = 0xFF00;
/// How much of a file [`check`] needs to see.
pub const HEADER: usize = 28;

fn is_exe(start: &[u8]) -> bool {
    start.len() >= HEADER && MzHeader::has_signature(start)
}

/// The name that a program which came alone runs under.
///
/// DOS would run any bytes at all as a .COM program, so that takes a name which says so.
pub fn name(name: Option<&str>, bytes: &[u8]) -> Result<String> {
    let (stem, extension) = dos_name::split(name.unwrap_or("PROGRAM"));
    let name = if extension.eq_ignore_ascii_case("com") {
        format!("{stem}.COM")
    } else if is_exe(bytes) {
        format!("{stem}.EXE")
    } else {
        return Err(Error::NotAProgram);
    };
    check(&name, bytes, bytes.len() as u64)?;
    Ok(if dos_name::can_spell(&name) {
        name.to_ascii_uppercase()
    } else {
        dos_name::alias(&name, 1)
    })
}

/// Refuses what DOSBox would start all the same, and then hang in.
pub fn check(path: &str, start: &[u8], length: u64) -> Result<()> {
    let why = match MzHeader::parse(start) {
        // Linkers differ on how they count the last page, and DOS forgives them.
        Some(header) if header.length as u64 > length.next_multiple_of(512) => format!(
            "it is cut short, with {length} of its {} bytes",
            header.length
        ),
        _ if is_exe(start) || (1..=LONGEST_COM).contains(&length) => return Ok(()),
        _ if length == 0 => "it is empty, so not a DOS program".to_owned(),
        _ => "it is not a DOS program, with no MZ header and too long for a .COM file".to_owned(),
    };
    Err(Error::Unloadable {
        path: path.to_owned(),
        why,
    })
}
