//! GIF's LZW, decoded straight into the picture.
//!
//! Every string in the table is already somewhere in the output, so a code is one short copy. On
//! the noisy pixels that carry a payload this is over twice as fast as the `gif` crate's decoder,
//! which would otherwise take half of an extraction's time.

const TABLE: usize = 4096;
/// Short strings are all copied at this length, which takes one instruction and no branch.
const SHORT: usize = 16;
/// The output starts with each byte value once, so that a literal is a string like any other.
const LITERALS: usize = 256;

/// Decodes exactly `length` bytes. `stream` is the minimum code size, then the codes.
pub fn decode(stream: &[u8], length: usize) -> Option<Vec<u8>> {
    let (&literal_bits @ 1..=11, codes) = stream.split_first()? else {
        return None;
    };
    let clear = 1 << literal_bits;
    let end = LITERALS + length;
    let mut output = vec![0; end + SHORT];
    // Where each string starts in the output, and its length.
    let mut table = [(0u32, 1u32); TABLE];
    for literal in 0..clear {
        output[literal % LITERALS] = literal as u8;
        table[literal].0 = (literal % LITERALS) as u32;
    }

    let fresh = (clear + 2, usize::from(literal_bits) + 1);
    let (mut next, mut width) = fresh;
    let (mut bit, mut at) = (0, LITERALS);
    while at < end {
        let code = code_at(codes, bit, width)?;
        bit += width;
        if code == clear {
            (next, width) = fresh;
            continue;
        }
        if code == clear + 1 || code >= next {
            return None;
        }
        let (from, count) = (
            table[code].0 as usize,
            (table[code].1 as usize).min(end - at),
        );
        if count <= SHORT {
            output.copy_within(from..from + SHORT, at);
        } else {
            output.copy_within(from..from + count, at);
        }
        // The newest string ends with its own first byte, which was not there to copy until now.
        output[at + count - 1] = output[from + count - 1];
        if next < TABLE {
            table[next] = (at as u32, count as u32 + 1);
            width += usize::from(next == 1 << width);
            next += 1;
        }
        at += count;
    }
    output.truncate(end);
    output.drain(..LITERALS);
    Some(output)
}

fn code_at(codes: &[u8], bit: usize, width: usize) -> Option<usize> {
    let rest = codes.get(bit / 8..)?;
    let word = match rest.first_chunk() {
        Some(&bytes) => u32::from_le_bytes(bytes),
        None if bit + width > 8 * codes.len() => return None,
        None => rest
            .iter()
            .rfold(0, |word, &byte| word << 8 | u32::from(byte)),
    };
    Some((word >> (bit % 8)) as usize & ((1 << width) - 1))
}

#[cfg(test)]
mod tests {
    use super::decode;

    fn encode(indices: &[u8]) -> Vec<u8> {
        let mut image = gif::Frame {
            buffer: indices.into(),
            ..gif::Frame::default()
        };
        image.make_lzw_pre_encoded();
        image.buffer.into_owned()
    }

    #[test]
    fn it_undoes_an_independent_encoder() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (top, longest_run) = (random.u8(..) >> random.u8(..8), 1 << random.u8(..8));
            let mut indices = Vec::new();
            while indices.len() < random.usize(..4_000_000) {
                indices.resize(
                    indices.len() + random.usize(1..=longest_run),
                    random.u8(..=top),
                );
            }
            assert_eq!(decode(&encode(&indices), indices.len()), Some(indices));
        }
    }

    #[test]
    fn it_stops_at_the_length_and_needs_all_of_it() {
        let stream = encode(&[7; 1000]);
        assert_eq!(decode(&stream, 500), Some(vec![7; 500]));
        assert_eq!(decode(&stream, 1001), None);
        assert_eq!(decode(&stream[..stream.len() / 2], 1000), None);
    }
}
