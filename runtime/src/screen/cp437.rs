//! Code page 437, the character set of the PC's text screen.

const SYMBOLS: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
const FROM_7F: &str = "⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»\
    ░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
    αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// The Unicode character of each glyph. None is a control code.
pub const CHARS: [char; 256] = {
    let mut chars = [' '; 256];
    let (mut symbols, mut high) = (SYMBOLS.as_bytes(), FROM_7F.as_bytes());
    let mut code = 0;
    while code < 256 {
        match code {
            ..0x20 => (chars[code], symbols) = split_char(symbols),
            0x20..0x7F => chars[code] = code as u8 as char,
            _ => (chars[code], high) = split_char(high),
        }
        code += 1;
    }
    assert!(symbols.is_empty() && high.is_empty());
    chars
};

/// The glyph that shows `c`. Call it in a `const` block to keep the table out of an EXE.
///
/// # Panics
/// If the code page lacks `c`.
pub const fn glyph(c: char) -> u8 {
    let mut code = 1;
    while CHARS[code] != c {
        assert!(code < 255, "not in code page 437");
        code += 1;
    }
    code as u8
}

/// The first character of some UTF-8 and the rest, as `str::chars` is not `const`.
pub(super) const fn split_char(utf8: &[u8]) -> (char, &[u8]) {
    let (mut value, len) = match utf8[0] {
        lead @ ..0x80 => (lead as u32, 1),
        lead @ 0xC0..0xE0 => (lead as u32 & 0x1F, 2),
        lead @ 0xE0..0xF0 => (lead as u32 & 0x0F, 3),
        _ => panic!("not in code page 437"),
    };
    let mut i = 1;
    while i < len {
        value = value << 6 | utf8[i] as u32 & 0x3F;
        i += 1;
    }
    (char::from_u32(value).unwrap(), utf8.split_at(len).1)
}
