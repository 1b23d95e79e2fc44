//! The header of a DOS executable.

const PAGE: usize = 512;
const PARAGRAPH: usize = 16;
/// The fixed part of the header, in 16-bit words.
const WORDS: usize = 14;
/// The bytes that [`MzHeader::parse`] needs.
pub const FIXED_LENGTH: usize = 2 * WORDS;

/// What the header of an MZ executable says. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MzHeader {
    /// The program's length, header included. DOS ignores whatever follows in the file.
    pub length: usize,
    /// The header's length, relocation table included.
    pub header_length: usize,
    /// How many addresses DOS patches as it loads the program.
    pub relocations: u16,
    /// The memory that the program needs beyond its image.
    pub min_extra_memory: usize,
    /// The most memory that it asks for beyond its image.
    pub max_extra_memory: usize,
    /// CS and IP at the start, the segment counted from the image.
    pub entry: (u16, u16),
    /// SS and SP at the start, the segment counted from the image.
    pub stack: (u16, u16),
}

impl MzHeader {
    /// DOS takes the two letters in either order.
    #[doc(hidden)]
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(b"MZ") || bytes.starts_with(b"ZM")
    }

    /// Reads the header at the start of `bytes`, if there is one and its sizes agree.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let fixed = bytes
            .get(..FIXED_LENGTH)
            .filter(|fixed| Self::has_signature(fixed))?;
        let words: [u16; WORDS] =
            core::array::from_fn(|at| u16::from_le_bytes(fixed.as_chunks().0[at]));
        let [
            _,
            last_page,
            pages,
            relocations,
            header,
            min,
            max,
            ss,
            sp,
            _,
            ip,
            cs,
            ..,
        ] = words;
        let unused = match usize::from(last_page) {
            0 => 0,
            used => PAGE.checked_sub(used)?,
        };
        let length = (usize::from(pages) * PAGE).checked_sub(unused)?;
        let header_length = usize::from(header) * PARAGRAPH;
        let needed = FIXED_LENGTH + 4 * usize::from(relocations);
        (needed..=length).contains(&header_length).then_some(Self {
            length,
            header_length,
            relocations,
            min_extra_memory: usize::from(min) * PARAGRAPH,
            max_extra_memory: usize::from(max) * PARAGRAPH,
            entry: (cs, ip),
            stack: (ss, sp),
        })
    }
}
