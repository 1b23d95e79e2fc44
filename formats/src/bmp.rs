//! The header of a BMP file, in its Windows and OS/2 versions.

/// The length of the part that comes before the header proper.
pub const FILE_HEADER: usize = 14;
const OS2_V1_HEADER: usize = 12;

/// The [`compression`](BmpHeader::compression) of plain rows.
pub const UNCOMPRESSED: u32 = 0;
/// The [`compression`](BmpHeader::compression) of runs of 8-bit pixels.
pub const RLE8: u32 = 1;

/// The fields that all versions of the header share.
pub struct BmpHeader {
    /// Where the palette starts in the file.
    pub palette_at: usize,
    /// The bytes of a palette's entry, which starts with blue, green and red.
    pub entry_length: usize,
    /// Where the pixels start in the file.
    pub pixels_at: usize,
    /// In pixels.
    pub width: u32,
    /// Negative when the top row comes first.
    pub height: i32,
    /// The bits of a pixel.
    pub depth: u32,
    /// How the pixels are stored.
    pub compression: u32,
}

impl BmpHeader {
    /// Reads the header from the start of a file; 34 bytes are enough.
    pub fn parse(file: &[u8]) -> Option<Self> {
        let word = |at: usize| {
            Some(u32::from(u16::from_le_bytes(
                *file.get(at..)?.first_chunk()?,
            )))
        };
        let dword = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
        let (pixels_at, length) = (dword(10)? as usize, dword(14)? as usize);
        let (width, height, depth, compression) = match length {
            OS2_V1_HEADER => (word(18)?, word(20)?, word(24)?, UNCOMPRESSED),
            // An OS/2 2.x header may stop after any field.
            16..20 => (dword(18)?, dword(22)?, word(28)?, UNCOMPRESSED),
            20..=124 => (dword(18)?, dword(22)?, word(28)?, dword(30)?),
            _ => return None,
        };
        Some(Self {
            palette_at: FILE_HEADER + length,
            entry_length: if length == OS2_V1_HEADER { 3 } else { 4 },
            pixels_at,
            width,
            height: height.cast_signed(),
            depth,
            compression,
        })
    }
}
