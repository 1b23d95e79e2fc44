//! Code page 866: [code page 437](super::cp437) with Russian in place of accents and Greek.

use super::cp437;

/// The Unicode character of each glyph. Only the 66 Russian letters differ from code page 437.
pub const CHARS: [char; 256] = {
    let mut chars = cp437::CHARS;
    let mut code_point = 'Ё' as u32;
    while let Some(c @ ..='ё') = char::from_u32(code_point) {
        if let Some(glyph) = letter(c) {
            chars[glyph as usize] = c;
        }
        code_point += 1;
    }
    chars
};

/// The glyph of `c`, if that is a Russian letter.
pub const fn letter(c: char) -> Option<u8> {
    Some(match c {
        'А'..='п' => 0x80 + (c as u32 - 'А' as u32) as u8,
        'р'..='я' => 0xE0 + (c as u32 - 'р' as u32) as u8,
        'Ё' => 0xF0,
        'ё' => 0xF1,
        _ => return None,
    })
}
