//! Packs a program: ZX0 behind the unpacker of `pokets-dos/src/unpack.s`.
//!
//! The start-up checks stay as they are, so a machine that cannot run the
//! program is told so before any 386 instruction or byte of extra memory is used.

use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol};

/// A `call` with a 32-bit distance, as compiled code has it.
const CALL: [u8; 2] = [0x66, 0xE8];
const CALL_LEN: usize = 6;

/// Longer programs look only 2 KB back for matches: the full search takes time
/// that grows with the square of the length, and is several seconds here already.
const THOROUGH_UP_TO: usize = 32 * 1024;

/// The packed form of `image`, which is the program of `elf` as it lies in memory.
///
/// Returns `None` for a program that would not shrink, or is too long to unpack in its segment.
pub fn pack(elf: &object::File, image: &[u8]) -> Result<Option<Vec<u8>>> {
    Ok(Unpacker::of(elf)?.pack(image))
}

/// The unpacker that was linked with a program.
struct Unpacker {
    /// Where the checks end and the packed part begins.
    start: usize,
    /// The code before the stream.
    mover: Vec<u8>,
    /// Where in `mover` the number of bytes to move is.
    length_at: usize,
    /// The code after the stream.
    decoder: Vec<u8>,
    /// Where the stream ends once it has been moved.
    ceiling: usize,
}

impl Unpacker {
    fn of(elf: &object::File) -> Result<Self> {
        const MISSING: &str = "the program has no unpacker; is its pokets-dos too old?";
        let address = |name| {
            let symbol = elf.symbol_by_name(name).context(MISSING)?;
            anyhow::Ok(symbol.address() as usize)
        };
        let code = elf.section_by_name(".unpacker").context(MISSING)?.data()?;
        let (mover, decoder) = code.split_at(address("__unpack_stream")?);
        Ok(Self {
            start: address("__packed_start")?,
            mover: mover.to_vec(),
            length_at: address("__unpack_length")?,
            decoder: decoder.to_vec(),
            ceiling: address("__unpack_ceiling")?,
        })
    }

    fn pack(mut self, image: &[u8]) -> Option<Vec<u8>> {
        let (checks, rest) = image.split_at(self.start);
        // The classic variant of ZX0 is as small, and has the shorter decoder.
        let stream = zx0::Compressor::new()
            .classic_mode(true)
            .quick_mode(image.len() > THOROUGH_UP_TO)
            .compress(&with_absolute_calls(rest, self.start));

        let moved = u16::try_from(stream.output.len() + self.decoder.len()).ok()?;
        self.mover[self.length_at..][..2].copy_from_slice(&moved.to_le_bytes());
        let packed = [checks, &self.mover, &stream.output, &self.decoder].concat();

        // With less than `delta` to spare, the program would overwrite stream that is still unread.
        let fits = image.len() + stream.delta <= self.ceiling;
        (fits && packed.len() < image.len()).then_some(packed)
    }
}

/// Replaces each call's distance with its target, so that calls of one function look alike.
///
/// `code` lies at `origin`. Data that looks like a call changes too, and comes back
/// all the same, because the unpacker takes these very steps in the opposite order.
fn with_absolute_calls(code: &[u8], origin: usize) -> Vec<u8> {
    let mut code = code.to_vec();
    for end in CALL_LEN..=code.len() {
        let call = &mut code[..end];
        if call[end - CALL_LEN..].starts_with(&CALL)
            && let Some(operand) = call.last_chunk_mut()
        {
            let target = u32::from_le_bytes(*operand).wrapping_add((origin + end) as u32);
            *operand = target.to_le_bytes();
        }
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unpacker(ceiling: usize) -> Unpacker {
        Unpacker {
            start: 6,
            mover: b"mover..".to_vec(),
            length_at: 5,
            decoder: b"decoder".to_vec(),
            ceiling,
        }
    }

    #[test]
    fn calls_of_one_function_become_alike() {
        // At 0x100: a call forwards, the function at 0x106, and a call backwards.
        let code = b"\x66\xE8\0\0\0\0\xC3\x66\xE8\xF9\xFF\xFF\xFF";
        let alike = b"\x66\xE8\x06\x01\0\0\xC3\x66\xE8\x06\x01\0\0";
        assert_eq!(with_absolute_calls(code, 0x100), alike);
    }

    #[test]
    fn the_checks_stay_and_the_mover_learns_the_length() {
        let image = [b"checks".as_slice(), &[7; 200]].concat();
        let packed = unpacker(0xFB00).pack(&image).unwrap();
        assert!(packed.starts_with(b"checksmover") && packed.ends_with(b"decoder"));
        assert_eq!(packed[11..13], (packed.len() as u16 - 13).to_le_bytes());
    }

    #[test]
    fn a_program_that_would_grow_or_overrun_its_stream_is_left_alone() {
        assert_eq!(unpacker(0xFB00).pack(b"checks and little more"), None);
        assert_eq!(unpacker(200).pack(&[7; 200]), None);
    }
}
